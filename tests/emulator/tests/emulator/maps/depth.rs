//! Actors among a map's tiles and objects.

use super::support::{Project, SHEET, drawn, layer, load};
use mode13::{gfx::Camera, prelude::*};

#[test]
fn an_actor_is_behind_what_stands_lower() {
    let (project, actor) = (Project::new(), Image::from_fn(48, 32, |_| 255));
    let deep = "<tile id='1'><properties><property name='depth' type='int' value='8'/></properties></tile>";
    let sheet = SHEET.replace("</tileset>", &format!("{deep}</tileset>"));
    // A tile that stands on row 8, one that is given row 16, and an object on row 20.
    for look in ["", "opacity='0.5'"] {
        let tiles = layer(&format!("class='things' {look}"), "", |at| {
            if at < 2 { at + 1 } else { 0 }
        });
        let object = "<object id='1' gid='3' x='16' y='20' width='8' height='8'/>";
        let objects = format!("<objectgroup name='things' {look}>{object}</objectgroup>");
        let roof = layer("name='roof'", "", |at| u32::from(at == 3) * 4);
        let map = load(&project.map("", &format!("{sheet}{tiles}{roof}{objects}")));
        let camera = Camera {
            position: (-3, -5).into(),
            viewport: Rect::new(0, 0, 320, 200),
        };
        let mut canvas = Surface::new(320, 200);
        map.draw_sorted(&mut canvas, "things", &camera, 0, &[]);
        assert!(canvas.pixels() == drawn(&map, (-3, -5), 0).pixels());

        for (foot, hidden) in [(7, 0), (8, 1), (15, 1), (16, 2), (19, 2), (20, 3), (99, 3)] {
            map.draw_sorted(
                &mut canvas,
                "things",
                &camera,
                0,
                &[(foot, actor.at((0, 0)))],
            );
            let is_hidden = |column: i32| {
                let mut pixels =
                    (0..8 * 32).map(|at| camera.to_screen((8 * column + at % 8, at / 8)));
                pixels.all(|at| canvas.pixel(at) == Some(255))
            };
            assert_eq!(
                [0, 1, 2, 3].map(is_hidden),
                [0, 1, 2, 3].map(|it| it < hidden),
                "{foot} {look}"
            );
        }
    }
}
