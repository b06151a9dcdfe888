//! The page for sound and music.

mod cards;
mod trials;

pub(crate) use cards::Cards;

use crate::console::Console;
use crate::menu::{Item, Menu, pick, tell};
use crate::percent;
use alloc::{format, string::String, string::ToString};
use mode13::{Config, SoundCard};

const FULL_VOLUME: u8 = 100;
const AUTOMATIC: &str = "Automatic";
const CARDS: [SoundCard; 3] = [SoundCard::SoundBlaster, SoundCard::AdLib, SoundCard::None];

#[derive(Clone, Copy)]
enum Choice {
    Card,
    Port,
    Irq,
    Dma,
    HighDma,
    SoundVolume,
    MusicVolume,
    Detect,
    TestSound,
    TestMusic,
    Back,
}

pub(crate) fn summary(config: &Config) -> String {
    card_name(config.sound_card)
}

pub(crate) fn page(console: &mut Console, config: &mut Config, cards: &mut Cards) {
    let mut menu = Menu::new("Sound and music");
    loop {
        let items = [
            Item::new(Choice::Card, "Card").value(summary(config)),
            Item::new(Choice::Port, "Port").value(port_name(config.sb_port)),
            Item::new(Choice::Irq, "IRQ").value(line_name(config.sb_irq)),
            Item::new(Choice::Dma, "DMA").value(line_name(config.sb_dma)),
            Item::new(Choice::HighDma, "High DMA").value(line_name(config.sb_high_dma)),
            Item::new(Choice::SoundVolume, "Effects volume")
                .value(volume_name(config.sound_volume)),
            Item::new(Choice::MusicVolume, "Music volume").value(volume_name(config.music_volume)),
            Item::new(Choice::Detect, "Find the card").apart(),
            Item::new(Choice::TestSound, "Test the effects"),
            Item::new(Choice::TestMusic, "Test the music"),
            Item::new(Choice::Back, "Back"),
        ];
        match menu.run(console, &items) {
            Some(Choice::Card) => {
                pick(
                    console,
                    "Card",
                    &mut config.sound_card,
                    or_automatic(CARDS),
                    card_name,
                );
            }
            Some(Choice::Port) => {
                let ports = or_automatic((0x210..=0x280).step_by(0x10));
                pick(console, "Port", &mut config.sb_port, ports, port_name);
            }
            Some(Choice::Irq) => pick_line(
                console,
                "IRQ",
                &mut config.sb_irq,
                &[2, 3, 4, 5, 7, 9, 10, 11, 12, 15],
            ),
            Some(Choice::Dma) => pick_line(console, "DMA", &mut config.sb_dma, &[0, 1, 3]),
            Some(Choice::HighDma) => pick_line(
                console,
                "High DMA",
                &mut config.sb_high_dma,
                &[0, 1, 3, 5, 6, 7],
            ),
            Some(Choice::SoundVolume) => pick_volume(console, &mut config.sound_volume),
            Some(Choice::MusicVolume) => pick_volume(console, &mut config.music_volume),
            Some(Choice::Detect) => {
                *cards = Cards::detect();
                (config.sb_port, config.sb_irq) = (None, None);
                (config.sb_dma, config.sb_high_dma) = (None, None);
                cards.adopt(config);
                console.clear(&cards.report());
                tell(console, "Found", &cards.report());
            }
            Some(Choice::TestSound) => report(console, |it| trials::effects(it, config)),
            Some(Choice::TestMusic) => report(console, |it| trials::music(it, config)),
            Some(Choice::Back) | None => return,
        }
    }
}

fn report(console: &mut Console, trial: impl FnOnce(&mut Console) -> mode13::Result) {
    if let Err(cause) = console.on_top(trial) {
        tell(console, "No sound", &format!("Nothing can play: {cause}."));
    }
}

fn or_automatic<T>(options: impl IntoIterator<Item = T>) -> impl Iterator<Item = Option<T>> {
    [None].into_iter().chain(options.into_iter().map(Some))
}

fn pick_line(console: &mut Console, title: &str, setting: &mut Option<u8>, lines: &[u8]) {
    pick(
        console,
        title,
        setting,
        or_automatic(lines.iter().copied()),
        line_name,
    );
}

fn pick_volume(console: &mut Console, setting: &mut Option<u8>) {
    let levels = (0..=FULL_VOLUME).rev().step_by(10);
    pick(console, "Volume", setting, levels.map(Some), volume_name);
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
    port.map_or(AUTOMATIC.into(), |it| format!("{it:X}h"))
}

fn line_name(line: Option<u8>) -> String {
    line.map_or(AUTOMATIC.into(), |it| it.to_string())
}

fn volume_name(volume: Option<u8>) -> String {
    percent(volume.unwrap_or(FULL_VOLUME))
}
