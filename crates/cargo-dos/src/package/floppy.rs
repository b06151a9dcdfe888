//! The image of a 1.44 MB floppy.
//!
//! `fatfs` formats it, but would give every entry a long name too, even `.` and `..`, which DOS's
//! disk checkers take for damage. So the files are laid down here, each in one piece.

use crate::files::Files;
use anyhow::{Result, ensure};
use fatfs::{FatType, FormatVolumeOptions};
use std::{collections::BTreeMap, io::Cursor};

/// A cluster is one sector.
const SECTOR: usize = 512;
const SECTORS: usize = 2880;
const FAT_SECTORS: usize = 9;
const ROOT_ENTRIES: usize = 224;
const ENTRY: usize = 32;
const ROOT: usize = (1 + 2 * FAT_SECTORS) * SECTOR;
const DATA: usize = ROOT + ROOT_ENTRIES * ENTRY;
const CAPACITY: usize = SECTORS * SECTOR - DATA;
const FIRST_CLUSTER: usize = 2;

const LABEL: u8 = 0x08;
const FOLDER: u8 = 0x10;
const FILE: u8 = 0x20;

#[derive(Default)]
struct Folder<'a> {
    files: Vec<(&'a str, &'a [u8])>,
    folders: BTreeMap<&'a str, Folder<'a>>,
}

impl<'a> Folder<'a> {
    fn insert(&mut self, path: &'a str, contents: &'a [u8]) {
        match path.split_once('/') {
            Some((first, rest)) => self
                .folders
                .entry(first)
                .or_default()
                .insert(rest, contents),
            None => self.files.push((path, contents)),
        }
    }

    fn entries(&self) -> usize {
        self.files.len() + self.folders.len()
    }

    /// The size of its listing, with `.` and `..`.
    fn listing_size(&self) -> usize {
        (self.entries() + 2) * ENTRY
    }

    /// The room that its contents take.
    fn room(&self) -> usize {
        let whole = |size: usize| size.next_multiple_of(SECTOR);
        let files = self.files.iter().map(|(_, it)| whole(it.len()));
        let folders = self.folders.values();
        let folders = folders.map(|it| whole(it.listing_size()) + it.room());
        files.chain(folders).sum()
    }
}

pub(super) fn image(label: &str, files: &Files) -> Result<Vec<u8>> {
    let mut root = Folder::default();
    files.iter().for_each(|(path, it)| root.insert(path, it));
    let room = root.room();
    ensure!(
        room <= CAPACITY,
        "the files take {room} bytes of a floppy, {} more than the {CAPACITY} that it holds: \
         ship less (--no-setup leaves out SETUP.EXE), or pass --only zip,web",
        room - CAPACITY
    );
    ensure!(
        root.entries() < ROOT_ENTRIES,
        "there are {} files at the top, and a floppy holds {}: move some into a folder",
        root.entries(),
        ROOT_ENTRIES - 1
    );

    let mut disk = Disk {
        bytes: vec![0; SECTORS * SECTOR],
        next_cluster: FIRST_CLUSTER,
    };
    let options = FormatVolumeOptions::new()
        .fat_type(FatType::Fat12)
        .bytes_per_cluster(SECTOR as u32)
        .max_root_dir_entries(ROOT_ENTRIES as u16)
        .media(0xf0)
        .heads(2)
        .sectors_per_track(18)
        .drive_num(0)
        .volume_label(short_name(label, ""));
    fatfs::format_volume(Cursor::new(&mut disk.bytes), options)?;
    let mut listing = entry(short_name(label, ""), LABEL, 0, 0);
    listing.extend(disk.store(&root, 0));
    disk.bytes[ROOT..][..listing.len()].copy_from_slice(&listing);
    Ok(disk.bytes)
}

struct Disk {
    bytes: Vec<u8>,
    next_cluster: usize,
}

