//! The game's program, with a test of its own.
#![cfg_attr(target_os = "none", no_std)]
#![cfg_attr(all(target_os = "none", not(test)), no_main)]

mode13::entry!(main);

fn main() -> mode13::Result<mode13::ExitCode> {
    harnessed::run()
}

#[test]
fn main_can_be_played() {
    assert_eq!(
        mode13::headless::Headless::new().wait(3).run(main).frames,
        3
    );
}
