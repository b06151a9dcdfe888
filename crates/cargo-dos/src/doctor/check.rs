//! The outcome of looking for one thing.

use std::fmt::Display;

/// What something is needed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Building or running any game.
    Always,
    /// Only this.
    For(&'static str),
}

/// One thing that was looked for.
pub struct Check {
    /// What it is.
    pub name: &'static str,
    /// What it is needed for.
    pub need: Need,
    /// What was found, or what is wrong.
    pub found: Result<String, String>,
    /// How to get it, in one line or more.
    pub remedy: String,
}

impl Check {
    pub(super) fn new(
        name: &'static str,
        need: Need,
        found: Result<String, impl Display>,
        remedy: impl Into<String>,
    ) -> Self {
        Self {
            name,
            need,
            found: found.map_err(|problem| problem.to_string()),
            remedy: remedy.into(),
        }
    }
}
