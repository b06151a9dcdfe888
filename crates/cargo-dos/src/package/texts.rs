//! README.TXT and the DOSBox configurations.

use super::game::{CONFIG, Game, README};
use super::settings::Settings;
use crate::files::Files;
use ia32_dos_rt::cp437;

const COLUMNS: usize = 78;

/// The files for a DOS disk, with a README.TXT unless the game brings its own.
pub(super) fn with_readme(game: &Game) -> Files {
    let mut files = game.files.clone();
    files.entry(README.into()).or_insert_with(|| readme(game));
    files
}

fn readme(game: &Game) -> Vec<u8> {
    let settings = &game.settings;
    let heading = on_dos(format!("{} {}", settings.title, settings.version).trim());
    let rule = "═".repeat(heading.chars().count().min(COLUMNS));
    let setup = match game.has_setup() {
        true => " SETUP chooses and tests the sound card and the controls.",
        false => "",
    };
    let paragraphs = [
        format!("{heading}\n{rule}"),
        on_dos(&settings.description),
        on_dos(&settings.instructions),
        format!(
            "On DOS, you need a 386 or better with VGA. Copy all the files into one directory, \
             go there and type {}.{setup}",
            game.programs.join(" or ")
        ),
        format!(
            "On another system, install DOSBox or DOSBox-X, unpack the ZIP, and in that folder \
             run one of:\n\n    dosbox -conf {CONFIG}\n    dosbox-x -conf {CONFIG}"
        ),
    ];
    let paragraphs: Vec<_> = paragraphs.into_iter().filter(|it| !it.is_empty()).collect();
    let text = textwrap::fill(&paragraphs.join("\n\n"), COLUMNS) + "\n";
    let text = text.replace('\n', "\r\n");
    text.chars().filter_map(cp437::encode).collect()
}

/// The text with the nearest spelling for whatever code page 437 lacks.
pub(super) fn on_dos(text: &str) -> String {
    let spelling = |c: char| match cp437::encode(c) {
        _ if c == '\t' => "    ".into(),
        _ if c.is_control() && c != '\n' => String::new(),
        Some(_) => c.to_string(),
        None => deunicode::deunicode_char(c).unwrap_or("?").into(),
    };
    text.chars().map(spelling).collect()
}

/// Starts the game and closes when it ends, or lists several games at the prompt.
///
/// No text of the user's is in it but the programs' names, which are checked.
pub(super) fn desktop_config(game: &Game) -> Vec<u8> {
    let start = match &game.programs[..] {
        [only] => format!("C:\\{only}.EXE\nif errorlevel 1 pause\nexit"),
        several => format!("cls\necho Type the name of a game: {}", several.join(", ")),
    };
    let text = format!(
        "# In this folder, run: dosbox -conf {CONFIG}\n\
         # DOSBox and DOSBox-X each ignore the other's keys.\n\
         [sdl]\nautolock=true\n\n[render]\naspect=true\nscaler=normal3x\n\n{}{start}\n",
        machine(&game.settings)
    );
    text.replace('\n', "\r\n").into()
}

/// All but the lines that start a program, which the page adds.
pub(super) fn web_config(settings: &Settings) -> String {
    format!(
        "[sdl]\nautolock={}\n[render]\naspect=false\nscaler=none\n\
         [joystick]\njoysticktype=4axis\ntimed=true\ndeadzone=0\n{}",
        settings.capture_mouse,
        machine(settings)
    )
}

fn machine(settings: &Settings) -> String {
    format!(
        "[dosbox]\nmachine=svga_s3\nmemsize=16\nstartbanner=false\nfastbioslogo=true\n\
         quit warning=false\nworking directory option=noprompt\n\n\
         [cpu]\ncore=normal\ncycles=fixed {}\n\n[mixer]\nrate=44100\n\n\
         [sblaster]\nsbtype=sb16\nsbbase=220\nirq=5\ndma=1\nhdma=5\n\n\
         [autoexec]\n@echo off\nmount c . >nul\nc:\n",
        settings.cycles
    )
}
