//! The machine that a program runs on, and what its command line makes of that.
//!
//! It is settled at the first use, so a replay has its files before the engine starts and after it ends.

use crate::memory::{Listing, Memory};
use crate::options::{self, Options};
use crate::replay::Recording;
use crate::seam::{Files, Opened};
use alloc::{boxed::Box, rc::Rc, string::String, vec::Vec};
use core::cell::{Cell, RefCell};
use ia32_dos_rt::Attachment;
use mode13_core::Result;
use mode13_formats::path;

/// The [`Platform`](crate::Platform) in use. A game for DOS has no other, and so calls it directly.
#[cfg(all(target_os = "none", not(feature = "testing")))]
pub type Side = crate::dos::Dos;
/// The [`Platform`](crate::Platform) in use.
#[cfg(any(feature = "testing", not(target_os = "none")))]
pub type Side = dyn crate::seam::Platform;

/// A machine to run a game on.
pub struct Computer {
    /// Makes its devices, each time that the engine starts.
    pub platform: Box<dyn Fn() -> Result<Box<Side>>>,
    /// Its disk.
    pub files: Rc<dyn Files>,
    /// The path of the program's own file.
    pub program: String,
    /// The command line, without that.
    pub args: Vec<String>,
    /// A number that differs from run to run.
    pub seed: u32,
}

impl Computer {
    #[cfg(target_os = "none")]
    fn native() -> Self {
        Self {
            platform: Box::new(|| Ok(Box::<crate::dos::Dos>::default())),
            files: Rc::new(crate::dos::Disk::default()),
            program: ia32_dos_rt::env::current_exe(),
            args: ia32_dos_rt::env::args().skip(1).collect(),
            seed: crate::dos::seed(),
        }
    }

    /// Its disk is empty and protected, so that no save seems to have worked.
    #[cfg(not(target_os = "none"))]
    fn native() -> Self {
        let advice = "this is a build for the host: use --target i386-dos, or mode13::headless";
        Self {
            platform: Box::new(move || Err(advice.into())),
            files: Rc::new(crate::headless::Disk::protected()),
            program: String::new(),
            args: Vec::new(),
            seed: 0,
        }
    }
}

/// One run of a program.
pub struct Session {
    /// The machine itself. Resources and `CONFIG.INI` are on its disk, even in a replay.
    pub computer: Computer,
    /// Where settings, scores and saves are. In a replay the disk is never changed.
    pub stored: Rc<dyn Files>,
    /// The engine reports an error in these when it starts.
    pub options: Result<Options>,
    pub(crate) replay: Option<Result<Recording>>,
    /// While recording, each stored file as the game first found it.
    pub(crate) found: Option<RefCell<Listing>>,
    pub(crate) is_started: Cell<bool>,
    #[cfg(feature = "watch")]
    pub(crate) watch: Option<Rc<crate::Watch>>,
}

crate::per_machine!(static CURRENT: Rc<Session>);

/// Calls a game's `main` with `computer` as the machine of this thread.
#[cfg(any(feature = "testing", not(target_os = "none")))]
pub fn run_on<R>(computer: Computer, main: impl FnOnce() -> R) -> R {
    let before = CURRENT.replace(Some(Session::new(computer)));
    let result = main();
    CURRENT.replace(before);
    result
}

/// The command line, without the program's name and the engine's own switches.
pub fn args() -> Vec<String> {
    let mut args = Session::current().computer.args.clone();
    args.retain(|arg| !options::is_ours(arg));
    args
}

impl Session {
    /// That of the machine which this code runs on.
    pub fn current() -> Rc<Self> {
        CURRENT.with_borrow_mut(|current| {
            let native = || Self::new(Computer::native());
            current.get_or_insert_with(native).clone()
        })
    }

    fn new(computer: Computer) -> Rc<Self> {
        let (options, disk) = (Options::parse(&computer.args), computer.files.clone());
        let chosen = options.as_ref().ok();
        let path = chosen.and_then(|options| options.replay.as_ref());
        let mut replay = path.map(|path| Recording::read(&*disk, path));
        let is_live = chosen.is_none_or(|options| path.is_none() && options.random_seed.is_none());
        let stored = if is_live {
            disk
        } else {
            let files = replay.iter_mut().flatten().next();
            let files = files.map(|recording| core::mem::take(&mut recording.files));
            Rc::new(Memory {
                files: RefCell::new(files.unwrap_or_default()),
                below: Box::new(move |path| disk.read(path)),
            })
        };
        let is_recorded = chosen.is_some_and(|options| options.record.is_some());
        let session = Self {
            computer,
            stored,
            options,
            replay,
            found: is_recorded.then(RefCell::default),
            is_started: Cell::new(false),
            #[cfg(feature = "watch")]
            watch: None,
        };
        #[cfg(feature = "watch")]
        let session = crate::Watch::join(session);
        Rc::new(session)
    }

    /// Tells a recording what the game has found in one of the [`stored`](Self::stored) files.
    pub fn note_stored(&self, path: &str, contents: &Option<Vec<u8>>) {
        let found = self.found.as_ref().map(RefCell::borrow_mut);
        if let Some(mut found) = found
            && found.get(path).is_none()
        {
            found.set(path, contents.clone());
        }
    }

    /// `path`, unless that is absent from the current directory and present in the program's folder.
    pub fn beside_program(&self, path: &str) -> String {
        let exists = |path: &str| self.computer.files.exists(path).unwrap_or(false);
        let beside = (!exists(path)).then(|| path::join(&self.computer.program, path));
        let beside = beside.filter(|beside| exists(beside));
        beside.unwrap_or_else(|| path.into())
    }

    /// The program's own file, up to the end of an attachment.
    #[cfg(target_os = "none")]
    pub fn open_program(&self, attachment: Attachment) -> Result<Opened> {
        // A simulated disk lacks it.
        let path = ia32_dos_rt::env::current_exe();
        let file = crate::dos::Disk::default().open(&path);
        let file = file.map_err(|cause| crate::seam::unreadable(&path, cause))?;
        let end = attachment.range().end;
        Ok(Opened { end, ..file })
    }

    /// What would be at the end of the program's own file.
    #[cfg(not(target_os = "none"))]
    pub fn open_program(&self, attachment: Attachment) -> Result<Opened> {
        Ok(Opened::of(&self.computer.program, attachment.bytes()))
    }
}
