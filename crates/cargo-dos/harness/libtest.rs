//! The module that `cargo dos setup` adds to Rust's own test harness.

use crate::test_result::TR_OK;
use crate::{ShouldPanic, TestDescAndFn, TestId, TestResult, runner, types::Runnable};
use std::{env, process, sync::mpsc};

/// As large as the main thread's.
const STACK_SIZE: &str = "262144";

/// Does what the runner asks, and exits. Otherwise the harness goes on as it does anywhere.
pub(crate) fn serve_runner(tests: &[&TestDescAndFn]) {
    let Some(test) = runner::chosen(tests) else {
        if env::var_os("RUST_MIN_STACK").is_none() {
            // SAFETY: there is no other thread yet.
            unsafe { env::set_var("RUST_MIN_STACK", STACK_SIZE) };
        }
        return;
    };
    let test = crate::convert_benchmarks_to_tests(vec![crate::make_owned_test(&test)]).remove(0);
    let Runnable::Test(function) = test.testfn.into_runnable() else {
        unreachable!("a benchmark was not made into a test")
    };
    // On the main thread, so that a test has the stack that its game has.
    let (sender, receiver) = mpsc::channel();
    crate::run_test_in_process(TestId(0), test.desc, true, false, function, sender, None);
    let ended = receiver.recv().expect("the harness gave no result");
    process::exit(match ended.result {
        TestResult::TrOk if ended.desc.should_panic == ShouldPanic::No => 0,
        TestResult::TrOk => TR_OK,
        TestResult::TrFailedMsg(message) => {
            eprintln!("note: {message}");
            runner::FAILED.into()
        }
        _ => runner::FAILED.into(),
    })
}
