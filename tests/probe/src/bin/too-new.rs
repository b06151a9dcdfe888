//! Holds an instruction that came with the Pentium.
#![cfg_attr(target_os = "none", no_std, no_main)]

ia32_dos_rt::entry!(main);

fn main() {
    read_time_stamp();
}

#[inline(never)]
fn read_time_stamp() {
    #[cfg(target_os = "none")]
    // SAFETY: it changes only these two registers.
    unsafe {
        core::arch::asm!("rdtsc", out("eax") _, out("edx") _);
    }
}
