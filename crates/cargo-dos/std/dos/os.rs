//! The program's arguments and folders.

use super::{error::check, path::text, runtime};
use crate::ffi::{OsStr, OsString};
use crate::path::{Path, PathBuf};
use crate::{fmt, io, sys::args::Args};

pub type SplitPaths<'a> = Box<dyn Iterator<Item = PathBuf> + Send + Sync + 'a>;

pub fn args() -> Args {
    let mut args = Vec::new();
    runtime::args(&mut |arg| args.push(arg.into()));
    Args::new(args)
}

pub fn getcwd() -> io::Result<PathBuf> {
    current_dir_of(None)
}

/// DOS keeps a current folder for each drive.
pub fn current_dir_of(drive: Option<u8>) -> io::Result<PathBuf> {
    let mut path = PathBuf::new();
    check(runtime::current_dir(drive, &mut |text| path = text.into()))?;
    Ok(path)
}

pub fn chdir(path: &Path) -> io::Result<()> {
    check(runtime::set_current_dir(text(path)?))
}

pub fn current_exe() -> io::Result<PathBuf> {
    Ok(args().next().unwrap_or_default().into())
}

pub fn temp_dir() -> PathBuf {
    let named = ["TEMP", "TMP"].into_iter().filter_map(crate::env::var_os);
    let mut folders = named.map(PathBuf::from).chain(getcwd());
    folders.find(|folder| folder.is_dir()).unwrap_or_default()
}

pub fn home_dir() -> Option<PathBuf> {
    crate::env::var_os("HOME").map(PathBuf::from)
}

pub fn getpid() -> u32 {
    runtime::process_id().into()
}

pub fn split_paths(list: &OsStr) -> SplitPaths<'_> {
    let list = list.to_string_lossy();
    Box::new(Vec::from_iter(list.split(';').map(PathBuf::from)).into_iter())
}

pub fn join_paths<T: AsRef<OsStr>>(
    paths: impl Iterator<Item = T>,
) -> Result<OsString, JoinPathsError> {
    let paths: Vec<OsString> = paths.map(|path| path.as_ref().into()).collect();
    let has_separator = |path: &OsString| path.as_encoded_bytes().contains(&b';');
    match paths.iter().any(has_separator) {
        true => Err(JoinPathsError),
        false => Ok(paths.join(OsStr::new(";"))),
    }
}

#[derive(Debug)]
pub struct JoinPathsError;

impl fmt::Display for JoinPathsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a path contains the separator `;`")
    }
}

impl crate::error::Error for JoinPathsError {}
