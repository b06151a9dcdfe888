//! Goes through a file, and flattens the visible layers of each frame.
//!
//! Reference layers are left out, and where the file says so, each group is flattened first.
//! Tilemap layers are drawn, unless their tileset is external.

use super::blend::{NORMAL, blend, multiply};
use super::cel::{Budget, Format, Image, MAX_TOTAL_PIXELS, Tileset};
use super::chunks::{self, Reader};
use super::{Animated, Slice, Tag, is_aseprite, palette::Palette, tags::MAX_TAGS};
use crate::picture::{Picture, Pixels, Rgba};
use mode13_formats::{Error, Result};
use std::{collections::HashMap, iter::successors, rc::Rc};

/// Flags of the file's header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;

/// Each group that is being flattened takes a canvas.
const MAX_DEPTH: u16 = 64;

/// How a layer or a group shows.
#[derive(Clone, Copy)]
struct Layer {
    /// Not if a group that it is in is hidden.
    visible: bool,
    /// The group that it is in.
    parent: Option<usize>,
    background: bool,
    mode: u16,
    opacity: u8,
    tileset: Option<u32>,
}

struct Cel<'a> {
    /// Lower ones are drawn first.
    order: (i32, i16),
    position: (i16, i16),
    /// With the cel's own opacity worked in.
    layer: Layer,
    image: Rc<Image>,
    chunk: Reader<'a>,
}

pub struct Document {
    size: (u16, u16),
    format: Format,
    flags: u32,
    palette: Palette,
    layers: Vec<Layer>,
    /// The last layer, after the groups that it is in.
    ancestors: Vec<usize>,
    tilesets: HashMap<u32, Tileset>,
    /// By frame and layer, for later frames to link to.
    images: HashMap<(u16, u16), Rc<Image>>,
    to_store: Budget,
    to_draw: Budget,
}

impl Document {
    /// Reads up to `most` frames, and at least one.
    pub fn read(file: &[u8], most: u16) -> Result<Animated> {
        if !is_aseprite(file) {
            return Err(Error::at_byte(0, "this is not an Aseprite file"));
        }
        let mut reader = Reader::new(file);
        let mut header = reader.part(chunks::HEADER_BYTES)?;
        header.bytes(6)?;
        let (count, width, height) = (header.word()?, header.word()?, header.word()?);
        let (bits, flags, default_ms) = (header.word()?, header.dword()?, header.word()?);
        let [.., transparent] = header.array::<9>()?;
        Picture::checked_size(width.into(), height.into()).map_err(|it| Error::at_byte(8, it))?;
        if count == 0 {
            return Err(Error::at_byte(6, "the file has no frames"));
        }
        if !matches!(bits, 8 | 16 | 32) {
            let cause = format!("a pixel has {bits} bits, not 8, 16 or 32");
            return Err(Error::at_byte(12, cause));
        }
        let wanted = count.min(most);
        if usize::from(wanted) * usize::from(width) * usize::from(height) > MAX_TOTAL_PIXELS {
            let cause = format!(
                "{count} frames of {width}x{height} are above the limit of {MAX_TOTAL_PIXELS} pixels"
            );
            return Err(Error::at_byte(6, cause));
        }
        let mut document = Self {
            size: (width, height),
            format: Format {
                bytes: usize::from(bits / 8),
                clear: if bits == 8 { transparent } else { 0 },
            },
            flags,
            palette: Palette::default(),
            layers: Vec::new(),
            ancestors: Vec::new(),
            tilesets: HashMap::new(),
            images: HashMap::new(),
            to_store: Budget(MAX_TOTAL_PIXELS),
            to_draw: Budget(4 * MAX_TOTAL_PIXELS),
        };
        let (mut frames, mut tags, mut slices) = (Vec::new(), Vec::new(), Vec::new());
        for number in 0..wanted {
            let frame = reader.frame()?;
            let duration_ms = match frame.duration_ms {
                0 => default_ms,
                ms => ms,
            };
            let mut cels = Vec::new();
            for (kind, mut chunk) in frame.chunks {
                match kind {
                    chunks::LAYER => document.add_layer(chunk)?,
                    chunks::CEL => cels.extend(document.cel(number, chunk)?),
                    chunks::TAGS => {
                        let too_many =
                            chunk.error(format!("the file has more than {MAX_TAGS} tags"));
                        tags.extend(Tag::read_all(chunk, count)?);
                        if tags.len() > MAX_TAGS {
                            return Err(too_many);
                        }
                    }
                    chunks::SLICE => slices.push(Slice::read(chunk)?),
                    chunks::TILESET => {
                        let id = chunk.dword()?;
                        let tiles = Tileset::read(chunk, document.format, &mut document.to_store)?;
                        document.tilesets.insert(id, tiles);
                    }
                    chunks::PALETTE | chunks::OLD_PALETTE | chunks::VGA_PALETTE => {
                        document.palette.update(kind, chunk)?;
                    }
                    _ => {}
                }
            }
            frames.push((document.flatten(cels)?, duration_ms.into()));
        }
        Ok(Animated {
            width,
            height,
            bits,
            frames,
            tags,
            slices,
            passes: None,
        })
    }

