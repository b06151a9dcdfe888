//! Hard disk images that stand in for host folders.

use anyhow::{Context, Result};
use fatfs::{Dir, FatType, FileSystem, FormatVolumeOptions, FsOptions, ReadWriteSeek};
use fscommon::StreamSlice;
use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
};

const SECTOR: u64 = 512;
const HEADS: u64 = 16;
const TRACK: u64 = 63;
/// Nearly 128 MB, in a sparse file.
const CYLINDERS: u64 = 256;
const SECTORS: u64 = CYLINDERS * HEADS * TRACK;

/// An image with one FAT16 partition, which starts as a copy of a folder.
pub(crate) struct Disk {
    image: File,
    folder: PathBuf,
    original: Tree,
}

/// Each file's contents, or `None` for a folder, by relative path.
type Tree = BTreeMap<String, Option<Vec<u8>>>;

impl Disk {
    /// Copies `folder` into a new image at `path`, which may be inside it.
    pub fn create(folder: &Path, path: &Path) -> Result<Self> {
        let mut original = Tree::new();
        read_folder(folder, "", &mut original)
            .with_context(|| format!("cannot read {}", folder.display()))?;
        let mut image = File::create_new(path)?;
        image.write_all(&partition_table())?;
        image.set_len(SECTORS * SECTOR)?;
        let disk = Self {
            image,
            folder: folder.into(),
            original,
        };
        disk.fill()
            .with_context(|| format!("cannot copy {} to a DOS disk", folder.display()))?;
        Ok(disk)
    }

    /// Makes in the folder the changes that DOS made on the disk.
    pub fn copy_back(self) -> Result<()> {
        let mut now = Tree::new();
        let volume = FileSystem::new(self.partition()?, FsOptions::new())?;
        read_volume(&volume.root_dir(), "", &mut now).context("cannot read a DOS disk")?;
        for (name, old) in self.original.iter().rev() {
            let path = self.folder.join(name);
            match (old, now.get(name)) {
                (Some(_), None | Some(None)) => fs::remove_file(path)?,
                (None, None | Some(Some(_))) => fs::remove_dir(path)?,
                _ => {}
            }
        }
        now.retain(|name, new| self.original.get(name) != Some(new));
        for (name, contents) in now {
            match contents {
                Some(contents) => fs::write(self.folder.join(name), contents)?,
                None => fs::create_dir(self.folder.join(name))?,
            }
        }
        Ok(())
    }

    fn partition(&self) -> Result<StreamSlice<&File>> {
        let (start, end) = (TRACK * SECTOR, SECTORS * SECTOR);
        Ok(StreamSlice::new(&self.image, start, end)?)
    }

    fn fill(&self) -> Result<()> {
        let options = FormatVolumeOptions::new().fat_type(FatType::Fat16);
        let options = options.heads(HEADS as u16).sectors_per_track(TRACK as u16);
        fatfs::format_volume(self.partition()?, options)?;
        let volume = FileSystem::new(self.partition()?, FsOptions::new())?;
        for (name, contents) in &self.original {
            match contents {
                Some(contents) => volume.root_dir().create_file(name)?.write_all(contents)?,
                None => drop(volume.root_dir().create_dir(name)?),
            }
        }
        Ok(volume.unmount()?)
    }
}

fn partition_table() -> [u8; SECTOR as usize] {
    const FAT16: u8 = 6;
    let last = [HEADS - 1, TRACK, CYLINDERS - 1].map(|field| field as u8);
    let (start, length) = (TRACK as u32, (SECTORS - TRACK) as u32);
    let entry = [
        &[0, 1, 1, 0, FAT16][..],
        &last,
        &start.to_le_bytes(),
        &length.to_le_bytes(),
    ];
    let mut sector = [0; SECTOR as usize];
    sector[446..462].copy_from_slice(&entry.concat());
    sector[510..].copy_from_slice(&[0x55, 0xaa]);
    sector
}

fn read_folder(folder: &Path, prefix: &str, tree: &mut Tree) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            read_folder(&entry.path(), &format!("{name}/"), tree)?;
            tree.insert(name, None);
        } else {
            tree.insert(name, Some(fs::read(entry.path())?));
        }
    }
    Ok(())
}

fn read_volume(folder: &Dir<impl ReadWriteSeek>, prefix: &str, tree: &mut Tree) -> Result<()> {
    for entry in folder.iter() {
        let entry = entry?;
        let own_name = entry.file_name();
        // A damaged disk must not name a file outside the folder.
        if own_name.trim_matches('.').is_empty() || own_name.contains(['/', '\\']) {
            continue;
        }
        let name = format!("{prefix}{own_name}");
        if entry.is_dir() {
            read_volume(&entry.to_dir(), &format!("{name}/"), tree)?;
            tree.insert(name, None);
        } else {
            let mut contents = Vec::new();
            entry.to_file().read_to_end(&mut contents)?;
            tree.insert(name, Some(contents));
        }
    }
    Ok(())
}
