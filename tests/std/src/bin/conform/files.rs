//! Files, folders and paths.

use crate::Result;
use std::fs::{self, File};
use std::io::{self, ErrorKind::*, Read, Seek, SeekFrom, Write};
use std::time::{Duration, UNIX_EPOCH};
use std::{env, path::Path};

#[track_caller]
fn refused<T>(result: io::Result<T>, kind: io::ErrorKind) {
    assert_eq!(result.err().map(|error| error.kind()), Some(kind));
}

fn names(folder: &str) -> io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().display().to_string()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

pub fn check() -> Result {
    fs::create_dir_all("work/inner/deep")?;
    env::set_current_dir("work")?;
    assert_eq!(env::current_dir()?, Path::new("C:\\WORK"));
    contents()?;
    entries()?;
    env::set_current_dir("..")?;
    assert_eq!(
        fs::canonicalize("work/./inner/../b.txt")?,
        Path::new("C:\\WORK\\B.TXT")
    );
    assert!(
        ["C:\\", "/", ".", "work/..", "work/"]
            .iter()
            .all(|path| Path::new(path).is_dir())
    );
    refused(fs::remove_dir("work"), DirectoryNotEmpty);
    fs::remove_dir_all("work")?;
    assert!(!fs::exists("work")? && !Path::new("work/a.txt").exists());
    Ok(())
}

fn contents() -> Result {
    let bytes: Vec<u8> = (0..40_000).map(|index| (index % 251) as u8).collect();
    fs::write("a.txt", &bytes)?;
    assert_eq!(fs::read("A.TXT")?, bytes);
    fs::remove_file("a.txt")?;

    // The clusters that it takes have held those bytes.
    let mut file = File::options()
        .read(true)
        .write(true)
        .create_new(true)
        .open("a.txt")?;
    file.write_all(b"\r\n\x1A")?;
    file.seek(SeekFrom::Current(3000))?;
    file.write_all(b"end")?;
    file.set_len(6000)?;
    let mut read = Vec::new();
    file.rewind()?;
    file.try_clone()?.read_to_end(&mut read)?;
    assert_eq!(
        read,
        [&b"\r\n\x1A"[..], &[0; 3000], b"end", &[0; 2994]].concat()
    );
    file.set_len(1)?;
    assert_eq!(file.metadata()?.len(), 1);
    refused(file.seek(SeekFrom::End(-2)), InvalidInput);
    drop(file);

    let mut appended = File::options().append(true).open("a.txt")?;
    appended.rewind()?;
    appended.write_all(b"more")?;
    refused(appended.read(&mut [0]), PermissionDenied);
    drop(appended);
    assert_eq!(fs::read_to_string("a.txt")?, "\rmore");
    refused(File::open("a.txt")?.write(b"x"), PermissionDenied);
    refused(File::create_new("a.txt"), AlreadyExists);
    refused(File::open("absent"), NotFound);
    refused(File::open("inner"), IsADirectory);
    refused(File::create("a long name.text"), InvalidFilename);
    refused(fs::metadata("*.txt"), InvalidFilename);
    let many: io::Result<Vec<_>> = (0..24).map(|_| File::open("a.txt")).collect();
    Ok(many.map(drop)?)
}

fn entries() -> Result {
    fs::write("b.txt", "old")?;
    assert_eq!(fs::copy("a.txt", "inner/c.txt")?, 5);
    fs::rename("inner/c.txt", "b.txt")?;
    fs::rename("b.txt", "B.TXT")?;
    refused(fs::rename("absent", "b.txt"), NotFound);
    refused(fs::rename("b.txt", "inner"), IsADirectory);
    assert_eq!(fs::read_to_string("b.txt")?, "\rmore");
    assert_eq!(names(".")?, ["A.TXT", "B.TXT", "INNER"]);
    assert!(names("inner/deep")?.is_empty());
    refused(names("b.txt"), NotADirectory);
    refused(fs::create_dir("inner"), AlreadyExists);
    refused(fs::hard_link("a.txt", "link"), Unsupported);

    let time = UNIX_EPOCH + Duration::from_secs(951_827_696);
    File::options()
        .write(true)
        .open("a.txt")?
        .set_modified(time)?;
    let found = fs::metadata("a.txt")?;
    assert_eq!((found.len(), found.is_file()), (5, true));
    // DOSBox 0.74 cannot set times or attributes.
    if env::var_os("BASIC").is_none() {
        assert_eq!(found.modified()?, time);
        let mut permissions = found.permissions();
        permissions.set_readonly(true);
        fs::set_permissions("a.txt", permissions)?;
        assert!(fs::metadata("a.txt")?.permissions().readonly());
    }
    Ok(())
}

/// For a DOS that has them.
pub fn long_names() -> Result {
    fs::create_dir("Saved Games")?;
    fs::write("Saved Games/First try.json", "one")?;
    fs::write("Saved Games/Second.try.json", "two")?;
    fs::rename("saved games/second.try.json", "Saved Games/First try.json")?;
    assert_eq!(names("Saved Games")?, ["First try.json"]);
    env::set_current_dir("Saved Games")?;
    assert_eq!(env::current_dir()?, Path::new("C:\\Saved Games"));
    assert_eq!(fs::read("FIRST TRY.JSON")?, b"two");
    assert_eq!(fs::metadata("First try.json")?.len(), 3);
    env::set_current_dir("/")?;
    let program = "Saved Games/A long name.exe";
    fs::copy(env::current_exe()?, program)?;
    let status = std::process::Command::new(program).arg("code").status()?;
    assert_eq!(status.code(), Some(42));
    Ok(fs::remove_dir_all("Saved Games")?)
}
