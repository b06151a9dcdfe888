//! The smallest DOS program.
