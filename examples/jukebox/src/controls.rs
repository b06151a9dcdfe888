//! The buttons and sliders.

use crate::{deck::Deck, theme::*};
use mode13::{Audio, gfx::Align, prelude::*};

pub const CLOSE: Rect = Rect::new(WIDTH - 14, 0, 14, 13);
const VOLUME_STEP: i32 = 17;

/// The key for each button.
const KEYS: [char; 4] = ['p', 's', 'l', 'f'];

const fn button(index: usize) -> Rect {
    Rect::new(94 + 56 * index as i32, 144, 54, 13)
}

/// The key for the button at a point.
pub fn key_at(at: Point) -> Option<char> {
    Some(KEYS[(0..KEYS.len()).find(|&index| button(index).contains(at))?])
}

#[derive(Clone, Copy)]
pub enum Slider {
    Music,
    Effects,
}

impl Slider {
    const BOTH: [Self; 2] = [Self::Music, Self::Effects];

    pub fn at(point: Point) -> Option<Self> {
        (Self::BOTH.into_iter()).find(|slider| slider.track().inset(-5).contains(point))
    }

    pub fn drag(self, audio: &mut Audio, x: i32) {
        let track = self.track();
        self.set(audio, (x - track.x) * 255 / track.width);
    }

    pub fn nudge(self, audio: &mut Audio, by: i32) {
        self.set(audio, self.get(audio) + by * VOLUME_STEP);
    }

    fn track(self) -> Rect {
        Rect::new(258, 165 + 13 * self as i32, 55, 3)
    }

    fn get(self, audio: &Audio) -> i32 {
        i32::from(match self {
            Self::Music => audio.music_volume(),
            Self::Effects => audio.effects_volume(),
        })
    }

    fn set(self, audio: &mut Audio, volume: i32) {
        let volume = volume.clamp(0, 255) as u8;
        match self {
            Self::Music => audio.set_music_volume(volume),
            Self::Effects => audio.set_effects_volume(volume),
        }
    }
}

pub fn paint(canvas: &mut Surface, font: &Font, deck: &Deck, audio: &Audio) {
    let first = if deck.is_playing { "Pause" } else { "Play" };
    let labels = [
        (first, deck.is_paused),
        ("Stop", false),
        ("Loop", deck.is_looping),
        ("Fade", deck.is_faded),
    ];
    for ((label, is_lit), area) in labels.into_iter().zip((0..).map(button)) {
        let [face, ink, key] = match is_lit {
            true => [ACCENT, WELL, WELL],
            false => [BAR, TEXT, ACCENT],
        };
        canvas.fill_rect(area, face);
        canvas.draw_rect(area, if is_lit { ACCENT } else { LINE });
        let at = area.place(font.measure(label).width, 7, Align::Center);
        canvas.draw_text(font, label, (at.x, at.y), ink);
        canvas.draw_text(font, &label[..1], (at.x, at.y), key);
    }
    for (slider, name) in Slider::BOTH.into_iter().zip(["Music", "Effects"]) {
        let track = slider.track();
        let filled = slider.get(audio) * track.width / 255;
        canvas.fill_rect(track.inset(-3), WINDOW);
        canvas.draw_text(font, name, (207, track.y - 2), DIM);
        canvas.fill_rect(track, BAR);
        canvas.fill_rect(Rect::new(track.x, track.y, filled, 3), ACCENT);
        canvas.fill_rect(Rect::new(track.x + filled - 1, track.y - 3, 3, 9), TEXT);
    }
}
