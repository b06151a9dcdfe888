//! Widgets, on the headless side.

mod common;

use heap_calls::heap_calls;
use mode13::gfx::Align;
use mode13::headless::{Headless, Outcome};
use mode13::ui::{Colors, Event, Event::*, Item, Page, Theme};
use mode13::{FULL_TILT, Key::*, prelude::*};
use std::cell::RefCell;

type Name = &'static str;

/// A page, and the events that it gave. Pressing "ask" opens a dialog.
struct Form {
    page: Page<Name>,
    events: Vec<Event<Name>>,
}

struct Shown(Rc<RefCell<Form>>);

impl Screen for Shown {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let form = &mut *self.0.borrow_mut();
        while let Some(event) = form.page.poll(ctx) {
            form.events.push(event);
            if event == Pressed("ask") {
                let dialog = Page::new("Why?").line_edit("why", "", "", 9);
                form.page
                    .open(dialog.buttons([("yes", "Yes"), ("no", "No")]));
            }
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        self.0.borrow_mut().page.draw(ctx, canvas);
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context, cells: &mut Cells) -> Result {
        self.0.borrow_mut().page.draw_cells(ctx, cells);
        Ok(())
    }
}

fn run_with(setup: Setup, page: Page<Name>, script: Headless) -> (Form, Outcome) {
    let events = Vec::new();
    let form = Rc::new(RefCell::new(Form { page, events }));
    let outcome = script.without_sound_card().run(|| {
        let mut game = BaseGame::start(setup, ())?;
        game.add_screen("form", Shown(form.clone()))?;
        game.run("form")
    });
    assert!(outcome.result.is_ok(), "{:?}", outcome.result);
    (Rc::into_inner(form).unwrap().into_inner(), outcome)
}

fn run(page: Page<Name>, script: Headless) -> Form {
    run_with(Setup::new(), page, script).0
}

fn options() -> Page<Name> {
    Page::new("Options")
        .label("All of them")
        .checkbox("music", "Music", false)
        .slider("volume", "Volume", -5..=20, 10)
        .choice("skill", "Skill", ["Easy", "Fair", "Hard"], 0)
        .line_edit("name", "Name", "", 30)
        .list("level", 4, (0..1000).map(|it| format!("Level {it}")))
        .buttons([("ask", "Ask"), ("back", "Back")])
}

fn options_at(name: Name) -> Page<Name> {
    let mut page = options();
    page.focus(name);
    page
}

/// Adds taps that all fall in one update.
fn burst(script: Headless, keys: &[Key]) -> Headless {
    let tap = |script: Headless, &key| script.press(key).release(key);
    keys.iter().fold(script, tap).wait(1)
}

fn keyed(focus: Name, keys: &[Key]) -> Form {
    run(options_at(focus), burst(Headless::new(), keys))
}

fn area(name: Name) -> Rect {
    run(options(), Headless::new()).page.area(name)
}

fn middle(name: Name) -> Point {
    area(name).place(0, 0, Align::Center).origin()
}

fn drag(script: Headless, from: Point, to: Point) -> Headless {
    let held = script.move_mouse(from.x, from.y).button(Button::Left, true);
    let moved = held.wait(1).move_mouse(to.x, to.y).wait(1);
    moved.button(Button::Left, false).wait(1)
}

#[test]
fn the_focus_goes_round_in_order() {
    let order = ["music", "volume", "skill", "name", "level", "ask", "back"];
    for taps in 0..=order.len() {
        let form = run(options(), burst(Headless::new(), &vec![Tab; taps]));
        assert_eq!(form.page.focused(), Some(order[taps % order.len()]));
    }
    let back = run(options(), Headless::new().press(LeftShift).tap(Tab));
    assert_eq!(back.page.focused(), Some("back"));
    for (from, key, to) in [
        ("ask", Right, "back"),
        ("ask", Down, "music"),
        ("back", Up, "level"),
        ("level", Up, "name"),
        ("level", Right, "ask"),
        ("music", Numpad2, "volume"),
        ("music", End, "back"),
        ("back", Home, "music"),
    ] {
        assert_eq!(keyed(from, &[key]).page.focused(), Some(to), "{key:?}");
    }
}

