//! A box in which people speak, letter by letter and page by page.

use crate::command::{Command, Reader};
use crate::host::{Host, HostState};
use crate::pictures::draw_in;
use crate::{
    event::Event, list::List, page::Page, paint::pixels::fill, theme::Colors, theme::Theme,
};
use alloc::{collections::VecDeque, rc::Rc, string::String, vec::Vec};
use mode13_gfx::{Align, Cells, NinePatch, Point, Rect, Sprite, Surface};

const MOST_CHOICES_SHOWN: usize = 6;

/// What one speaker says. Any text converts into one.
#[derive(Clone)]
pub struct Speech<I> {
    text: String,
    name: String,
    portrait: Option<Rc<Sprite>>,
    choices: Vec<(I, String)>,
}

impl<I> Speech<I> {
    /// Text that is wrapped and cut into pages. An empty line also ends a page.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            name: String::new(),
            portrait: None,
            choices: Vec::new(),
        }
    }

    /// With the speaker's name above it.
    #[must_use]
    pub fn by(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// With a picture beside it, which is animated while letters appear.
    #[must_use]
    pub fn portrait(mut self, sprite: &Rc<Sprite>) -> Self {
        self.portrait = Some(sprite.clone());
        self
    }

    /// With answers, of which the player must pick one after the last page.
    #[must_use]
    pub fn choices(mut self, choices: impl IntoIterator<Item = (I, impl Into<String>)>) -> Self {
        (self.choices).extend(choices.into_iter().map(|(id, text)| (id, text.into())));
        self
    }
}

impl<I, T: Into<String>> From<T> for Speech<I> {
    fn from(text: T) -> Self {
        Self::new(text)
    }
}

/// Shows [`Speech`]es in turn. `I` names their choices.
///
/// Enter, Space, a click or the joystick's first button shows the whole page, and then the next.
pub struct Dialogue<I> {
    speeches: VecDeque<Speech<I>>,
    /// The choices. Its theme and backdrop serve the box too.
    menu: Page<()>,
    reader: Reader,
    place: Option<(Rect, Align)>,
    rows: u8,
    speed: u16,
    /// Where in the text the page begins, and for how long it has been typed.
    start: usize,
    typed_ms: u32,
    sheet: Option<Sheet>,
    /// The latest update that polled it while it was open.
    tick: Option<u32>,
}

/// One page, laid out for a screen.
struct Sheet {
    screen: Rect,
    frame: Rect,
    /// Where the name and the lines go.
    text: Rect,
    lines: Vec<String>,
    letters: u32,
    /// Where in the text the next page begins, if there is one.
    next: Option<usize>,
}

impl<I: Copy> Default for Dialogue<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I: Copy> Dialogue<I> {
    /// A closed box for three lines, along the bottom of the screen.
    pub fn new() -> Self {
        Self {
            speeches: VecDeque::new(),
            menu: Page::new("").menu((), 1, [""]),
            reader: Reader::default(),
            place: None,
            rows: 3,
            speed: 50,
            start: 0,
            typed_ms: 0,
            sheet: None,
            tick: None,
        }
    }

    /// Chooses the font and colours.
    #[must_use]
    pub fn themed(mut self, theme: Theme) -> Self {
        (self.menu, self.sheet) = (self.menu.themed(theme), None);
        self
    }

    /// Draws the box from a picture, in a graphics mode.
    #[must_use]
    pub fn framed(mut self, patch: NinePatch) -> Self {
        (self.menu, self.sheet) = (self.menu.framed(patch), None);
        self
    }

    /// Makes the box as wide as an area, and aligns it there.
    #[must_use]
    pub fn placed(mut self, area: Rect, align: Align) -> Self {
        (self.place, self.sheet) = (Some((area, align)), None);
        self
    }

    /// Sets the lines of a page.
    #[must_use]
    pub fn rows(mut self, rows: u8) -> Self {
        (self.rows, self.sheet) = (rows.max(1), None);
        self
    }

    /// Sets the letters a second, which are 50 by default. With 0, each page shows at once.
    #[must_use]
    pub fn speed(mut self, speed: u16) -> Self {
        self.speed = speed;
        self
    }

    /// Opens the box, or waits for those who speak before. It ignores the key that opened it.
    pub fn say(&mut self, speech: impl Into<Speech<I>>) {
        if !self.is_open() {
            self.tick = None;
        }
        self.speeches.push_back(speech.into());
    }

