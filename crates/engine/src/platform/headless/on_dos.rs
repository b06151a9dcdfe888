//! What the simulated machine takes from DOS.

use crate::platform::{Platform, dos::Dos};
use crate::{Error, Result};
use alloc::{borrow::Cow, format, string::String, vec, vec::Vec};
use core::cell::RefCell;
use ia32_dos_rt::{Attachment, fs, io, irq};
use mode13_formats::{pack::Medium, path::join};

pub(super) use io::Error as ReadError;

pub(super) type Folder = String;

/// As much of `thread_local!` as is needed where there is one thread.
macro_rules! per_machine {
    (static $name:ident: RefCell<$kind:ty> = const { $value:expr }) => {
        static $name: super::base::Local<$kind> = super::base::Local::new($value);
    };
}
pub(super) use per_machine;

pub(super) struct Local<T>(RefCell<T>);

// SAFETY: threads take turns on one core, and `cell` keeps interrupt handlers out.
unsafe impl<T> Sync for Local<T> {}

impl<T: Default> Local<T> {
    pub const fn new(cell: RefCell<T>) -> Self {
        Self(cell)
    }

    fn cell(&self) -> &RefCell<T> {
        assert!(
            !irq::in_handler(),
            "an interrupt handler cannot use a simulated machine"
        );
        &self.0
    }

    pub fn with_borrow_mut<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        action(&mut self.cell().borrow_mut())
    }

    pub fn set(&self, value: T) {
        self.cell().replace(value);
    }

    pub fn take(&self) -> T {
        self.cell().take()
    }
}

pub(super) fn read(folder: &Folder, path: &str) -> io::Result<Option<Vec<u8>>> {
    match fs::read(&join(&format!("{folder}/"), path)) {
        Err(io::Error::NotFound) => Ok(None),
        read => read.map(Some),
    }
}

pub(super) fn attached(attachment: Attachment) -> Result<Cow<'static, [u8]>> {
    let (mut file, range) = (Dos::open_program(attachment)?, attachment.range());
    let mut bytes = vec![0; range.len()];
    let read = file.reader.read_at(range.start, &mut bytes);
    read.map_err(|cause| Error::in_file(&file.path, cause))?;
    Ok(bytes.into())
}

pub(super) fn offer_logger(logger: &'static dyn log::Log) {
    // SAFETY: there is one core, and with interrupts off nothing else is logging.
    critical_section::with(|_| unsafe {
        if log::set_logger_racy(logger).is_ok() {
            log::set_max_level_racy(log::LevelFilter::Info);
        }
    });
}
