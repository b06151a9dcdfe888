//! A card of any kind shows the canvas, whatever was drawn and however it scrolled.

use mode13_core::math::Random;
use mode13_core::video::{Sent, SlowMemory, VideoMemory};
use mode13_gfx::{Image, Mirror, Point, Presenter, Rect, Surface};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// Mode 13h, with so much memory, which may wrap.
    Chained(usize, bool),
    Planar(usize),
    /// With or without mirrors.
    Banked(bool),
}

const IBM: Kind = Kind::Chained(0x1_0000, true);
const TSENG: Kind = Kind::Chained(0x2_0000, false);
const UNKNOWN: Kind = Kind::Chained(0x1_0000, false);
const KINDS: [Kind; 8] = [
    IBM,
    TSENG,
    UNKNOWN,
    Kind::Chained(64_000, false),
    Kind::Planar(0x2_0000),
    Kind::Planar(76_800),
    Kind::Banked(true),
    Kind::Banked(false),
];

/// Its banks end within rows.
struct Page {
    bytes: Vec<u8>,
    pitch: usize,
}

impl VideoMemory for Page {
    fn pitch(&self) -> usize {
        self.pitch
    }

    fn window(&mut self, offset: usize) -> &mut [u8] {
        let end = (offset + 1).next_multiple_of(4096).min(self.bytes.len());
        &mut self.bytes[offset..end]
    }
}

struct Card {
    kind: Kind,
    presenter: Presenter,
    pages: Vec<(Page, Mirror)>,
    frames: usize,
}

impl Card {
    fn new(kind: Kind) -> (Self, Surface) {
        let (width, height, pitch, len, wraps, page_count) = match kind {
            Kind::Chained(len, wraps) => (320, 200, 320, len, wraps, 1),
            Kind::Planar(len) => (320, 240, 320, len, false, 2),
            Kind::Banked(_) => (400, 150, 420, 400 * 150, false, 2),
        };
        let page = |_| {
            // The first picture must be written whole.
            let mut bytes = vec![0xEE; pitch * usize::from(height)];
            bytes.resize(len.max(bytes.len()), 0);
            let write_nanos = 1600;
            let memory = SlowMemory {
                len,
                wraps,
                write_nanos,
            };
            (
                Page { bytes, pitch },
                Mirror::new(width, height, memory).unwrap(),
            )
        };
        let card = Self {
            kind,
            presenter: Presenter::for_screen(width, height),
            pages: (0..page_count).map(page).collect(),
            frames: 0,
        };
        (card, Surface::new(width, height))
    }

    /// Checks the picture, and returns the bytes written.
    fn present(&mut self, canvas: &mut Surface) -> usize {
        let index = self.frames % self.pages.len();
        self.frames += 1;
        let (page, mirror) = &mut self.pages[index];
        let mut written = if self.kind == Kind::Banked(false) {
            self.presenter.prepare(canvas, index).copy_through(page)
        } else {
            let rows = self.presenter.changed_rows(canvas, index);
            mirror.update(canvas, rows)
        };
        match self.kind {
            Kind::Chained(len, _) => {
                // Nothing may be written far ahead of the beam.
                let (before, beam) = (page.bytes.clone(), self.frames * 37 % 200);
                while mirror.send(&mut page.bytes, beam, 200) == Sent::Part {}
                let ahead = (320 * (beam + 2)..64_000).map(|at| (mirror.origin() + at) % len);
                assert!(ahead.step_by(3).all(|at| page.bytes[at] == before[at]));
                while mirror.send(&mut page.bytes, usize::MAX, 600) != Sent::All {}
            }
            Kind::Planar(_) => {
                written = mirror.gather();
                for index in 0..4 {
                    let columns = page.bytes.as_chunks_mut::<4>().0;
                    let mut plane: Vec<_> = columns.iter().map(|column| column[index]).collect();
                    mirror.send_plane(index as u8, &mut plane);
                    (columns.iter_mut().zip(plane)).for_each(|(column, byte)| column[index] = byte);
                }
            }
            Kind::Banked(_) => mirror.send_through(page),
        }
        let wrapped = &page.bytes[..page.bytes.len() * usize::from(self.kind == IBM)];
        let shown = [&page.bytes[mirror.origin()..], wrapped].concat();
        for (y, row) in canvas.pixels().chunks(canvas.width() as usize).enumerate() {
            assert!(shown[y * page.pitch..][..row.len()] == *row, "row {y}");
        }
        written
    }
}

