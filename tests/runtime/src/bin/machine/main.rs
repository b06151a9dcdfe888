//! Uses the part of the runtime that needs protected mode. The first argument says how.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

mod endings;
mod firmware;
mod interrupts;
mod slow;
mod unwinding;

use alloc::{format, vec, vec::Vec};
use core::hint::black_box;
use ia32_dos_rt::{env, memory::DosBuffer, println, process};

ia32_dos_rt::entry!(main);

fn main() {
    match env::args().nth(1).unwrap_or_default().as_str() {
        "way" => println!("{:?}", process::way_in()),
        "numbers" => numbers(),
        "heap" => heap(),
        "dma" => dma_buffers(),
        "irq" => interrupts::check(),
        "a20" => interrupts::without_a20(),
        "nmi" => firmware::count_nmis(),
        "busy-heap" => endings::during_allocation(),
        "slow" => slow::run(),
        ending => endings::end(ending),
    }
}

fn numbers() {
    let parse = |text: &str| black_box(text).parse::<f64>().unwrap();
    let single: f32 = black_box("-0.15625e2").parse().unwrap();
    let sum = parse("0.1") + parse("0.2");
    let (third, rest) = (single / 3.0, parse("7.5") % parse("2"));
    let tiny = parse("2.2250738585072011e-308");
    println!("{}", format!("{sum} {third:.3} {rest} {tiny:e}").as_str());
    println!("{} {}", single as i32, parse("1e15") as u64 / black_box(7));
    println!("{:08x}", black_box(0x1234_5678_u32).swap_bytes());
    println!("{:016x}", black_box(0x0123_4567_89AB_CDEF_u64).swap_bytes());
}

/// Prints how many KB the heap could give.
fn heap() {
    const PIECE: usize = 100_000;
    assert!(
        black_box(&mut Vec::<u8>::new())
            .try_reserve(1 << 30)
            .is_err()
    );
    let mut pieces: Vec<Vec<u8>> = Vec::with_capacity(1000);
    loop {
        let mut piece = Vec::new();
        if piece.try_reserve_exact(PIECE).is_err() {
            break;
        }
        piece.resize(PIECE, pieces.len() as u8);
        pieces.push(piece);
    }
    for (index, piece) in pieces.iter().enumerate() {
        assert!(piece.iter().step_by(999).all(|&byte| byte == index as u8));
    }
    let total = pieces.len() * PIECE;
    drop(pieces);
    assert_eq!(black_box(vec![7_u8; total / 2])[total / 3], 7);
    println!("{}", total / 1024);
}

/// Fills conventional memory.
fn dma_buffers() {
    let mut buffers = Vec::new();
    for len in [20_000, 1000] {
        while let Ok(mut buffer) = DosBuffer::new(len) {
            let (first, last) = (buffer.address(), buffer.address() + len as u32 - 1);
            assert!(first >> 16 == last >> 16 && buffer.iter().all(|&byte| byte == 0));
            buffer.fill(0xEE);
            assert_eq!(ia32_dos_rt::real_mode::peek(last), 0xEE);
            buffers.push(buffer);
        }
    }
    let highest = buffers.iter().map(DosBuffer::address).max().unwrap();
    assert!(highest > 0x9_0000);
    drop(buffers);
    assert!(DosBuffer::new(0x1_0000).is_ok() && DosBuffer::new(0x1_0001).is_err());
}
