//! Times the runtime. With an argument, only prints the time of day in hundredths of a second.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::{boxed::Box, vec};
use benchmarks::{SLOWEST_HZ, Stopwatch, median};
use core::hint::black_box;
use ia32_dos_rt::io::{self, Read};
use ia32_dos_rt::real_mode::{self, Registers, peek_u16, segment_start};
use ia32_dos_rt::{critical_section, env, fs, memory::DosBuffer, println, time::DateTime};

ia32_dos_rt::entry!(main);

fn main() -> io::Result<()> {
    if env::args().len() > 1 {
        let now = DateTime::now()?;
        let minutes = u32::from(now.hour) * 60 + u32::from(now.minute);
        let seconds = minutes * 60 + u32::from(now.second);
        println!("{}", seconds * 100 + u32::from(now.hundredths));
        return Ok(());
    }
    println!("conventional bytes\t{}", conventional_bytes());
    let spin = || (0..500_000).for_each(|index| _ = black_box(index));
    println!("interrupt\t{}", interrupt_cost(spin));
    let routine = real_mode_loop()?;
    println!("interrupt in DOS\t{}", interrupt_cost(|| run(&routine)));

    let watch = Stopwatch::new(SLOWEST_HZ);
    let each = |work: fn()| median(|| watch.time(|| (0..100).for_each(|_| work()))) / 100;
    println!("DOS call\t{}", each(|| _ = dos(0x1900)));
    println!(
        "critical section\t{}",
        each(|| critical_section::with(|_| ()))
    );
    println!(
        "allocate and free\t{}",
        each(|| drop(black_box(Box::new(0))))
    );
    let large = || drop(black_box(Box::<[u8; 1024]>::new_uninit()));
    println!("allocate and free 1 KB\t{}", each(large));
    time_floats(&watch);

    let mut data = vec![0; 1 << 20];
    fs::write("RTBENCH.TMP", &data)?;
    let mut file = fs::File::open("RTBENCH.TMP")?;
    let cycles = watch.time(|| file.read_exact(&mut data).expect("the file is whole"));
    println!("read 1 MB\t{}", cycles);
    drop(file);
    fs::remove_file("RTBENCH.TMP")
}

/// Each figure includes passing the operands and the call, but not the loop around them.
fn time_floats(watch: &Stopwatch) {
    const CALLS: u32 = 200;
    unsafe extern "C" {
        safe fn sqrtf(x: f32) -> f32;
        safe fn sinf(x: f32) -> f32;
        safe fn cosf(x: f32) -> f32;
        safe fn sqrt(x: f64) -> f64;
        safe fn sin(x: f64) -> f64;
    }
    let time = |work: fn(u32)| median(|| watch.time(|| black_box(work)(CALLS)));
    macro_rules! row {
        ($name:literal, $type:ty, $operation:expr) => {{
            fn operands() -> [$type; 2] {
                black_box([123.456 as $type, 7.891 as $type])
            }
            let cycles = time(|calls| {
                for [a, b] in (0..calls).map(|_| operands()) {
                    black_box($operation(a, b));
                }
            });
            let around = time(|calls| (0..calls).for_each(|_| _ = black_box(operands()[0])));
            println!("{}\t{}", $name, (cycles - around + CALLS / 2) / CALLS);
        }};
    }
    row!("f32 sum", f32, |a, b| a + b);
    row!("f32 difference", f32, |a, b| a - b);
    row!("f32 product", f32, |a, b| a * b);
    row!("f32 times zero", f32, |a, _| a * 0.0);
    row!("f32 quotient", f32, |a, b| a / b);
    row!("f32 comparison", f32, |a, b| a < b);
    row!("f32 to i32", f32, |a, _| a as i32);
    row!("f32 from i32", i32, |a, _| a as f32);
    row!("f32 to f64", f32, |a, _| f64::from(a));
    row!("f32 sqrt", f32, |a, _| sqrtf(a));
    row!("f32 sin", f32, |_, b| sinf(b));
    row!("f32 cos", f32, |_, b| cosf(b));
    row!("f64 sum", f64, |a, b| a + b);
    row!("f64 difference", f64, |a, b| a - b);
    row!("f64 product", f64, |a, b| a * b);
    row!("f64 times zero", f64, |a, _| a * 0.0);
    row!("f64 quotient", f64, |a, b| a / b);
    row!("f64 comparison", f64, |a, b| a < b);
    row!("f64 to i32", f64, |a, _| a as i32);
    row!("f64 from i32", i32, |a, _| a as f64);
    row!("f64 to f32", f64, |a, _| a as f32);
    row!("f64 sqrt", f64, |a, _| sqrt(a));
    row!("f64 sin", f64, |_, b| sin(b));
}

fn dos(function: u16) -> Registers {
    let mut registers = Registers::with_ax(function);
    // SAFETY: the functions that are used here only report.
    unsafe { real_mode::int(0x21, &mut registers) };
    registers
}

/// Adds up the memory control blocks that this program owns.
fn conventional_bytes() -> u32 {
    let psp = dos(0x6200).ebx as u16;
    let lists = dos(0x5200);
    let mut block = peek_u16(segment_start(lists.es) + (lists.ebx & 0xFFFF) - 2);
    let mut total = 0;
    loop {
        let start = segment_start(block);
        let paragraphs = peek_u16(start + 3) + 1;
        if peek_u16(start + 1) == psp {
            total += segment_start(paragraphs);
        }
        if real_mode::peek(start) != b'M' {
            return total;
        }
        block += paragraphs;
    }
}

/// What each interrupt of a fast timer takes from `work`, the driver's own handler included.
fn interrupt_cost(work: impl Fn()) -> u32 {
    let [quiet, busy] = [SLOWEST_HZ, 5000].map(|hz| {
        let watch = Stopwatch::new(hz);
        let before = watch.interrupts();
        (watch.time(&work), watch.interrupts() - before)
    });
    (busy.0 - quiet.0) / (busy.1 - quiet.1)
}

/// sti; mov ecx, 2_000_000; again: loop again (on ECX); iret
fn real_mode_loop() -> io::Result<DosBuffer> {
    const CODE: [u8; 11] = [
        0xFB, 0x66, 0xB9, 0x80, 0x84, 0x1E, 0, 0x67, 0xE2, 0xFD, 0xCF,
    ];
    let mut routine = DosBuffer::new(CODE.len())?;
    routine.copy_from_slice(&CODE);
    Ok(routine)
}

fn run(routine: &DosBuffer) {
    const USER_VECTOR: u8 = 0x61;
    let vector = real_mode::low_memory(u32::from(USER_VECTOR) * 4).cast::<u32>();
    // SAFETY: that vector is for programs to use, and is restored. The routine only counts.
    unsafe {
        let earlier = vector.replace(u32::from(routine.segment()) << 16);
        real_mode::int(USER_VECTOR, &mut Registers::default());
        vector.write(earlier);
    }
}
