//! The cases that reach video memory, as the engine does but for its wait for retrace.
//!
//! A row whose name ends in "bytes" gives the most that a frame wrote there, and not cycles.

use alloc::{format, vec::Vec};
use benchmarks::cases::{Bench, checksum};
use ia32_dos_hal::vga::{BLANK_CELL, Mode, Vga};
use mode13::{Cell, Cells};
use mode13_gfx::{CellPresenter, Image, Palette, Point, Presenter, Surface};

const FRAMES: u32 = 8;

pub fn more(bench: &mut Bench) {
    for (mode, name) in [(Mode::Vga13h, "13h"), (Mode::X, "Mode X")] {
        pixels(bench, &mut open(mode), mode, name);
    }
    for (mode, name) in [(Mode::Text80x25, "80x25"), (Mode::Text80x50, "80x50")] {
        text(bench, &mut open(mode), mode, name);
    }
    let (mut vga, mut colors) = (open(Mode::Vga13h), *Palette::default().colors());
    let cycles = bench.time(1, |_| {
        colors[100..116].rotate_left(1);
        vga.set_palette(0, &colors);
    });
    let sum = checksum(colors.as_flattened());
    bench.note("palette, finding 16 changes", cycles, sum);
}

fn open(mode: Mode) -> Vga {
    Vga::open(mode).expect("the benchmark needs a VGA")
}

/// Times `frame`, which is given its number and returns the bytes that it wrote.
fn time(bench: &mut Bench, mut frame: impl FnMut(i32) -> usize) -> (u32, u32) {
    // The first frame of each page is a whole one.
    let (mut number, mut most) = (2, 0);
    (0..number).for_each(|number| _ = frame(number));
    let cycles = bench.time(FRAMES, |_| {
        for _ in 0..FRAMES {
            most = most.max(frame(number));
            number += 1;
        }
    });
    (cycles, most as u32)
}

fn note(bench: &mut Bench, name: &str, (cycles, bytes): (u32, u32), sum: u32) {
    bench.note(name, cycles, sum);
    bench.note(&format!("{name}, bytes"), bytes, sum);
}

fn pixels(bench: &mut Bench, vga: &mut Vga, mode: Mode, mode_name: &str) {
    let (width, height) = mode.size();
    let (mut canvas, mut background) = (Surface::new(width, height), Surface::new(width, height));
    background.draw_opaque(&bench.background, (0, 0));
    let mut presenter = Presenter::new(height);
    let mut show = |presenter: &mut Presenter, canvas: &mut Surface, frame: i32| {
        if mode == Mode::X {
            let update = presenter.prepare(canvas, frame as usize % 2);
            let planes = (0..4).map(|index| update.copy_plane_to(index, vga.plane(index)));
            planes.sum()
        } else {
            presenter.prepare(canvas, 0).copy_to(vga.pixels())
        }
    };

    let (disc, dot) = (bench.random.disc(16), Image::from_fn(1, 1, |_| 15));
    // Room for each to move 50 pixels in any direction.
    let starts = bench.random.positions(116, 116).into_iter().enumerate();
    let paths: Vec<_> = starts
        .map(|(index, at)| {
            let step = Point::new(index as i32 % 3 - 1, index as i32 / 3 % 2 * 2 - 1);
            (at + Point::new(50, 50), step)
        })
        .collect();
    let places = bench.random.positions(16, 16);
    let cases = [
        ("still", &disc, 0, false),
        ("16 sprites moving", &disc, 16, false),
        ("16 sprites jumping", &disc, 16, true),
        ("48 sprites moving", &disc, 48, false),
        ("200 sprites moving", &disc, 200, false),
        ("100 dots moving", &dot, 100, false),
    ];
    for (name, image, count, jumps) in cases {
        let figures = time(bench, |frame| {
            presenter.restore(&mut canvas, &mut background);
            if jumps {
                let places = &places[frame as usize % 16 * 16..][..count];
                places.iter().for_each(|&at| canvas.draw(image, at));
            } else {
                for (start, step) in &paths[..count] {
                    canvas.draw(image, (start.x + step.x * frame, start.y + step.y * frame));
                }
            }
            show(&mut presenter, &mut canvas, frame)
        });
        let name = format!("{mode_name}, {name}");
        note(bench, &name, figures, checksum(canvas.pixels()));
    }
    let figures = time(bench, |frame| {
        canvas.pixels_mut();
        show(&mut presenter, &mut canvas, frame)
    });
    let name = format!("{mode_name}, whole screen");
    note(bench, &name, figures, checksum(canvas.pixels()));
}

fn text(bench: &mut Bench, vga: &mut Vga, mode: Mode, mode_name: &str) {
    let (width, height) = mode.size();
    let (mut cells, mut background) = (Cells::new(width, height), Cells::new(width, height));
    background.draw_box(background.bounds(), 11, 1);
    let mut presenter = CellPresenter::new(cells.words().len(), BLANK_CELL);
    let mut case = |name: &str, draw: &dyn Fn(&mut Cells, i32)| {
        let figures = time(bench, |frame| {
            cells.copy_from(&background, (0, 0));
            draw(&mut cells, frame);
            presenter.present(cells.words(), vga.cells())
        });
        let sum = checksum(format!("{cells}").as_bytes());
        note(bench, &format!("{mode_name}, {name}"), figures, sum);
    };
    case("still", &|_, _| {});
    case("16 glyphs moving", &|cells, frame| {
        (0..16).for_each(|index| cells.put((index + frame, index + 1), '☻', 14));
    });
    case("whole screen", &|cells, frame| {
        cells.clear(Cell::new('▒', frame as u8, 4));
    });
    case("20 lines of 51 printed", &|cells, _| {
        let prose = "The quick brown fox jumps over the lazy dog, twice.";
        (1..=20).for_each(|row| cells.print(prose, (1, row), 15));
    });
}
