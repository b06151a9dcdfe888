//! `BENCH [SEED] [/MORE | /PERIOD]` prints each case's name, cycles and checksum, separated by tabs.
//!
//! `/MORE` runs the cases that the published workload leaves out, in place of those in it.
//! `/PERIOD` times whole frames on whatever machine this is.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

mod card;
mod display;
mod drawing;
mod features;
mod fm;
mod input;
mod looping;
mod mixing;
mod period;
mod physics;
mod pieces;
mod sizes;
mod textures;
mod tracker;
mod ui;

use benchmarks::cases::Bench;
use core::num::NonZeroU32;
use ia32_dos_rt::{env, print};

ia32_dos_rt::entry!(main);

fn main() -> mode13::Result {
    let (mut seed, mut more, mut period) = (NonZeroU32::MIN, false, false);
    for arg in env::args().skip(1) {
        if arg.eq_ignore_ascii_case("/MORE") {
            more = true;
        } else if arg.eq_ignore_ascii_case("/PERIOD") {
            period = true;
        } else {
            seed = arg.parse().or(Err(
                "usage: BENCH [SEED] [/MORE | /PERIOD], with SEED from 1 to 4294967295",
            ))?;
        }
    }
    let mut bench = Bench::new(seed.get());
    if period {
        period::run(&mut bench)?;
    } else if more {
        drawing::more(&mut bench);
        features::more(&mut bench);
        display::more(&mut bench);
        mixing::more(&mut bench);
        tracker::more(&mut bench);
        fm::more(&mut bench);
        card::more(&mut bench);
        input::more(&mut bench);
        physics::more(&mut bench);
        ui::more(&mut bench);
        looping::more(&mut bench);
        textures::more(&mut bench);
        sizes::more(&mut bench);
        pieces::more(&mut bench);
    } else {
        drawing::published(&mut bench);
        mixing::published(&mut bench);
    }
    print!("{}", bench.report.as_str());
    Ok(())
}
