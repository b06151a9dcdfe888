//! What the speakers really play: the drivers through `tests/drivers`, and the engine through
//! `tests/sound`.

use mode13_emulator_tests::{
    Audio, Channel, Kind, Machine, Memory, Program, Run, TempDir, audible, build, extras, folder,
    loudness, on_each, pitch,
};
use std::{f64::consts::TAU, fs};

fn tone(settings: &str) -> Program {
    Program::new(build("drivers")).args(["tone", settings])
}

fn with_card(machine: &Machine, settings: &str) -> Machine {
    machine.with(&format!("[sblaster] {settings}").replace(' ', "\n"))
}

#[track_caller]
fn assert_pitch(audio: &Audio, channel: Channel, expected: f64) {
    let heard = pitch(audio, channel);
    println!("{channel:?}: {heard:.1} Hz");
    assert!((heard / expected - 1.0).abs() < 0.005, "not {expected} Hz");
}

#[track_caller]
fn assert_tones(run: &Run, card: &str) {
    assert_eq!(run.stdout, format!("card: {card}\n"));
    let audio = run.audio().unwrap();
    assert_eq!(audible(&audio).len(), 1, "the tone has gaps");
    let is_stereo = card.starts_with(['3', '4']);
    assert_pitch(&audio, Channel::Left, 440.0);
    assert_pitch(
        &audio,
        Channel::Right,
        if is_stereo { 660.0 } else { 440.0 },
    );
}

#[test]
fn each_speaker_has_its_pitch_in_every_way_into_protected_mode() {
    let mut machines = Machine::matrix();
    machines.dedup_by(|a, b| (a.kind, a.memory) == (b.kind, b.memory) && a.memory != Memory::Dpmi);
    // Bochs is given no card.
    machines.retain(|machine| machine.kind != Kind::Bochs);
    on_each(machines.into_iter().chain([Machine::dosbox()]), |machine| {
        let run = machine.run_clean(tone("").record_audio());
        if !machine.has_sbemu() {
            return assert_tones(&run, "4 A220 I5 D5");
        }
        // It plays a Pro's 21,739 frames a second as 22,050.
        let [audio] = stretches(&run);
        assert_pitch(&audio, Channel::Left, 440.0 * 22_050.0 / 21_739.0);
        assert_pitch(&audio, Channel::Right, 660.0 * 22_050.0 / 21_739.0);
    });
}

#[test]
fn the_other_emulator_agrees_on_the_older_cards() {
    for (kind, card) in [("sbpro2", "3"), ("sb2", "2"), ("sb1", "1")] {
        let machine = with_card(&Machine::dosbox(), &format!("sbtype={kind}"));
        let run = machine.run_clean(tone("").record_audio());
        assert_tones(&run, &format!("{card} A220 I5 D1"));
    }
}

#[test]
fn every_card_is_found_without_blaster() {
    for (settings, card) in [
        ("sbbase=240 irq=10 hdma=7", "4 A240 I10 D7"),
        ("irq=9 dma=3 hdma=3", "4 A220 I9 D3"),
        ("sbtype=sbpro2 sbbase=280 irq=10 dma=0", "3 A280 I10 D0"),
        ("sbtype=sb2 sbbase=260 irq=3", "2 A260 I3 D1"),
        ("sbtype=sb1", "1 A220 I5 D1"),
    ] {
        let (machine, drive) = (with_card(&Machine::default(), settings), folder());
        let boot = machine.boot(&drive).command("set BLASTER=");
        let report = boot.program(tone("").record_audio()).run().unwrap();
        assert_tones(&report.runs[0], card);
    }
}

#[test]
fn a_dead_high_channel_gives_way_to_the_low_one_and_then_to_8_bits() {
    // The first card plays 16 bits on the low channel, and the others only on one that is not named.
    for (machine, card, high, format) in [
        (Machine::default(), "hdma=1", "H5", "16-bit"),
        (Machine::default(), "hdma=5", "H6", "8-bit"),
        (Machine::dosbox(), "hdma=5", "H6", "8-bit"),
    ] {
        let (machine, drive) = (with_card(&machine, card), game_folder(""));
        let [driver, game] = [tone("").record_audio(), game("unload")].map(|program| {
            let boot = machine
                .boot(&drive)
                .command(&format!("set BLASTER=A220 I5 D1 {high}"));
            boot.program(program).run().unwrap().runs.remove(0)
        });
        assert_tones(&driver, "4 A220 I5 D1");
        let description = format!("DMA 1, 22050 Hz, {format} stereo");
        assert!(game.stdout.contains(&description), "{game}");
        let [tone] = stretches(&game);
        assert_unbroken(&tone, 440.0, 300.0);
    }
}

