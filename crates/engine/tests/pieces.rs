//! The dialogue box, grids and nine-patches, on the headless side.

use mode13::gfx::{NinePatch, Playback};
use mode13::headless::{Headless, Outcome};
use mode13::ui::{Dialogue, Event, Event::*, Icon, Page, Speech};
use mode13::{Key::*, prelude::*};
use std::cell::RefCell;

fn sprite(image: Image) -> Rc<Sprite> {
    Rc::new(Sprite::evenly([image], 100, Playback::Forward).unwrap())
}

/// A page, and a dialogue that takes the input while it is open. Enter starts `speeches`.
struct Scene {
    page: Page<u8>,
    talk: Dialogue<u8>,
    speeches: Vec<Speech<u8>>,
    events: Rc<RefCell<Events>>,
}

impl Screen for Scene {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.keys.pressed(Enter) {
            self.speeches.drain(..).for_each(|it| self.talk.say(it));
        }
        let is_talking = self.talk.is_open();
        while let Some(event) = if is_talking {
            self.talk.poll(ctx)
        } else {
            self.page.poll(ctx)
        } {
            let selected = self
                .page
                .focused()
                .filter(|&id| id == 0)
                .and_then(|id| self.page.selected(id));
            self.events.borrow_mut().push((event, selected));
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        self.page.draw(ctx, canvas);
        self.talk.draw(ctx, canvas);
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context, cells: &mut Cells) -> Result {
        self.page.draw_cells(ctx, cells);
        self.talk.draw_cells(ctx, cells);
        Ok(())
    }
}

type Events = Vec<(Event<u8>, Option<usize>)>;

fn run(mode: Mode, page: Page<u8>, speeches: &[Speech<u8>], script: Headless) -> (Events, Outcome) {
    let (talk, events) = (Dialogue::new().rows(2), Rc::default());
    let scene = Scene {
        page,
        talk,
        speeches: speeches.into(),
        events: Rc::clone(&events),
    };
    let outcome = (script.without_sound_card())
        .run(|| BaseGame::start(Setup::new().mode(mode), ())?.run(scene));
    assert!(outcome.result.is_ok(), "{:?}", outcome.result);
    (events.take(), outcome)
}

fn taps(keys: &[Key]) -> Headless {
    keys.iter().fold(Headless::new().wait(1), |script, &key| {
        script.tap(key).wait(1)
    })
}

#[test]
fn speech_is_typed_and_cut_into_pages() {
    let speech = [Speech::new("Grüße, traveller\nsecond\nthird\n\nfourth").by("Ada")];
    let words = |script| {
        let text = run(Mode::Text80x25, Page::new(""), &speech, script)
            .1
            .screen
            .cells
            .to_string();
        let words = text
            .split(|it: char| !it.is_alphabetic())
            .filter(|it| !it.is_empty());
        words.collect::<Vec<_>>().join(" ")
    };
    // Fourteen frames of 70 are ten letters of 50.
    let begun = words(taps(&[Enter]).wait(12));
    assert!(
        begun.starts_with("Ada Grüße tr") && begun.len() < 18,
        "{begun}"
    );
    assert_eq!(words(taps(&[Enter, Space])), "Ada Grüße traveller second");
    assert_eq!(words(taps(&[Enter, Space, Space]).wait(20)), "Ada third");
    assert_eq!(words(taps(&[Enter; 6])), "Ada fourth");
    assert_eq!(words(taps(&[Enter; 7])), "");
}

#[test]
fn a_choice_must_be_made_and_the_end_is_told() {
    let face = sprite(Image::from_fn(20, 40, |_| 200));
    let question = Speech::new("Which of these two will you have?").portrait(&face);
    let speeches = [
        question.choices([(7, "This"), (8, "That")]),
        "Then it is yours to keep.".into(),
    ];
    let keys = [Enter, Down, Enter, Escape, Down, Enter, Enter, Enter];
    for mode in [Mode::Vga13h, Mode::Text80x25] {
        let (events, _) = run(mode, Page::new(""), &speeches, taps(&keys));
        assert_eq!(
            events,
            [Cancelled, Pressed(8), Dismissed].map(|it| (it, None))
        );
    }
    let (_, outcome) = run(Mode::Vga13h, Page::new(""), &speeches, taps(&keys[..1]));
    assert_eq!(
        outcome
            .screen
            .pixels
            .pixels()
            .iter()
            .filter(|&&it| it == 200)
            .count(),
        800
    );
}