    /// Drops all that is still to be said.
    pub fn close(&mut self) {
        self.speeches.clear();
        self.turn_to(0);
    }

    /// Whether someone speaks. Hold the game still meanwhile.
    pub fn is_open(&self) -> bool {
        !self.speeches.is_empty()
    }

    /// Whether letters are appearing, as for a sound.
    pub fn is_typing(&self) -> bool {
        self.sheet
            .as_ref()
            .map_or(self.is_open(), |sheet| self.typed() < sheet.letters)
    }

    /// Takes this update's time and input as far as the next event. Call it until it gives `None`.
    ///
    /// A choice gives [`Event::Pressed`], and the end of the last speech, if that has no choices,
    /// [`Event::Dismissed`]. Esc gives [`Event::Cancelled`], and leaves the box open.
    pub fn poll(&mut self, ctx: &impl Host) -> Option<Event<I>> {
        let host = ctx.host_state();
        if !self.is_open() {
            return None;
        }
        match self.tick.replace(host.time.tick) {
            None => while self.reader.next(ctx).is_some() {},
            Some(tick) if tick == host.time.tick => {}
            Some(_) => self.typed_ms = self.typed_ms.saturating_add(host.time.delta_ms),
        }
        loop {
            self.lay_out(&host);
            let command = self.reader.next(ctx)?.without_typing();
            let next = self.sheet.as_ref()?.next;
            if command == Command::Cancel {
                return Some(Event::Cancelled);
            } else if self.is_asking() {
                if self.menu.handle(ctx, command) == Some(Event::Pressed(())) {
                    let (id, _) = self.speeches.pop_front()?.choices[self.menu.selected(())?];
                    self.turn_to(0);
                    return Some(Event::Pressed(id));
                }
            } else if !matches!(command, Command::Accept | Command::Press(_)) {
                continue;
            } else if self.is_typing() {
                self.typed_ms = u32::MAX;
            } else if let Some(next) = next {
                self.turn_to(next);
            } else {
                self.speeches.pop_front();
                self.turn_to(0);
                if !self.is_open() {
                    return Some(Event::Dismissed);
                }
            }
        }
    }

    /// Draws it in a graphics mode, if it is open.
    pub fn draw(&mut self, ctx: &impl Host, canvas: &mut Surface) {
        let host = ctx.host_state();
        self.lay_out(&host);
        let (is_typing, is_asking, typed) = (self.is_typing(), self.is_asking(), self.typed());
        let (Some(sheet), Some(speech)) = (&self.sheet, self.speeches.front()) else {
            return;
        };
        self.menu.stack.fit_colors(&host);
        let Some(painter) = self.menu.stack.painter(&host) else {
            return;
        };
        let (metrics, colors) = (painter.metrics, painter.colors);
        painter.frame(canvas, sheet.frame, Rect::default());
        if let Some(portrait) = &speech.portrait {
            let elapsed_ms = if is_typing { self.typed_ms } else { 0 };
            draw_in(
                canvas,
                portrait,
                sheet.frame.inset(metrics.padding),
                Align::Left,
                elapsed_ms,
            );
        }
        sheet.each_line(
            &speech.name,
            typed,
            metrics.item,
            colors,
            |text, at, ink| {
                canvas.draw_text(&metrics.font, text, at, ink);
            },
        );
        if is_asking {
            self.menu.draw(ctx, canvas);
        } else if !is_typing {
            // An arrow bobs while it waits.
            let (size, bob) = (metrics.item / 4 + 1, (host.time.now_ms / 300 % 2) as i32);
            let corner = Point::new(
                sheet.text.right() + metrics.margin,
                sheet.text.bottom() - size - 2 * bob,
            );
            for row in 0..size {
                fill(
                    canvas,
                    Rect::new(corner.x + row, corner.y + row, 2 * (size - row) - 1, 1),
                    colors.accent,
                );
            }
        }
    }

    /// Draws it in a text mode, where there are no portraits.
    pub fn draw_cells(&mut self, ctx: &impl Host, cells: &mut Cells) {
        self.lay_out(&ctx.host_state());
        let (Some(sheet), Some(speech)) = (&self.sheet, self.speeches.front()) else {
            return;
        };
        let colors = self.menu.stack.colors().unwrap_or(Colors::TEXT);
        cells.draw_box(sheet.frame, colors.text, colors.panel);
        let colors = Colors {
            accent: colors.light,
            ..colors
        };
        sheet.each_line(&speech.name, self.typed(), 1, colors, |text, at, ink| {
            cells.print(text, at, ink)
        });
        if self.is_asking() {
            self.menu.draw_cells(ctx, cells);
        } else if !self.is_typing() {
            cells.put(
                (sheet.text.right() + 1, sheet.text.bottom() - 1),
                '▼',
                colors.accent,
            );
        }
    }

