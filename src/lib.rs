//! Runtime for MS-DOS programs.
#![no_std]
