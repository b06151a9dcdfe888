//! Sets up the DOS targets and runs DOS programs in an emulator.
