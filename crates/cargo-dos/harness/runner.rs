//! The DOS side of the runner, in both `test` crates. `src/testing` is the host's side.
//!
//! The runner starts a test program once to list its tests, and once for each test. So a test that
//! faults, hangs or resets the machine takes no other with it.

// `String` and `format!` too, where there is no `std`.
use crate::*;
use core::ptr;

/// Marks a test program, and starts its list.
const HEADING: &str = include_str!("heading.txt");
/// The exit code of a test that has failed, and has said why.
pub(crate) const FAILED: u8 = 51;

// SAFETY: the runtime defines these, with the same types.
unsafe extern "Rust" {
    #[link_name = "__dos_test_print"]
    pub(crate) safe fn print(text: &str);
    #[link_name = "__dos_test_exit"]
    pub(crate) safe fn exit(code: u8) -> !;
    safe fn __dos_test_number() -> Option<usize>;
}

/// The test that the runner asks for, if the runner has started the program. Number 0 is the list.
pub(crate) fn chosen<'a>(tests: &[&'a TestDescAndFn]) -> Option<&'a TestDescAndFn> {
    let Some(index) = __dos_test_number()?.checked_sub(1) else {
        print(HEADING);
        tests.iter().for_each(|test| list(test));
        exit(0)
    };
    Some(tests[index])
}

/// Prints the name, the reason to ignore and the panic to expect, each as hex or `-`. Plain text
/// would lose what code page 437 lacks.
fn list(TestDescAndFn { desc, .. }: &TestDescAndFn) {
    let reason = desc.ignore.then(|| desc.ignore_message.unwrap_or(""));
    let panic = match desc.should_panic {
        ShouldPanic::No => None,
        ShouldPanic::Yes => Some(""),
        ShouldPanic::YesWithMessage(message) => Some(message),
    };
    let hex = |text: &str| text.bytes().map(|byte| format!("{byte:02x}")).collect();
    let fields = [Some(desc.name.as_slice()), reason, panic];
    let fields = fields.map(|field| field.map_or(String::from("-"), hex));
    print(&(fields.join(" ") + "\n"));
}

#[unsafe(no_mangle)]
extern "C" fn __dos_main() -> u8 {
    unsafe extern "C" {
        #[linkage = "extern_weak"]
        safe static main: Option<extern "C" fn(i32, *const *const u8) -> i32>;
    }
    let Some(tests) = main else {
        print(HEADING);
        print("no_main\n");
        return 0;
    };
    tests(0, ptr::null()) as u8
}
