//! A game's side of `cargo dos watch`: the orders, and the stored files of a play that is resumed.

use crate::memory::{Listing, Memory};
use crate::replay::Recording;
use crate::seam::{Files, Opened};
use crate::session::Session;
use alloc::{boxed::Box, format, rc::Rc, string::String, vec::Vec};
use core::cell::{Cell, RefCell};
use ia32_dos_rt::{io, process};
use mode13_formats::watch::{DRIVE, Era, NEWS, News, ORDERS, Orders};
use mode13_formats::wire::Wire;

/// More cycles a millisecond than most hosts can emulate.
const FULL_SPEED: &str = "fixed 300000";

/// The way to the tool that is watching this game.
pub struct Watch {
    disk: Rc<dyn Files>,
    /// As they were when the program started.
    pub orders: Orders,
    /// The bytes of the latest.
    seen: RefCell<Vec<u8>>,
    /// Where the input goes, unless the command line has its own plans for that.
    pub(crate) journal: Option<String>,
    /// The play so far, and how many stored files are in it.
    pub(crate) past: Cell<Option<(Recording, usize)>>,
    pub(crate) stored: Rc<Stored>,
    pub(crate) is_recording: Cell<bool>,
    is_hurried: Cell<bool>,
}

fn on_drive(name: &str) -> String {
    format!("{DRIVE}:\\{name}")
}

/// Has the emulator's own program, wherever it keeps that, change its speed.
#[cfg(target_os = "none")]
fn set_cycles(cycles: &str) {
    let tail = format!(" -set \"cpu cycles={cycles}\"");
    let run = |path: &&str| ia32_dos_rt::run_child(path, &tail).is_ok();
    ["Z:\\SYSTEM\\CONFIG.COM", "Z:\\CONFIG.COM"].iter().any(run);
}

#[cfg(not(target_os = "none"))]
fn set_cycles(_: &str) {}

impl Watch {
    /// Has a session record, and resume what is recorded, if the tool is there.
    pub(crate) fn join(mut session: Session) -> Session {
        let disk = session.computer.files.clone();
        let seen = disk.read(&on_drive(ORDERS)).unwrap_or_default();
        let Ok(orders) = Orders::from_bytes(seen.clone()) else {
            return session;
        };
        let is_free = orders.replays
            && session.options.as_ref().is_ok_and(|it| {
                it.record.is_none() && it.replay.is_none() && it.random_seed.is_none()
            });
        let journal = is_free.then(|| on_drive(&orders.recording_file()));
        let past = journal.as_ref().map(|path| Recording::read(&*disk, path));
        let past = past.and_then(Result::ok);
        let files = past.as_ref().map(|past| past.files.clone());
        let stored = Rc::new(Stored::new(disk.clone(), files.clone()));
        let files = files.unwrap_or_default();
        let past = Cell::new(past.map(|past| (past, files.0.len())));
        if is_free {
            (session.stored, session.found) = (stored.clone(), Some(RefCell::new(files)));
        }
        let watch = Self {
            disk,
            orders,
            seen: RefCell::new(seen),
            journal,
            past,
            stored,
            is_recording: Cell::new(false),
            is_hurried: Cell::new(false),
        };
        watch.tell(News::Started);
        session.watch = Some(Rc::new(watch));
        session
    }

    /// That of the current machine, if its game is being watched.
    pub fn current() -> Option<Rc<Self>> {
        Session::current().watch.clone()
    }

    /// The orders, if they have changed since the last call.
    pub fn new_orders(&self) -> Option<Orders> {
        let bytes = self.disk.read(&on_drive(ORDERS)).ok()?;
        if *self.seen.borrow() == bytes {
            return None;
        }
        self.seen.replace(bytes.clone());
        Orders::from_bytes(bytes).ok()
    }

    /// One version of the resources, if it is there.
    pub fn open_pack(&self, pack: u32) -> Option<Opened> {
        self.disk.open(&on_drive(&Orders::pack_file(pack))).ok()
    }

    /// The earlier versions of maps that this play has seen, from the oldest.
    pub fn eras(&self) -> Vec<Era> {
        let bytes = self.disk.read(&on_drive(&self.orders.eras_file()));
        Wire::from_bytes(bytes.unwrap_or_default()).unwrap_or_default()
    }

    /// Replaces those, if the play is being recorded.
    pub fn set_eras(&self, eras: Vec<Era>) {
        if self.is_recording.get() {
            let path = on_drive(&self.orders.eras_file());
            self.disk.write(&path, &eras.to_bytes()).ok();
        }
    }

    /// Chooses between the machine's own speed and the most that the host can give.
    pub(crate) fn hurry(&self, hurries: bool) {
        if self.is_hurried.replace(hurries) != hurries {
            set_cycles(if hurries {
                FULL_SPEED
            } else {
                &self.orders.cycles
            });
        }
    }

    /// Sends the tool a line. The game goes on if nobody listens.
    pub fn tell(&self, news: News) {
        let line = news.encode();
        (self.disk.append(&on_drive(NEWS), line.as_bytes(), true)).ok();
    }

    /// Ends the program at once, so that it saves nothing, for the newest one to take its place.
    pub fn start_again(&self) -> ! {
        self.hurry(false);
        process::exit(process::START_AGAIN)
    }

    /// The same, with nothing to replay.
    pub fn start_afresh(&self, why: &str) -> ! {
        self.tell(News::Said("Restarting", why));
        if let Some(path) = &self.journal {
            self.disk.write(path, &[]).ok();
            self.disk.remove(&on_drive(&self.orders.eras_file())).ok();
        }
        self.start_again()
    }
}

/// Settings, scores and saves. While the past is replayed they are as the game first found them,
/// and the disk, which has had each change once already, is left alone.
pub(crate) struct Stored {
    disk: Rc<dyn Files>,
    replayed: RefCell<Option<Rc<dyn Files>>>,
}

impl Stored {
    fn new(disk: Rc<dyn Files>, found: Option<Listing>) -> Self {
        let below = disk.clone();
        let replayed = found.map(|files| -> Rc<dyn Files> {
            Rc::new(Memory {
                files: RefCell::new(files),
                below: Box::new(move |path| below.read(path)),
            })
        });
        let replayed = RefCell::new(replayed);
        Self { disk, replayed }
    }

    pub fn return_to_disk(&self) {
        self.replayed.take();
    }

    fn now(&self) -> Rc<dyn Files> {
        self.replayed
            .borrow()
            .as_ref()
            .unwrap_or(&self.disk)
            .clone()
    }
}

macro_rules! forward {
    ($($name:ident($($arg:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name(&self, $($arg: $type),*) -> io::Result<$result> {
            self.now().$name($($arg),*)
        }
    )*};
}

impl Files for Stored {
    forward! {
        read(path: &str) -> Vec<u8>;
        open(path: &str) -> Opened;
        exists(path: &str) -> bool;
        check_writable(path: &str) -> usize;
        write(path: &str, bytes: &[u8]) -> ();
        append(path: &str, bytes: &[u8], is_last: bool) -> ();
        rename(from: &str, to: &str) -> ();
        remove(path: &str) -> ();
        protect(path: &str) -> ();
    }
}
