//! Reads a floor's text file. The game's README describes the format.

use crate::{Kind, STEPS, Tile};
use mode13::gfx::{Grid, Rgb};
use mode13::prelude::*;

/// The part of the screen that shows a floor, and so the largest one.
pub const MAP: Rect = Rect::new(0, 0, 60, 23);
const LONGEST_NAME: usize = 18;
const LONGEST_HINT: usize = 76;

/// A grid as large as [`MAP`].
pub fn grid<T: Copy + Default>() -> Grid<T> {
    Grid::new(MAP.width as u16, MAP.height as u16)
}

/// Where the tiles of some kind are.
pub fn find(tiles: &Grid<Tile>, is_wanted: impl Fn(Tile) -> bool) -> impl Iterator<Item = Point> {
    let found = (0..)
        .zip(tiles.cells())
        .filter(move |(_, tile)| is_wanted(**tile));
    found.map(|(index, _)| Point::new(index % MAP.width, index / MAP.width))
}

/// A floor as its file gives it.
#[derive(Debug, PartialEq)]
pub struct Floor {
    /// For the side panel.
    pub name: String,
    /// For the message line.
    pub hint: String,
    /// The colour of fully lit stone.
    pub stone: Rgb,
    /// The map.
    pub tiles: Grid<Tile>,
    /// Where the hero arrives.
    pub start: Point,
    /// What lives there.
    pub monsters: Vec<(Kind, Point)>,
}

impl Default for Floor {
    fn default() -> Self {
        Self {
            name: String::new(),
            hint: String::new(),
            stone: [208, 148, 84],
            tiles: grid(),
            start: Point::default(),
            monsters: Vec::new(),
        }
    }
}

impl Floor {
    /// Reads a file, and refuses a floor that cannot be finished. Errors start with `file`.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        Self::parse(&String::from_utf8_lossy(bytes))
            .map_err(|error| Error::new(format!("{file}: {error}")))
    }

    fn parse(text: &str) -> Result<Self> {
        let (mut floor, mut start, mut y) = (Self::default(), None, 0);
        for (number, line) in (1..).zip(text.trim_start_matches('\u{FEFF}').lines()) {
            let line = line.trim_end();
            if line.is_empty() || line.trim_start().starts_with(';') {
                continue;
            }
            if let Some((key, value)) = line.split_once(':') {
                (floor.set(key.trim(), value.trim()))
                    .map_err(|cause| Error::new(format!("line {number}: {cause}")))?;
                continue;
            }
            for (x, symbol) in (0..).zip(line.chars()) {
                floor
                    .place(symbol, Point::new(x, y), &mut start)
                    .map_err(|cause| {
                        Error::new(format!("line {number}, column {}: {cause}", x + 1))
                    })?;
            }
            y += 1;
        }
        floor.start = start.ok_or_else(|| Error::new("there is no @ for the hero to start at"))?;
        if !floor.can_be_finished() {
            return Err(Error::new(
                "no stairs (>) or Lich (L) can be reached from the @",
            ));
        }
        Ok(floor)
    }

    fn set(&mut self, key: &str, value: &str) -> Result {
        let fitting = |longest| match value.chars().count() <= longest {
            true => Ok(value.to_owned()),
            false => Err(Error::new(format!("a {key} may have {longest} characters"))),
        };
        match key.to_ascii_lowercase().as_str() {
            "name" => self.name = fitting(LONGEST_NAME)?,
            "hint" => self.hint = fitting(LONGEST_HINT)?,
            "stone" => {
                let digits = Some(value.trim_start_matches('#')).filter(|it| it.len() == 6);
                let number = digits.and_then(|it| u32::from_str_radix(it, 16).ok());
                let error = || Error::new(format!("\"{value}\" is not a colour such as #D09454"));
                let number = number.ok_or_else(error)?;
                self.stone = [16, 8, 0].map(|shift| (number >> shift) as u8);
            }
            _ => return Err(Error::new(format!("\"{key}\" is not name, hint or stone"))),
        }
        Ok(())
    }

    fn place(&mut self, symbol: char, at: Point, start: &mut Option<Point>) -> Result {
        if !MAP.contains(at) {
            let Rect { width, height, .. } = MAP;
            return Err(Error::new(format!(
                "a map may have {width} columns and {height} rows"
            )));
        }
        let tile = Tile::from_symbol(symbol);
        self.tiles.set(at, tile.unwrap_or(Tile::Ground));
        match (symbol, Kind::from_symbol(symbol)) {
            _ if tile.is_some() => {}
            (_, Some(kind)) => self.monsters.push((kind, at)),
            ('@', _) if start.is_none() => *start = Some(at),
            ('@', _) => return Err(Error::new("this is a second @")),
            ('\t', _) => return Err(Error::new("a tab has no certain width; use spaces")),
            _ => return Err(Error::new(format!("'{symbol}' is not a map symbol"))),
        }
        Ok(())
    }

    /// Keys are never used up, so the order in which they are found cannot matter.
    fn can_be_finished(&self) -> bool {
        let (mut reached, mut keys) = (grid::<bool>(), [false; 3]);
        let (mut open, mut locked) = (vec![self.start], Vec::new());
        while let Some(at) = open.pop() {
            let tile = self.tiles.get(at);
            match tile {
                Tile::Stairs => return true,
                Tile::Key(metal) => {
                    keys[usize::from(metal)] = true;
                    open.append(&mut locked);
                }
                Tile::Lock(_) if !tile.yields_to(keys) => locked.push(at),
                _ => {}
            }
            if tile.yields_to(keys) {
                for next in STEPS.map(|step| at + step) {
                    if !reached.get(next) {
                        reached.set(next, true);
                        open.push(next);
                    }
                }
            }
        }
        (self.monsters.iter()).any(|&(kind, at)| kind == Kind::Lich && reached.get(at))
    }
}
