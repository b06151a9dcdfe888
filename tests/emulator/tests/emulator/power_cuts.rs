//! Power cuts on FreeDOS. QEMU logs each sector that DOS writes, and the disk is checked as it would be
//! after each of them.

use mode13::storage::{ErrorKind, SaveSlots};
use mode13::{ExitCode, headless::Headless};
use mode13_emulator_tests::{Package, extras, folder};
use std::collections::{BTreeMap, BTreeSet};
use std::{fs, path::Path, process::Command};

const SECTOR: usize = 512;
/// Where the partition starts, in sectors.
const START: usize = 63;
const DAMAGED: &[u8] = b"a damaged save";
const STEPS: &str = "100 300 5000 9000 1500 200 mend delete 4000 plain plain delete";

fn run(folder: &Path, line: &str) {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    let output = command.args(words).current_dir(folder).output().unwrap();
    // QUIT.COM gives QEMU an exit code of its own.
    let is_good = matches!(output.status.code(), Some(0 | 85));
    assert!(is_good, "{line}: {output:?}");
}

/// A hard disk with one partition, whose clusters are one sector each.
#[derive(Clone)]
struct Disk(Vec<u8>);

struct Entry {
    name: String,
    /// Where it is on the disk.
    offset: usize,
}

impl Disk {
    /// It has the folder `GAME`, with a damaged save and a file of the player's. That ends near the end
    /// of a sector of the FAT, so the saves straddle two.
    fn new(fat_bits: usize, cylinders: usize) -> Self {
        let work = folder();
        let sectors = cylinders * 16 * 63 - START;
        let mut image = vec![0xF6; (START + sectors) * SECTOR];
        image[..SECTOR].fill(0);
        // Where it starts by head, sector and cylinder, its type, and where it ends.
        image[447..454].copy_from_slice(&[1, 1, 0, 6, 15, 63, cylinders as u8 - 1]);
        image[454..458].copy_from_slice(&(START as u32).to_le_bytes());
        image[458..462].copy_from_slice(&(sectors as u32).to_le_bytes());
        image[510..512].copy_from_slice(&[0x55, 0xAA]);
        let clusters = SECTOR * 8 / fat_bits - 12;
        fs::write(work.path().join("c.img"), image).unwrap();
        fs::write(work.path().join("OWN.TXT"), vec![b'o'; clusters * SECTOR]).unwrap();
        fs::write(work.path().join("GAME01.SAV"), DAMAGED).unwrap();
        let image = format!("-i c.img@@{}", START * SECTOR);
        for line in [
            format!("mformat {image} -T {sectors} -h 16 -s 63 -H {START} -c 1"),
            format!("mmd {image} GAME"),
            format!("mcopy {image} OWN.TXT GAME01.SAV ::GAME"),
        ] {
            run(work.path(), &line);
        }
        if fat_bits == 12 {
            // The folder is nearly full, so a save has to extend it.
            fs::write(work.path().join("EMPTY"), []).unwrap();
            for number in 0..11 {
                run(
                    work.path(),
                    &format!("mcopy {image} EMPTY ::GAME/{number}.NIL"),
                );
            }
        }
        let disk = Self(fs::read(work.path().join("c.img")).unwrap());
        assert_eq!(disk.fat_bits(), fat_bits);
        disk
    }

    /// Runs batch commands in `C:\GAME`, and returns each sector that was written, with its offset.
    fn writes(&self, extras: &Path, commands: &str) -> Vec<(usize, Vec<u8>)> {
        let work = folder();
        let write = |name: &str, bytes: &[u8]| fs::write(work.path().join(name), bytes).unwrap();
        let program = Package::new("engine").bin("cuts").build();
        let batch = format!("C:\ncd GAME\n{commands}\nA:\\QUIT\n").replace('\n', "\r\n");
        write("a.img", &fs::read(extras.join("freedos.img")).unwrap());
        write("c.img", &self.0);
        write("log", &[]);
        write("CUTS.EXE", &fs::read(program).unwrap());
        write("NEXT.TXT", &[b'n'; 12_000]);
        write("AUTOEXEC.BAT", batch.as_bytes());
        write(
            "CONFIG.SYS",
            b"SWITCHES=/N /F\r\nSHELL=A:\\COMMAND.COM /P\r\n",
        );
        // `mov al, 42`, `out 0xf4, al`.
        write("QUIT.COM", &[0xB0, 42, 0xE6, 0xF4]);
        let copy = "mcopy -o -i a.img CUTS.EXE NEXT.TXT AUTOEXEC.BAT CONFIG.SYS QUIT.COM ::";
        run(work.path(), copy);
        run(
            work.path(),
            "timeout 60 qemu-system-i386 -display none -m 16 -nic none -no-reboot -boot a \
             -icount shift=6,sleep=off -device isa-debug-exit,iobase=0xf4 \
             -drive format=raw,file=a.img,if=floppy \
             -drive driver=blklogwrites,file.filename=c.img,log.filename=log,cache=unsafe",
        );

        let log = fs::read(work.path().join("log")).unwrap();
        let (mut sectors, mut writes) = (log.chunks(SECTOR).skip(1), Vec::new());
        while let Some(header) = sectors.next() {
            let (first, count) = (number(&header[..8]), number(&header[8..16]));
            for sector in first..first + count {
                writes.push((sector * SECTOR, sectors.next().unwrap().to_vec()));
            }
        }
        writes
    }

