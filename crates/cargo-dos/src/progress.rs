/// Tells of progress, as cargo does.
pub fn progress(verb: &str, what: impl std::fmt::Display) {
    eprintln!("{verb:>12} {what}");
}
