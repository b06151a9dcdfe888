//! `cargo dos watch`, in a window, with a person's keys and an editor's saves.

use mode13_emulator_tests::{
    Frame, TempDir, XServer, build, cargo_dos, copy_of, root, target_folder,
};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const YELLOW: [u8; 3] = [255, 255, 0];
const BLACK: [u8; 3] = [0; 3];
/// Only a test that fails waits this long. The first build compiles the engine.
const PATIENCE: Duration = Duration::from_secs(300);

const MANIFEST: &str = "<resources palette='all'><palette name='all' path='all.gpl'/>
    <image name='hero' path='hero.png'/><image name='held' path='held.png'/>
    <image name='copied' path='copied.png'/><image name='asked' path='asked.png'/>
    <sprite name='panel' path='held.png'/><map name='walls' path='walls.tmx'/></resources>";

struct Session {
    tool: Option<Child>,
    server: XServer,
    game: TempDir,
}

impl Session {
    fn start() -> Self {
        // With this project's settings, the libraries are compiled once for it and the tutorial.
        let fixtures = root().join("tests/emulator/fixtures");
        let mut own = Self {
            tool: None,
            server: XServer::start(),
            game: copy_of(fixtures.join("tutorial-1")),
        };
        let mut manifest =
            own.read("Cargo.toml").replace("night-owl", "watched") + "[patch.crates-io]\n";
        for (name, folder) in [("mode13", "engine"), ("mode13-assets", "assets")] {
            manifest += &format!("{name}.path = {:?}\n", root().join("crates").join(folder));
        }
        own.save("Cargo.toml", manifest);
        own.save("Cargo.lock", fs::read(root().join("Cargo.lock")).unwrap());
        own.save(
            "src/main.rs",
            fs::read(fixtures.join("watched/main.rs")).unwrap(),
        );
        own.save("assets/RES.XML", MANIFEST);
        own.save(
            "assets/all.gpl",
            "GIMP Palette\n0 0 0\n255 0 0\n0 255 0\n0 0 255\n",
        );
        for name in ["hero", "held", "copied", "asked", "wall"] {
            own.paint(name, RED);
        }
        own.draw_map("0,0,0,0,0,0,0,1");
        own.save(
            "plain.conf",
            "[sdl]\nwindowposition=0,0\nautolock=false\n[render]\naspect=false\nscaler=none",
        );

        let log = fs::File::create(own.game.path().join("LOG")).unwrap();
        let mut tool = cargo_dos(&own.game);
        tool.args(["watch", "--machine=plain.conf"])
            .stdin(Stdio::null())
            .stderr(log);
        tool.env("CARGO_TARGET_DIR", target_folder())
            .env("SDL_AUDIODRIVER", "dummy");
        tool.env("DISPLAY", own.server.display())
            .env("SDL_VIDEODRIVER", "x11");
        own.tool = Some(tool.spawn().unwrap());
        own.wait("the start", |own| own.read("LOG").contains("Watching"));
        assert!(!own.read("LOG").contains("Waiting"), "{}", own.read("LOG"));
        own
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.game.path().join(name)).unwrap()
    }

    /// By a rename, as most editors do.
    fn save(&self, name: &str, contents: impl AsRef<[u8]>) {
        let spare = self.game.path().join(".spare");
        fs::write(&spare, contents).unwrap();
        fs::rename(spare, self.game.path().join(name)).unwrap();
    }

    /// In place, as the others do.
    fn paint(&self, name: &str, color: [u8; 3]) {
        let (width, height, pixels) = (8, 8, vec![color; 64]);
        let path = self.game.path().join(format!("assets/{name}.png"));
        Frame {
            width,
            height,
            pixels,
        }
        .save_png(path)
        .unwrap();
    }

    fn draw_map(&self, cells: &str) {
        let (size, tile) = ("width='8' height='1'", "tilewidth='8' tileheight='8'");
        let map = format!(
            "<map {size} {tile}><tileset firstgid='1' name='wall' {tile} tilecount='1' columns='1'>\
             <image source='wall.png' width='8' height='8'/></tileset>\
             <layer {size}><data encoding='csv'>{cells}</data></layer></map>"
        );
        self.save("assets/walls.tmx", map);
    }

    fn edit(&self, from: &str, to: &str) {
        self.save("src/main.rs", self.read("src/main.rs").replace(from, to));
    }

    #[track_caller]
    fn wait(&mut self, what: &str, is_there: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_there(self) {
            let is_running = self.tool.as_mut().unwrap().try_wait().unwrap().is_none();
            assert!(
                is_running && began.elapsed() < PATIENCE,
                "{what} never came:\n{}",
                self.read("LOG")
            );
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits until the squares with these corners have these colours, and the tool has reported
    /// so many replays.
    #[track_caller]
    fn expect(&mut self, replays: usize, squares: &[(usize, usize, [u8; 3])]) {
        self.wait(&format!("{squares:?} after {replays} replays"), |own| {
            let found = own.read("LOG").matches("Resumed").count();
            assert!(found <= replays, "{}", own.read("LOG"));
            let frame = own
                .server
                .picture()
                .filter(|it| it.height % 200 == 0 && found == replays);
            frame.is_some_and(|frame| {
                let at = |x, y| frame.pixel(x * frame.width / 320, y * frame.height / 200);
                squares
                    .iter()
                    .all(|&(x, y, color)| at(x + 4, y + 4) == color)
            })
        });
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.tool
            .iter_mut()
            .for_each(mode13_emulator_tests::ask_to_end);
    }
}

#[test]
fn edits_to_assets_and_code_show_while_the_state_survives() {
    let mut game = Session::start();
    for column in 0..=3 {
        if column != 0 {
            game.server.key("Right");
        }
        game.expect(0, &[(8 * column, 100, RED), (8 * column, 180, RED)]);
    }

    // None of these needs a replay.
    game.paint("hero", GREEN);
    game.expect(0, &[(24, 100, GREEN), (0, 150, RED)]);
    game.paint("held", BLUE);
    game.paint("asked", GREEN);
    game.draw_map("0,1,0,0,0,0,0,1");
    game.expect(
        0,
        &[
            (24, 100, GREEN),
            (0, 150, BLUE),
            (56, 158, BLUE),
            (156, 96, GREEN),
            (32, 150, GREEN),
            (8, 0, RED),
        ],
    );
    game.save(
        "assets/all.gpl",
        game.read("assets/all.gpl").replace("0 0 255", "255 255 0"),
    );
    game.paint("held", YELLOW);
    // The button takes the brightest colour.
    game.expect(0, &[(24, 100, GREEN), (0, 150, YELLOW), (156, 96, YELLOW)]);

    // The replay passes the wall, which was not there at the time.
    game.paint("copied", GREEN);
    game.expect(1, &[(24, 100, GREEN), (16, 150, GREEN), (8, 0, RED)]);

    // Each message covers the corner of the old game.
    game.save("assets/hero.png", b"\x89PNG\r\n");
    game.expect(1, &[(24, 100, GREEN), (312, 0, RED)]);
    game.paint("hero", YELLOW);
    game.expect(1, &[(24, 100, YELLOW), (312, 0, BLACK)]);
    game.edit("i32 = 100", "i32 = MISSING");
    game.expect(1, &[(24, 100, YELLOW), (312, 0, RED)]);
    let log = game.read("LOG");
    assert!(
        log.contains("hero.png") && log.contains("`MISSING`"),
        "{log}"
    );

    game.edit("MISSING", "120");
    game.expect(
        2,
        &[
            (24, 120, YELLOW),
            (24, 100, BLACK),
            (24, 180, YELLOW),
            (312, 0, BLACK),
        ],
    );
    // No replay has saved a step twice, and the disk is in use again.
    game.server.key("Right");
    game.expect(2, &[(32, 120, YELLOW), (32, 180, YELLOW)]);
    assert_eq!(game.read("STEPS").len(), 4);

    game.server.key("alt+r");
    game.expect(2, &[(0, 120, YELLOW), (32, 120, BLACK)]);
    game.server.key("alt+q");
    assert!(game.tool.take().unwrap().wait().unwrap().success());

    // A shipped game has no part of it.
    let reads_orders = |program| {
        let (image, name) = (fs::read(program).unwrap(), mode13_formats::watch::ORDERS);
        image
            .windows(name.len())
            .any(|text| text == name.as_bytes())
    };
    assert!(reads_orders(
        target_folder().join("i386-dos/debug/watched.exe")
    ));
    assert!(!reads_orders(build("caverns")));
}
