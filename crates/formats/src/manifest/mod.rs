//! RES.XML: the list of a game's resources.
//!
//! Each kind of resource has its own names, and names that differ only in letter case are the
//! same name. Paths are as written; [`crate::path::join`] resolves them.

mod names;

use crate::{Error, Result, text, xml, xml::Element};
use alloc::{format, string::String, vec::Vec};
use names::Names;

/// The resources of a manifest, each kind in file order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    /// `<music>` elements.
    pub music: Vec<File>,
    /// `<sound>` elements.
    pub sounds: Vec<File>,
    /// `<image>` elements.
    pub images: Vec<Image>,
    /// `<palette>` elements, then the other names that images give in their `palette` attribute.
    pub palettes: Vec<Palette>,
    /// `<font>` elements.
    pub fonts: Vec<File>,
    /// `<sprite>` elements.
    pub sprites: Vec<Sprite>,
}

/// A resource that is one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// What the game calls it.
    pub name: String,
    /// Its path, relative to the manifest.
    pub path: String,
    /// The line that defines it, for messages.
    pub line: u32,
}

/// An `<image>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Its name and path.
    pub file: File,
    /// The index in [`Manifest::palettes`] of the one that its `palette` attribute names.
    pub palette: Option<usize>,
}

/// A named palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Its name, and the path of a palette file or of the image that holds it.
    pub file: File,
    /// The index in [`Manifest::images`] of the image that holds it, if it is no palette file.
    pub image: Option<usize>,
}

/// An animation cut from an image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// What the game calls it.
    pub name: String,
    /// The index of its image in [`Manifest::images`].
    pub image: usize,
    /// The width of the box that frames are offset in; by default, just enough for all.
    pub width: u16,
    /// The height of that box.
    pub height: u16,
    /// The time for one pass over all frames. Only a sprite of one frame can have 0.
    pub duration_micros: u32,
    /// What happens after the last frame.
    pub play: PlayType,
    /// At least one frame.
    pub frames: Vec<Frame>,
    /// The line that defines it, for messages.
    pub line: u32,
}

/// How a sprite goes through its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayType {
    /// First to last, over and over.
    #[default]
    Forward,
    /// First to last and back, over and over.
    PingPong,
    /// First to last, where it stays.
    Once,
}

/// A rectangle of a sprite's image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The left edge on the image.
    pub x: u16,
    /// The top edge on the image.
    pub y: u16,
    /// The width, at least 1.
    pub width: u16,
    /// The height, at least 1.
    pub height: u16,
    /// How far right of the sprite's position it is drawn.
    pub offset_x: i16,
    /// How far below the sprite's position it is drawn.
    pub offset_y: i16,
    /// The line that defines it, for messages.
    pub line: u32,
}

/// Reads a manifest. Unknown elements and attributes are ignored.
pub fn decode(file: &[u8]) -> Result<Manifest> {
    xml::read(file, "resources", |root| {
        let [mut images, mut palettes, mut sounds, mut fonts, mut music] = Default::default();
        // These may name what is defined further down, so they are resolved afterwards.
        let (mut image_palettes, mut sprite_elements) = (Vec::new(), Vec::new());
        for element in root.children() {
            let files: &mut Files = match element {
                it if it.is("image") => {
                    image_palettes.push(it.optional("palette"));
                    &mut images
                }
                it if it.is("palette") => &mut palettes,
                it if it.is("sound") => &mut sounds,
                it if it.is("font") => &mut fonts,
                it if it.is("music") => &mut music,
                it => {
                    sprite_elements.extend(it.is("sprite").then_some(it));
                    continue;
                }
            };
            files.define(element)?;
        }
        let mut sprite_names = Names::default();
        let sprites = sprite_elements
            .into_iter()
            .map(|element| sprite(element, sprite_names.define(element)?, &images.names));
        let mut manifest = Manifest {
            music: music.list,
            sounds: sounds.list,
            fonts: fonts.list,
            sprites: sprites.collect::<Result<_>>()?,
            palettes: (palettes.list.into_iter())
                .map(|file| Palette { file, image: None })
                .collect(),
            images: Vec::with_capacity(images.list.len()),
        };
        for (file, palette) in images.list.into_iter().zip(image_palettes) {
            manifest.add_image(file, palette, &mut palettes.names);
        }
        Ok(manifest)
    })
}

