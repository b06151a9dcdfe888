//! The page for sound and music.

use crate::menu::{Row, State, or_automatic};
use crate::sound_tests::{self, FULL_VOLUME};
use crate::{cards::Cards, console::Console, window::tell};
use alloc::{format, string::String, string::ToString};
use mode13_core::Result;
use mode13_formats::config::{Config, SoundCard};

const AUTOMATIC: &str = "Automatic";
const MIDI_PORTS: [u16; 8] = [0x330, 0x300, 0x310, 0x320, 0x332, 0x334, 0x336, 0x340];

pub fn summary(state: &mut State) -> String {
    card_name(state.config.sound_card)
}

pub fn page(state: &mut State) {
    let cards = or_automatic([SoundCard::SoundBlaster, SoundCard::AdLib, SoundCard::None]);
    let ports = or_automatic((0x210..=0x280).step_by(0x10));
    let line = |label, field, lines: &[u8]| {
        Row::pick(label, field, or_automatic(lines.to_vec()), line_name)
    };
    let levels = || (0..=FULL_VOLUME).rev().step_by(10).map(Some).collect();
    let volume = |label, field| Row::pick(label, field, levels(), volume_name);
    let irqs = [2, 3, 4, 5, 7, 9, 10, 11, 12, 15];
    let dmas = [0, 1, 3, 5, 6, 7];
    let rows = [
        Row::pick("Card", |config| &mut config.sound_card, cards, card_name),
        Row::pick("Port", |config| &mut config.sb_port, ports, port_name),
        line("IRQ", |config| &mut config.sb_irq, &irqs),
        line("DMA", |config| &mut config.sb_dma, &dmas[..3]),
        line("High DMA", |config| &mut config.sb_high_dma, &dmas),
        Row::pick(
            "MIDI music",
            |config| &mut config.midi_port,
            or_automatic(MIDI_PORTS),
            midi_name,
        ),
        volume("Effects volume", |config| &mut config.sound_volume),
        volume("Music volume", |config| &mut config.music_volume),
        Row::new("Find the card", detect),
        Row::new("Test the effects", |state| {
            play(state, sound_tests::effects)
        }),
        Row::new("Test the music", |state| play(state, sound_tests::music)),
    ];
    state.page("Sound and music", &rows);
}

fn detect(state: &mut State) {
    let (console, config) = (&mut state.console, &mut state.config);
    state.cards = Cards::detect();
    (config.sb_port, config.sb_irq) = (None, None);
    (config.sb_dma, config.sb_high_dma) = (None, None);
    state.cards.adopt(config);
    console.clear(&state.cards.report());
    tell(console, "Found", &state.cards.report());
}

fn play(state: &mut State, test: fn(&mut Console, &Config) -> Result) {
    if let Err(cause) = test(&mut state.console, &state.config) {
        let text = format!("Nothing can play: {cause}.");
        tell(&mut state.console, "No sound", &text);
    }
}

fn card_name(card: Option<SoundCard>) -> String {
    String::from(match card {
        None => AUTOMATIC,
        Some(SoundCard::SoundBlaster) => "Sound Blaster",
        Some(SoundCard::AdLib) => "AdLib (FM music only)",
        Some(SoundCard::None) => "None (PC speaker only)",
    })
}

fn port_name(port: Option<u16>) -> String {
    port.map_or(AUTOMATIC.into(), |port| format!("{port:X}h"))
}

fn midi_name(port: Option<u16>) -> String {
    port.map_or("FM chip".into(), |port| format!("MPU-401 at {port:X}h"))
}

fn line_name(line: Option<u8>) -> String {
    line.map_or(AUTOMATIC.into(), |line| line.to_string())
}

fn volume_name(volume: Option<u8>) -> String {
    format!("{}%", volume.unwrap_or(FULL_VOLUME))
}
