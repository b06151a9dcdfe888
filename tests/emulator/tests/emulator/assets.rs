//! Packed resources, and the decoders, on DOS.

use mode13_emulator_tests::*;
use mode13_formats::{Pixels, pcx};
use std::{fs, path::PathBuf};

fn program(name: &str) -> PathBuf {
    Package::new("assets").bin(name).build()
}

#[test]
fn a_renamed_game_finds_its_resources_and_settings_from_another_folder() {
    let packed = program("packed");
    on_each(Machine::matrix(), |machine| {
        let drive = folder();
        let home = drive.path().join("GAMES");
        fs::create_dir(&home).unwrap();
        fs::copy(&packed, home.join("OTHER.EXE")).unwrap();
        fs::write(home.join("CONFIG.INI"), "SoundVolume=40\nSoundCard=0").unwrap();
        let boot = machine.boot(&drive).program(probe());
        let boot = boot.command("GAMES\\OTHER >NUL").program(probe());
        // After the probe, as a resident DPMI host keeps the memory that this takes.
        let boot = boot.command("GAMES\\OTHER LARGE >OUT.TXT");
        let runs = boot.run().unwrap().runs;
        assert_same_machine(&runs[0], &runs[1]);
        let printed = fs::read_to_string(drive.path().join("OUT.TXT")).unwrap();
        assert_eq!(printed, "volume 40\r\n63 KB\r\n2048 KB\r\n");

        let shot = pcx::decode(&fs::read(drive.path().join("SHOT0002.PCX")).unwrap()).unwrap();
        let Pixels::Indexed(pixels) = shot.pixels else {
            panic!("a screenshot is indexed");
        };
        assert_eq!(
            [0, 299, 300, 304, 63_999].map(|at| pixels[at]),
            [1, 8, 1, 2, 8]
        );
        assert_eq!(shot.palette[2], [56, 0, 255]);
    });
}

#[test]
fn resources_stay_out_of_memory_until_they_are_asked_for() {
    let machine = Machine::default().with("[dosbox]\nmemsize=3");
    let game = Program::new(program("packed"));
    let runs = machine.run_in(
        folder(),
        [game.clone().record_video(), game.args(["LARGE"])],
    );
    assert_eq!(runs[0].exit_code, Some(0), "{}", runs[0]);
    assert!(!runs[0].screenshot().unwrap().is_blank());
    assert_eq!(runs[1].exit_code, Some(1), "{}", runs[1]);
    assert!(
        runs[1]
            .stderr
            .contains("large.bin: byte 0: not enough memory"),
        "{}",
        runs[1]
    );
}

#[test]
fn a_program_that_was_cut_short_says_so() {
    let (drive, whole) = (folder(), fs::read(program("packed")).unwrap());
    let cut = drive.path().join("CUT.EXE");
    fs::write(&cut, &whole[..whole.len() - 1000]).unwrap();
    let run = &Machine::dosbox().run_in(&drive, [Program::new(cut)])[0];
    assert_eq!(run.exit_code, Some(1), "{run}");
    assert!(
        run.stderr
            .contains("the file ends before its packed resources do"),
        "{run}"
    );
}

#[test]
fn runs_of_every_length_expand_on_dos_and_a_cut_file_is_refused() {
    let drive = folder();
    let runs =
        (0..2000_usize).flat_map(|at| vec![(at * 37) as u8; at * at % 131 % 70 * (at % 2) + 1]);
    let pixels: Vec<_> = runs.take(199 * 100).collect();
    let file = pcx::encode(199, 100, &pixels, &std::array::from_fn(|at| [at as u8; 3]));
    fs::write(drive.path().join("0"), &file).unwrap();
    fs::write(drive.path().join("1"), &file[..file.len() / 2]).unwrap();
    let colors: Vec<_> = pixels.iter().flat_map(|&it| [it; 3]).collect();
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&colors);
    let run = &Machine::default().run_in(&drive, [Program::new(program("decode"))])[0];
    assert_eq!(run.stdout.trim(), format!("199 100 {crc:08x}"), "{run}");
    assert_eq!(run.exit_code, Some(1), "{run}");
}

#[test]
fn the_corpus_decodes_on_dos_as_the_table_says() {
    let Some(table) = corpus("expected.tsv") else {
        return;
    };
    let (drive, text) = (folder(), fs::read_to_string(&table).unwrap());
    let mut expected = Vec::new();
    for row in text.lines().filter(|row| !row.starts_with('#')) {
        let mut fields: Vec<_> = row.split('\t').collect();
        let path = table.with_file_name(fields.remove(0));
        match path.extension().unwrap().to_ascii_lowercase().to_str() {
            Some("pcx" | "bmp") => drop(fields.remove(2)),
            Some("wav" | "voc") => {}
            _ => continue,
        }
        fs::copy(path, drive.path().join(expected.len().to_string())).unwrap();
        expected.push(fields.join(" "));
    }
    assert!(!expected.is_empty(), "{table:?} has no rows");
    let machine = Machine::default();
    let run = &machine.run_in(&drive, [Program::new(program("decode"))])[0];
    assert_eq!(run.stdout.lines().collect::<Vec<_>>(), expected, "{run}");
}