fn noise(side: u16, colors: u32) -> Image {
    let mut random = Random::new(colors);
    Image::from_fn(side, side, |_| random.below(colors) as u8)
}

fn draw_world(canvas: &mut Surface, world: &Image, camera: Point) {
    let side = world.width();
    for (across, down) in (0..16).map(|index| (index % 4, index / 4)) {
        let corner = Point::new(camera.x.rem_euclid(side), camera.y.rem_euclid(side));
        canvas.draw_opaque(world, Point::new(across, down) * side - corner);
    }
}

#[derive(Clone, Debug)]
enum Step {
    /// So many frames at this speed.
    Scroll(usize, i32, i32),
    Draw(Vec<(Rect, u8)>),
    /// Every other word changes, which makes the most runs.
    Stripes(u8),
    Restore,
}

fn step() -> impl Strategy<Value = Step> {
    let rect = (-20..400, -20..250, 0..60, 0..60).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h));
    prop_oneof![
        4 => (1..8_usize, -12..=12, -12..=12).prop_map(|(frames, x, y)| Step::Scroll(frames, x, y)),
        4 => vec((rect, any::<u8>()), 0..12).prop_map(Step::Draw),
        1 => any::<u8>().prop_map(Step::Stripes),
        1 => Just(Step::Restore),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_card_shows_the_canvas_after_any_steps(
        kind in proptest::sample::select(&KINDS[..]),
        colors in prop_oneof![Just(2), Just(256)],
        steps in vec(step(), 1..12),
    ) {
        let (mut card, mut canvas) = Card::new(kind);
        let (world, mut background, mut camera) = (noise(150, colors), canvas.clone(), Point::default());
        for step in steps {
            match step {
                Step::Scroll(frames, x, y) => for _ in 0..frames {
                    camera += Point::new(x, y);
                    draw_world(&mut canvas, &world, camera);
                    card.present(&mut canvas);
                },
                Step::Draw(draws) => for (area, color) in draws {
                    canvas.fill_rect(area, color);
                },
                Step::Stripes(color) => for x in (0..400).step_by(8) {
                    canvas.fill_rect(Rect::new(x, 0, 1, 240), color);
                },
                Step::Restore => card.presenter.restore(&mut canvas, &mut background),
            }
            card.present(&mut canvas);
        }
    }
}

/// The average bytes of a frame, once the first pictures are there.
fn scrolling(kind: Kind, speed: impl Fn(i32) -> (i32, i32)) -> usize {
    let (mut card, mut canvas) = Card::new(kind);
    let (world, mut camera) = (noise(150, 256), Point::default());
    let frames = (0..64).map(|frame| {
        camera += Point::from(speed(frame));
        draw_world(&mut canvas, &world, camera);
        canvas.fill_rect(Rect::new(0, 0, 100, 10), 1);
        card.present(&mut canvas)
    });
    frames.collect::<Vec<_>>()[4..].iter().sum::<usize>() / 60
}

#[test]
fn scrolling_writes_little_more_than_what_is_new() {
    let uneven = |frame: i32| (frame % 3 - 2, frame % 2 + 3 * (frame / 32));
    assert!(scrolling(IBM, uneven) < 2500);
    assert!(scrolling(IBM, |_| (9, -11)) < 8000);
    assert!(scrolling(TSENG, uneven) < 3500);
    assert!(scrolling(UNKNOWN, |frame| (frame % 4, 0)) < 1500);
    assert!(scrolling(Kind::Planar(0x2_0000), uneven) < 9000);
    assert_eq!(scrolling(Kind::Banked(true), |_| (0, 0)), 0);
}
