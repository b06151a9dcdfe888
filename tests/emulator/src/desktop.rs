//! An emulator's window on a private X server, worked as a person would work it.

use crate::{Boot, End, Frame, Run, TempDir, folder};
use mode13_harness::{Display, Running};
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const SCREEN_SIZE: &str = "800x600x24";

/// A running emulator with a real keyboard, mouse and picture. It runs in real time.
pub struct Desktop {
    // Dropped first, so that the emulator never sees its display go.
    running: Running,
    server: XServer,
    /// How much of the output [`wait_for`](Self::wait_for) has passed.
    seen: usize,
}

/// A private X server.
pub struct XServer {
    child: Child,
    display: String,
    /// Where the server keeps its frame buffer.
    folder: TempDir,
}

impl XServer {
    /// Starts one, with the pointer in its corner.
    pub fn start() -> Self {
        let folder = folder();
        let mut child = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-nocursor",
            ])
            .args(["-r", "-screen", "0", SCREEN_SIZE, "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed: run `make setup`");
        let mut number = String::new();
        let mut output = BufReader::new(child.stdout.as_mut().unwrap());
        output.read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let server = Self {
            child,
            display,
            folder,
        };
        assert!(!number.is_empty(), "Xvfb did not start");
        // With no window manager, keys go to the window under the pointer.
        server.xdotool(&["mousemove", "0", "0"]);
        server
    }

    /// Its name, for `DISPLAY`.
    pub fn display(&self) -> &str {
        &self.display
    }

    /// Taps a key by its X name, such as `a`, `Left`, `Return` or `alt+q`.
    #[track_caller]
    pub fn key(&self, name: &str) {
        self.xdotool(&["key", name]);
    }

    /// Returns what xdotool printed, if it succeeded.
    fn try_xdotool(&self, args: &[&str]) -> Option<String> {
        let output = Command::new("xdotool")
            .args(args)
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is installed: run `make setup`");
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        output.status.success().then_some(text)
    }

    #[track_caller]
    fn xdotool(&self, args: &[&str]) {
        assert!(self.try_xdotool(args).is_some(), "xdotool {args:?} failed");
    }

    /// The emulator's left, top, width and height. It makes a new window at each change of mode.
    fn window(&self) -> Option<[usize; 4]> {
        let search = ["search", "--onlyvisible", "--name", "DOSBox"];
        let text = self.try_xdotool(&[&search[..], &["getwindowgeometry", "--shell"]].concat())?;
        let field = |name| {
            let value = text.lines().find_map(|line| line.strip_prefix(name))?;
            value.parse().ok()
        };
        Some([
            field("X=")?,
            field("Y=")?,
            field("WIDTH=")?,
            field("HEIGHT=")?,
        ])
    }

    /// Cuts the window out of the frame buffer, an XWD file.
    pub fn picture(&self) -> Option<Frame> {
        let [left, top, width, height] = self.window()?;
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (header_size, row_size, colours) = (field(0), field(12), field(19));
        let rows = file[header_size + 12 * colours..].chunks(row_size);
        let pixels: Vec<_> = (rows.skip(top).take(height))
            .flat_map(|row| row.as_chunks().0.iter().skip(left).take(width))
            .map(|&[blue, green, red, _]| [red, green, blue])
            .collect();
        (pixels.len() == width * height).then_some(Frame {
            width,
            height,
            pixels,
        })
    }
}

impl Drop for XServer {
    fn drop(&mut self) {
        ask_to_end(&mut self.child);
    }
}

/// Ends a process that has things to clean up, such as a socket or an emulator.
pub fn ask_to_end(child: &mut Child) {
    let id = child.id().to_string();
    let asked = Command::new("sh").args(["-c", "kill $0", &id]).status();
    if !asked.is_ok_and(|status| status.success()) {
        child.kill().ok();
    }
    child.wait().ok();
}

impl Desktop {
    /// Starts a boot of either DOSBox.
    pub fn start(boot: Boot) -> Self {
        let server = XServer::start();
        let running = boot
            .settings("[cpu]\nturbo=false")
            .settings("[sdl]\nautolock=false")
            .display(Display::XServer(server.display.clone()))
            .start()
            .unwrap();
        Self {
            running,
            server,
            seen: 0,
        }
    }

    /// Waits for `text` in the standard output, after whatever the last such wait found.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.seen += self.wait(&format!("the output {text:?}"), |desktop| {
            Some(desktop.output()[desktop.seen..].find(text)? + text.len())
        });
    }

    /// Waits until the window shows a picture that `accept` likes, and returns it.
    #[track_caller]
    pub fn wait_for_picture(&mut self, mut accept: impl FnMut(&Frame) -> bool) -> Frame {
        self.wait("a picture", |desktop| {
            desktop.server.picture().filter(&mut accept)
        })
    }

    /// The standard output of every program, up to the last wait.
    pub fn output(&self) -> String {
        let runs = self.running.runs().iter();
        runs.map(|run| run.stdout.as_str()).collect()
    }

    /// Taps a key by its X name, such as `a`, `Left`, `Return` or `alt+q`.
    #[track_caller]
    pub fn key(&self, name: &str) {
        self.server.key(name);
    }

    /// Presses a key and keeps it down. It does not repeat.
    #[track_caller]
    pub fn key_down(&self, name: &str) {
        self.server.xdotool(&["keydown", name]);
    }

    /// Lets a key go.
    #[track_caller]
    pub fn key_up(&self, name: &str) {
        self.server.xdotool(&["keyup", name]);
    }

    /// Moves the pointer to a pixel of the window, which must stay inside it for keys to arrive.
    #[track_caller]
    pub fn move_mouse(&self, x: usize, y: usize) {
        let [left, top, ..] = self.server.window().expect("the emulator has a window");
        let (x, y) = ((left + x).to_string(), (top + y).to_string());
        self.server.xdotool(&["mousemove", &x, &y]);
    }

    /// Presses a button: 1 is left, 2 middle and 3 right.
    #[track_caller]
    pub fn mouse_down(&self, button: u8) {
        self.server.xdotool(&["mousedown", &button.to_string()]);
    }

    /// Lets a button go.
    #[track_caller]
    pub fn mouse_up(&self, button: u8) {
        self.server.xdotool(&["mouseup", &button.to_string()]);
    }

    /// Presses a button and lets it go.
    #[track_caller]
    pub fn click(&self, button: u8) {
        self.mouse_down(button);
        self.mouse_up(button);
    }

    /// Waits for the last program to end. Fails if the machine hangs or resets.
    #[track_caller]
    pub fn finish(self) -> Vec<Run> {
        let report = self.running.wait().unwrap();
        assert!(report.end == End::Finished, "{report}");
        report.runs
    }

    #[track_caller]
    fn wait<T>(&mut self, what: &str, mut look: impl FnMut(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            let over = self.running.poll(|_, _| {}).unwrap().is_some();
            if let Some(found) = look(self) {
                return found;
            }
            if over || start.elapsed() > PATIENCE {
                let runs = self.running.runs().iter().map(|run| format!("\n{run}"));
                panic!("{what} never came{}", runs.collect::<String>());
            }
            thread::sleep(Duration::from_millis(20));
        }
    }
}
