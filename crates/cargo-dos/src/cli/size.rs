//! `cargo dos size`.

use super::{facts::table, select::Select};
use anyhow::Result;
use cargo_dos::size::{Shares, Size};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The program [default: the project's, built for release]
    #[arg(value_name = "FILE.EXE")]
    file: Option<PathBuf>,
    /// List the N largest functions and statics too
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "20")]
    functions: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    select: Select,
}

pub fn run(args: Args) -> Result<()> {
    let exe = args
        .select
        .preferring_release()
        .program(args.file.as_deref())?;
    let mut size = Size::of(&exe)?;
    size.items.truncate(args.functions.unwrap_or(0));
    let text = if args.json {
        let object = |shares: &Shares| shares.iter().cloned().collect::<Value>();
        let value = json!({
            "total": size.total,
            "crates": object(&size.crates),
            "assets": object(&size.assets),
            "other": object(&size.other),
            "functions": object(&size.items),
        });
        format!("{value:#}\n")
    } else {
        to_text(&size, &exe.display().to_string())
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn to_text(size: &Size, name: &str) -> String {
    let row = |name: String, bytes: usize| {
        let share = 100.0 * bytes as f64 / size.total as f64;
        vec![format!("{bytes:9}"), format!("{share:5.1}%"), name]
    };
    let group = |title: &str, shares: &Shares| {
        let title = row(title.into(), shares.iter().map(|it| it.1).sum());
        let rows = shares.iter().map(|it| row(format!("  {}", it.0), it.1));
        let rows = table([title].into_iter().chain(rows)) + "\n";
        if shares.is_empty() {
            String::new()
        } else {
            rows
        }
    };
    [
        group("The largest functions and statics", &size.items),
        group("Crates", &size.crates),
        group("Assets", &size.assets),
        group("Other", &size.other),
        table([row(name.into(), size.total)]),
    ]
    .concat()
}