#[test]
fn a_disabled_widget_takes_neither_focus_nor_clicks() {
    let (mut page, at) = (options(), middle("music"));
    page.set_enabled("music", false);
    page.set_enabled("skill", false);
    let form = run(page, Headless::new().click(at.x, at.y).tap(Down));
    assert_eq!((form.page.focused(), form.events), (Some("name"), vec![]));
}

#[test]
fn keys_in_one_update_are_taken_in_order() {
    let keys = [
        Space, Down, Left, Down, Left, Down, A, B, Backspace, Enter, Escape,
    ];
    let Form { page, events } = keyed("music", &keys);
    let changes = ["music", "volume", "skill", "name", "name", "name"].map(Changed);
    assert_eq!(
        events,
        [&changes[..], &[Pressed("name"), Cancelled]].concat()
    );
    assert!(page.is_checked("music"));
    assert_eq!((page.value("volume"), page.text("skill")), (9, "Hard"));
    assert_eq!(page.text("name"), "a");
}

#[test]
fn a_click_counts_if_it_ends_where_it_began() {
    let (back, music) = (middle("back"), middle("music"));
    let events = |script| run(options(), script).events;
    assert_eq!(events(drag(Headless::new(), back, back)), [Pressed("back")]);
    assert_eq!(events(drag(Headless::new(), back, music)), []);
    assert_eq!(events(drag(Headless::new(), Point::new(0, 0), back)), []);
    let script = Headless::new().move_mouse(music.x, music.y);
    let script = script
        .button(Button::Left, true)
        .button(Button::Left, false);
    assert_eq!(events(script.move_mouse(0, 0).wait(1)), [Changed("music")]);
}

#[test]
fn only_a_moving_pointer_takes_the_focus_and_not_from_typing() {
    let at = middle("back");
    let focus = |from, script: Headless| {
        let script = script.move_mouse(at.x, at.y).wait(2);
        run(options_at(from), script).page.focused().unwrap()
    };
    assert_eq!(focus("music", Headless::new()), "music");
    assert_eq!(focus("music", Headless::new().wait(1)), "back");
    assert_eq!(focus("name", Headless::new().wait(1)), "name");
}

#[test]
fn a_slider_stays_in_its_range() {
    let form = keyed("volume", &[End, Right, PageDown]);
    assert_eq!((form.page.value("volume"), form.events.len()), (18, 2));
    for (x, value) in [(0, -5), (319, 20)] {
        let script = drag(Headless::new(), middle("volume"), Point::new(x, 0));
        assert_eq!(run(options(), script).page.value("volume"), value);
    }
    for range in [i32::MIN..=i32::MAX, 3..=3] {
        let page = Page::new("").slider("it", "", range.clone(), 0);
        let form = run(page, burst(Headless::new(), &[Home, Left, End, Right]));
        assert_eq!(form.page.value("it"), *range.end());
    }
}

#[test]
fn a_choice_steps_either_way_by_mouse() {
    let field = area("skill");
    for (x, item) in [(field.x + 3, "Hard"), (field.right() - 3, "Fair")] {
        let form = run(options(), Headless::new().click(x, field.y + 3));
        assert_eq!(form.page.text("skill"), item);
    }
}

#[test]
fn a_list_follows_the_keys() {
    let selected = |keys| keyed("level", keys).page.selected("level").unwrap();
    assert_eq!(selected(&[PageDown, Down, Down, Up]), 5);
    assert_eq!(selected(&[End, PageDown, PageUp]), 995);
    assert_eq!(selected(&[End, Home, L, L, X]), 2);
    assert_eq!(keyed("level", &[Enter]).events, [Pressed("level")]);
    let held = Headless::new().tap(Down).press(Up).press(Up).press(Up);
    let form = run(options_at("level"), held.wait(1));
    assert_eq!(form.page.focused(), Some("level"));
}

