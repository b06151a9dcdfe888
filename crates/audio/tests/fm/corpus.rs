//! Real tunes, against AdPlug's record of its own writes.

use crate::{Rig, decode};
use mode13_audio::fm::{Chip, TICK_HZ};
use std::fs;

fn read(path: &str) -> Option<Vec<u8>> {
    test_inputs::corpus(path).map(|path| fs::read(path).unwrap())
}

/// The registers at the end of each tick, and the tick's length in seconds.
fn ticks(dump: &[u8]) -> Vec<([u8; 512], f64)> {
    let (mut ticks, mut registers, mut bank) = (Vec::new(), [0; 512], 0);
    let hex = |text| u8::from_str_radix(text, 16).unwrap();
    for line in str::from_utf8(dump).unwrap().lines() {
        if let Some((register, value)) = line.split_once(" <- ") {
            registers[bank + usize::from(hex(register))] = hex(value);
        } else if let Some(rate) = line.strip_prefix('r') {
            ticks.push((registers, rate.parse::<f64>().unwrap().recip()));
        } else if line.starts_with("setchip") {
            bank = if line == "setchip(1)" { 0x100 } else { 0 };
        }
    }
    ticks
}

/// Compares in the middle of each tick, and then checks that the tune ends when they do.
fn compare(name: &str, chip: Chip, file: &[u8], ticks: &[([u8; 512], f64)]) {
    let (mut rig, mut seconds, mut now) = (Rig::new(chip, file, false), 0.0, 0);
    for (tick, (registers, length)) in ticks.iter().enumerate() {
        let middle = ((seconds + length / 2.0) * f64::from(TICK_HZ)).round() as u32;
        rig.advance(middle - now);
        (now, seconds) = (middle, seconds + length);
        for (register, (found, wanted)) in rig.registers.iter().zip(registers).enumerate() {
            assert_eq!(found, wanted, "{name}, tick {tick}, register {register:x}");
        }
    }
    let spare = f64::from(decode(file).duration_ms()) / 1000.0 - seconds;
    println!("{name}: {} ticks agree, {spare:.3} s spare", ticks.len());
    assert!(!rig.player.is_over() && spare.abs() < 0.002);
    rig.advance(TICK_HZ / 2);
    assert!(rig.player.is_over(), "{name}");
}

#[test]
fn hsc_registers_agree_after_every_tick() {
    for name in ["1869JNGL", "CRYSTAL2", "FIGHT", "SMKEREM"] {
        let [Some(file), Some(dump)] = ["HSC", "ref"].map(|it| read(&format!("hsc/{name}.{it}")))
        else {
            continue;
        };
        // The dump rounds the BIOS's rate.
        let exact = |(registers, _)| (registers, 65_536.0 / 1_193_182.0);
        let ticks: Vec<_> = ticks(&dump).into_iter().map(exact).collect();
        compare(name, Chip::Opl2, &file, &ticks);
    }
}

/// The same as [`ticks`], straight from a VGM that has only writes and waits.
fn logged_ticks(file: &[u8]) -> Vec<([u8; 512], f64)> {
    let (mut ticks, mut registers, mut rest) = (Vec::new(), [0; 512], &file[0x80..]);
    loop {
        let (samples, length) = match *rest {
            [code @ (0x5A | 0x5E | 0x5F), register, value, ..] => {
                registers[usize::from(code & 1) << 8 | usize::from(register)] = value;
                (0, 3)
            }
            [0x61, low, high, ..] => (u16::from_le_bytes([low, high]), 3),
            [code @ (0x62 | 0x63), ..] => (if code == 0x62 { 735 } else { 882 }, 1),
            [code @ 0x70..=0x7F, ..] => (u16::from(code - 0x6F), 1),
            _ => return ticks,
        };
        ticks.extend((samples != 0).then_some((registers, f64::from(samples) / 44_100.0)));
        rest = &rest[length..];
    }
}

#[test]
fn vgm_registers_agree_after_every_tick() {
    if let [Some(file), Some(dump)] = ["vgm/BeyondSN.vgm", "vgm/BeyondSN.ref"].map(read) {
        // The dump's rates are rounded, so the times are the file's.
        let pairs = ticks(&dump).into_iter().zip(logged_ticks(&file));
        let exact = pairs.map(|((registers, rough), (_, length))| {
            assert!((rough / length - 1.0).abs() < 0.005);
            (registers, length)
        });
        compare("BeyondSN", Chip::Opl3, &file, &exact.collect::<Vec<_>>());
    }
    // This has no dump.
    if let Some(file) = read("vgm/YsBattle.vgm") {
        compare("YsBattle", Chip::Opl2, &file, &logged_ticks(&file));
    }
}