    fn add_layer(&mut self, mut chunk: Reader) -> Result<()> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const GROUP: u16 = 1;
        const TILEMAP: u16 = 2;
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, chunk.word()?);
        chunk.bytes(4)?;
        let (mode, [opacity, ..]) = (chunk.word()?, chunk.array::<4>()?);
        chunk.string()?;
        let background = flags & BACKGROUND != 0;
        let has_opacity = match kind {
            GROUP => self.flags & GROUPS_HAVE_OPACITY != 0,
            _ => self.flags & LAYERS_HAVE_OPACITY != 0 && !background,
        };
        if depth > MAX_DEPTH {
            return Err(chunk.error(format!("groups nest more than {MAX_DEPTH} deep")));
        }
        self.ancestors.truncate(depth.into());
        let parent = self.ancestors.last().copied();
        let has_mode = !background && (kind != GROUP || has_opacity);
        let layer = Layer {
            visible: flags & (VISIBLE | REFERENCE) == VISIBLE
                && parent.is_none_or(|at| self.layers[at].visible && self.layers[at].opacity != 0),
            parent,
            background,
            mode: if has_mode { mode } else { NORMAL },
            opacity: if has_opacity { opacity } else { u8::MAX },
            tileset: (kind == TILEMAP).then(|| chunk.dword()).transpose()?,
        };
        self.ancestors.push(self.layers.len());
        self.layers.push(layer);
        Ok(())
    }

    /// A cel, unless its layer is hidden.
    fn cel<'a>(&mut self, frame: u16, mut chunk: Reader<'a>) -> Result<Option<Cel<'a>>> {
        const RAW: u16 = 0;
        const LINKED: u16 = 1;
        const COMPRESSED: u16 = 2;
        const TILES: u16 = 3;
        let (index, position) = (chunk.word()?, (chunk.short()?, chunk.short()?));
        let (opacity, kind, z) = (chunk.byte()?, chunk.word()?, chunk.short()?);
        chunk.bytes(5)?;
        let Some(mut layer) = self.layers.get(usize::from(index)).copied() else {
            return Err(chunk.error(format!("a cel is on layer {index}, which is missing")));
        };
        if !layer.visible {
            return Ok(None);
        }
        layer.opacity = multiply(layer.opacity, opacity);
        let (format, budget) = (self.format, &mut self.to_store);
        let image = match kind {
            RAW | COMPRESSED => Image::read(&mut chunk, kind == COMPRESSED, format, budget)?.into(),
            TILES => {
                let tileset = layer.tileset.and_then(|id| self.tilesets.get(&id));
                Image::of_tiles(&mut chunk, tileset, format, budget)?.into()
            }
            LINKED => {
                let image = self.images.get(&(chunk.word()?, index)).cloned();
                image.ok_or_else(|| chunk.error("a cel is linked to one that is missing"))?
            }
            _ => return Err(chunk.error(format!("cels of type {kind} are not supported"))),
        };
        let shown = [
            image.width.min(self.size.0.into()),
            image.height.min(self.size.1.into()),
        ];
        self.to_draw.spend(&shown, &chunk)?;
        self.images.insert((frame, index), image.clone());
        Ok(Some(Cel {
            order: (i32::from(index) + i32::from(z), z),
            position,
            layer,
            image,
            chunk,
        }))
    }

    fn flatten(&mut self, mut cels: Vec<Cel>) -> Result<Picture> {
        cels.retain(|cel| cel.layer.opacity != 0);
        cels.sort_by_key(|cel| cel.order);
        let (width, height) = self.size;
        let count = usize::from(width) * usize::from(height);
        let pixels = if self.format.bytes == 1 {
            self.flatten_indices(&cels, count)
        } else {
            Pixels::Rgba(self.flatten_colors(&cels, count)?)
        };
        Ok(Picture {
            width,
            height,
            pixels,
        })
    }

    fn flatten_colors(&mut self, cels: &[Cel], count: usize) -> Result<Vec<Rgba>> {
        let paths: Vec<_> = cels.iter().map(|cel| self.groups_of(cel.layer)).collect();
        // Groups change nothing unless they or a layer in them blend.
        let blends = |(cel, path): (&Cel, &Vec<usize>)| {
            !path.is_empty() && cel.layer.mode != NORMAL
                || path.iter().any(|&at| !self.layers[at].is_plain())
        };
        let has_groups =
            self.flags & GROUPS_HAVE_OPACITY != 0 && cels.iter().zip(&paths).any(blends);
        // The canvas of the frame, and then one for each open group.
        let (mut canvases, mut open) = (vec![vec![[0; 4]; count]], Vec::new());
        for (at, (cel, path)) in cels.iter().zip(&paths).enumerate() {
            for &group in path.iter().skip(open.len()).filter(|_| has_groups) {
                self.to_draw.spend(&[count], &cel.chunk)?;
                canvases.push(vec![[0; 4]; count]);
                open.push(group);
            }
            for (start, row) in cel.image.rows_on(cel.position, self.size, self.format) {
                let colors = row
                    .chunks_exact(self.format.bytes)
                    .map(|pixel| match *pixel {
                        [red, green, blue, alpha] => [red, green, blue, alpha],
                        [grey, alpha] => [grey, grey, grey, alpha],
                        _ => [0; 4],
                    });
                cel.layer
                    .draw(colors, &mut canvases[open.len()][start..], &cel.chunk)?;
            }
            let next = paths.get(at + 1).map_or(&[][..], Vec::as_slice);
            while !next.starts_with(&open)
                && let Some((group, colors)) = open.pop().zip(canvases.pop())
            {
                self.layers[group].draw(colors, &mut canvases[open.len()], &cel.chunk)?;
            }
        }
        Ok(canvases.swap_remove(0))
    }

    /// The groups that a layer is in, from the outermost.
    fn groups_of(&self, layer: Layer) -> Vec<usize> {
        let mut groups: Vec<_> = successors(layer.parent, |&at| self.layers[at].parent).collect();
        groups.reverse();
        groups
    }

    /// Indices are not blended. On a background, the transparent one is a colour like any other.
    fn flatten_indices(&self, cels: &[Cel], count: usize) -> Pixels {
        let keyed = self.palette.with_clear(self.format.clear);
        let mut indices = vec![self.format.clear; count];
        for cel in cels {
            for (start, row) in cel.image.rows_on(cel.position, self.size, self.format) {
                for (to, &index) in indices[start..].iter_mut().zip(row) {
                    if !matches!(keyed.get(usize::from(index)), Some([.., 0]))
                        || cel.layer.background
                    {
                        *to = index;
                    }
                }
            }
        }
        let opaque = cels.iter().any(|cel| cel.layer.background);
        Pixels::Indexed {
            indices,
            colors: if opaque {
                self.palette.colors.clone()
            } else {
                keyed
            },
            has_alpha: true,
        }
    }
}

impl Layer {
    fn is_plain(&self) -> bool {
        self.mode == NORMAL && self.opacity == u8::MAX
    }

    fn draw(
        &self,
        colors: impl IntoIterator<Item = Rgba>,
        canvas: &mut [Rgba],
        at: &Reader,
    ) -> Result<()> {
        let (Self { mode, opacity, .. }, is_plain) = (*self, self.is_plain());
        let unknown = || {
            at.error(format!(
                "blend mode {mode} is not supported; flatten the layer"
            ))
        };
        for (below, color) in canvas.iter_mut().zip(colors) {
            *below = match color[3] {
                0 => continue,
                u8::MAX if is_plain => color,
                _ => blend(*below, color, mode, opacity).ok_or_else(unknown)?,
            };
        }
        Ok(())
    }
}
