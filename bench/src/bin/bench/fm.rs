//! FM music: the jukebox's tunes and a MIDI one, loaded, and played for a second.

use alloc::{format, rc::Rc, vec::Vec};
use benchmarks::cases::{Bench, checksum};
use core::hint::black_box;
use ia32_dos_hal::opl::Opl;
use mode13_audio::fm::{Chip, Format, Player, TICK_HZ, Tune};

const HSC: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/TUNE.HSC"));
const VGM: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/TUNE.VGM"));
/// A second is the mean of these, which follow as many untimed.
const SECONDS: u32 = 16;
/// As for an OPL3.
const BURST: u32 = 8;

pub fn more(bench: &mut Bench) {
    let opl = Opl::open();
    let midi = mode13_midi::arrange(&midi(), &Default::default()).expect("the tune is sound");
    let tunes = [
        ("HSC", HSC, Some(Format::Hsc)),
        ("VGM", VGM, Some(Format::Vgm)),
        ("MIDI", &midi, None),
    ];
    for (name, bytes, format) in tunes {
        let decode = || {
            let tune = format.map_or_else(
                || Tune::arranged(black_box(bytes)),
                |it| Tune::decode(black_box(bytes), it),
            );
            tune.expect("the tune is sound")
        };
        let cycles = benchmarks::median(|| bench.watch.time(|| drop(decode())));
        bench.note(&format!("loading {name}"), cycles, checksum(bytes));

        let tune = Rc::new(decode());
        let mut log = Vec::new();
        let mut player = start(Chip::Opl3, &tune);
        player.advance(SECONDS * TICK_HZ, |at, value| log.extend([at as u8, value]));
        let sum = checksum(&log);
        let discard = |register, value| _ = black_box((register, value));

        let cycles = second(bench, start(Chip::Opl3, &tune), BURST, discard);
        bench.note(&format!("playing {name}"), cycles, sum);
        let mut fading = start(Chip::Opl3, &tune);
        fading.fade_to(1, SECONDS * 1000);
        let cycles = second(bench, fading, BURST, discard);
        bench.note(&format!("playing {name}, fading"), cycles, sum);
        if let Some(opl) = &opl {
            let (port, chip) = (
                opl.port(),
                if opl.is_opl3() {
                    Chip::Opl3
                } else {
                    Chip::Opl2
                },
            );
            let write = |register, value| port.write(register, value);
            let cycles = second(bench, start(chip, &tune), port.burst(), write);
            bench.note(
                &format!("playing {name}, with the chip's writes"),
                cycles,
                sum,
            );
        }
        let cycles = benchmarks::median(|| bench.watch.time(|| _ = black_box(player.levels())));
        bench.note(
            &format!("levels of {name}"),
            cycles,
            checksum(&player.levels()),
        );
    }
}

/// 32 notes a second: four at each sixteenth, on eight channels and the drums, and a bend.
fn midi() -> Vec<u8> {
    let mut events = Vec::from_iter((0..8).flat_map(|channel| [0, 0xC0 | channel, 11 * channel]));
    for step in 0..=255_u8 {
        let notes = [step % 2, 2 + step % 3, 5 + step % 3, 9]
            .map(|channel| (channel, 36 + (step / 2 + 5 * channel) % 24));
        events.extend(
            notes
                .iter()
                .flat_map(|&(channel, key)| [0, 0x90 | channel, key, 64 + step % 64]),
        );
        events.extend([12, 0xE0, 0, 60 + step % 8, 12, 0xB1, 11, 100 + step % 16]);
        events.extend(
            notes
                .iter()
                .flat_map(|&(channel, key)| [0, 0x80 | channel, key, 0]),
        );
    }
    [
        &b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk"[..],
        &(events.len() as u32).to_be_bytes(),
        &events,
    ]
    .concat()
}

fn start(chip: Chip, tune: &Rc<Tune>) -> Player {
    let mut player = Player::new(chip);
    player.play(tune.clone(), true);
    player.advance(SECONDS * TICK_HZ, |_, _| ());
    player
}

/// Works the player as the clock's interrupt does, but without waiting.
fn second(bench: &Bench, mut player: Player, burst: u32, mut write: impl FnMut(u16, u8)) -> u32 {
    let cycles = bench.watch.time(|| {
        let mut ticks = 0;
        while ticks < SECONDS * TICK_HZ {
            let rest = player.work(burst, &mut write);
            player.pass(rest);
            ticks += rest;
        }
    });
    cycles / SECONDS
}