#[test]
fn a_grid_is_worked_by_keys_and_mouse_page_by_page() {
    let icon = |number: u8| Icon::new(&sprite(Image::from_fn(16, 16, |_| 200 + number)), "Thing");
    let page = || {
        let page = Page::new("Bag").icon(&sprite(Image::from_fn(5, 5, |_| 199)), "Gold");
        let mut page = page.grid(0, (3, 2), 8, []).button(1, "Back");
        page.set_icons(0, (0..8).map(icon));
        page
    };
    let shown = |outcome: &Outcome| {
        let pixels = outcome.screen.pixels.pixels();
        Vec::from_iter((199..208).filter(|color| pixels.contains(color)))
    };
    let (events, outcome) = run(
        Mode::Vga13h,
        page(),
        &[],
        taps(&[Right, Right, Down, Down, Enter, Down, Enter]),
    );
    let [a, b, c, d] = [1, 2, 5, 7].map(|index| (Changed(0), Some(index)));
    assert_eq!(
        events,
        [a, b, c, d, (Pressed(0), Some(7)), (Pressed(1), None)]
    );
    assert_eq!(shown(&outcome), [199, 206, 207]);

    let (_, outcome) = run(Mode::Vga13h, page(), &[], taps(&[]));
    assert_eq!(shown(&outcome), Vec::from_iter(199..206));
    let at = outcome
        .screen
        .pixels
        .pixels()
        .iter()
        .position(|&it| it == 204)
        .unwrap() as i32;
    let (x, y) = (at % 320, at / 320);
    let clicks = taps(&[])
        .click(x, y)
        .wait(2)
        .click(x, y)
        .wait(2)
        .click(x, y + 26)
        .wait(2);
    let (events, _) = run(Mode::Vga13h, page(), &[], clicks);
    assert_eq!(
        events,
        [
            (Changed(0), Some(4)),
            (Pressed(0), Some(4)),
            (Changed(0), Some(6))
        ]
    );
}

#[test]
fn a_nine_patch_keeps_its_corners_and_repeats_the_rest() {
    let picture = sprite(Image::from_fn(7, 6, |at| (at.y * 7 + at.x) as u8));
    let patch = NinePatch::with_center(&picture, Rect::new(1, 2, 3, 2));
    // Where a pixel comes from, along a side with these three parts.
    let source = |at: i32, size: i32, [head, middle, tail]: [i32; 3]| match size - at {
        left if size < head + tail && at >= head * size / (head + tail) => {
            head + middle + tail - left
        }
        _ if at < head => at,
        left if left <= tail => head + middle + tail - left,
        _ => head + (at - head) % middle,
    };
    for (width, height) in (0..15).flat_map(|width| (0..12).map(move |height| (width, height))) {
        let (mut canvas, area) = (Surface::new(20, 20), Rect::new(2, 3, width, height));
        canvas.clear(99);
        canvas.draw_nine_patch(&patch, area, 0);
        let expected = Image::from_fn(20, 20, |at| {
            let own = source(at.y - 3, height, [2, 2, 2]) * 7 + source(at.x - 2, width, [1, 3, 3]);
            if area.contains(at) && own != 0 {
                own as u8
            } else {
                99
            }
        });
        assert_eq!(canvas.pixels(), expected.pixels(), "{area:?}");
    }
    let mut sliced = Sprite::clone(&picture);
    sliced.center = Some(Rect::new(5, 1, 1, 4));
    assert_eq!(
        [picture, sliced.into()].map(|it| NinePatch::new(&it).border()),
        [2, 5]
    );
}