    fn typed(&self) -> u32 {
        match self.speed {
            0 => u32::MAX,
            speed => self.typed_ms.saturating_mul(speed.into()) / 1000,
        }
    }

    fn is_asking(&self) -> bool {
        let is_last = self
            .sheet
            .as_ref()
            .is_some_and(|sheet| sheet.next.is_none());
        is_last
            && !self.is_typing()
            && self
                .speeches
                .front()
                .is_some_and(|it| !it.choices.is_empty())
    }

    fn turn_to(&mut self, start: usize) {
        (self.start, self.typed_ms, self.sheet) = (start, 0, None);
    }

    fn lay_out(&mut self, host: &HostState) {
        let screen = host.bounds;
        let Some(speech) = self.speeches.front() else {
            return;
        };
        if self
            .sheet
            .as_ref()
            .is_some_and(|sheet| sheet.screen == screen)
        {
            return;
        }
        let Some(metrics) = self.menu.stack.metrics(host) else {
            return;
        };
        let (padding, gap) = (metrics.padding, metrics.margin);
        // In cells, the frame is all the room that is needed above and below.
        let rim = if metrics.has_pixels() { padding } else { 1 };
        let portrait = speech.portrait.as_ref().filter(|_| host.palette.is_some());
        let portrait = portrait.map(|it| it.bounds()).unwrap_or_default();
        let rows = i32::from(self.rows) + i32::from(!speech.name.is_empty());
        let height = (rows * metrics.item).max(portrait.height);
        let (room, align) = self.place.unwrap_or((screen.inset(2 * gap), Align::Bottom));
        let frame = room.place(room.width, height + 2 * rim, align);
        let left = padding + portrait.width + i32::from(portrait.width != 0) * 3 * gap;
        let width = frame.width - left - padding - 2 * metrics.em / 3;
        let text = Rect::new(frame.x + left, frame.y + rim, width, height);

        let (mut lines, mut next) = (Vec::new(), None);
        let mut is_full = false;
        for line in metrics.font.wrap(&speech.text[self.start..], width) {
            if line.text.is_empty() {
                is_full = !lines.is_empty();
            } else if is_full {
                next = Some(line.text.as_ptr().addr() - speech.text.as_ptr().addr());
                break;
            } else {
                lines.push(String::from(line.text));
                is_full = lines.len() == self.rows.into();
            }
        }
        let letters = lines.iter().map(|line| line.chars().count() as u32).sum();
        self.sheet = Some(Sheet {
            screen,
            frame,
            text,
            lines,
            letters,
            next,
        });

        // The choices go on the side of the box that has more room.
        let (above, below) = (
            frame.y - screen.y - gap,
            screen.bottom() - frame.bottom() - gap,
        );
        self.menu.panel().place = Some(match above >= below {
            true => (
                Rect::new(frame.x, screen.y, frame.width, above),
                Align::BottomRight,
            ),
            false => (
                Rect::new(frame.x, frame.bottom() + gap, frame.width, below),
                Align::TopRight,
            ),
        });
        let texts = speech.choices.iter().map(|(_, text)| text);
        let list = self.menu.list_mut(());
        *list = List::new(texts, speech.choices.len().min(MOST_CHOICES_SHOWN));
        list.is_menu = true;
    }
}

impl Sheet {
    /// Gives the name and what has been typed of each line, with its place and colour.
    fn each_line(
        &self,
        name: &str,
        typed: u32,
        pitch: i32,
        colors: Colors,
        mut draw: impl FnMut(&str, Point, u8),
    ) {
        let (mut at, mut left) = (self.text.origin(), typed as usize);
        if !name.is_empty() {
            draw(name, at, colors.accent);
            at.y += pitch;
        }
        for line in &self.lines {
            if typed < self.letters {
                if let Some((end, _)) = line.char_indices().nth(left) {
                    return draw(&line[..end], at, colors.text);
                }
                left -= line.chars().count();
            }
            draw(line, at, colors.text);
            at.y += pitch;
        }
    }
}
