//! Changes files in each way that a power cut could spoil: `CUTS step...`.
//!
//! A number saves that many bytes in slot 0, and `delete` empties that slot. `mend` saves in slot 1,
//! and `plain` writes an ordinary file.

#![cfg_attr(target_os = "none", no_std, no_main)]

use ia32_dos_rt::fs;
use mode13::{prelude::*, storage::SaveSlots};

mode13::entry!(main);

fn main() -> Result {
    let slots = SaveSlots::new("GAME", 1);
    for step in mode13::args() {
        match step.as_str() {
            "delete" => slots.delete(0)?,
            "mend" => slots.save(1, "mended", &[])?,
            "plain" => fs::write("PLAIN.DAT", &[1; 700]).map_err(Error::new)?,
            size => {
                let data: Vec<u8> = (0..size.parse().map_err(Error::new)?)
                    .map(|index: u32| (index % 251) as u8)
                    .collect();
                slots.save(0, size, &data)?;
            }
        }
    }
    Ok(())
}
