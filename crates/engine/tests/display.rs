//! The video modes, on the headless machine.

use mode13::{color::*, headless::Headless, prelude::*, ui::Page};

/// Walks a block to the right, and notes what each frame wrote and where the pointer is.
struct Walker;

type Notes = Rc<std::cell::RefCell<Vec<(usize, Point)>>>;

impl Screen<Notes> for Walker {
    fn show(&mut self, ctx: &mut Context<Notes>) -> Result {
        ctx.background.clear(BLUE);
        ctx.background_cells.clear(Cell::new('.', GREEN, BLUE));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Notes>) -> Result {
        let pointer = Point::new(ctx.mouse.x, ctx.mouse.y);
        ctx.state.borrow_mut().push((ctx.video_bytes, pointer));
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<Notes>, canvas: &mut Surface) -> Result {
        let corner = (4 * ctx.time.frame as i32, ctx.bounds.height - 2);
        canvas.fill_rect(Rect::new(corner.0, corner.1, 4, 9), RED);
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Notes>, cells: &mut Cells) -> Result {
        cells.put((ctx.time.frame as i32, ctx.bounds.height - 1), '☺', RED);
        Ok(())
    }
}

#[test]
fn each_mode_has_its_size_and_pace_and_writes_only_what_changed() {
    for (mode, bytes, elapsed_ms) in [
        (Mode::Vga13h, [64_000, 16, 16, 16], 71),
        (Mode::X, [76_800, 76_800, 24, 24], 83),
        (Mode::Vesa640x480, [307_200, 16, 16, 16], 83),
        (Mode::Text80x25, [4000, 4, 4, 4], 71),
        (Mode::Text80x50, [8000, 4, 4, 4], 71),
    ] {
        let notes = Notes::default();
        let outcome = Headless::new()
            .wait(1)
            .move_mouse(999, 999)
            .wait(4)
            .run(|| {
                let mut game = BaseGame::start(Setup::new().mode(mode), notes.clone())?;
                game.add_screen("walk", Walker)?;
                game.run("walk")
            });
        let (width, height) = (i32::from(mode.size().0), i32::from(mode.size().1));
        let corner = Point::new(width - 1, height - 1);
        assert_eq!(notes.borrow()[0], (0, Point::new(width / 2, height / 2)));
        assert_eq!(notes.borrow()[1..], bytes.map(|bytes| (bytes, corner)));
        let pace = format!("5 frames in {elapsed_ms} ms");
        assert!(outcome.log.iter().any(|line| line.ends_with(&pace)));

        let screen = outcome.screen;
        if mode.is_text() {
            let mut expected = Cells::new(width as u16, height as u16);
            expected.clear(Cell::new('.', GREEN, BLUE));
            expected.set((4, height - 1), Cell::new('☺', RED, BLUE));
            assert_eq!(screen.cells, expected);
        } else {
            let mut expected = Surface::new(width as u16, height as u16);
            expected.clear(BLUE);
            expected.fill_rect(Rect::new(16, height - 2, 4, 2), RED);
            assert!(screen.pixels.pixels() == expected.pixels());
        }
    }
}

#[test]
fn a_screen_without_a_background_builds_on_the_frame_before_and_leaves_no_trace() {
    struct Trail(u32);
    impl Screen for Trail {
        fn update(&mut self, ctx: &mut Context) -> Result {
            self.0 = ctx.time.frame;
            ctx.background.set_pixel((self.0 as i32, 1), GREEN);
            Ok(())
        }

        fn uses_background(&self) -> bool {
            !(2..5).contains(&self.0)
        }

        fn draw(&mut self, _: &mut Context, canvas: &mut Surface) -> Result {
            canvas.set_pixel((self.0 as i32, 0), RED);
            Ok(())
        }
    }
    for mode in [Mode::Vga13h, Mode::X] {
        let outcome = Headless::new().wait(5).screenshot().wait(1).run(|| {
            let mut game = BaseGame::start(Setup::new().mode(mode), ())?;
            game.add_screen("trail", Trail(0))?;
            game.run("trail")
        });
        let (during, after) = (&outcome.screenshots[0].pixels, &outcome.screen.pixels);
        assert_eq!(during.pixels()[..6], [0, RED, RED, RED, RED, 0]);
        assert_eq!(after.pixels()[..6], [0, 0, 0, 0, 0, RED]);
        assert_eq!(after.pixels()[320..326], [GREEN; 6]);
    }
}