#[test]
fn the_card_plays_after_lh_under_jemm386() {
    let (Some(machine), Some(extras)) = (Machine::extra("freedos-himemx"), extras("JEMM386"))
    else {
        return;
    };
    let drive = folder();
    fs::copy(build("drivers"), drive.path().join("DRIVERS.EXE")).unwrap();
    // The second line of CONFIG.SYS lets DOS use the upper memory.
    let manager = "NOEMS X=A000-CFFF I=D000-DFFF X=E000-FFFF\r\nDOS=UMB";
    let boot = machine
        .boot(&drive)
        .device(extras.join("JEMM386.EXE"), manager);
    let boot = boot.command("LH DRIVERS tone >TONE.TXT");
    let boot = boot.command("LH DRIVERS buffer >BUFFER.TXT");
    let listener = Program::new(build("drivers"))
        .args(["conversion"])
        .record_audio();
    let mut run = boot.program(listener).run().unwrap().runs.remove(0);
    let read = |name| {
        fs::read_to_string(drive.path().join(name))
            .unwrap()
            .replace('\r', "")
    };
    run.stdout = read("TONE.TXT");
    assert_tones(&run, "4 A220 I5 D5");
    // DOS's strategy and link are as LH set them, even after a failure.
    assert_eq!(read("BUFFER.TXT"), "128 1\nlow: true\n128 1\nfull\n128 1\n");
}

#[test]
fn wrong_settings_give_a_reason_quickly() {
    let cases = [
        ("A240", "no Sound Blaster answers at port 240h"),
        ("I7", "does not signal on IRQ 7"),
        ("D3H3", "does not play from DMA 3"),
        ("I0", "cannot use IRQ 0"),
        ("D2", "cannot use DMA 2"),
        ("A3F0", "cannot be at port"),
    ];
    let older = ["sbtype=sbpro2", "sbtype=sb1"].map(|it| with_card(&Machine::default(), it));
    on_each(Machine::emulators().into_iter().chain(older), |machine| {
        let programs = cases.map(|(settings, _)| tone(settings));
        let runs = machine.run_clean_in(folder(), programs.into_iter().chain([tone("")]));
        for (run, (_, reason)) in runs.iter().zip(cases) {
            let (said, ticks) = run.stdout.split_once("ticks: ").expect(&run.stdout);
            assert!(said.contains(reason), "{run}");
            assert!(ticks.trim().parse::<u32>().unwrap() <= 400, "{run}");
        }
        assert!(runs[cases.len()].stdout.starts_with("card"));
    });
}

#[test]
fn the_fast_conversion_to_8_bits_is_exact() {
    let run = Machine::default().run(Program::new(build("drivers")).args(["conversion"]));
    assert_eq!(run.stdout, "wrong: 0\n");
}

fn game(what: &str) -> Program {
    Program::new(build("sound")).args([what]).record_audio()
}

/// The files of `tests/sound`: 0.3 s of 440 Hz as a WAV, and a held note as a VGM.
fn game_folder(config: &str) -> TempDir {
    let mut wav = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0".to_vec();
    wav.extend(
        [22_050, 22_050, 0x8_0001]
            .map(u32::to_le_bytes)
            .as_flattened(),
    );
    wav.extend(b"data\xFF\xFF\xFF\xFF");
    wav.extend(
        (0..6615).map(|n| (128.0 + 64.0 * (TAU * f64::from(n * 440) / 22_050.0).sin()) as u8),
    );
    let mut vgm = [*b"Vgm ", [0; 4], [0x51, 1, 0, 0]].concat();
    vgm.resize(0x80, 0);
    vgm[0x34] = 0x4C;
    vgm[0x50..0x54].copy_from_slice(&3_579_545_u32.to_le_bytes());
    for [register, value] in [[0x23, 0x21], [0x63, 0xF0], [0xA0, 0x44], [0xB0, 0x32]] {
        vgm.extend([0x5A, register, value]);
    }
    vgm.extend([0x61, 0xFF, 0xFF, 0x66]);
    vgm[4] = vgm.len() as u8 - 4;
    let manifest = r#"<resources>
        <sound name="tone" path="TONE.WAV"/><music name="note" path="NOTE.VGM"/>
    </resources>"#;
    let drive = folder();
    for (name, contents) in [
        ("TONE.WAV", &wav[..]),
        ("NOTE.VGM", &vgm),
        ("RES.XML", manifest.as_bytes()),
        ("CONFIG.INI", config.as_bytes()),
        ("BIG.DAT", &vec![0; 1 << 20]),
    ] {
        fs::write(drive.path().join(name), contents).unwrap();
    }
    drive
}

