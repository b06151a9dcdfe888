//! The list of checks.

/// Makes a test of each `module { function: cases }`.
macro_rules! checks {
    ($($module:ident { $($check:ident: $cases:literal),* $(,)? })*) => {
        mod seeded {
            $(mod $module {
                $(#[test]
                fn $check() {
                    crate::check(crate::checks::$module::$check, $cases);
                })*
            })*
        }
    };
}

mod code;
mod harness;
mod images;
mod layout;
mod longest;
mod shapes;
mod sprites;
mod strokes;
mod text;
mod textures;
mod tilemaps;
mod transforms;
mod triangles;

checks! {
    harness { fence: 10 }
    images {
        masked: 120, opaque: 120, parts: 90, sheets: 12, surfaces: 90,
        flips: 30, recolored: 45, blended: 30, cut_at_a_side: 30,
    }
    shapes { outlines: 15, shades: 10, circles: 25, ellipses: 25, polygons: 25, neighbours: 10 }
    sprites { timing: 20, flips: 20, collisions: 100 }
    layout { wrapping: 100, aligned: 20 }
    strokes { rectangles: 90, pixels: 30, lines: 120 }
    transforms { scaled: 90, rotated: 90, rotated_scaled: 120, rotated_long: 24 }
    textures { columns: 60, spans: 40, scaled_parts: 30, billboards: 12, rows: 8 }
    triangles { painted: 40, uncut: 30, closed_room: 8, wild_faces: 8 }
    text { any_font: 150, built_in: 15, stand_ins: 15 }
    tilemaps { layers: 120, one_diagonal: 30, flags: 30, camera: 30 }
    longest { images: 4, surfaces: 4 }
    code { past_the_limit: 1, shared_between_surfaces: 4, many_widths: 1, spare_gives_way: 1 }
}