#[test]
fn a_list_scrolls_and_a_second_click_picks() {
    let list = area("level");
    let (x, top, bottom) = (list.x + 5, list.y + 3, list.bottom() - 3);
    let script = burst(Headless::new(), &[PageDown, PageDown]).click(x, top);
    let form = run(options_at("level"), script.click(x, top));
    assert_eq!(form.page.text("level"), "Level 5");
    assert_eq!(form.events[2..], [Changed("level"), Pressed("level")]);

    let thumb = Point::new(list.right() - 3, top);
    let script = drag(Headless::new(), thumb, Point::new(0, 199)).click(x, bottom);
    let mut form = run(options(), script);
    assert_eq!(form.page.selected("level"), Some(999));
    form.page.set_items("level", ["One", "Two"]);
    assert_eq!(form.page.text("level"), "Two");
    form.page.set_items("level", [""; 0]);
    let form = run(form.page, Headless::new().tap(Enter).click(x, top));
    assert_eq!((form.page.selected("level"), form.events), (None, vec![]));
}

#[test]
fn a_line_is_edited_at_the_caret_in_any_layout_up_to_its_limit() {
    let german = Headless::new().file("CONFIG.INI", "Keyboard=gr");
    let keys = [
        Semicolon, Y, Space, Minus, A, Left, Left, Backspace, Home, Delete, Quote, End, B,
    ];
    let form = run(
        Page::new("").line_edit("it", "", "", 4),
        burst(german, &keys),
    );
    assert_eq!(form.page.text("it"), "ä ßb");
    let cut = Page::new("").line_edit("it", "", "é\nèêë", 3);
    assert_eq!(cut.text("it"), "éèê");
}

#[test]
fn a_click_places_the_caret_in_text_that_has_scrolled() {
    let (field, long) = (area("name"), "abcdefghijklmnopqrstuvwxyz");
    let place = |script: Headless| {
        let mut page = options_at("name");
        page.set_text("name", long);
        let form = run(page, script.click(field.x + 1, field.y + 3).tap(Period));
        form.page.text("name").find('.').unwrap()
    };
    assert!((5..20).contains(&place(Headless::new())));
    assert_eq!(place(Headless::new().tap(Home)), 0);
}

#[test]
fn a_dialog_takes_all_input_until_it_closes() {
    let form = keyed("ask", &[Enter, O, Down, Right, Enter, Right, Enter]);
    let events = [
        Pressed("ask"),
        Changed("why"),
        Pressed("no"),
        Pressed("back"),
    ];
    assert_eq!(
        (&form.events[..], form.page.text("why")),
        (&events[..], "o")
    );
    let form = keyed("ask", &[Enter, Escape, Escape]);
    assert_eq!(form.events, [Pressed("ask"), Dismissed, Cancelled]);

    let at = middle("music");
    let held = Headless::new().press(Enter).press(Enter).click(at.x, at.y);
    let form = run(options_at("ask"), held);
    assert!(form.page.has_dialog());
    assert_eq!(form.events, [Pressed("ask")]);
}

#[test]
fn the_joystick_moves_repeats_and_presses() {
    let script = Headless::new().joy_button(JoyButton::A, true).wait(40);
    let script = script
        .tilt(0, FULL_TILT)
        .wait(2)
        .tilt(-FULL_TILT, 0)
        .wait(38);
    let form = run(options(), script.joy_button(JoyButton::B, true).wait(1));
    let moves = [Changed("volume"); 3];
    let events = [&[Changed("music")], &moves[..], &[Cancelled]].concat();
    assert_eq!((form.events, form.page.value("volume")), (events, 7));
}

#[test]
fn a_page_that_is_too_tall_scrolls_to_its_focus() {
    let tall = || (0..30).fold(Page::new("Tall"), |it, _| it.button("any", "Any"));
    let form = run(tall().button("last", "Last"), Headless::new().tap(Up));
    assert!((150..=200).contains(&form.page.area("last").bottom()));
    let form = run(form.page, Headless::new().wait(1).tap(Down));
    assert!((0..50).contains(&form.page.area("any").y));
}

