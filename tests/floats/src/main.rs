//! Prints what the emulator tests compare. The first argument names the check.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use floats::orbit;
use ia32_dos_hal::pit::Pit;
use ia32_dos_rt::real_mode::{self, Registers};
use ia32_dos_rt::{env, memory::DosBuffer, println};

ia32_dos_rt::entry!(main);

fn main() {
    let mut args = env::args().skip(1);
    match args.next().as_deref() {
        Some("results") => results(args.next().unwrap().parse().unwrap()),
        Some("handler") => with_handler(),
        Some("child") => after(&RESET_FPU),
        Some("taken") => after(&SET_TS),
        Some("panic") => panic!("{}", black_box(1.5) * 3.0),
        Some("odd") => run(&SET_ODD_CONTROL),
        Some("set-ts") => run(&SET_TS),
        Some("set-em") => run(&SET_EM),
        Some("state") => println!("{}", state()),
        _ => panic!("no such check"),
    }
}

fn results(rounds: u32) {
    let print = |name: &str, digest: floats::Digest| {
        println!("{} {} {}", name, digest.values, digest.bits);
    };
    floats::singles(rounds, print);
    floats::doubles(rounds, print);
    let (digest, far) = floats::waves(rounds / 16);
    println!("waves {} {}", far, digest.bits);
}

/// The handler has the program's first float.
fn with_handler() {
    static FIRST: AtomicU32 = AtomicU32::new(0);
    static CALLS: AtomicU32 = AtomicU32::new(0);
    static WRONG: AtomicU32 = AtomicU32::new(0);
    fn tick() {
        let (result, calls) = (orbit(2) as u32, CALLS.load(Relaxed));
        if calls == 0 {
            FIRST.store(result, Relaxed);
        }
        let is_wrong = result != FIRST.load(Relaxed);
        WRONG.store(WRONG.load(Relaxed) + u32::from(is_wrong), Relaxed);
        CALLS.store(calls + 1, Relaxed);
    }
    let timer = Pit::start_with(2000, tick);
    while CALLS.load(Relaxed) == 0 {}
    let (expected, mut wrong) = (orbit(200), 0);
    while CALLS.load(Relaxed) < 500 {
        wrong += u32::from(orbit(200) != expected);
    }
    drop(timer);
    wrong += WRONG.load(Relaxed) + u32::from(FIRST.load(Relaxed) != orbit(2) as u32);
    println!("{} {}", expected, wrong);
}

/// Computes before and after real mode has done something to the FPU.
fn after(code: &[u8]) {
    let first = orbit(200);
    run(code);
    println!("{} {}", first, u32::from(orbit(200) != first));
}

/// fninit; push 0C7Fh; mov bx, sp; fldcw ss:[bx]; pop bx; iret. It then rounds towards zero, to 24 bits.
const RESET_FPU: [u8; 12] = [
    0xDB, 0xE3, 0x68, 0x7F, 0x0C, 0x89, 0xE3, 0x36, 0xD9, 0x2F, 0x5B, 0xCF,
];
/// fninit; fld1; fldpi; push 0B7Fh; and the rest as above
const SET_ODD_CONTROL: [u8; 16] = [
    0xDB, 0xE3, 0xD9, 0xE8, 0xD9, 0xEB, 0x68, 0x7F, 0x0B, 0x89, 0xE3, 0x36, 0xD9, 0x2F, 0x5B, 0xCF,
];
/// smsw ax; or al, 8; lmsw ax; iret
const SET_TS: [u8; 9] = [0x0F, 0x01, 0xE0, 0x0C, 8, 0x0F, 0x01, 0xF0, 0xCF];
const SET_EM: [u8; 9] = [0x0F, 0x01, 0xE0, 0x0C, 4, 0x0F, 0x01, 0xF0, 0xCF];

/// The FPU's control word, and which register is the top of its stack.
fn state() -> u32 {
    // push ax; mov bx, sp; fnstcw ss:[bx]; pop cx; fnstsw ax; iret
    let registers = call(&[0x50, 0x89, 0xE3, 0x36, 0xD9, 0x3F, 0x59, 0xDF, 0xE0, 0xCF]);
    registers.ecx << 16 | registers.eax & 0x3800
}

fn run(code: &[u8]) {
    call(code);
}

/// Runs `code` in real mode, where the opcode scan does not see it.
fn call(code: &[u8]) -> Registers {
    const USER_VECTOR: u8 = 0x61;
    let mut routine = DosBuffer::new(code.len()).unwrap();
    routine.copy_from_slice(code);
    let vector = real_mode::low_memory(u32::from(USER_VECTOR) * 4).cast::<u32>();
    let mut registers = Registers::default();
    // SAFETY: that vector is for programs to use, and is restored. The routines touch only the FPU.
    unsafe {
        let earlier = vector.replace(u32::from(routine.segment()) << 16);
        real_mode::int(USER_VECTOR, &mut registers);
        vector.write(earlier);
    }
    registers
}
