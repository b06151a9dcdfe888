//! FM music, judged by what reaches the chip's registers.

mod controls;
mod corpus;
mod files;
mod formats;

use mode13_audio::fm::{Chip, Format, Player, Tune};

/// A player and its chip.
struct Rig {
    player: Player,
    registers: [u8; 512],
    writes: Vec<(u16, u8)>,
}

impl Rig {
    fn new(chip: Chip, file: &[u8], looped: bool) -> Self {
        let mut rig = Self {
            player: Player::new(chip),
            registers: [0; 512],
            writes: Vec::new(),
        };
        rig.play(file, looped);
        rig
    }

    /// Starts a tune, and plays its first instant.
    fn play(&mut self, file: &[u8], looped: bool) {
        self.player.play(decode(file).into(), looped);
        self.advance(4);
    }

    fn advance(&mut self, ticks: u32) {
        self.player.advance(ticks, |register, value| {
            self.registers[usize::from(register)] = value;
            self.writes.push((register, value));
        });
    }

    fn read<const N: usize>(&self, registers: [usize; N]) -> [u8; N] {
        registers.map(|register| self.registers[register])
    }
}

fn decode(file: &[u8]) -> Tune {
    let is_vgm = file.starts_with(b"Vgm ");
    Tune::decode(file, if is_vgm { Format::Vgm } else { Format::Hsc }).unwrap()
}
