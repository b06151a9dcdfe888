//! The environment: a copy of DOS's, with every name in upper case as DOS has them.

use super::runtime;
use crate::ffi::{OsStr, OsString};
use crate::sync::{LazyLock, MutexGuard, PoisonError, poison::Mutex};
use crate::{io, sys::env::Env};

fn vars() -> MutexGuard<'static, Vec<(OsString, OsString)>> {
    static VARS: LazyLock<Mutex<Vec<(OsString, OsString)>>> = LazyLock::new(|| {
        let mut vars = Vec::new();
        runtime::vars(&mut |name, value| vars.push((name.into(), value.into())));
        Mutex::new(vars)
    });
    VARS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn env() -> Env {
    Env::new(vars().clone())
}

pub fn getenv(name: &OsStr) -> Option<OsString> {
    let vars = vars();
    let found = vars.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value.clone())
}

pub unsafe fn setenv(name: &OsStr, value: &OsStr) -> io::Result<()> {
    check(name, value)?;
    let mut vars = vars();
    vars.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
    vars.push((name.to_ascii_uppercase(), value.into()));
    Ok(())
}

pub unsafe fn unsetenv(name: &OsStr) -> io::Result<()> {
    check(name, OsStr::new(""))?;
    vars().retain(|(own, _)| !own.eq_ignore_ascii_case(name));
    Ok(())
}

pub fn check(name: &OsStr, value: &OsStr) -> io::Result<()> {
    let (name, value) = (name.as_encoded_bytes(), value.as_encoded_bytes());
    if name.is_empty() || name.contains(&b'=') || name.contains(&0) || value.contains(&0) {
        let cause = io::const_error!(io::ErrorKind::InvalidInput, "DOS cannot hold that variable");
        return Err(cause);
    }
    Ok(())
}
