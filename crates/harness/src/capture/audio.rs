use anyhow::{Context, Result};
use std::{fs, path::Path};

/// The mixer's rate and block size in `default.conf`.
const DEFAULT_RATE: u32 = 44_100;
const BLOCK_BYTES: usize = 1024 * 4;

/// Recorded stereo sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audio {
    /// Samples a second.
    pub rate: u32,
    /// Left and right.
    pub samples: Vec<[i16; 2]>,
}

impl Audio {
    /// Writes the sound as a WAV file.
    pub fn save_wav(&self, path: &Path) -> Result<()> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: self.rate,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let write = || {
            let mut wav = hound::WavWriter::create(path, format)?;
            let mut samples = self.samples.as_flattened().iter();
            samples.try_for_each(|&sample| wav.write_sample(sample))?;
            wav.finalize()
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    fn from_interleaved(rate: u32, samples: &[i16]) -> Self {
        let samples = samples.as_chunks().0.to_vec();
        Self { rate, samples }
    }
}

pub(crate) fn read_wav(path: &Path) -> Result<Audio> {
    let mut wav = hound::WavReader::open(path)?;
    let samples: Vec<i16> = wav.samples().collect::<Result<_, _>>()?;
    Ok(Audio::from_interleaved(wav.spec().sample_rate, &samples))
}

/// Reads what SDL's disk driver or QEMU wrote, less the empty blocks from when the mixer had nothing ready.
pub(crate) fn read_raw(path: &Path) -> Result<Audio> {
    let bytes = fs::read(path)?;
    // QEMU starts with a header, whose sizes it does not always get to fill in.
    let start = if bytes.starts_with(b"RIFF") { 44 } else { 0 };
    let blocks = bytes.get(start..).unwrap_or_default().chunks(BLOCK_BYTES);
    let blocks = blocks.filter(|block| block.iter().any(|&byte| byte != 0));
    let bytes = blocks.collect::<Vec<_>>().concat();
    let samples = bytes.as_chunks().0.iter().copied().map(i16::from_ne_bytes);
    Ok(Audio::from_interleaved(
        DEFAULT_RATE,
        &samples.collect::<Vec<_>>(),
    ))
}
