//! Writes maps and their images, and loads them as a game would.

use mode13::{gfx::Camera, headless::Headless, map::Map, prelude::*};
use mode13_emulator_tests::folder;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Twelve tiles of 8x8, from gid 1.
pub const SHEET: &str = r#"<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8">
<image source="sheet.png" width="32" height="24"/></tileset>"#;

/// A folder with `sheet.png`, of 32x24, and `odd.png`, of 23x37.
pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Self(folder());
        project.image("sheet.png", 32, 24);
        project.image("odd.png", 23, 37);
        project
    }

    /// Twelve colours and holes, in no pattern that a flip or a shift keeps.
    pub fn image(&self, name: &str, width: u32, height: u32) {
        let mut random = mode13::math::Random::new(width);
        let pixels = (0..width * height).flat_map(|_| match random.range(0..14) as u8 {
            12.. => [0; 4],
            it => [it % 3 * 120, it / 3 * 80, it % 2 * 252, 255],
        });
        self.write(name, png(width, height, &pixels.collect::<Vec<_>>()));
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn map(&self, attributes: &str, body: &str) -> PathBuf {
        self.write("level.tmx", tmx(attributes, body))
    }
}

pub fn png(width: u32, height: u32, rgba: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(rgba)
        .unwrap();
    file
}

/// A map of 6x4 cells of 8x8, whose `body` starts on line 2.
pub fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<map version='1.8' orientation='orthogonal' width='6' height='4' tilewidth='8' \
         tileheight='8' {attributes}>\n{body}</map>"
    )
}

/// A tile layer of such a map, on one line.
pub fn layer(attributes: &str, inside: &str, gid: impl Fn(u32) -> u32) -> String {
    let gids: Vec<_> = (0..24).map(|at| gid(at).to_string()).collect();
    let data = format!("<data encoding='csv'>{}</data>", gids.join(","));
    format!("<layer width='6' height='4' {attributes}>{inside}{data}</layer>")
}

/// Runs `visit` in a game that has this pack.
pub fn with_pack<T>(
    pack: Vec<u8>,
    visit: impl FnOnce(&mut mode13::Resources) -> Result<T>,
) -> Result<T> {
    let mut found = None;
    let outcome = Headless::new().file("A.PAK", pack).run(|| {
        let mut game = BaseGame::start(Setup::new().manifest("A.PAK"), ())?;
        found = Some(visit(game.context().resources)?);
        Ok(ExitCode::SUCCESS)
    });
    outcome.result.map(|_| found.unwrap())
}

pub fn load(path: &Path) -> Map {
    let name = path.file_stem().unwrap().to_str().unwrap();
    let pack = mode13_convert::pack(path).unwrap().bytes;
    Map::clone(&with_pack(pack, |resources| resources.map(name)).unwrap())
}

/// A screen's worth, from this pixel of the map.
pub fn drawn(map: &Map, position: (i32, i32), elapsed_ms: u32) -> Surface {
    let mut canvas = Surface::new(320, 200);
    let (position, viewport) = (position.into(), canvas.bounds());
    map.draw(&mut canvas, &Camera { position, viewport }, elapsed_ms);
    canvas
}
