//! The switches that every game understands.

use alloc::{format, string::String};
use core::num::NonZeroU32;
use mode13_core::{Error, Result};

const FRAMES: &str = "FRAMES";
const LOG: &str = "LOG";
const RANDOM: &str = "RANDOM";
const RECORD: &str = "RECORD";
const REPLAY: &str = "REPLAY";
const STATS: &str = "STATS";
const TIMING: &str = "TIMING";

/// What the command line asks of the engine.
#[derive(Default)]
pub struct Options {
    /// `/FRAMES`.
    pub frame_limit: Option<NonZeroU32>,
    /// `/LOG`.
    pub log_file: Option<String>,
    /// `/STATS`.
    pub shows_stats: bool,
    /// `/TIMING`.
    pub reports_timing: bool,
    pub(crate) record: Option<String>,
    pub(crate) replay: Option<String>,
    pub(crate) random_seed: Option<u32>,
}

impl Options {
    pub(crate) fn parse(args: &[String]) -> Result<Self> {
        let mut options = Self::default();
        for arg in args {
            let refuse = |expected: &str| Error::new(format!("{arg}: expected {expected}"));
            if let Some(count) = switch(arg, FRAMES) {
                let limit = count.parse();
                let limit = limit.map_err(|_| refuse("/FRAMES=N, with N from 1 to 4294967295"))?;
                options.frame_limit = Some(limit);
            }
            if let Some(seed) = switch(arg, RANDOM) {
                let seed = seed
                    .parse()
                    .map_err(|_| refuse("/RANDOM=N, with N from 0 to 4294967295"));
                options.random_seed = Some(seed?);
            }
            options.reports_timing |= switch(arg, TIMING).is_some();
            options.shows_stats |= switch(arg, STATS).is_some();
            let files = [
                (LOG, &mut options.log_file),
                (RECORD, &mut options.record),
                (REPLAY, &mut options.replay),
            ];
            for (name, file) in files {
                match switch(arg, name) {
                    Some("") => return Err(refuse(&format!("/{name}=file"))),
                    Some(path) => *file = Some(path.into()),
                    None => {}
                }
            }
        }
        if options.record.is_some() && options.replay.is_some() {
            return Err(Error::new("/RECORD and /REPLAY cannot be used together"));
        }
        if options.random_seed.is_some() && (options.record.is_some() || options.replay.is_some()) {
            return Err(Error::new("/RANDOM cannot be used with /RECORD or /REPLAY"));
        }
        Ok(options)
    }
}

pub(crate) fn is_ours(arg: &str) -> bool {
    let names = [FRAMES, LOG, RANDOM, RECORD, REPLAY, STATS, TIMING];
    names.iter().any(|name| switch(arg, name).is_some())
}

/// The value, if `arg` is `/NAME=value` or `/NAME:value` in any letter case. `/NAME` gives `""`.
///
/// ```
/// assert_eq!(mode13_platform::switch("/level=3", "LEVEL"), Some("3"));
/// assert_eq!(mode13_platform::switch("/levels", "LEVEL"), None);
/// ```
pub fn switch<'a>(arg: &'a str, name: &str) -> Option<&'a str> {
    let arg = arg.strip_prefix('/')?;
    let (given, value) = arg.split_once(['=', ':']).unwrap_or((arg, ""));
    given.eq_ignore_ascii_case(name).then_some(value)
}
