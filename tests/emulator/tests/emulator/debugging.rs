//! Crash reports with names, gdb, the profiler and the sizes, as `cargo dos` gives them.

use mode13_emulator_tests::{Package, cargo_dos, extras, folder, has_program, root};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::{ffi::OsStr, fs, process::Stdio};

const ENDINGS: &str = "tests/runtime/src/bin/machine/endings.rs";
const SLOW: &str = "tests/runtime/src/bin/machine/slow.rs";

fn machine() -> PathBuf {
    let package = Package::new("runtime").target("i386-dos");
    package.bin("machine").build()
}

/// Runs the tool that was built with the tests. Returns its exit code, output and errors.
fn tool(place: &Path, args: &[&dyn AsRef<OsStr>]) -> (i32, String, String) {
    let output = cargo_dos(place)
        .args(args)
        .env("CI", "true")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let code = output.status.code().unwrap();
    (code, text(output.stdout), text(output.stderr))
}

/// `file:line` of the first line that has `text`.
fn place_of(file: &str, text: &str) -> String {
    let source = fs::read_to_string(root().join(file)).unwrap();
    let index = source.lines().position(|it| it.contains(text)).unwrap();
    format!("{file}:{}", index + 1)
}

/// The places in our own code that a named backtrace lists.
fn places(text: &str) -> Vec<&str> {
    let (_, frames) = text.split_once("stack backtrace:").expect(text);
    let starts = frames
        .lines()
        .filter_map(|it| Some(&it[it.find("tests/runtime")?..]));
    starts.collect()
}

