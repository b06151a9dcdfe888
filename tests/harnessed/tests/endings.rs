//! Every way for a test to end. The names say which must pass.
#![no_std]
#![cfg(target_os = "none")]

use ia32_dos_rt::{port, process};
use mode13::prelude::*;
use mode13::testing::{assert_picture, println};

#[test]
fn fails_by_exit_code() {
    process::exit(7);
}

#[test]
fn fails_by_fault() {
    // SAFETY: the runtime reports the fault and ends the program.
    unsafe { core::arch::asm!("ud2") };
}

#[test]
fn fails_by_hanging() {
    println!("about to hang");
    loop {
        ia32_dos_rt::idle();
    }
}

#[test]
#[should_panic]
fn fails_by_not_panicking() {}

#[test]
fn fails_by_panic() {
    println!("the sum is {:>3}", 1 + 1);
    assert_eq!(1 + 1, 3);
}

#[test]
fn fails_by_reset() {
    // SAFETY: the machine starts over.
    unsafe { port::outb(0x64, 0xFE) };
}

#[test]
fn fails_by_result() -> Result {
    Err(Error::new("no luck"))
}

#[test]
#[should_panic = "0"]
fn fails_by_the_wrong_panic() {
    panic!("another");
}

#[test]
#[ignore = "it writes a file"]
fn picture() {
    let mut surface = Surface::new(4, 2);
    let color = ia32_dos_rt::fs::exists("CHANGED").unwrap().into();
    surface.set_pixel((2, 1), color);
    assert_picture(&surface, &Palette::default(), "a long name é/small.png");
}

#[test]
#[should_panic = "é 遊"]
fn passes_by_panic() {
    panic!("café 遊");
}

#[test]
#[cfg(panic = "unwind")]
fn passes_by_unwinding() {
    extern crate std;
    let lock = std::sync::Mutex::new(());
    let ended = std::thread::scope(|scope| {
        let holder = || lock.lock().map(|_guard| std::panic::panic_any(7));
        scope.spawn(move || drop(holder())).join()
    });
    assert_eq!(ended.unwrap_err().downcast_ref(), Some(&7));
    assert!(lock.is_poisoned());
}

#[test]
fn passes_by_result() -> Result {
    println!("seen only on request");
    Ok(())
}

#[test]
fn passes_on_the_real_machine() -> Result {
    struct Quit;
    impl Screen for Quit {
        fn update(&mut self, ctx: &mut Context) -> Result {
            ctx.exit(3);
            Ok(())
        }
    }
    let mut game = BaseGame::start(Setup::new(), ())?;
    game.add_screen("quit", Quit)?;
    assert_eq!(game.run("quit")?, ExitCode::from(3));
    Ok(())
}
