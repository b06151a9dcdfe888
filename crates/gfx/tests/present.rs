//! What reaches video memory always equals a full redraw.

use mode13_gfx::{CellPresenter, Font, Image, Presenter, Rect, Surface};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

/// One page of mode 13h, or two of Mode X.
struct Video {
    presenter: Presenter,
    pages: Vec<Vec<u8>>,
    frames: usize,
}

impl Video {
    fn new(is_planar: bool) -> (Self, Surface, Surface) {
        let height = if is_planar { 240 } else { 200 };
        let video = Self {
            presenter: Presenter::new(height),
            pages: vec![vec![0xEE; 320 * usize::from(height)]; 1 + usize::from(is_planar)],
            frames: 0,
        };
        let mut background = Surface::new(320, height);
        for (at, pixel) in background.pixels_mut().iter_mut().enumerate() {
            *pixel = (at % 251) as u8;
        }
        (video, Surface::new(320, height), background)
    }

    /// Returns the picture shown, and the bytes written as counted in memory.
    fn present(&mut self, canvas: &mut Surface) -> (&[u8], usize) {
        let (is_planar, index) = (self.pages.len() == 2, self.frames % self.pages.len());
        self.frames += 1;
        let mut written = vec![0; canvas.pixels().len()];
        // Memory that differs from the canvas everywhere shows each write.
        for (byte, pixel) in written.iter_mut().zip(canvas.pixels()) {
            *byte = !pixel;
        }
        let before = written.clone();
        let update = self.presenter.prepare(canvas, index);
        let reported: usize = if is_planar {
            let copy_plane = |plane: usize| {
                let mut memory: Vec<u8> = written[plane..].iter().step_by(4).copied().collect();
                let bytes = update.copy_plane_to(plane as u8, &mut memory);
                let places = written[plane..].iter_mut().step_by(4);
                places.zip(memory).for_each(|(place, byte)| *place = byte);
                bytes
            };
            (0..4).map(copy_plane).sum()
        } else {
            update.copy_to(&mut written)
        };
        let mut counted = 0;
        for ((shown, new), old) in self.pages[index].iter_mut().zip(written).zip(before) {
            if new != old {
                (*shown, counted) = (new, counted + 1);
            }
        }
        assert_eq!(reported, counted, "a byte was written twice, or miscounted");
        (&self.pages[index], counted)
    }
}

#[derive(Clone, Debug)]
enum Step {
    Restore,
    Present,
    Draw(Vec<(Rect, u8)>),
    DrawOnBackground(Rect, u8),
    Dots(i32),
    SwapBackground,
    SwapCanvas,
}

fn step() -> impl Strategy<Value = Step> {
    let size = || prop_oneof![8 => 0..40, 1 => 0..400];
    let rect =
        move || (-20..330, -20..250, size(), size()).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h));
    prop_oneof![
        12 => Just(Step::Restore),
        12 => Just(Step::Present),
        12 => vec((rect(), any::<u8>()), 0..12).prop_map(Step::Draw),
        4 => (rect(), any::<u8>()).prop_map(|(area, color)| Step::DrawOnBackground(area, color)),
        1 => (0..700).prop_map(Step::Dots),
        1 => prop_oneof![Just(Step::SwapBackground), Just(Step::SwapCanvas)],
    ]
}

