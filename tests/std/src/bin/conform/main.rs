//! Checks a part of `std`, which the first argument names, and panics if it is wrong.

mod endings;
mod files;
mod processes;
mod threads;
mod values;

use std::{env, error::Error, process::ExitCode};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<ExitCode> {
    let args: Vec<String> = env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["all"] => {
            values::check()?;
            files::check()?;
            threads::check();
            processes::check()?;
        }
        ["long-names"] => files::long_names()?,
        ["midnight"] => values::midnight()?,
        ["streams"] => processes::streams()?,
        ["child", ref rest @ ..] => return processes::child(rest),
        [ending] => return endings::end(ending),
        _ => return Err("unknown arguments".into()),
    }
    Ok(ExitCode::SUCCESS)
}
