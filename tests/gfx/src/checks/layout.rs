//! Wrapping and alignment, against measuring each longer line afresh.

use crate::{Random, Stage};
use alloc::{string::String, vec::Vec};
use mode13_gfx::{Align, Font, Point};

fn font(random: &mut Random) -> Font {
    let spacing = random.between(-1, 2);
    let glyphs = ['a', 'b', 'é', ' ', '?'].map(|character| {
        let width = random.between(2, 6);
        (character, random.image_of(width, 4))
    });
    Font::new(glyphs, 4, spacing, Some(1)).with_height(random.between(3, 6))
}

fn text(random: &mut Random) -> String {
    let pieces = [
        "a", "b", "ab", "é", "baba", " ", " ", " ", "\u{A0}", "\n", "\r\n",
    ];
    (0..random.between(0, 20))
        .map(|_| random.pick(&pieces))
        .collect()
}

fn wrap<'a>(font: &Font, text: &'a str, width: i32) -> Vec<&'a str> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut rest = paragraph.trim_end_matches(' ');
        if rest.is_empty() {
            lines.push(rest);
        }
        while !rest.is_empty() {
            let inked = rest.char_indices().filter(|&(_, it)| it != ' ');
            let mut ends = inked.map(|(index, it)| index + it.len_utf8());
            let fitting = ends
                .clone()
                .filter(|&end| font.measure(&rest[..end]).width <= width);
            let ends_word = |&end: &usize| end == rest.len() || rest[end..].starts_with(' ');
            let end = fitting
                .clone()
                .rfind(ends_word)
                .or(fitting.max())
                .or(ends.next());
            let (line, later) = rest.split_at(end.unwrap());
            lines.push(line);
            rest = later.trim_start_matches(' ');
        }
    }
    lines
}

pub fn wrapping(random: &mut Random) {
    let (font, text, width) = (font(random), text(random), random.place(0, 60, 1));
    let expected = wrap(&font, &text, width);
    let measured = expected
        .iter()
        .map(|&line| (line, font.measure(line).width));
    let lines = font.wrap(&text, width).map(|line| (line.text, line.width));
    assert_eq!(
        lines.collect::<Vec<_>>(),
        measured.collect::<Vec<_>>(),
        "{text:?} in {width}"
    );
    let joined: String = expected.iter().flat_map(|&line| [line, "\n"]).collect();
    assert_eq!(font.measure_wrapped(&text, width), font.measure(&joined));
}

pub fn aligned(random: &mut Random) {
    use Align::*;
    let mut stage = Stage::new(random);
    let (font, text, area) = (font(random), text(random), random.area(stage.clip()));
    let (column, row, wraps) = (random.between(0, 2), random.between(0, 2), random.one_in(2));
    let aligns = [
        [TopLeft, Top, TopRight],
        [Left, Center, Right],
        [BottomLeft, Bottom, BottomRight],
    ];
    let align = aligns[row as usize][column as usize];
    let lines = wrap(&font, &text, if wraps { area.width } else { i32::MAX });
    let along = |start: i32, room: i32, size: i32, halves: i32| {
        let moved = ((i64::from(room) - i64::from(size)) * i64::from(halves)).div_euclid(2);
        (i64::from(start) + moved).clamp(-99_999, 99_999) as i32
    };
    stage.check(
        format_args!("{text:?} {align:?} in {area:?}"),
        |plain| {
            plain.narrow(area);
            let top = along(area.y, area.height, lines.len() as i32 * font.height(), row);
            for (line, index) in lines.iter().zip(0..) {
                let x = along(area.x, area.width, font.measure(line).width, column);
                plain.draw_text(&font, line, Point::new(x, top + index * font.height()), 7);
            }
        },
        |surface| match wraps {
            true => surface.draw_wrapped(&font, &text, area, align, 7),
            false => surface.draw_text_in(&font, &text, area, align, 7),
        },
    );
}
