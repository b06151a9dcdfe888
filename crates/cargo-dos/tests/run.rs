//! `cargo dos run`, on .COM programs that are small enough to write as bytes.

use std::{
    fs,
    io::{BufRead, BufReader, Cursor},
    process::{Command, Stdio},
};
use tempfile::TempDir;

const EMULATORS: [&str; 2] = ["dosbox-x", "dosbox"];

/// Writes the command tail with its carriage return, then a line feed, to a handle.
fn echo_to(handle: u8) -> Vec<u8> {
    [
        &[0xbb, handle, 0][..],        // mov bx, handle
        &[0x0f, 0xb6, 0x36, 0x80, 0],  // movzx si, byte [80h]
        &[0xc6, 0x84, 0x82, 0, b'\n'], // mov byte [si + 82h], 10
        &[0x8d, 0x4c, 2],              // lea cx, [si + 2]
        &[0xba, 0x81, 0],              // mov dx, 81h
        &[0xb4, 0x40, 0xcd, 0x21],     // mov ah, 40h; int 21h
    ]
    .concat()
}
const EXIT_7: &[u8] = &[0xb8, 7, 0x4c, 0xcd, 0x21];
const EXIT_0: &[u8] = &[0xb8, 0, 0x4c, 0xcd, 0x21];
const HANG: &[u8] = &[0xeb, 0xfe];
/// Has the keyboard controller pull the reset line.
const RESET: &[u8] = &[0xb0, 0xfe, 0xe6, 0x64, 0xeb, 0xfe];
/// Sets mode 13h, makes the top left pixel white, and waits five ticks.
const DRAW: &[u8] = &[
    0xb8, 0x13, 0, 0xcd, 0x10, 0x68, 0, 0xa0, 0x07, 0x26, 0xc6, 0x06, 0, 0, 15, //
    0xfb, 0xf4, 0xf4, 0xf4, 0xf4, 0xf4,
];

/// A folder, with a name that a shell would trip over, that holds one program.
fn folder_with(code: &[&[u8]]) -> TempDir {
    let folder = TempDir::with_prefix("a \"b\" %c% é").unwrap();
    fs::write(folder.path().join("my program.com"), code.concat()).unwrap();
    folder
}

fn run(folder: &TempDir, options: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-dos"));
    command.args(["dos", "run", "--headless"]).args(options);
    command.arg("my program.com").current_dir(folder);
    command.env_remove("CARGO_DOS_EMULATOR");
    command
}

fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[test]
fn arguments_both_streams_and_the_exit_code_pass_through() {
    let folder = folder_with(&[&echo_to(1), &echo_to(2), EXIT_7]);
    for emulator in EMULATORS {
        let mut command = run(&folder, &["--emulator", emulator]);
        command.args(["--timeout", "a b", ">x", "é"]);
        let line = " --timeout \"a b\" >x é\n";
        assert_eq!(outcome(&mut command), (7, line.into(), line.into()));
    }
}

#[test]
fn the_launcher_runs_on_an_8086() {
    // mov ah, 2; mov dl, '!'; int 21h
    let folder = folder_with(&[&[0xb4, 2, 0xb2, b'!', 0xcd, 0x21], EXIT_7]);
    fs::write(folder.path().join("old.conf"), "[cpu]\ncputype=8086").unwrap();
    let (code, stdout, _) = outcome(&mut run(&folder, &["--machine", "old.conf"]));
    assert_eq!((code, &*stdout), (7, "!"));
}

#[cfg(unix)]
#[test]
fn output_streams_and_an_interrupt_leaves_nothing_behind() {
    let folder = folder_with(&[&echo_to(1), HANG]);
    for emulator in EMULATORS {
        let temporary = TempDir::new().unwrap();
        let mut command = run(&folder, &["--emulator", emulator]);
        command.arg("early").env("TMPDIR", temporary.path());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), " early");
        let interrupt = ["-c", "kill -INT $0", &child.id().to_string()];
        Command::new("sh").args(interrupt).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
    }
}

#[test]
fn a_hung_program_is_stopped_at_the_deadline() {
    let (code, _, stderr) = outcome(&mut run(&folder_with(&[HANG]), &["--timeout", "1"]));
    assert_eq!(code, 124);
    assert!(stderr.contains("--timeout"), "{stderr}");
}

