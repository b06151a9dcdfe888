//! Carries 4 MB of data, and checks that all of it was loaded.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

const BLOCK: usize = 1024;

static DATA: [[u32; BLOCK]; 1024] = {
    let mut data = [[0x1234_5678; BLOCK]; 1024];
    let mut index = 0;
    while index < data.len() {
        data[index][index] = index as u32;
        index += 1;
    }
    data
};

ia32_dos_rt::entry!(main);

fn main() {
    let mut filler = 0;
    for (index, block) in black_box(&DATA).iter().enumerate() {
        assert_eq!(block[index], index as u32);
        filler += block.iter().filter(|&&word| word == 0x1234_5678).count();
    }
    ia32_dos_rt::println!("{}", filler);
}
