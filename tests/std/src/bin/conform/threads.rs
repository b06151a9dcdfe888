//! Threads and what they share.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Condvar, Mutex, OnceLock, RwLock, mpsc};
use std::{thread, time::Duration};

static DROPPED: AtomicU32 = AtomicU32::new(0);

struct Counted(Cell<u32>);

impl Drop for Counted {
    fn drop(&mut self) {
        DROPPED.fetch_add(self.0.get(), Relaxed);
    }
}

thread_local!(static OWN: Counted = const { Counted(Cell::new(0)) });

pub fn check() {
    let (total, log) = (Mutex::new(0), RwLock::new(Vec::new()));
    let (barrier, first) = (Barrier::new(4), OnceLock::new());
    let work = |number: u32| {
        OWN.with(|own| own.0.set(number));
        first.get_or_init(|| {
            thread::yield_now();
            number
        });
        for _ in 0..10 {
            // It gives up its turn with the lock held.
            let mut total = total.lock().unwrap();
            let before = *total;
            thread::yield_now();
            *total = before + OWN.with(|own| own.0.get());
        }
        log.write().unwrap().push(number);
        barrier.wait();
        log.read().unwrap().len()
    };
    thread::scope(|scope| {
        let threads = [1, 2, 3, 4].map(|number| scope.spawn(move || work(number)));
        assert_eq!(threads.map(|thread| thread.join().unwrap()), [4; 4]);
    });
    assert_eq!((*total.lock().unwrap(), first.get()), (100, Some(&1)));
    assert_eq!(DROPPED.load(Relaxed), 10);

    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || (0..50).try_for_each(|number| sender.send(number)));
    assert_eq!(receiver.iter().sum::<u32>(), 1225);

    let shared = Arc::new((Mutex::new(false), Condvar::new()));
    let (flag, signal) = &*shared;
    let wait = |millis| {
        let limit = Duration::from_millis(millis);
        let waited = signal.wait_timeout_while(flag.lock().unwrap(), limit, |is_set| !*is_set);
        waited.unwrap().1.timed_out()
    };
    let theirs = shared.clone();
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(100));
        *theirs.0.lock().unwrap() = true;
        theirs.1.notify_one();
    });
    assert_eq!([wait(20), wait(5000)], [true, false]);

    let late = thread::spawn(|| ());
    while !late.is_finished() {
        std::hint::spin_loop();
    }

    // Their stacks would take more than the machine has, if they were not used again.
    for number in 0..400 {
        assert_eq!(thread::spawn(move || number).join().unwrap(), number);
    }
    assert!(
        thread::Builder::new()
            .stack_size(1 << 30)
            .spawn(|| ())
            .is_err()
    );
}