fn draw(surface: &mut Surface, font: &Font, area: Rect, color: u8) {
    match color % 4 {
        0 => surface.draw_line(area.origin(), (area.right(), area.bottom()), color),
        1 => surface.draw_text(font, "Two\nlines", area.origin(), color),
        _ => surface.fill_rect(area, color),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_order_of_steps_shows_a_full_redraw(is_planar: bool, steps in vec(step(), 0..80)) {
        let (mut video, mut canvas, mut background) = Video::new(is_planar);
        let (mut naive, mut spare, font) = (canvas.clone(), canvas.clone(), Font::built_in());
        for step in steps {
            match step {
                Step::Restore => {
                    video.presenter.restore(&mut canvas, &mut background);
                    naive.pixels_mut().copy_from_slice(background.pixels());
                }
                Step::Present => prop_assert!(video.present(&mut canvas).0 == naive.pixels()),
                Step::Draw(draws) => for (area, color) in draws {
                    draw(&mut canvas, &font, area, color);
                    draw(&mut naive, &font, area, color);
                },
                Step::DrawOnBackground(area, color) => draw(&mut background, &font, area, color),
                Step::Dots(count) => for at in (0..count).map(|n| (n * 37 % 320, n * 11 % 240)) {
                    canvas.set_pixel(at, 255);
                    naive.set_pixel(at, 255);
                },
                Step::SwapBackground => std::mem::swap(&mut background, &mut spare),
                Step::SwapCanvas => {
                    std::mem::swap(&mut canvas, &mut spare);
                    naive.pixels_mut().copy_from_slice(canvas.pixels());
                }
            }
        }
    }

    #[test]
    fn exactly_the_cells_that_changed_are_written(
        frames in vec((vec((0..2000_usize, 0..90_usize, 0..3_u16), 0..6), any::<bool>()), 0..12),
    ) {
        const UNTOUCHED: u16 = 9;
        let (mut cells, mut shown) = (vec![0; 2000], vec![0; 2000]);
        let mut presenter = CellPresenter::new(2000, 0);
        for (runs, is_skipped) in frames {
            for (first, len, cell) in runs {
                cells[first..2000.min(first + len)].fill(cell);
            }
            if !is_skipped {
                let change = |(&new, &old)| if new == old { UNTOUCHED } else { new };
                let expected: Vec<u16> = cells.iter().zip(&shown).map(change).collect();
                let mut video = vec![UNTOUCHED; 2000];
                let bytes = presenter.present(&cells, &mut video);
                prop_assert_eq!(bytes, 2 * video.iter().filter(|&&it| it != UNTOUCHED).count());
                prop_assert_eq!(video, expected);
                shown.clone_from(&cells);
            }
        }
    }
}

#[test]
fn sixteen_sprites_write_at_most_10000_bytes_at_any_speed() {
    let sprite = Image::from_fn(16, 16, |_| 255);
    for is_planar in [false, true] {
        let (mut video, mut canvas, mut background) = Video::new(is_planar);
        let mut travelled = 0;
        for (frame, speed) in (0..48).flat_map(|speed| [speed; 3]).enumerate() {
            video.presenter.restore(&mut canvas, &mut background);
            travelled += speed;
            for index in 0..16 {
                let y = index * 47 + travelled * (index % 3) / 2;
                canvas.draw(&sprite, ((index * 77 + travelled) % 305, y % 185));
            }
            let bytes = video.present(&mut canvas).1;
            assert!(frame < 2 || bytes <= 10_000, "{bytes} at speed {speed}");
        }
    }
}

#[test]
fn a_still_screen_writes_nothing_and_a_busy_one_everything() {
    let (mut video, mut canvas, mut background) = Video::new(false);
    let mut frame = |lines: i32| {
        video.presenter.restore(&mut canvas, &mut background);
        for line in 0..lines {
            canvas.fill_rect(Rect::new(0, line * 3, 320, 1), 255);
            canvas.fill_rect(Rect::new(line % 3 * 8, 0, 1, 200), 255);
        }
        let (shown, bytes) = video.present(&mut canvas);
        assert!(shown == canvas.pixels());
        bytes
    };
    assert_eq!([0, 0, 1, 0, 0].map(&mut frame), [64_000, 0, 1116, 1116, 0]);
    assert_eq!([60, 0, 0].map(&mut frame), [64_000, 64_000, 0]);
}

#[test]
#[should_panic(expected = "must keep the size of the screen")]
fn a_background_of_another_size_is_refused() {
    Presenter::new(240).restore(&mut Surface::new(320, 240), &mut Surface::new(320, 200));
}