#[test]
fn a_page_is_drawn_where_and_how_it_is_told() {
    let mut colors = Colors::fitted(&Palette::default());
    (colors.panel, colors.accent) = (1, 2);
    let theme = Theme {
        font: Rc::new(Font::built_in().with_height(20)),
        colors: Some(colors),
    };
    let page = || {
        let page = Page::new("").button("it", "It").themed(theme.clone());
        page.width(100)
            .placed(Rect::new(0, 0, 320, 200), Align::TopRight)
    };
    for (page, behind) in [(page(), 1), (page().bare(), 0)] {
        let (form, outcome) = run_with(Setup::new(), page, Headless::new());
        assert_eq!(form.page.area("it"), Rect::new(227, 7, 86, 24));
        let pixels = [(219, 3), (223, 3), (230, 10)].map(|at| outcome.screen.pixels.pixel(at));
        assert_eq!(pixels, [0, behind, 2].map(Some));
    }
}

#[test]
fn text_is_legible_in_a_poor_palette() {
    for brightest in [[255, 0, 0], [0, 0, 255], [70; 3], [255; 3]] {
        let mut palette = Palette::default();
        palette.set_gradient(.., [0; 3], brightest);
        let colors = Colors::fitted(&palette);
        assert!(colors.text.abs_diff(colors.face) >= 64, "{colors:?}");
        assert!(colors.accent.abs_diff(colors.on_accent) >= 64, "{colors:?}");
    }
}

#[test]
#[should_panic = "widget \"music\" is no slider"]
fn asking_for_the_wrong_kind_names_the_widget() {
    options().value("music");
}

#[test]
fn random_input_replays_exactly_at_any_rate_of_drawing() {
    let keys = [
        Tab, Up, Down, Left, Right, Enter, Escape, Space, W, Backspace, End, PageDown,
    ];
    for (mut seed, hz) in [(1_u32, 20), (2, 70), (3, 200)] {
        let mut below = |limit: u32| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 8) % limit
        };
        let script = (0..500).fold(Headless::new(), |it, _| match below(5) {
            0 => it.move_mouse(80 + below(160) as i32, below(200) as i32),
            1 => it.button(Button::Left, below(2) == 0),
            2 => it.stall(below(60)).wait(1),
            _ => it.tap(keys[below(keys.len() as u32) as usize]),
        });
        let setup = || Setup::new().fixed_timestep(hz);
        let (live, recorded) = run_with(setup(), options(), script.args(["/RECORD=UI.REC"]));
        let script = Headless::new().file("UI.REC", recorded.file("UI.REC").unwrap());
        let (again, replayed) = run_with(setup(), options(), script.args(["/REPLAY=UI.REC"]));
        assert!(live.events.len() > 20);
        assert_eq!(live.events, again.events);
        assert!(recorded.screen.pixels.pixels() == replayed.screen.pixels.pixels());
    }
}

#[test]
fn using_every_widget_allocates_nothing() {
    let round = [
        Space, Tab, Home, End, Tab, Right, Tab, A, Tab, End, Home, Tab, Tab, Tab,
    ];
    let script = Headless::new().without_sound_card();
    let script = round.repeat(12).into_iter().fold(script, Headless::tap);
    let (page, events) = (options(), Vec::with_capacity(1000));
    let form = Rc::new(RefCell::new(Form { page, events }));
    let mut counts = Vec::with_capacity(1000);
    script.run(|| {
        let mut game = BaseGame::start(Setup::new(), ())?;
        game.add_screen("form", Shown(form.clone()))?;
        game.run_with("form", |game| {
            counts.push(heap_calls());
            game.update()
        })
    });
    assert_eq!(form.borrow().page.text("name").len(), 12);
    assert_eq!(counts.get(4 * round.len()), counts.last());
}

