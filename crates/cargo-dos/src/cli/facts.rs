//! Shows what `inspect` found.

use mode13_convert::{Fact, Facts};
use serde_json::Value;

/// One object.
pub fn to_json(facts: &Facts) -> Value {
    let value = |fact: &Fact| match fact {
        Fact::Number(number) => Value::from(*number),
        Fact::Text(text) => Value::from(text.as_str()),
        Fact::Table(rows) => rows.iter().map(to_json).collect(),
    };
    facts.iter().map(|(name, it)| (*name, value(it))).collect()
}

/// A line for each value, and then each table that has rows.
pub fn to_text(facts: &Facts) -> String {
    let (mut values, mut tables) = (Vec::new(), String::new());
    for (name, fact) in facts {
        values.push(vec![name.to_string(), cell(fact)]);
        if let Fact::Table(rows) = fact
            && let Some(first) = rows.first()
        {
            let heading = first.iter().map(|(name, _)| name.to_uppercase()).collect();
            let rows = rows
                .iter()
                .map(|row| row.iter().map(|it| cell(&it.1)).collect());
            tables += "\n";
            tables += &table([heading].into_iter().chain(rows));
        }
    }
    table(values) + &tables
}

fn cell(fact: &Fact) -> String {
    match fact {
        Fact::Number(number) => number.to_string(),
        Fact::Text(text) => text.clone(),
        Fact::Table(rows) => rows.len().to_string(),
    }
}

/// Rows in columns that line up.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = |at: usize| rows.iter().map(|row| row[at].chars().count()).max();
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len))
        .flat_map(width)
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths);
        let padded: String = cells.map(|(it, &width)| format!("{it:width$}  ")).collect();
        format!("{}\n", padded.trim_end())
    };
    rows.iter().map(line).collect()
}