#[test]
fn cells_are_drawn_and_clipped() {
    let mut cells = Cells::new(8, 4);
    cells.draw_box(Rect::new(-1, 0, 5, 3), WHITE, BLUE);
    cells.print("gone\r\né♥€\n\nabcdefghijkl\nbelow", (-1, 0), YELLOW);
    let mut stamp = Cells::new(3, 2);
    stamp.print("123\n456", (0, 0), RED);
    cells.copy_from(&stamp, (6, -1));
    assert_eq!(
        cells.to_string(),
        "one┐  45\n♥? │    \n───┘    \nbcdefghi\n"
    );
    assert_eq!(cells.get((0, 1)), Some(Cell::from_code(3, YELLOW, BLUE)));
    assert_eq!(cells.get((8, 0)), None);

    let before = cells.clone();
    for far in [i32::MIN, -100, 100, i32::MAX] {
        for at in [Point::new(far, 0), Point::new(0, far), Point::new(far, far)] {
            cells.set(at, Cell::BLANK);
            cells.put(at, 'x', RED);
            cells.print("x\ny", at, RED);
            cells.fill_rect(Rect::new(at.x, at.y, 9, 9), Cell::BLANK);
            cells.draw_box(Rect::new(at.x, at.y, 9, 9), RED, RED);
            cells.copy_from(&stamp, at);
        }
    }
    assert_eq!(cells, before);
}

#[test]
fn every_glyph_has_a_character_also_once_it_is_remembered() {
    for code in (1..=255).chain(1..=255) {
        let cell = Cell::from_code(code, WHITE + 16, DARK_GREY + 16);
        assert_eq!(Cell::new(cell.character(), WHITE, DARK_GREY), cell);
        assert_eq!((cell.ink(), cell.paper()), (WHITE, DARK_GREY));
    }
}

/// Tries the next mode at each update, and shows a page in whichever it has.
struct Changer(Vec<Mode>, Page<()>);

impl Screen for Changer {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.1.poll(ctx);
        if let Some(mode) = self.0.pop() {
            let before = ctx.mode();
            let changed = ctx
                .set_mode(mode)
                .inspect_err(|why| mode13::log::warn!("{why}"));
            assert_eq!(ctx.mode(), if changed.is_ok() { mode } else { before });
            assert_eq!(ctx.bounds, ctx.mode().bounds());
            ctx.background.clear(BLUE);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        self.1.draw(ctx, canvas);
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context, cells: &mut Cells) -> Result {
        self.1.draw_cells(ctx, cells);
        Ok(())
    }
}

#[test]
fn after_any_changes_of_mode_the_screen_is_as_if_the_game_had_started_in_the_last() {
    let play = |script: Headless, first: Mode, later: &[Mode]| {
        let page = Page::new("Mode").button((), "OK");
        let screen = Changer(later.iter().rev().copied().collect(), page);
        let outcome =
            (script.wait(6)).run(|| BaseGame::start(Setup::new().mode(first), ())?.run(screen));
        let screen = outcome.screen;
        (
            screen.pixels.pixels().to_vec(),
            screen.cells.to_string(),
            outcome.log,
        )
    };
    let modes = [
        Mode::Vesa800x600,
        Mode::Text80x25,
        Mode::X,
        Mode::Vesa640x400,
        Mode::Vga13h,
    ];
    for count in 1..=modes.len() {
        let last = modes[count - 1];
        let (pixels, cells, _) = play(Headless::new(), Mode::Vga13h, &modes[..count]);
        let direct = play(Headless::new(), last, &[last]);
        assert!(pixels == direct.0 && cells == direct.1, "{last:?}");
    }
    let (pixels, _, log) = play(Headless::new().without_vesa(), Mode::X, &modes[..1]);
    assert!(pixels == play(Headless::new(), Mode::X, &[Mode::X]).0);
    assert!(
        log.iter()
            .any(|line| line.contains("800x600 in 256 colours needs a VESA BIOS"))
    );
}
