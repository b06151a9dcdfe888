//! The processor's I/O ports.

macro_rules! port_access {
    ($input:ident, $output:ident, $value:ty, $register:tt) => {
        #[doc = concat!("Reads a `", stringify!($value), "` from a port.")]
        ///
        /// # Safety
        /// The device's reaction must not break memory safety, as a stray DMA transfer would.
        #[inline(always)]
        pub unsafe fn $input(port: u16) -> $value {
            #[cfg(side = "host")]
            panic!("port {port:#x} exists only on DOS");
            #[cfg(not(side = "host"))]
            {
                let value;
                // SAFETY: the caller answers for the device.
                unsafe {
                    core::arch::asm!(
                        concat!("in ", $register, ", dx"),
                        in("dx") port,
                        out($register) value,
                        options(nostack, preserves_flags),
                    );
                }
                value
            }
        }

        #[doc = concat!("Writes a `", stringify!($value), "` to a port.")]
        ///
        /// # Safety
        /// The device's reaction must not break memory safety, as a stray DMA transfer would.
        #[inline(always)]
        pub unsafe fn $output(port: u16, value: $value) {
            #[cfg(side = "host")]
            panic!("cannot write {value:#x}: port {port:#x} exists only on DOS");
            #[cfg(not(side = "host"))]
            // SAFETY: the caller answers for the device.
            unsafe {
                core::arch::asm!(
                    concat!("out dx, ", $register),
                    in("dx") port,
                    in($register) value,
                    options(nostack, preserves_flags),
                );
            }
        }
    };
}

port_access!(inb, outb, u8, "al");
port_access!(inw, outw, u16, "ax");
