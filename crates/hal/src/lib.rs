//! Drivers for PC hardware under MS-DOS.
