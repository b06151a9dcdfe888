//! Times `std`, and the runtime's own calls where it has them.

use benchmarks::{SLOWEST_HZ, Stopwatch, median};
use ia32_dos_rt as rt;
use rt::io::{Read as _, Write as _};
use std::fs::{self, File};
use std::io::{BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock, mpsc};
use std::{cell::Cell, hint::black_box, thread, time::Instant};

const SMALL: &str = "SMALL.TMP";
const LARGE: &str = "LARGE.TMP";

struct Table(Stopwatch);

impl Table {
    /// Prints the cycles of one call, from batches of `calls`, less the loop around it.
    fn row<T>(&self, name: &str, calls: u32, mut work: impl FnMut() -> T) {
        let batch = |work: &mut dyn FnMut()| (0..calls).for_each(|_| black_box(&mut *work)());
        let time = |work: &mut dyn FnMut()| median(|| self.0.time(|| batch(work)));
        let cycles = (time(&mut || drop(black_box(work()))) - time(&mut || ()) + calls / 2) / calls;
        println!("{name}\t{cycles}");
    }
}

/// Prints each row's name and cycles. A line that starts with `#` was printed only to be timed.
pub fn print() {
    let table = Table(Stopwatch::new(SLOWEST_HZ));
    small_files(&table);
    large_files(&table);
    values(&table);
    // Last, since a program pays nothing for threads until it starts one.
    threads(&table);
}

fn small_files(table: &Table) {
    let mut record = [0; 16];
    let mut file = rt::fs::File::create(LARGE).unwrap();
    table.row("write 16 bytes, runtime", 20, || {
        file.write_all(&record).unwrap()
    });
    drop(file);
    let mut file = File::create(LARGE).unwrap();
    table.row("write 16 bytes", 20, || file.write_all(&record).unwrap());
    file.seek(SeekFrom::Start(0)).unwrap();
    table.row("write 16 bytes after a seek", 20, || {
        file.write_all(&record).unwrap()
    });
    let mut file = BufWriter::new(file);
    table.row("write 16 bytes, buffered", 512, || {
        file.write_all(&record).unwrap()
    });
    drop(file);
    let mut file = File::options().append(true).open(LARGE).unwrap();
    table.row("append 16 bytes", 20, || file.write_all(&record).unwrap());
    drop(file);

    let mut file = rt::fs::File::open(LARGE).unwrap();
    table.row("read 16 bytes, runtime", 20, || {
        file.read_exact(&mut record).unwrap()
    });
    let mut file = File::open(LARGE).unwrap();
    table.row("read 16 bytes", 20, || {
        file.read_exact(&mut record).unwrap()
    });
    let mut file = BufReader::new(File::open(LARGE).unwrap());
    table.row("read 16 bytes, buffered", 512, || {
        file.read_exact(&mut record).unwrap()
    });

    let data = [0; 1024];
    table.row("fs::write 1 KB, runtime", 2, || {
        rt::fs::write(SMALL, &data).unwrap()
    });
    table.row("fs::write 1 KB", 2, || fs::write(SMALL, data).unwrap());
    table.row("fs::read 1 KB, runtime", 2, || rt::fs::read(SMALL).unwrap());
    table.row("fs::read 1 KB", 2, || fs::read(SMALL).unwrap());
    table.row("open and close, runtime", 2, || {
        rt::fs::File::open(SMALL).unwrap()
    });
    table.row("open and close", 2, || File::open(SMALL).unwrap());
    table.row("fs::exists, runtime", 2, || rt::fs::exists(SMALL).unwrap());
    table.row("fs::exists", 2, || fs::exists(SMALL).unwrap());
    table.row("fs::metadata", 2, || fs::metadata(SMALL).unwrap());
    fs::remove_file(SMALL).unwrap();
}

fn large_files(table: &Table) {
    let data = vec![0; 256 << 10];
    table.row("fs::write 256 KB, runtime", 1, || {
        rt::fs::write(LARGE, &data).unwrap()
    });
    table.row("fs::write 256 KB", 1, || fs::write(LARGE, &data).unwrap());
    table.row("fs::read 256 KB, runtime", 1, || {
        rt::fs::read(LARGE).unwrap()
    });
    table.row("fs::read 256 KB", 1, || fs::read(LARGE).unwrap());
    fs::remove_file(LARGE).unwrap();
}

fn values(table: &Table) {
    thread_local!(static OWN: Cell<u32> = const { Cell::new(0) });
    let (number, shared) = (AtomicU32::new(0), Arc::new(0));
    let (mutex, lock) = (Mutex::new(0), RwLock::new(0));
    table.row("allocate and free", 100, || Box::new(0));
    table.row("fetch_add", 100, || number.fetch_add(1, Relaxed));
    table.row("Arc, clone and drop", 100, || shared.clone());
    table.row("Mutex", 100, || *mutex.lock().unwrap() += 1);
    table.row("RwLock", 100, || *lock.read().unwrap());
    table.row("thread-local", 100, || OWN.replace(1));
    table.row("Instant::now, runtime", 20, rt::time::uptime);
    table.row("Instant::now", 20, Instant::now);
    let score = black_box(1234);
    table.row("println, runtime", 2, || {
        rt::println!("# The score is {} points", score)
    });
    table.row("println", 2, || println!("# The score is {score} points"));
}

fn threads(table: &Table) {
    let (sender, receiver) = mpsc::channel();
    table.row("send and receive", 62, || (sender.send(1), receiver.recv()));
    table.row("spawn and join", 4, || thread::spawn(|| ()).join().unwrap());
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                thread::yield_now();
            }
        });
        table.row("yield to a thread and back", 100, thread::yield_now);
        is_done.store(true, Relaxed);
    });
    let (replier, replies) = mpsc::channel();
    thread::spawn(move || receiver.iter().try_for_each(|value| replier.send(value)));
    table.row("send to a thread and back", 31, || {
        (sender.send(1), replies.recv())
    });
}