#[track_caller]
fn value(run: &Run, name: &str) -> f64 {
    let found = run.stdout.lines().find_map(|line| line.strip_prefix(name));
    found.expect(&run.stdout).parse().unwrap()
}

fn ms(audio: &Audio, frames: usize) -> f64 {
    frames as f64 * 1000.0 / f64::from(audio.rate)
}

#[track_caller]
fn stretches<const N: usize>(run: &Run) -> [Audio; N] {
    let found = audible(&run.audio().unwrap());
    let lengths: Vec<_> = found.iter().map(|it| ms(it, it.samples.len())).collect();
    found
        .try_into()
        .unwrap_or_else(|_| panic!("sounds of {lengths:?} ms: {run}"))
}

/// A block that is late, lost or repeated puts one period of the left side out of step.
#[track_caller]
fn assert_unbroken(audio: &Audio, hertz: f64, expected_ms: f64) {
    let length = ms(audio, audio.samples.len());
    assert!((length - expected_ms).abs() < 35.0, "it lasts {length} ms");
    let edge = audio.rate as usize / 50;
    let middle = &audio.samples[edge..audio.samples.len() - edge];
    let rises = |&at: &usize| middle[at - 1][0] < 1000 && middle[at][0] >= 1000;
    let starts: Vec<_> = (1..middle.len()).filter(rises).collect();
    let errors = starts
        .windows(2)
        .map(|it| ms(audio, it[1] - it[0]) - 1000.0 / hertz);
    let worst = errors.map(f64::abs).fold(0.0, f64::max);
    println!("worst period: {worst:.3} ms out");
    assert!(worst < 0.12, "a period is {worst} ms out");
    assert_pitch(audio, Channel::Left, hertz);
}

/// From each chirp of the speaker to the sound that was started with it.
fn latencies(audio: &Audio) -> Vec<f64> {
    let left: Vec<_> = audio.samples.iter().map(|both| both[0]).collect();
    let steep = (1..left.len()).filter(|&at| left[at].abs_diff(left[at - 1]) > 500);
    let steep: Vec<_> = steep.collect();
    let bursts = steep.chunk_by(|a, b| ms(audio, b - a) < 4.0);
    let bursts: Vec<_> = bursts.filter(|it| it.len() > 5).collect();
    let timed = bursts.windows(2).filter(|it| it[1].len() > 5 * it[0].len());
    timed.map(|it| ms(audio, it[1][0] - it[0][0])).collect()
}