    /// Calls `check` on the disk as it is, and again after each sector that the commands write.
    fn cut(mut self, extras: &Path, commands: &str, mut check: impl FnMut(&Self)) -> Self {
        let writes = self.writes(extras, commands);
        check(&self);
        for (offset, sector) in writes {
            self.0[offset..][..SECTOR].copy_from_slice(&sector);
            check(&self);
        }
        self
    }

    fn boot_field(&self, offset: usize) -> usize {
        number(&self.0[START * SECTOR + offset..][..2])
    }

    fn fat(&self) -> usize {
        (START + self.boot_field(14)) * SECTOR
    }

    fn fat_bits(&self) -> usize {
        if self.boot_field(19) < 4100 { 12 } else { 16 }
    }

    fn root(&self) -> usize {
        self.fat() + 2 * self.boot_field(22) * SECTOR
    }

    fn cluster(&self, cluster: usize) -> usize {
        self.root() + 32 * self.boot_field(17) + (cluster - 2) * SECTOR
    }

    /// The clusters of the entry at `offset`, or `None` if one of them is free.
    fn chain(&self, offset: usize) -> Option<Vec<usize>> {
        let (bits, mut chain) = (self.fat_bits(), Vec::new());
        let (mask, mut cluster) = ((1 << bits) - 1, number(&self.0[offset + 26..][..2]));
        while (2..mask - 7).contains(&cluster) {
            chain.push(cluster);
            let word = number(&self.0[self.fat() + cluster * bits / 8..][..2]);
            cluster = word >> (cluster * bits % 8) & mask;
        }
        (cluster != 0 || chain.is_empty()).then_some(chain)
    }

    /// The files in `GAME`.
    fn entries(&self) -> Vec<Entry> {
        let clusters = self.chain(self.root()).unwrap().into_iter();
        let offsets = clusters.flat_map(|cluster| (self.cluster(cluster)..).step_by(32).take(16));
        let offsets = offsets.filter(|&offset| ![0, b'.', 0xE5].contains(&self.0[offset]));
        let entry = |offset: usize| {
            let (stem, extension) = str::from_utf8(&self.0[offset..][..11]).unwrap().split_at(8);
            let name = format!("{}.{}", stem.trim(), extension.trim());
            Entry { name, offset }
        };
        offsets.map(entry).collect()
    }

    fn read(&self, entry: &Entry) -> Vec<u8> {
        let Entry { name, offset } = entry;
        let chain = self.chain(*offset);
        let chain = chain.unwrap_or_else(|| panic!("{name} has a cluster that is free"));
        let size = number(&self.0[offset + 28..][..4]);
        assert_eq!(chain.len(), size.div_ceil(SECTOR), "the clusters of {name}");
        let sectors = chain
            .iter()
            .map(|&cluster| &self.0[self.cluster(cluster)..][..SECTOR]);
        sectors.collect::<Vec<_>>().concat()[..size].to_vec()
    }

    /// Every file. Fails if any has a free or a shared cluster, as then writing or deleting another
    /// file could harm it.
    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let (mut files, mut used) = (BTreeMap::new(), BTreeSet::new());
        for entry in self.entries() {
            // DOS cannot delete so large a file safely, and one of this name is never deleted again.
            if entry.name.ends_with("$$1") && number(&self.0[entry.offset + 28..][..4]) > 1 << 20 {
                continue;
            }
            files.insert(entry.name.clone(), self.read(&entry));
            for cluster in self.chain(entry.offset).unwrap() {
                assert!(used.insert(cluster), "{} shares a cluster", entry.name);
            }
        }
        assert!(files["OWN.TXT"].iter().all(|&byte| byte == b'o'));
        assert!(files.values().any(|file| file == DAMAGED));
        files
    }

    /// The title of the save that a game would find in slot 0, or `delete` if there is none.
    fn title(&self) -> String {
        let files = self.files().into_iter();
        let machine = files.fold(Headless::new(), |machine, (name, file)| {
            machine.file(&name, file)
        });
        let mut title = String::new();
        let outcome = machine.run(|| {
            let slots = SaveSlots::new("GAME", 1);
            title = slots.load(0)?.map_or("delete".into(), |save| save.title);
            match slots.load(1) {
                Ok(save) => assert_eq!(save.unwrap().title, "mended"),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Damaged),
            }
            Ok(ExitCode::SUCCESS)
        });
        assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
        title
    }

    /// Checks that slot 0 goes through exactly the states that `steps` give it.
    fn cut_steps(self, extras: &Path, steps: &str, mut also: impl FnMut(&Self)) -> Self {
        let (mut expected, mut seen) = (vec![self.title()], Vec::new());
        let changes = steps
            .split(' ')
            .filter(|step| !["mend", "plain"].contains(step));
        expected.extend(changes.map(String::from));
        let disk = self.cut(extras, &format!("A:\\CUTS {steps}"), |disk| {
            seen.push(disk.title());
            also(disk);
        });
        seen.dedup();
        assert_eq!(seen, expected);
        disk
    }

    fn names(&self) -> Vec<String> {
        self.files().into_keys().collect()
    }
}

