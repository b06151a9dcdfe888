//! The host, which has no DOS under it.

use super::Resident;
use crate::real_mode::Registers;
use core::sync::atomic::{AtomicBool, AtomicU8};

pub use crate::irq::in_handler;

pub const TRANSFER_SIZE: usize = 512;

macro_rules! only_on_dos {
    ($(fn $name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        $(pub fn $name($(_: $argument),*) $(-> $result)? { needs_dos() })*
    };
}

only_on_dos! {
    fn linear(u32) -> *mut u8;
    fn way_in() -> crate::process::WayIn;
    fn peek(u32) -> u8;
    fn lock(u32, u32) -> bool;
    fn map_device(u32, u32) -> Option<u32>;
    fn transfer_address() -> (u16, u32);
    fn transfer_buffer() -> *mut [u8; TRANSFER_SIZE];
    fn in_real_call() -> bool;
    fn exit_on_return() -> bool;
    fn call_earlier_handler(u8);
    fn take_vector(u8);
    fn restore_vector(u8);
    fn check_handler_stack(u8);
}

fn needs_dos() -> ! {
    panic!("this needs DOS: build with `--target i386-dos`")
}

pub unsafe fn int(_: u8, _: &mut Registers) {
    needs_dos()
}

pub unsafe fn poke(_: u32, _: u8) {
    needs_dos()
}

pub fn resident() -> &'static Resident {
    static RESIDENT: Resident = Resident {
        psp: 0,
        environment: 0,
        presses: AtomicU8::new(0),
        disk_error: AtomicU8::new(0),
        reading: AtomicBool::new(false),
    };
    &RESIDENT
}

pub fn are_interrupts_on() -> bool {
    false
}

pub fn disable_interrupts() -> bool {
    false
}

pub fn enable_interrupts() {}

pub fn idle() {
    std::thread::yield_now();
}

pub fn finish_with(clean_up: extern "C" fn() -> !) -> ! {
    clean_up()
}

pub fn terminate(code: u8) -> ! {
    std::process::exit(code.into())
}
