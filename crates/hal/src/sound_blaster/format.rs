//! The forms in which cards take samples.

/// The form in which the card is fed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Unsigned 8-bit mono, on a 1.x or 2.0.
    Mono8,
    /// Unsigned 8-bit stereo, on a Pro, or on a 16 that has no DMA for 16 bits.
    Stereo8,
    /// Signed 16-bit stereo, on a 16.
    Stereo16,
}

impl Format {
    /// The bytes in one frame.
    pub const fn frame_bytes(self) -> usize {
        match self {
            Self::Mono8 => 1,
            Self::Stereo8 => 2,
            Self::Stereo16 => 4,
        }
    }

    /// Every byte of silence.
    pub const fn silence(self) -> u8 {
        match self {
            Self::Mono8 | Self::Stereo8 => 0x80,
            Self::Stereo16 => 0,
        }
    }

    /// Writes `frames` to `bytes` in this form. Mono is the mean of the two sides.
    ///
    /// # Panics
    /// Unless `bytes` has just the room for them.
    pub fn convert(self, frames: &[[i16; 2]], bytes: &mut [u8]) {
        assert!(bytes.len() == frames.len() * self.frame_bytes());
        if self == Self::Stereo16 && cfg!(target_endian = "little") {
            // SAFETY: the two are the same size, and a frame has no padding.
            return unsafe {
                bytes
                    .as_mut_ptr()
                    .copy_from_nonoverlapping(frames.as_ptr().cast(), bytes.len())
            };
        }
        let done = self.convert_groups(frames, bytes);
        let rest = bytes[done * self.frame_bytes()..].chunks_exact_mut(self.frame_bytes());
        for (to, &[left, right]) in rest.zip(&frames[done..]) {
            let narrow = |sum: i32| (sum >> 9) as u8 ^ 0x80;
            match self {
                Self::Mono8 => to[0] = narrow(i32::from(left) + i32::from(right)),
                Self::Stereo8 => [to[0], to[1]] = [left, right].map(|it| narrow(2 * i32::from(it))),
                Self::Stereo16 => {
                    to.copy_from_slice([left, right].map(i16::to_le_bytes).as_flattened());
                }
            }
        }
    }

    #[cfg(not(target_os = "none"))]
    fn convert_groups(self, _: &[[i16; 2]], _: &mut [u8]) -> usize {
        0
    }

    /// Converts eight frames at a time, and returns how many that came to. A frame takes five
    /// instructions in mono and under four in stereo, where the compiler's code takes seven.
    #[cfg(target_os = "none")]
    fn convert_groups(self, frames: &[[i16; 2]], bytes: &mut [u8]) -> usize {
        let groups = frames.len() / 8;
        macro_rules! each_group {
            ($($line:literal),*) => {
                // SAFETY: there is a group at least, and `convert` has checked the room.
                unsafe {
                    core::arch::asm!(
                        "2:", $($line,)* "add ebx, 32", "dec ecx", "jnz 2b",
                        inout("ebx") frames.as_ptr() => _, inout("edi") bytes.as_mut_ptr() => _,
                        inout("ecx") groups => _, out("eax") _, out("edx") _, options(nostack),
                    )
                }
            };
        }
        match self {
            Self::Mono8 if groups > 0 => each_group!(
                ".irp frame, 0, 1, 2, 3, 4, 5, 6, 7",
                "movsx eax, word ptr [ebx + 4 * \\frame]",
                "movsx edx, word ptr [ebx + 4 * \\frame + 2]",
                "lea eax, [eax + edx + 0x10000]",
                "shr eax, 9",
                "mov [edi + \\frame], al",
                ".endr",
                "add edi, 8"
            ),
            Self::Stereo8 if groups > 0 => each_group!(
                ".irp pair, 0, 1, 2, 3",
                "mov al, [ebx + 8 * \\pair + 5]",
                "mov ah, [ebx + 8 * \\pair + 7]",
                "shl eax, 16",
                "mov al, [ebx + 8 * \\pair + 1]",
                "mov ah, [ebx + 8 * \\pair + 3]",
                "xor eax, 0x80808080",
                "mov [edi + 4 * \\pair], eax",
                ".endr",
                "add edi, 16"
            ),
            _ => return 0,
        }
        groups * 8
    }
}

impl core::fmt::Display for Format {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Mono8 => "8-bit mono",
            Self::Stereo8 => "8-bit stereo",
            Self::Stereo16 => "16-bit stereo",
        })
    }
}