fn number(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .rfold(0, |all, &byte| all << 8 | usize::from(byte))
}

/// Cuts `steps` at each sector. From the first disk with each `state`, it then copies in another file,
/// and cuts the next saves at each sector too.
fn cut_twice<S: Ord>(disk: impl FnOnce() -> Disk, steps: &str, state: impl Fn(&Disk) -> S) {
    let Some(extras) = extras("power cuts on FreeDOS") else {
        return;
    };
    let (mut disks, mut count) = (BTreeMap::new(), 0);
    disk().cut_steps(&extras, steps, |disk| {
        disks.entry(state(disk)).or_insert_with(|| disk.clone());
        count += 1;
    });
    println!("{count} cuts, and after {} of them a second", disks.len());
    for disk in disks.into_values() {
        // The shell's own copy is not safe to cut.
        let disk = disk.cut(&extras, "copy A:\\NEXT.TXT", |_| {});
        let mut files = disk.cut_steps(&extras, "700 mend", |_| {}).files();
        assert_eq!(files["NEXT.TXT"], [b'n'; 12_000]);
        files.retain(|name, _| name != "PLAIN.DAT" && !name.ends_with(".NIL"));
        let names = [
            "GAME00.SAV",
            "GAME01.BAD",
            "GAME01.SAV",
            "NEXT.TXT",
            "OWN.TXT",
        ];
        assert_eq!(files.into_keys().collect::<Vec<_>>(), names);
    }
}

fn spare_copies(disk: &Disk) -> Vec<String> {
    let mut names = disk.names();
    names.retain(|name| name.contains('$'));
    names
}

#[test]
fn no_cut_loses_anything_on_fat12() {
    cut_twice(|| Disk::new(12, 4), STEPS, |_| ());
}

#[test]
fn no_cut_loses_anything_on_fat16() {
    cut_twice(|| Disk::new(16, 8), STEPS, spare_copies);
}

#[test]
fn a_save_too_large_for_the_buffers_of_dos_is_marked_before_it_is_deleted() {
    let Some(extras) = extras("power cuts on FreeDOS") else {
        return;
    };
    let disk = Disk::new(16, 12).cut(&extras, "A:\\CUTS 4000000", |_| {});
    for step in ["100", "delete"] {
        disk.clone().cut_steps(&extras, step, |_| {});
    }
}

#[test]
#[ignore = "it boots hundreds of times"]
fn no_second_cut_after_any_first_loses_anything() {
    for (bits, cylinders) in [(12, 4), (16, 8)] {
        let disk = || Disk::new(bits, cylinders);
        // Cuts that differ only in free clusters, or in the FAT's second copy, are alike.
        cut_twice(disk, STEPS, |disk| {
            let fat = &disk.0[disk.fat()..][..disk.boot_field(22) * SECTOR];
            (fat.to_vec(), disk.files())
        });
    }
}

#[test]
fn a_spare_copy_with_the_clusters_of_another_file_does_no_harm() {
    let Some(extras) = extras("power cuts on FreeDOS") else {
        return;
    };
    let mut disk = Disk::new(16, 8).cut(&extras, "A:\\CUTS 100", |_| {});
    // As the first release could leave them: the spare copies of slot 0 have the clusters that
    // the player's file has since been given.
    let entries = disk.entries();
    let (own, free) = (&entries[0], entries.last().unwrap().offset + 32);
    let hash = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(b"GAME00.SAV");
    for (offset, extension) in [(free, "$$1"), (free + 32, "$$2")] {
        disk.0.copy_within(own.offset..own.offset + 32, offset);
        disk.0[offset..][..11].copy_from_slice(format!("{hash:08X}{extension}").as_bytes());
    }
    let (original, stem) = (disk.read(own), format!("{hash:08X}"));
    let commands = format!("A:\\CUTS 5000 200 delete\ndel {stem}.*\ncopy A:\\NEXT.TXT");
    let disk = disk.cut(&extras, &commands, |disk| {
        assert!(disk.read(own) == original)
    });
    let names: BTreeSet<_> = disk.entries().into_iter().map(|entry| entry.name).collect();
    let kept = [stem.clone() + ".BAD", stem + ".B01"];
    let rest = ["GAME01.SAV", "NEXT.TXT", "OWN.TXT"].map(String::from);
    assert_eq!(names, kept.into_iter().chain(rest).collect());
}
