//! TrueType fonts and grids of letters. `three.ttf` has A, L and T of 3x5 in an em of 8, and kerns LT.

use crate::project::{BLACK, Project, RED};
use mode13_formats::asset::{Asset, Glyphs};

fn font(project: &Project, attributes: &str) -> Glyphs {
    match project.asset(&format!("<font name='a' {attributes}/>")) {
        Asset::Font(font) => font,
        other => panic!("{other:?}"),
    }
}

/// Each character, and its rows with `|` between them.
fn drawn(font: &Glyphs) -> Vec<String> {
    let glyphs = font.glyphs.iter().map(|(character, bitmap)| {
        let mark = |&index: &u8| if Some(index) == font.ink { '#' } else { '.' };
        let rows = bitmap.pixels.chunks(bitmap.width.into());
        let rows: Vec<String> = rows.map(|row| row.iter().map(mark).collect()).collect();
        format!("{character}{}", rows.join("|"))
    });
    glyphs.collect()
}

#[test]
fn a_pixel_font_is_exact_at_its_own_size_and_multiples() {
    let project = Project::with("three.ttf");
    let own = font(&project, "path='three.ttf'");
    assert_eq!(
        (own.height, &*drawn(&own)[1]),
        (8, "A....|.#..|#.#.|###.|#.#.|#.#.")
    );
    let kerned = own.placements.into_vec().unwrap();
    assert_eq!(
        (kerned.len(), kerned[0].0, &kerned[0].1.kerning[..]),
        (1, 'L', &[('T', -1)][..])
    );
    let twice = font(&project, "path='three.ttf' size='16' letters='T'");
    let rows = [
        "........|".repeat(2),
        "######..|".repeat(2),
        ["..##...."; 8].join("|"),
    ];
    assert_eq!(
        drawn(&twice),
        [" ........".into(), format!("T{}", rows.concat())]
    );
    assert!(
        project
            .refusal("<font name='a' path='three.ttf' letters='AxTé'/>")
            .ends_with("lacks these letters: xé")
    );
    assert!(project.garble("three.ttf") > 0);
}

#[test]
fn at_other_sizes_no_stroke_is_lost() {
    let project = Project::with("three.ttf");
    for size in 5..14 {
        let glyph = &drawn(&font(
            &project,
            &format!("path='three.ttf' size='{size}' chars='84'"),
        ))[0];
        let rows = glyph[1..].split('|').skip_while(|row| !row.contains('#'));
        assert!(
            rows.clone().count() >= size * 5 / 8 && rows.clone().all(|row| row.contains('#')),
            "{size}: {glyph}"
        );
    }
}

#[test]
fn a_grid_starts_with_the_space_or_names_its_letters() {
    let project = Project::new();
    project.true_color(
        "a.png",
        &"...##..#.#.."
            .chars()
            .map(|it| if it == '#' { BLACK } else { RED })
            .collect::<Vec<_>>(),
    );
    let grid = |more: &str| format!("path='a.png' width='3' height='1' {more}");
    assert_eq!(
        drawn(&font(&project, &grid(""))),
        [" ...", "!##.", "\".#.", "##.."]
    );
    assert_eq!(
        drawn(&font(&project, &grid("letters=' é a'"))),
        [" ...", "a#..", "é##."]
    );
    assert_eq!(
        drawn(&font(&project, &grid("proportional='yes'")))[1..3],
        ["!##.", "\"#."]
    );
    for (more, message) in [
        ("letters=' a'", "4 cells are drawn, but 2"),
        ("chars='32-40'", "than the grid's 4 cells"),
        ("size='8'", "only for a TTF"),
    ] {
        let refusal = project.refusal(&format!("<font name='a' {}/>", grid(more)));
        assert!(refusal.contains(message), "{refusal}");
    }
}