#[test]
fn a_reset_is_reported_and_runs_nothing_twice() {
    let folder = folder_with(&[&echo_to(1), RESET]);
    let (code, stdout, stderr) = outcome(run(&folder, &[]).arg("once"));
    assert_eq!((code, &*stdout), (125, " once\n"), "{stderr}");
}

#[test]
fn a_screenshot_shows_the_last_picture() {
    let folder = folder_with(&[DRAW, EXIT_0]);
    let (code, _, stderr) = outcome(&mut run(&folder, &["--screenshot", "last.png"]));
    assert_eq!((code, &*stderr), (0, "Saved a screenshot as last.png\n"));
    let file = fs::read(folder.path().join("last.png")).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    assert_eq!(reader.info().size(), (320, 200));
    let row = reader.next_row().unwrap().unwrap();
    assert_eq!(row.data()[..6], [255, 255, 255, 0, 0, 0]);
}

#[test]
fn keys_end_a_program_that_is_recorded_on_time() {
    // mov ah, 0; int 16h; mov ah, 4Ch; int 21h
    let exit_with_key = [0xb4, 0, 0xcd, 0x16, 0xb4, 0x4c, 0xcd, 0x21];
    let folder = folder_with(&[DRAW, &exit_with_key]);
    let mut options = vec!["--turbo", "--cpu=386", "--sound=sb2", "--keys=2s 'Q'"];
    options.extend(["--gif=é a.gif", "--wav=a.wav", "--screenshot=1s=a.png"]);
    let (code, _, stderr) = outcome(&mut run(&folder, &options));
    assert_eq!(code, b'Q'.into(), "{stderr}");

    let open = |name| fs::File::open(folder.path().join(name)).unwrap();
    let frames = gif::Decoder::new(open("é a.gif")).unwrap().into_iter();
    let hundredths: u16 = frames.map(|frame| frame.unwrap().delay).sum();
    assert!((180..=225).contains(&hundredths), "{hundredths}");
    let wav = hound::WavReader::new(open("a.wav")).unwrap();
    let hundredths = wav.duration() * 100 / wav.spec().sample_rate;
    assert!((195..=235).contains(&hundredths), "{hundredths}");
    let picture = png::Decoder::new(BufReader::new(open("a.png"))).read_info();
    assert_eq!(picture.unwrap().info().size(), (320, 200));
}

#[test]
fn files_saved_in_the_folder_and_beside_the_program_last() {
    for path in ["SAVE", "D:\\0000\\SAVE"] {
        // Exits with the error, 50h, if the file is there already.
        let create_new = [
            &[0xba, 17, 1, 0x31, 0xc9][..], // mov dx, path; xor cx, cx
            &[0xb4, 0x5b, 0xcd, 0x21],      // mov ah, 5Bh; int 21h
            &[0x72, 2, 0xb0, 0],            // jc $ + 4; mov al, 0
            &[0xb4, 0x4c, 0xcd, 0x21],      // mov ah, 4Ch; int 21h
        ];
        let folder = folder_with(&[&create_new.concat(), path.as_bytes(), &[0]]);
        let codes = [(); 2].map(|()| outcome(&mut run(&folder, &[])).0);
        assert_eq!(codes, [0, 0x50], "{path}");
        assert_eq!(folder.path().join(".dos-saves").exists(), path != "SAVE");
    }
}

#[test]
fn mistakes_get_a_message() {
    let folder = folder_with(&[EXIT_0]);
    fs::write(folder.path().join("host.exe"), "\x7fELF").unwrap();
    for (options, message) in [
        (&["absent.exe"][..], "cannot read absent.exe"),
        (&["host.exe"], "host.exe is not a DOS program"),
        (&["my program.com", &"x".repeat(200)], "holds 126"),
        (&["my program.com", "遊"], "cannot hold '遊'"),
        (&["--machine", "absent.conf"], "cannot read absent.conf"),
        (&["--emulator", "absent"], "no emulator called absent"),
        (&["--gif", "absent/a.gif"], "no such folder"),
        (&["--screenshot", "9s=late.png"], "before 9s"),
        (&["--screenshot", "none.png"], "showed no graphics"),
    ] {
        let (code, _, stderr) = outcome(&mut run(&folder, options));
        assert!(code == 1 && stderr.contains(message), "{code}: {stderr}");
    }
}
