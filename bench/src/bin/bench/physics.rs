//! The cases that time physics and fixed-point arithmetic.

use benchmarks::{cases::Bench, crowd::Crowd};
use core::hint::black_box;
use mode13::math::{Random, Vec2};

const STEPS: u32 = 16;

pub fn more(bench: &mut Bench) {
    let crowds: [(_, fn() -> _); _] = [
        ("a step of 200 flying bodies", || {
            Crowd::new(1, 40, 25, false)
        }),
        ("a step of 2,000 flying bodies", || {
            Crowd::new(1, 125, 80, false)
        }),
        ("a step of 200 walking bodies", || {
            Crowd::new(1, 40, 25, true)
        }),
        ("a step of 2,000 walking bodies", || {
            Crowd::new(1, 125, 80, true)
        }),
        ("a step of 200 sleeping bodies", || Crowd::stacked(40)),
        ("a step of 2,000 sleeping bodies", || Crowd::stacked(400)),
    ];
    for (name, crowd) in crowds {
        let mut crowd = crowd();
        (0..3 * STEPS).for_each(|_| crowd.step());
        let cycles = bench.watch.time(|| (0..STEPS).for_each(|_| crowd.step()));
        bench.note(name, cycles / STEPS, crowd.checksum());
    }

    let mut random = Random::new(1);
    let vectors = [(); 64].map(|()| Vec2::from_angle(random.angle()) * random.range(1..300));
    let mut time = |name, operation: fn(Vec2) -> i32| {
        let mut sum = 0;
        let all = || sum = (black_box(&vectors).iter()).fold(0, |sum, &it| sum ^ operation(it));
        let cycles = bench.watch.time(all) / 64;
        bench.note(name, cycles, sum as u32);
    };
    time("a fixed-point product", |it| (it.x * it.y).0);
    time("a fixed-point quotient", |it| (it.x / it.y).0);
    time("a vector's length", |it| it.length().0);
    time("a vector's angle", |it| it.angle().0.into());
}