#[test]
fn an_empty_page_shows_only_its_dialog() {
    let is_blank = |page| {
        let (_, outcome) = run_with(Setup::new(), page, Headless::new().tap(Tab).click(9, 9));
        outcome.screen.pixels.pixels().iter().all(|&it| it == 0)
    };
    let mut holder = Page::new("");
    holder.open(Page::new("").label("Hello"));
    assert!(is_blank(Page::new("")) && !is_blank(holder));
}

fn in_cells(page: Page<Name>, script: Headless) -> (Form, String) {
    let (form, outcome) = run_with(Setup::new().mode(Mode::Text80x25), page, script);
    let screen = outcome.screen.cells.to_string();
    let lines = screen
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    (form, lines.collect::<Vec<_>>().join("\n"))
}

#[test]
fn every_widget_is_drawn_and_clicked_in_a_text_mode() {
    let area = |name| in_cells(options(), Headless::new()).0.page.area(name);
    let [music, volume, skill, name, level] =
        ["music", "volume", "skill", "name", "level"].map(area);
    let script = Headless::new()
        .click(music.x, music.y)
        .click(volume.x, volume.y);
    let script = script.click(skill.x, skill.y).click(name.x, name.y).tap(A);
    let (_, screen) = in_cells(
        options(),
        script.click(level.right() - 1, level.y + 3).wait(1),
    );
    let expected = "\
┌─────────── Options ────────────┐
│                                │░░
│ All of them                    │░░
│ Music    [x]                   │░░
│ Volume   █────────────────  -5 │░░
│ Skill    ◄       Hard        ► │░░
│ Name      a                    │░░
│  Level 996                   ░ │░░
│  Level 997                   ░ │░░
│  Level 998                   ░ │░░
│  Level 999                   █ │░░
│ [    Ask     ] [    Back     ] │░░
│                                │░░
└────────────────────────────────┘░░
░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░";
    assert_eq!(screen, expected, "\n{screen}");
}

#[test]
fn a_page_of_any_size_stays_in_its_frame_in_a_text_mode() {
    for size in 0..14 {
        let page = options_at("back").placed(Rect::new(5, 5, 2 * size, size), Align::TopLeft);
        let (_, screen) = in_cells(page, burst(Headless::new(), &[Up, End, Left, A, Enter]));
        assert!(screen.lines().count() as i32 <= size + 1, "{screen}");
        let fits = |line: &str| line.chars().count() as i32 <= 2 * size + 2;
        assert!(screen.lines().all(fits), "{screen}");
    }
}

fn grouped() -> [Item; 6] {
    let [first, second, last] = ["Fruit", "Nuts", ""].map(Item::heading);
    [
        first,
        "Fig".into(),
        second,
        "Pecan".into(),
        "Nutmeg".into(),
        last,
    ]
}

#[test]
fn the_selection_passes_over_headings() {
    let selected = |page, keys| run(page, burst(Headless::new(), keys)).page.selected("it");
    for (keys, in_list, in_menu) in [
        (&[][..], 1, 1),
        (&[Up], 1, 4),
        (&[Down], 3, 3),
        (&[Down, Up], 1, 1),
        (&[End, Down], 4, 1),
        (&[N, N], 4, 4),
    ] {
        assert_eq!(
            selected(Page::new("").list("it", 3, grouped()), keys),
            Some(in_list)
        );
        assert_eq!(
            selected(Page::new("").menu("it", 3, grouped()), keys),
            Some(in_menu)
        );
    }
    assert_eq!(
        selected(Page::new("").menu("it", 3, [Item::heading("")]), &[Down]),
        None
    );
}

#[test]
fn a_menu_follows_the_pointer_and_one_click_picks() {
    let menu = || Page::new("").menu("it", 6, grouped());
    let Rect { x, y, .. } = in_cells(menu(), Headless::new()).0.page.area("it");
    let script = Headless::new().wait(1).move_mouse(x, y + 4).wait(1);
    let (form, _) = in_cells(menu(), script.click(x, y + 2).click(x, y + 3).wait(1));
    assert_eq!(form.events, [Changed("it"), Changed("it"), Pressed("it")]);
    assert_eq!(form.page.text("it"), "Pecan");
}
