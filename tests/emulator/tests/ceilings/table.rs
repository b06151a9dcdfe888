//! Measured figures, and the table of their ceilings.

use std::collections::BTreeMap;

const HEADING: &str = "# Benchmark, row and ceiling, in cycles unless named otherwise. \
                       `make ceilings` writes this.\n";
const HEADROOM: f64 = 1.03;

/// Values by benchmark and row, with a tab between the two.
type Rows = BTreeMap<String, f64>;

#[derive(Default)]
pub struct Figures {
    rows: Rows,
    skipped: Vec<&'static str>,
}

impl Figures {
    /// Prints and keeps a benchmark's lines, each a name and then figures, separated by tabs.
    ///
    /// `columns` says what to add to the name for each figure. Any further fields are not figures.
    pub fn add(&mut self, benchmark: &str, lines: &str, columns: &[&str]) {
        print!("--- {benchmark}\n{lines}");
        for line in lines.lines() {
            let (name, fields) = line.split_once('\t').expect(line);
            for (column, field) in columns.iter().zip(fields.split('\t')) {
                let row = format!("{benchmark}\t{name}{column}");
                let earlier = self.rows.insert(row, field.parse().expect(line));
                assert!(earlier.is_none(), "{benchmark} has two rows called {name}");
            }
        }
    }

    /// Excuses the benchmarks with this word in their names, whose skipping has been announced.
    pub fn skip(&mut self, word: &'static str) {
        self.skipped.push(word);
    }

    fn is_skipped(&self, row: &str) -> bool {
        let (benchmark, _) = row.split_once('\t').expect(row);
        self.skipped.iter().any(|word| benchmark.contains(word))
    }

    /// A line for each row that is too high, missing or new.
    pub fn faults(&self, table: &str) -> Vec<String> {
        let (mut ceilings, mut faults) = (parse(table), Vec::new());
        for (row, figure) in &self.rows {
            match ceilings.remove(row) {
                Some(ceiling) if *figure <= ceiling => {}
                Some(ceiling) => faults.push(format!("{row}: {figure} is over {ceiling}")),
                None => faults.push(format!("{row}: {figure} has no ceiling")),
            }
        }
        let missing = ceilings.keys().filter(|row| !self.is_skipped(row));
        faults.extend(missing.map(|row| format!("{row}: not measured")));
        faults
    }

    /// A table for these figures, which keeps the `old` rows of skipped benchmarks.
    pub fn table(&self, old: &str) -> String {
        let mut ceilings = parse(old);
        ceilings.retain(|row, _| self.is_skipped(row));
        for (row, figure) in &self.rows {
            ceilings.insert(
                row.clone(),
                (figure * HEADROOM + jitter(row, *figure)).ceil(),
            );
        }
        let lines = ceilings
            .iter()
            .map(|(row, ceiling)| format!("{row}\t{ceiling}\n"));
        HEADING.to_owned() + &lines.collect::<String>()
    }
}

/// How far a row may differ between two runs of one build.
fn jitter(row: &str, figure: f64) -> f64 {
    match row.rsplit('\t').next() {
        // A millisecond.
        Some("start") => 20_000.0,
        // A BIOS tick in 100 starts.
        Some("start and exit, ms") => 0.6,
        // A frame more or less may miss its retrace.
        _ if row.ends_with(", microseconds") => figure / 30.0,
        _ if !row.starts_with("LOADTIME") || row.ends_with(", bytes") => 0.0,
        // An interrupt in 100 calls.
        _ if row.ends_with(", found again") => 30.0,
        // DOSBox charges for a read only until its millisecond ends, wherever in it that falls.
        _ => (figure / 2.0).min(20_000.0),
    }
}

fn parse(table: &str) -> Rows {
    let lines = table
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let rows = lines.map(|line| {
        let (row, ceiling) = line.rsplit_once('\t').expect(line);
        (row.into(), ceiling.trim().parse().expect(line))
    });
    rows.collect()
}

#[test]
fn a_row_that_is_too_high_missing_or_new_is_a_fault() {
    let mut figures = Figures::default();
    figures.rows.extend(
        [("A\tlevel", 100.0), ("A\thigh", 101.0), ("A\tnew", 5.0)]
            .map(|(row, figure)| (row.into(), figure)),
    );
    figures.skip("B");
    let table = "A\tlevel\t100\nA\thigh\t100\nA\tgone\t1\nB\tskipped\t1\n";
    let expected = [
        "A\thigh: 101 is over 100",
        "A\tnew: 5 has no ceiling",
        "A\tgone: not measured",
    ];
    assert_eq!(figures.faults(table), expected);
    let rows = "A\thigh\t105\nA\tlevel\t103\nA\tnew\t6\nB\tskipped\t1\n";
    assert_eq!(figures.table(table), HEADING.to_owned() + rows);
}
