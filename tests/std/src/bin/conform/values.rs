//! Collections, numbers, atomics, the environment and the clocks.

use crate::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicI8, AtomicPtr, AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};
use std::{env, hint::black_box, io::ErrorKind, net::TcpListener, path::Path, thread};

pub fn check() -> Result {
    let squares: HashMap<u32, u32> = (0..300).map(|number| (number, number * number)).collect();
    assert_eq!((squares[&17], squares.get(&300)), (289, None));

    let (single, double) = (black_box(2.7_f32), black_box(2.7_f64));
    assert_eq!((single.floor(), double.ceil()), (2.0, 3.0));
    let results = [double.sin(), double.sqrt(), double.ln(), double.powf(1.5)];
    let text = format!("{:.5} {results:.9?}", single.cos());
    assert_eq!(
        text,
        "-0.90407 [0.427379880, 1.643167673, 0.993251773, 4.436552716]"
    );

    atomics();
    environment();
    clocks()?;
    let refusal = TcpListener::bind("127.0.0.1:0").map(drop).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Unsupported);
    Ok(())
}

fn atomics() {
    let (narrow, wide) = (AtomicI8::new(-3), AtomicU64::new(u32::MAX.into()));
    let (narrow, wide) = black_box((&narrow, &wide));
    let seen = [
        narrow.fetch_max(2, SeqCst),
        narrow.fetch_min(-128, SeqCst),
        narrow.fetch_sub(1, SeqCst),
        narrow.fetch_nand(0x0F, SeqCst),
        narrow.swap(0, SeqCst),
    ];
    assert_eq!(seen, [-3, 2, -128, 127, -16]);
    wide.fetch_add(1, SeqCst);
    assert_eq!(wide.compare_exchange(0, 5, SeqCst, SeqCst), Err(1 << 32));
    assert!(
        wide.compare_exchange(1 << 32, u64::MAX, SeqCst, SeqCst)
            .is_ok()
    );
    assert_eq!(
        (wide.fetch_min(7, SeqCst), wide.load(SeqCst)),
        (u64::MAX, 7)
    );
    let mut pair = [1_u16, 2];
    let pointer = AtomicPtr::new(pair.as_mut_ptr());
    black_box(&pointer).fetch_ptr_add(1, SeqCst);
    assert_eq!(pointer.load(SeqCst), &raw mut pair[1]);
}

fn environment() {
    assert!(env::var("comspec").is_ok_and(|shell| Path::new(&shell).is_absolute()));
    // SAFETY: there is no other thread.
    unsafe { env::set_var("Greeting", "héllo") };
    assert!(env::vars().any(|pair| pair == ("GREETING".into(), "héllo".into())));
    assert!(env::current_exe().is_ok_and(|exe| exe.is_file() && exe.is_absolute()));
    assert_eq!(env::split_paths("A:\\;C:\\DOS").count(), 2);
}

fn clocks() -> Result {
    assert!(SystemTime::now() > UNIX_EPOCH + Duration::from_secs(1_700_000_000));
    let (start, wall) = (Instant::now(), SystemTime::now());
    let (mut last, mut longest) = (start, Duration::ZERO);
    while wall.elapsed()? < Duration::from_millis(300) {
        let now = Instant::now();
        (last, longest) = (now, longest.max(now - last));
    }
    // DOS's own clock moves in steps of 55 ms.
    assert!((230..400).contains(&start.elapsed().as_millis()) && longest.as_millis() < 20);
    for millis in [3, 130] {
        let start = Instant::now();
        thread::sleep(Duration::from_millis(millis));
        let late = start.elapsed().as_millis().checked_sub(millis.into());
        assert!(late.is_some_and(|late| late < 15), "{late:?}");
    }
    Ok(())
}

/// Started just before midnight, it times two seconds.
pub fn midnight() -> Result {
    let day = || {
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .map(|time| time.as_secs() / 86_400)
    };
    let (start, wall, today) = (Instant::now(), SystemTime::now(), day()?);
    thread::sleep(Duration::from_secs(2));
    for time in [start.elapsed(), wall.elapsed()?] {
        assert!((1900..2200).contains(&time.as_millis()), "{time:?}");
    }
    assert_eq!(day()?, today + 1);
    Ok(())
}