#[test]
fn a_panic_and_a_fault_are_traced_to_their_lines() {
    let caller = place_of(ENDINGS, r#""main" => _ = handler()"#);
    let main = place_of("tests/runtime/src/bin/machine/main.rs", "endings::end(");
    for (how, code, line) in [
        ("panic", 101, "on purpose"),
        ("null", 255, "write_volatile"),
    ] {
        let (status, _, said) = tool(folder().path(), &[&"run", &"--turbo", &machine(), &how]);
        assert_eq!(status, code, "{said}");
        let expected = [&place_of(ENDINGS, line), &caller, &main];
        assert_eq!(places(&said), expected, "{said}");
        assert!(said.contains(": machine::endings::"), "{said}");
        assert!(!said.contains("panic_fmt"), "{said}");
    }
}

#[test]
fn a_players_report_is_named_only_from_its_own_build() {
    let (work, exe) = (folder(), machine());
    let work = work.path();
    let (_, _, said) = tool(work, &[&"run", &"--turbo", &exe, &"null"]);
    let (report, _) = said.split_once("stack backtrace").unwrap();
    let mail = format!("It crashed!\n\n{report}\nThanks").to_uppercase();
    fs::write(work.join("mail.txt"), mail.replace('\n', "\r\n> ")).unwrap();
    let symbolize = |symbols: &Path| tool(work, &[&"symbolize", &"mail.txt", &"-s", &symbols]);

    fs::create_dir(work.join("v1")).unwrap();
    fs::copy(exe.with_extension("sym"), work.join("v1/GAME.SYM")).unwrap();
    for symbols in [&exe, &exe.with_extension("sym"), work] {
        assert_eq!(places(&symbolize(symbols).1), places(&said));
    }
    let in_project = tool(root(), &[&"symbolize", &work.join("mail.txt")]);
    assert_eq!(places(&in_project.1), places(&said));

    let other = Package::new("hello").build();
    let (code, _, error) = symbolize(&other);
    assert!(code == 1 && error.contains("is from build"), "{error}");

    // One changed byte is enough to make the symbols stale.
    let mut changed = fs::read(&exe).unwrap();
    changed[10_000] ^= 1;
    fs::write(work.join("v1/GAME.EXE"), changed).unwrap();
    let (code, _, error) = symbolize(&work.join("v1/GAME.EXE"));
    assert!(code == 1 && error.contains("no .sym file"), "{error}");
}

#[test]
fn the_slow_function_tops_the_profile() {
    for manager in ["none", "xms", "ems"] {
        let work = folder();
        let options = ["profile", "--turbo", "--folded=stacks", "-oflames.svg"];
        let manager = format!("--memory-manager={manager}");
        let exe = machine();
        let mut args: Vec<_> = options.iter().map(|it| it as &dyn AsRef<OsStr>).collect();
        args.extend([&manager as &dyn AsRef<OsStr>, &exe, &"slow"]);
        let (code, table, said) = tool(work.path(), &args);
        assert_eq!(code, 0, "{said}");
        let mut rows = table.lines().skip_while(|it| !it.contains("SELF"));
        assert!(rows.nth(1).unwrap().ends_with("slow::tortoise"), "{table}");
        let flames = fs::read_to_string(work.path().join("flames.svg")).unwrap();
        assert!(flames.contains("<title>machine::slow::tortoise ("));

        // In BIOS ticks, of 27.5 samples. The handler takes a twentieth of each.
        let stacks = fs::read_to_string(work.path().join("stacks")).unwrap();
        for (stack, ticks) in [
            ("run;machine::slow::tortoise", 19.0),
            ("run;machine::slow::hare;machine::slow::spin", 7.6),
            ("[idle]", 3.8),
            ("[IRQ 0: timer]", 1.4),
        ] {
            let lines = stacks.lines().filter(|it| it.contains(stack));
            let counts = lines.map(|it| it.rsplit(' ').next().unwrap().parse::<f64>().unwrap());
            let found = counts.sum::<f64>() / 27.5;
            let is_close = (found - ticks).abs() < 0.5 + ticks / 20.0;
            assert!(is_close, "{stack}: {found}\n{stacks}");
        }
    }
}

#[test]
fn a_game_with_time_to_spare_is_seen_waiting() {
    let (work, view) = (folder(), Package::new("view").build());
    let (_, table, said) = tool(
        work.path(),
        &[
            &"profile",
            &"--turbo",
            &"-oflames.svg",
            &view,
            &"/FRAMES=140",
        ],
    );
    let mut rows = table.lines().skip_while(|it| !it.contains("SELF"));
    assert!(
        rows.nth(1).expect(&said).ends_with("[waiting for retrace]"),
        "{table}"
    );
}

#[test]
fn the_sizes_add_up_to_the_file() {
    let exe = Package::new("view").build();
    let (_, json, said) = tool(root(), &[&"size", &"--json", &exe]);
    let size: Value = serde_json::from_str(&json).expect(&said);
    let sum = |group: &str| -> u64 {
        let shares = size[group].as_object().unwrap().values();
        shares.map(|it| it.as_u64().unwrap()).sum()
    };
    let total = exe.metadata().unwrap().len();
    assert_eq!(sum("crates") + sum("assets") + sum("other"), total);
    assert!(size["other"]["headers and padding"].as_u64().unwrap() < total / 30);
    assert!(sum("assets") > 10_000, "{json}");
    for name in ["viewer", "mode13", "mode13_gfx", "ia32_dos_rt", "core"] {
        assert!(size["crates"][name].as_u64().expect(name) > 1000);
    }
}

#[test]
fn gdb_stops_at_lines_and_shows_variables() {
    let Some(extras) = extras("gdb") else { return };
    if !has_program("gdb") {
        return;
    }
    let in_hare = place_of(SLOW, "spin(black_box(1000))");
    let commands = [
        &format!("tbreak {in_hare}")[..],
        "continue",
        "tbreak machine::slow::spin",
        "continue",
        "backtrace",
        "print steps + 1",
        "finish",
        "next",
        "continue",
    ]
    .map(|it| format!("--ex={it}"));
    let image = extras.join("freedos.img");
    let mut args: Vec<&dyn AsRef<OsStr>> = vec![&"debug", &"--batch", &"--image", &image];
    args.extend(commands.iter().map(|it| it as &dyn AsRef<OsStr>));
    args.extend([&"--bin=machine" as &dyn AsRef<OsStr>, &"slow"]);
    let (code, shown, said) = tool(&root().join("tests/runtime"), &args);
    assert_eq!(code, 0, "{shown}{said}");
    for expected in [
        "machine::main () at",
        &format!("spin (steps=1000) at {SLOW}"),
        &format!("hare () at {in_hare}"),
        "$1 = 1001",
        "exited normally",
    ] {
        assert!(shown.contains(expected), "{expected}: {shown}{said}");
    }
}

#[test]
fn a_batch_that_never_ends_is_stopped_at_the_deadline() {
    let Some(extras) = extras("gdb") else { return };
    if !has_program("gdb") {
        return;
    }
    // Nobody presses a key, so the viewer runs for ever.
    let (image, view) = (extras.join("freedos.img"), Package::new("view").build());
    let mut debug = cargo_dos(root());
    debug.args(["debug", "--headless", "--batch", "--ex=continue", "--image"]);
    let output = debug
        .args([image, view])
        .env("CARGO_DOS_TIMEOUT", "2")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(124), "{said}");
    assert!(said.contains("stopped gdb after 2s"), "{said}");
}