impl Manifest {
    /// The first image to name a palette that no `<palette>` defines lends it its colours.
    fn add_image<'a>(&mut self, file: File, palette: Option<&'a str>, names: &mut Names<'a>) {
        let palette = palette.map(|name| {
            let (index, _) = names.find_or_add(name, file.line);
            if index == self.palettes.len() {
                self.palettes.push(Palette {
                    file: File {
                        name: name.into(),
                        ..file.clone()
                    },
                    image: Some(self.images.len()),
                });
            }
            index
        });
        self.images.push(Image { file, palette });
    }
}

/// The resources of one kind that are each a file.
#[derive(Default)]
struct Files<'a> {
    list: Vec<File>,
    names: Names<'a>,
}

impl<'a> Files<'a> {
    fn define(&mut self, element: Element<'a>) -> Result<()> {
        self.list.push(File {
            name: self.names.define(element)?,
            path: element.required("path")?.into(),
            line: element.line(),
        });
        Ok(())
    }
}

fn sprite(element: Element, name: String, images: &Names) -> Result<Sprite> {
    let line = element.line();
    let image = element.required("image")?;
    let image = images.find(image).ok_or_else(|| {
        element.error(&format!(
            "\"{name}\" uses image \"{image}\", which no <image> defines"
        ))
    })?;
    let frames = element
        .children()
        .filter(|child| child.is("frame"))
        .map(frame);
    let frames = frames.collect::<Result<Vec<_>>>()?;
    if frames.is_empty() {
        return Err(element.error(&format!("\"{name}\" has no <frame>")));
    }
    let extent = |attribute, edge: fn(&Frame) -> u16| {
        let given = element.optional_number(attribute, 1..=u16::MAX)?;
        Ok::<_, Error>(given.unwrap_or_else(|| frames.iter().map(edge).fold(1, u16::max)))
    };
    Ok(Sprite {
        name,
        image,
        width: extent("width", |frame| {
            frame.width.saturating_add_signed(frame.offset_x)
        })?,
        height: extent("height", |frame| {
            frame.height.saturating_add_signed(frame.offset_y)
        })?,
        duration_micros: duration(element, frames.len() > 1)?,
        play: play_type(element)?,
        frames,
        line,
    })
}

fn frame(element: Element) -> Result<Frame> {
    Ok(Frame {
        x: element.number("x", 0..=u16::MAX)?,
        y: element.number("y", 0..=u16::MAX)?,
        width: element.number("width", 1..=u16::MAX)?,
        height: element.number("height", 1..=u16::MAX)?,
        offset_x: element
            .optional_number("offset-x", i16::MIN..=i16::MAX)?
            .unwrap_or(0),
        offset_y: element
            .optional_number("offset-y", i16::MIN..=i16::MAX)?
            .unwrap_or(0),
        line: element.line(),
    })
}

fn play_type(element: Element) -> Result<PlayType> {
    use PlayType::{Forward, Once, PingPong};
    let Some(value) = element.optional("play") else {
        return Ok(Forward);
    };
    let choices = [
        ("forward", Forward),
        ("pingpong", PingPong),
        ("ping-pong", PingPong),
        ("once", Once),
    ];
    text::choice(value, &choices).ok_or_else(|| {
        element.error(&format!(
            "play is \"{value}\", but must be forward, pingpong or once"
        ))
    })
}

fn duration(element: Element, animated: bool) -> Result<u32> {
    if !animated && element.optional("duration").is_none() {
        return Ok(0);
    }
    let value = element.required("duration")?;
    micros(value)
        .filter(|&micros| micros > 0 || !animated)
        .ok_or_else(|| {
            element.error(&format!(
                "duration is \"{value}\", but must be seconds above 0 and up to 3600, such as 0.8"
            ))
        })
}

/// Seconds, with a decimal point or comma, as microseconds. Further digits are dropped.
fn micros(seconds: &str) -> Option<u32> {
    const HOUR: u32 = 3_600_000_000;
    let (whole, fraction) = seconds.split_once(['.', ',']).unwrap_or((seconds, ""));
    let mut digits = whole.bytes().chain(fraction.bytes()).peekable();
    digits.peek()?;
    if !digits.clone().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let mut digits = digits.chain(core::iter::repeat(b'0')).take(whole.len() + 6);
    digits
        .try_fold(0u32, |sum, digit| {
            sum.checked_mul(10)?.checked_add(u32::from(digit - b'0'))
        })
        .filter(|&micros| micros <= HOUR)
}
