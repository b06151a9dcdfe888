//! Keeping what a program saves beside its .EXE, when that is a copy in a temporary folder.

use std::{fs, io, path::Path};

/// Makes the folder `to` hold what `from` does, apart from the names in `own`. It is made only if
/// there is something to put in it.
pub(crate) fn mirror(from: &Path, to: &Path, own: &[&str]) -> io::Result<()> {
    let names = |folder: &Path| -> io::Result<Vec<_>> {
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        names.retain(|name| !own.iter().any(|it| name.eq_ignore_ascii_case(it)));
        Ok(names)
    };
    let present = names(from)?;
    for name in &present {
        let (source, copy) = (from.join(name), to.join(name));
        if source.is_dir() {
            fs::create_dir_all(&copy)?;
            mirror(&source, &copy, &[])?;
        } else {
            fs::create_dir_all(to)?;
            fs::write(copy, fs::read(source)?)?;
        }
    }
    let is_gone = |name: &&_| !from.join(name).exists();
    for path in names(to)?.iter().filter(is_gone).map(|it| to.join(it)) {
        match path.is_dir() {
            true => fs::remove_dir_all(path)?,
            false => fs::remove_file(path)?,
        }
    }
    Ok(())
}
