//! Tests that boot DOS programs in emulators.
