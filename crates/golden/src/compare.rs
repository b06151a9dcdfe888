//! The comparison, which needs the host's files.

use crate::Claim;
use png::{ColorType, Decoder, Encoder, Transformations};
use std::{env, error::Error, fs, io, path::Path};

/// The environment variable that makes pictures replace their files.
pub const BLESS: &str = "MODE13_BLESS";

const HOW_TO_BLESS: &str = "If it is right, run `cargo dos test --bless`, or set MODE13_BLESS=1.";
const MARK: [u8; 3] = [255, 0, 255];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Whether [`BLESS`] is set, to anything but 0.
pub fn is_blessing() -> bool {
    env::var_os(BLESS).is_some_and(|value| !value.is_empty() && value != "0")
}

#[derive(PartialEq)]
struct Picture {
    size: (u32, u32),
    pixels: Vec<[u8; 3]>,
}

impl Claim<'_> {
    /// Compares the colours with the file's, or with `bless` makes the file match. A mismatch
    /// leaves `NAME.actual.png` and `NAME.diff.png` beside it, and a match removes them.
    pub fn check(&self, bless: bool) -> std::result::Result<(), String> {
        self.compare(bless)
            .map_err(|cause| format!("{}: {cause}", self.path))
    }

    fn compare(&self, bless: bool) -> Result<()> {
        let path = Path::new(self.path);
        if !(path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("png")) {
            return Err("the name of a golden picture must end in .png".into());
        }
        let actual = self.picture().ok_or("the test's picture is empty")?;
        let [actual_path, diff_path] = ["actual.png", "diff.png"].map(|it| path.with_extension(it));
        for stale in [&actual_path, &diff_path] {
            fs::remove_file(stale).ok();
        }
        let problem = match Picture::load(path) {
            Ok(Some(golden)) if golden == actual => return Ok(()),
            _ if bless => return actual.save(path),
            Err(cause) => format!("it cannot be read: {cause}"),
            Ok(None) => "there is no such file yet".into(),
            Ok(Some(golden)) if golden.size != actual.size => {
                let [own, other] = [golden.size, actual.size].map(|(x, y)| format!("{x}x{y}"));
                format!("it is {own}, and the test's picture is {other}")
            }
            Ok(Some(golden)) => {
                golden.marked(&actual).save(&diff_path)?;
                let summary = golden.summary(&actual);
                format!("{summary}\nThey are magenta in {}", diff_path.display())
            }
        };
        actual.save(&actual_path)?;
        let shown = actual_path.display();
        Err(format!("{problem}\nThe test's picture is {shown}\n{HOW_TO_BLESS}").into())
    }

    fn picture(&self) -> Option<Picture> {
        let height = self.pixels.len().checked_div(self.width.into())?;
        let colours = self.pixels.iter().map(|&it| self.palette[usize::from(it)]);
        (height > 0).then(|| Picture {
            size: (self.width.into(), height as u32),
            pixels: colours.collect(),
        })
    }
}

impl Picture {
    /// Takes any kind of PNG, since an optimiser may have rewritten it.
    fn load(path: &Path) -> Result<Option<Self>> {
        let file = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        let mut decoder = Decoder::new(io::Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let length = reader.output_buffer_size().filter(|&it| it <= 1 << 28);
        let mut bytes = vec![0; length.ok_or("it takes over 256 MB")?];
        let frame = reader.next_frame(&mut bytes)?;
        let samples = bytes[..frame.buffer_size()].chunks(frame.color_type.samples());
        let pixels = samples.map(|it| it.first_chunk().copied().unwrap_or([it[0]; 3]));
        Ok(Some(Self {
            size: (frame.width, frame.height),
            pixels: pixels.collect(),
        }))
    }

    fn save(&self, path: &Path) -> Result<()> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.size.0, self.size.1);
        encoder.set_color(ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(fs::write(path, file)?)
    }

    /// A dim grey copy, with a mark wherever `other` differs.
    fn marked(&self, other: &Self) -> Self {
        let mark = |(own, other): (&[u8; 3], _)| match own == other {
            true => [own.iter().map(|it| it / 6).sum(); 3],
            false => MARK,
        };
        Self {
            size: self.size,
            pixels: self.pixels.iter().zip(&other.pixels).map(mark).collect(),
        }
    }

    fn summary(&self, other: &Self) -> String {
        let width = self.size.0 as usize;
        let (mut count, mut low, mut high) = (0, (usize::MAX, usize::MAX), (0, 0));
        for at in (0..self.pixels.len()).filter(|&at| self.pixels[at] != other.pixels[at]) {
            let (x, y) = (at % width, at / width);
            count += 1;
            low = (low.0.min(x), low.1.min(y));
            high = (high.0.max(x), high.1.max(y));
        }
        let all = self.pixels.len();
        format!("{count} of {all} pixels differ, from {low:?} to {high:?}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_missed_blessed_compared_and_carried_in_a_record() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new é/a.png");
        let claim = Claim {
            path: path.to_str().unwrap(),
            place: "a.rs:1:1",
            width: 3,
            palette: &std::array::from_fn(|index| [index as u8, 0, 60]),
            pixels: &[0, 1, 2, 3, 4, 5],
        };
        assert!(claim.check(false).unwrap_err().contains("--bless"));
        assert!(!path.exists());
        assert_eq!((claim.check(true), claim.check(false)), (Ok(()), Ok(())));

        let pixels = &[0, 1, 9, 3, 9, 5];
        let error = Claim { pixels, ..claim }.check(false).unwrap_err();
        assert!(error.contains("2 of 6 pixels differ, from (1, 0) to (2, 1)"));
        let diff = Picture::load(&path.with_extension("diff.png")).unwrap();
        let marks: Vec<_> = (diff.unwrap().pixels.iter().map(|it| *it == MARK)).collect();
        assert_eq!(marks, pixels.map(|it| it == 9));
        let error = Claim { width: 2, ..claim }.check(false).unwrap_err();
        assert!(error.contains("it is 3x2, and the test's picture is 2x3"));
        claim.check(false).unwrap();
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);

        let record = claim.to_record();
        assert_eq!(Claim::take(&mut &record[..]), Some(claim));
        assert!((0..record.len()).all(|end| Claim::take(&mut &record[..end]).is_none()));
    }
}
