//! Decodes the files `0`, `1` and so on, and prints what the corpus's table says of each.
#![cfg_attr(target_os = "none", no_std, no_main)]

use ia32_dos_rt::{fs, println};
use mode13::prelude::*;
use mode13_formats::{self as formats, Pixels, pcx};

mode13::entry!(main);

const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

fn main() -> Result {
    for file in (0..).map_while(|number: u32| fs::read(&number.to_string()).ok()) {
        let image = pcx::decode_as_stored(&file).or_else(|_| formats::Image::decode(&file));
        let Ok(image) = image else {
            let sound = formats::Pcm::decode(&file).map_err(Error::new)?;
            println!("{} {} {}", sound.rate, sound.channels, sound.frames());
            continue;
        };
        let colors: Vec<_> = match image.pixels {
            Pixels::Indexed(all) => all.iter().map(|&at| image.palette[at as usize]).collect(),
            Pixels::Rgb(all) => all,
            Pixels::Rgba(all) => all.iter().map(|&[color @ .., _]| color).collect(),
        };
        let crc = format!("{:08x}", CRC.checksum(colors.as_flattened()));
        println!("{} {} {}", image.width, image.height, crc.as_str());
    }
    Ok(())
}
