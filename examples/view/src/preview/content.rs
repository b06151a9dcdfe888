//! The selected resource, loaded and ready to show.

use super::map;
use crate::theme::{Theme, Used, first_indices};
use mode13::{Channels, Kind, Resources, Samples, gfx::Playback, map::Map, prelude::*};

#[derive(Clone)]
pub enum Content {
    Image(Rc<Image>),
    Sprite(Rc<Sprite>),
    Font {
        font: Rc<Font>,
        is_dark: bool,
    },
    /// For each index, the first one with the same colour. The others are lent to the theme.
    Palette(Rc<[u8; 256]>),
    Sound(Rc<Sound>),
    Music(Rc<Tune>),
    Map(Rc<Map>),
    Data(Rc<Vec<u8>>),
    Notice(&'static str),
    Failure(Error),
}

pub struct Preview {
    pub content: Content,
    /// One line about it.
    pub details: String,
    /// Its colours, and the theme's.
    pub palette: Palette,
    pub theme: Theme,
}

impl Default for Preview {
    fn default() -> Self {
        Self::plain(Content::Notice("The manifest lists no resources."), "")
    }
}

impl Preview {
    pub fn load(resources: &mut Resources, kind: Kind, name: &str) -> Self {
        Self::try_load(resources, kind, name)
            .unwrap_or_else(|error| Self::plain(Content::Failure(error), ""))
    }

    fn try_load(resources: &mut Resources, kind: Kind, name: &str) -> Result<Self> {
        let mut used = Used::new();
        let (content, details) = match kind {
            Kind::Image => {
                let image = resources.image(name)?;
                used.add(image.pixels());
                let details = format!("Image, {} x {} pixels", image.width(), image.height());
                (Content::Image(image), details)
            }
            Kind::Sprite => {
                let sprite = resources.sprite(name)?;
                sprite
                    .frames()
                    .iter()
                    .for_each(|frame| used.add(frame.image.pixels()));
                let details = describe_sprite(&sprite);
                (Content::Sprite(sprite), details)
            }
            Kind::Font => {
                let (font, palette) = (resources.font(name)?, resources.palette_for(kind, name)?);
                let glyphs = font
                    .characters()
                    .filter_map(|character| font.glyph(character));
                glyphs.for_each(|glyph| used.add(glyph.pixels()));
                let is_dim = |index| palette[index].iter().all(|&channel| channel < 80);
                let is_dark = font.ink().is_none() && used.indices().skip(1).all(is_dim);
                let count = font.characters().count();
                let details = format!("Font, {count} glyphs, {} pixels high", font.height());
                (Content::Font { font, is_dark }, details)
            }
            Kind::Palette => {
                let firsts = first_indices(&*resources.palette(name)?);
                used.add(&firsts);
                let details = format!("Palette, {} different colours", used.indices().count());
                (Content::Palette(Rc::new(firsts)), details)
            }
            Kind::Map => {
                let map = map::without_parallax(&*resources.map(name)?);
                map::note_colors(&map, &mut used);
                let details = map::describe(&map);
                (Content::Map(Rc::new(map)), details)
            }
            Kind::Data => {
                let data = resources.data(name)?;
                let details = format!("Data, {} bytes", data.len());
                return Ok(Self::plain(Content::Data(data), &details));
            }
            Kind::Sound => {
                let sound = resources.sound(name)?;
                let details = describe_sound(&sound);
                return Ok(Self::plain(Content::Sound(sound), &details));
            }
            Kind::Music => {
                let tune = resources.music(name)?;
                let (format, length) = (tune.format(), seconds(tune.duration_ms()));
                let details = format!("Music, {format}, {} channels, {length}", tune.channels());
                return Ok(Self::plain(Content::Music(tune), &details));
            }
        };
        let palette = resources.palette_for(kind, name)?;
        Ok(Self::new(content, details, Palette::clone(&palette), &used))
    }

    fn plain(content: Content, details: &str) -> Self {
        Self::new(
            content,
            details.into(),
            Palette::new([[0; 3]; 256]),
            &Used::new(),
        )
    }

    fn new(content: Content, details: String, mut palette: Palette, used: &Used) -> Self {
        Self {
            content,
            details,
            theme: Theme::fit(&mut palette, used),
            palette,
        }
    }

    /// What Enter does.
    pub fn action(&self) -> Option<&'static str> {
        match self.content {
            Content::Image(_) | Content::Map(_) => Some("full screen"),
            Content::Sprite(_) | Content::Music(_) => Some("restart"),
            Content::Sound(_) => Some("play"),
            _ => None,
        }
    }
}

fn describe_sprite(sprite: &Sprite) -> String {
    let playback = match sprite.playback() {
        Playback::Forward => "looping",
        Playback::PingPong => "ping-pong",
        Playback::Once => "once",
    };
    match sprite.frames().len() {
        1 => "Sprite, 1 frame".into(),
        count => format!(
            "Sprite, {count} frames, {playback}, {}",
            seconds(sprite.duration_ms())
        ),
    }
}

fn describe_sound(sound: &Sound) -> String {
    let bits = match sound.samples() {
        Samples::U8(_) => 8,
        Samples::I16(_) => 16,
    };
    let channels = match sound.channels() {
        Channels::Mono => "mono",
        Channels::Stereo => "stereo",
    };
    let length = seconds(sound.duration_ms());
    format!(
        "Sound, {bits}-bit {channels}, {} Hz, {length}",
        sound.rate()
    )
}

fn seconds(milliseconds: u32) -> String {
    format!("{}.{:02} s", milliseconds / 1000, milliseconds % 1000 / 10)
}
