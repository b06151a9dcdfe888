//! Comparing the machine before and after a program.

use crate::{Package, Program, Run};

/// The program that prints the state of the machine, one `name: value` a line.
pub fn probe() -> Program {
    Program::new(Package::new("probe").bin("probe").build())
}

/// Fails, listing the differences, unless two runs of the [`probe`] found the same.
#[track_caller]
pub fn assert_same_machine(before: &Run, after: &Run) {
    for run in [before, after] {
        assert_eq!(run.exit_code, Some(0), "the probe failed: {run}");
    }
    let differences: Vec<_> = (before.stdout.lines().zip(after.stdout.lines()))
        .filter(|(before, after)| before != after)
        .map(|(before, after)| format!("  before  {before}\n  after   {after}"))
        .collect();
    assert!(
        before.stdout == after.stdout,
        "the machine was not left as it was found:\n{}",
        differences.join("\n")
    );
}
