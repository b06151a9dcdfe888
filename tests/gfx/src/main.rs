//! `GFXCHECK [NAME [SEED [CASES]]]` runs the checks whose names contain `NAME`, or `all`.
//!
//! It prints a line as each starts, and panics at the first failure.

#![cfg_attr(target_os = "none", no_std, no_main)]

use gfx_checks::CHECKS;
use ia32_dos_rt::{env, println};

ia32_dos_rt::entry!(main);

fn main() -> Result<(), &'static str> {
    let mut args = env::args().skip(1);
    let name = args.next().filter(|name| *name != "all");
    let mut number = || {
        let parsed = args.next().map(|text| text.parse::<u32>());
        parsed.transpose().or(Err("SEED and CASES are numbers"))
    };
    let (first, cases) = (number()?.unwrap_or(0), number()?);
    let mut found = Err("no check has such a name");
    for check in CHECKS {
        if name
            .as_ref()
            .is_none_or(|name| check.name.contains(&**name))
        {
            println!("{}", check.name);
            (0..cases.unwrap_or(check.cases)).for_each(|case| check.run(first.wrapping_add(case)));
            found = Ok(());
        }
    }
    found
}