impl Disk {
    /// Stores the contents of the folder at `cluster`, and returns their entries.
    fn store(&mut self, folder: &Folder, cluster: usize) -> Vec<u8> {
        let named = |name: &str| {
            let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
            short_name(stem, extension)
        };
        let mut entries = Vec::new();
        for (name, contents) in &folder.files {
            let start = self.allocate(contents.len());
            self.put(start, contents);
            entries.extend(entry(named(name), FILE, start, contents.len()));
        }
        for (name, inner) in &folder.folders {
            let start = self.allocate(inner.listing_size());
            let own = entry(short_name(".", ""), FOLDER, start, 0);
            let parent = entry(short_name("..", ""), FOLDER, cluster, 0);
            let listing = [own, parent, self.store(inner, start)].concat();
            self.put(start, &listing);
            entries.extend(entry(named(name), FOLDER, start, 0));
        }
        entries
    }

    /// Chains clusters in both FATs, and returns the first, or 0 for an empty file.
    fn allocate(&mut self, size: usize) -> usize {
        let start = self.next_cluster;
        self.next_cluster += size.div_ceil(SECTOR);
        for cluster in start..self.next_cluster {
            let is_last = cluster + 1 == self.next_cluster;
            let link = if is_last { 0xfff } else { cluster + 1 } << (cluster % 2 * 4);
            for fat in [1, 1 + FAT_SECTORS] {
                let at = fat * SECTOR + cluster * 3 / 2;
                self.bytes[at] |= link as u8;
                self.bytes[at + 1] |= (link >> 8) as u8;
            }
        }
        if size == 0 { 0 } else { start }
    }

    fn put(&mut self, cluster: usize, contents: &[u8]) {
        let at = DATA + cluster.saturating_sub(FIRST_CLUSTER) * SECTOR;
        self.bytes[at..][..contents.len()].copy_from_slice(contents);
    }
}

fn short_name(stem: &str, extension: &str) -> [u8; 11] {
    let padded = format!("{stem:8}{extension:3}");
    std::array::from_fn(|at| padded.as_bytes()[at])
}

fn entry(name: [u8; 11], attributes: u8, cluster: usize, size: usize) -> Vec<u8> {
    const JANUARY_1_1980: [u8; 2] = [0x21, 0];
    let (cluster, size) = ((cluster as u16).to_le_bytes(), (size as u32).to_le_bytes());
    let date = &JANUARY_1_1980;
    [&name[..], &[attributes], &[0; 12], date, &cluster, &size].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use fatfs::{FileSystem, FsOptions};
    use std::io::Read;

    #[test]
    fn a_full_disk_reads_back_and_one_more_byte_is_refused() {
        let noise = |size: usize| (0..size).map(|at| (at % 251 + size) as u8).collect();
        let mut files = Files::from([("EMPTY".into(), vec![]), ("A/B/C.D".into(), noise(513))]);
        files.extend((0..40).map(|n| (format!("A/{n}.DAT"), noise(n * 100))));
        let mount = |files: &Files| {
            let image = Cursor::new(image("FULL", files).unwrap());
            FileSystem::new(image, FsOptions::new()).unwrap()
        };
        let free = mount(&files).stats().unwrap().free_clusters() as usize;
        files.insert("BIG.EXE".into(), noise(free * SECTOR));

        let volume = mount(&files);
        assert_eq!(volume.stats().unwrap().free_clusters(), 0);
        assert_eq!(volume.stats().unwrap().total_clusters(), 2847);
        for (path, contents) in &files {
            let (mut file, mut read) = (volume.root_dir().open_file(path).unwrap(), Vec::new());
            file.read_to_end(&mut read).unwrap();
            assert!(read == *contents, "{path}");
        }
        files.insert("ONE".into(), vec![1]);
        let error = image("FULL", &files).unwrap_err().to_string();
        assert!(error.contains(" 512 more than the 1457664 "), "{error}");
    }

    #[test]
    fn the_root_has_a_limit() {
        let files = |count| (0..count).map(|n| (format!("{n}"), vec![1])).collect();
        assert!(image("MANY", &files(223)).is_ok());
        assert!(image("MANY", &files(224)).is_err());
    }
}
