//! Works on files and folders, on either target, and lists the folder that it made.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::vec::Vec;
use core::hint::black_box;
use ia32_dos_rt::fs::{self, File};
use ia32_dos_rt::io::{self, Error, Read, Seek, SeekFrom, Write};
use ia32_dos_rt::println;

ia32_dos_rt::entry!(main);

fn main() -> io::Result<()> {
    files()?;
    folders()
}

fn files() -> io::Result<()> {
    // Longer than the transfer buffer, of which the 16-bit target has a small one, like its heap.
    let is_roomy = black_box(&mut Vec::<u8>::new())
        .try_reserve(100_000)
        .is_ok();
    let size = if is_roomy { 40_000 } else { 3000 };
    let data: Vec<u8> = (0..size).map(|index| (index % 251) as u8).collect();
    fs::write("data.bin", &data)?;
    let mut file = File::edit("DATA.BIN")?;
    let mut piece = [0; 300];
    for start in (0..data.len()).step_by(piece.len()) {
        let count = file.read(&mut piece)?;
        assert!(piece[..count] == data[start..data.len().min(start + 300)]);
    }
    assert!(file.read(&mut piece)? == 0);
    assert!(file.seek(SeekFrom::End(-10))? == u64::from(size) - 10);
    assert!(file.seek(SeekFrom::Current(9 - i64::from(size))) == Err(Error::OutOfRange));
    assert!(file.write(&[])? == 0 && file.size()? == size);
    assert!(file.seek(SeekFrom::Start(70_000))? == 70_000);
    file.write_all(b"far")?;
    file.flush()?;
    assert!(file.size()? == 70_003);
    file.close()?;

    File::append("NOTES.TXT")?.write_all(b"one")?;
    File::append("NOTES.TXT")?.write_all(b"two")?;
    assert!(File::create_new("NOTES.TXT").err() == Some(Error::AlreadyExists));
    assert!(fs::rename("NOTES.TXT", "DATA.BIN") == Err(Error::AlreadyExists));
    fs::remove_file("DATA.BIN")?;
    assert!(File::open("DATA.BIN").err() == Some(Error::NotFound));
    fs::rename("NOTES.TXT", "DATA.BIN")?;
    assert!(fs::read("DATA.BIN")? == b"onetwo" && !fs::exists("NOTES.TXT")?);
    // More than DOS has handles for, unless dropping closes them.
    (0..300).try_for_each(|_| File::open("DATA.BIN").map(drop))?;
    fs::remove_file("DATA.BIN")
}

fn folders() -> io::Result<()> {
    fs::create_dir("saves")?;
    assert!(fs::create_dir("SAVES") == Err(Error::AlreadyExists));
    assert!(fs::read_dir("saves")?.next().is_none());
    assert!(fs::read_dir("absent").err() == Some(Error::NotFound));
    fs::create_dir("saves/old")?;
    fs::write("saves/a.sav", b"12345")?;
    for entry in fs::read_dir("saves/")? {
        let entry = entry?;
        // A second search must not disturb the first.
        assert!(fs::read_dir("")?.count() > 0 && entry.modified.year >= 1980);
        println!("{} {} {}", entry.name.as_str(), entry.size, entry.is_dir);
    }
    assert!(fs::remove_dir("saves") == Err(Error::AccessDenied));
    fs::remove_file("saves\\a.sav")?;
    fs::remove_dir("saves\\old")?;
    fs::remove_dir("saves")
}