#[test]
fn a_game_sounds_right_on_every_card() {
    let drive = game_folder("");
    let slow_disk = Machine::default().with("[dos]\nhard drive data rate limit=3000000");
    for (settings, description) in [
        ("sbtype=sb16", "220h, IRQ 5, DMA 5"),
        ("sbbase=240 irq=10 hdma=6", "240h, IRQ 10, DMA 6"),
        ("irq=9 dma=0 hdma=0", "220h, IRQ 9, DMA 0"),
        ("sbtype=sbpro2 irq=7 dma=3", "220h, IRQ 7, DMA 3"),
        ("sbtype=sbpro1 irq=10 dma=0", "220h, IRQ 10, DMA 0"),
        ("sbtype=sb2 sbbase=260 irq=3", "260h, IRQ 3, DMA 1"),
        ("sbtype=sb1 irq=7", "220h, IRQ 7, DMA 1"),
    ] {
        println!("--- {settings}");
        let machine = with_card(&slow_disk, settings);
        let runs = machine.run_clean_in(&drive, ["sides", "latency"].map(game));
        assert!(runs[0].stdout.contains(description), "{}", runs[0]);
        assert!(value(&runs[0], "page: ") >= 2.0 && value(&runs[0], "ms: ") > 800.0);
        let [left, right] = stretches(&runs[0]);
        assert_unbroken(&left, 440.0, value(&runs[0], "ms: "));
        assert_pitch(&right, Channel::Right, 660.0);
        let is_mono = ["sbtype=sb1 ", "sbtype=sb2 "]
            .iter()
            .any(|it| settings.contains(it));
        for (audio, on, off) in [
            (&left, Channel::Left, Channel::Right),
            (&right, Channel::Right, Channel::Left),
        ] {
            let leak = loudness(audio, off) / loudness(audio, on);
            assert!((leak - f64::from(is_mono)).abs() < 0.02, "{off:?}: {leak}");
        }

        let latencies = latencies(&runs[1].audio().unwrap());
        println!("latencies: {latencies:.1?} ms");
        assert_eq!(latencies.len(), 8);
        assert!(latencies.iter().all(|it| (10.0..50.0).contains(it)));
    }
}

#[test]
fn a_sound_plays_to_its_end_after_it_is_unloaded() {
    let runs = Machine::default().run_clean_in(game_folder(""), [game("unload")]);
    let [tone] = stretches(&runs[0]);
    assert_unbroken(&tone, 440.0, 300.0);
}

#[test]
fn the_speaker_stands_in_for_a_missing_card() {
    let no_card = with_card(&Machine::default(), "sbtype=none");
    for (machine, config, first, length) in [
        (Machine::default(), "", 440.0, 300.0),
        (Machine::default(), "SBIRQ=7", 880.0, 200.0),
        (no_card, "", 880.0, 200.0),
    ] {
        let runs = machine.run_clean_in(game_folder(config), [game("beeps")]);
        let [timed, cut_short] = stretches(&runs[0]);
        assert_pitch(&timed, Channel::Left, first);
        assert!((ms(&timed, timed.samples.len()) - length).abs() <= 20.0);
        assert_pitch(&cut_short, Channel::Left, 1200.0);
    }
}

#[test]
fn sound_card_none_is_silent() {
    let runs = Machine::default().run_clean_in(game_folder(""), [game("music")]);
    let [note] = stretches(&runs[0]);
    assert_pitch(&note, Channel::Left, 440.0);

    let drive = game_folder("SoundCard=0");
    let runs = Machine::default().run_clean_in(drive, ["music", "unload"].map(game));
    assert!(runs[0].stdout.ends_with("playing: false\n"));
    runs.iter().for_each(|run| [] = stretches(run));
}

#[test]
fn the_jukebox_plays_each_kind_of_file() {
    let jukebox = Program::new(build("jukebox")).record_audio();
    let given = |name| jukebox.clone().args([name, "/FRAMES=40"]);
    let own_tunes = [0, 1, 2].map(|row| {
        let keys = ["down"].repeat(row).into_iter().chain(["enter"]).zip(1..);
        let program = jukebox.clone().args(["/FRAMES=170"]).record_video();
        keys.fold(program, |program, (key, n)| program.key(500 + n, key))
    });
    let programs = ["tone.wav", "note.vgm", "res.xml"].map(given);
    let runs =
        Machine::default().run_clean_in(game_folder(""), programs.into_iter().chain(own_tunes));
    for run in &runs[..2] {
        assert_pitch(&run.audio().unwrap(), Channel::Left, 440.0);
    }
    assert_eq!(runs[2].exit_code, Some(1));
    assert!(runs[2].stderr.contains("res.xml: "), "{}", runs[2]);
    let mut labels = Vec::new();
    for run in &runs[3..] {
        let mut audio = run.audio().unwrap();
        audio
            .samples
            .drain(..audio.samples.len() - audio.rate as usize / 2);
        assert!(loudness(&audio, Channel::Left) > 0.005, "{run}");
        let screen = run.screenshot().unwrap();
        let scale = screen.width / 320;
        let title = (94..200).map(|x| screen.pixel(x * scale, 119 * scale));
        labels.push(title.collect::<Vec<_>>());
    }
    assert!(labels[0] != labels[1] && labels[1] != labels[2]);
}
