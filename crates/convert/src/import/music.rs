//! Tunes. Modules and FM tunes are packed as they are, once the game's own player has accepted them.

use super::sound::{self, Form};
use crate::files::{self, Files};
use crate::{Error, Result, options::Options, sniff};
use mode13_audio::{Decoders, MusicFormat, Tune, stream};
use mode13_formats::manifest::Kind;
use mode13_midi::Bank;
use std::{path::Path, rc::Rc};

/// What the pack holds, and the tune that the game makes of it. `manifest` is the file with the entry.
pub fn read(
    files: &mut Files,
    path: &Path,
    options: &Options,
    manifest: &Path,
) -> Result<(Vec<u8>, Tune)> {
    let (mut file, name) = (files.read(path)?, path.to_string_lossy());
    let in_file = |cause| Error::in_file(path, cause);
    let format = MusicFormat::of_signature(&file);
    if format.is_none() && sound::is_sound(&file) {
        let sound = sound::read_recording(path, file, Form::of(options)?)?.into_sound();
        let file = stream::encode(&sound);
        let copy = file.clone();
        let read = move |at: usize, into: &mut [u8]| {
            into.copy_from_slice(&copy[at..][..into.len()]);
            Ok(())
        };
        return Ok((
            file.clone(),
            Tune::stream(Rc::new(read), file.len()).map_err(in_file)?,
        ));
    }
    if format == Some(MusicFormat::Midi) {
        file = mode13_midi::arrange(&file, &bank(files, options, manifest)?).map_err(in_file)?;
    }
    match Decoders::of(u32::MAX).decode(&name, &file) {
        Ok(tune) => Ok((file, tune)),
        Err(cause) if format.is_some() || is_named_for_its_format(path) => Err(in_file(cause)),
        Err(_) => Err(sniff::unreadable(path, &file, Some(Kind::Music))),
    }
}

/// Whether its name is all that shows what it is, so that its decoder's error is the one to give.
fn is_named_for_its_format(path: &Path) -> bool {
    let format = MusicFormat::of_extension(&files::extension(path));
    matches!(
        format,
        Some(MusicFormat::Mod | MusicFormat::Hsc | MusicFormat::Vgm)
    )
}

fn bank(files: &mut Files, options: &Options, manifest: &Path) -> Result<Bank> {
    let Some(written) = options.text("bank") else {
        return Ok(Bank::default());
    };
    let path =
        files::find(manifest, written).map_err(|cause| Error::new(format!("the bank {cause}")))?;
    Bank::decode(&files.read(&path)?).map_err(|cause| Error::in_file(&path, cause))
}
