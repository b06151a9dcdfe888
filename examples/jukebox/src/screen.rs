//! The one screen. All but the meters is painted on the background, and only when it changes.

use crate::controls::{self, CLOSE, Slider};
use crate::deck::{Content, Deck, Record};
use crate::list::{Entry, List};
use crate::meters::{self, Meters, STAGE};
use crate::theme::{self, *};
use mode13::ui::{Command, Event, Reader};
use mode13::{gfx::Align, log, prelude::*};

const HEADER: Rect = Rect::new(0, 0, WIDTH, CLOSE.height);
const FOOTER: Rect = Rect::new(0, HEIGHT - 12, WIDTH, 12);
const LABEL: Rect = Rect::new(STAGE.x - 1, 116, STAGE.width + 2, 19);
const CLOCK: Rect = Rect::new(LABEL.right() - 80, LABEL.y + 10, 80, 9);
const PROGRESS: Rect = Rect::new(LABEL.x, 137, LABEL.width, 3);
const MESSAGE: Rect = Rect::new(STAGE.x + 8, STAGE.y + 8, STAGE.width - 16, 56);
const CARD: Rect = Rect::new(4, 149, 86, 38);
const SCROLL_MS: u32 = 32;

pub struct Jukebox {
    font: Font,
    reader: Reader,
    list: List,
    deck: Deck,
    meters: Meters,
    /// Why the selection is not playing.
    failure: Option<String>,
    dragged: Option<Slider>,
    shown_seconds: Option<u32>,
    scrolled_ms: u32,
}

impl Screen for Jukebox {
    fn post_init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_palette(&theme::palette());
        ctx.set_pointer(Pointer::Arrow);
        self.paint_frame(ctx);
        self.start(ctx);
        self.paint_controls(ctx);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let (was_playing, delta_ms) = (self.deck.is_playing, ctx.time.delta_ms);
        self.deck.update(&mut ctx.audio, delta_ms);
        let mut changed = was_playing != self.deck.is_playing;

        while let Some(command) = self.reader.next(ctx) {
            changed |= !matches!(command, Command::Move(_)) || ctx.mouse.down(Button::Left);
            self.obey(ctx, command);
        }
        if changed {
            self.paint_controls(ctx);
        }
        self.paint_clock(ctx.background);

        self.meters.follow_peaks(ctx.audio.take_peaks(), delta_ms);
        if self.tune().is_some() {
            (self.meters).follow_channels(&ctx.audio.music_levels(), delta_ms);
        } else if ctx.time.since(self.scrolled_ms) >= SCROLL_MS {
            self.scrolled_ms = ctx.time.now_ms;
            self.meters.scroll();
        }
        Ok(())
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Surface) -> Result {
        if self.failure.is_none() {
            self.meters.draw_towers(canvas);
        }
        self.meters.draw_strips(canvas);
        let (done, whole) = self.deck.progress_ms();
        let width = (u64::from(done) * PROGRESS.width as u64 / u64::from(whole)) as i32;
        canvas.fill_rect(Rect { width, ..PROGRESS }, HEADING);
        Ok(())
    }
}

impl Jukebox {
    pub fn new(list: List, first: Record) -> Self {
        let mut deck = Deck::default();
        deck.is_looping = matches!(first.content, Content::Tune(_));
        deck.record = Some(first);
        Self {
            font: Font::built_in_proportional().with_height(9),
            reader: Reader::default(),
            list,
            deck,
            meters: Meters::new(),
            failure: None,
            dragged: None,
            shown_seconds: None,
            scrolled_ms: 0,
        }
    }

    fn tune(&self) -> Option<&Tune> {
        match &self.deck.record.as_ref()?.content {
            Content::Tune(tune) => Some(tune),
            Content::Sound(_) => None,
        }
    }

    fn obey(&mut self, ctx: &mut Context, command: Command) {
        let (audio, mut key) = (&mut ctx.audio, None);
        if let Command::Press(at) = command {
            (self.dragged, key) = (Slider::at(at), controls::key_at(at));
        }
        match (command, self.dragged) {
            (Command::Type { is_repeat, .. }, _) if is_repeat => {}
            (Command::Type { character, .. }, _) => key = Some(character.to_ascii_lowercase()),
            (Command::Cancel, _) => ctx.quit(),
            (Command::Press(at), _) if CLOSE.contains(at) => ctx.quit(),
            (Command::Horizontal(by), _) => Slider::Music.nudge(audio, by),
            (Command::Page(by), _) => Slider::Effects.nudge(audio, -by),
            (Command::Press(at) | Command::Move(at), Some(slider)) => slider.drag(audio, at.x),
            (Command::Release(_), Some(_)) => self.dragged = None,
            // One click plays, as Enter does.
            _ => match (self.list.page.handle(ctx, command), command) {
                (Some(Event::Pressed(())), _) => self.play_selection(ctx),
                (Some(Event::Changed(())), Command::Press(_)) => self.play_selection(ctx),
                _ => {}
            },
        }
        match key {
            Some('p' | ' ') => self.deck.play_or_pause(&mut ctx.audio),
            Some('s') => self.deck.stop(&mut ctx.audio),
            Some('l') => self.deck.is_looping ^= true,
            Some('f') => self.deck.fade(&mut ctx.audio),
            _ => {}
        }
    }

    fn play_selection(&mut self, ctx: &mut Context) {
        if let Entry::Effect(name) = self.list.selection() {
            if let Ok(sound) = ctx.resources.sound(name) {
                ctx.audio.play_or_tone(&sound, 880, 80);
            }
            return;
        }
        // The old record goes first, since there may be no room for two.
        self.deck.stop(&mut ctx.audio);
        self.deck.record = None;
        let loaded = Record::load(self.list.selection(), ctx.resources);
        self.failure = loaded.as_ref().err().map(Error::to_string);
        self.deck.record = loaded.ok();
        self.start(ctx);
    }

    fn start(&mut self, ctx: &mut Context) {
        self.deck.play(&mut ctx.audio);
        let towers = self.tune().map_or(meters::HISTORY, Tune::channels);
        self.meters.set_count(towers);
        if let Some(record) = &self.deck.record {
            log::info!("play {}: {}", record.title, record.details);
            if !self.deck.is_playing && record.duration_ms > 0 {
                let is_fm = self.tune().is_some_and(|tune| !tune.format().is_mixed());
                let device = if is_fm {
                    "an FM chip"
                } else {
                    "a Sound Blaster"
                };
                let found = ctx.audio.description();
                self.failure = Some(format!("This needs {device}.\n{found}"));
            }
        }
        if let Some(failure) = &self.failure {
            log::warn!("{failure}");
        }
        self.paint_record(ctx.background);
    }

    fn paint_record(&mut self, canvas: &mut Surface) {
        meters::paint_stage(canvas);
        if let Some(failure) = &self.failure {
            canvas.fill_rect(MESSAGE, WELL);
            canvas.draw_rect(MESSAGE, WARNING);
            canvas.draw_wrapped(&self.font, failure, MESSAGE.inset(4), Align::Center, TEXT);
        }
        canvas.fill_rect(LABEL, WINDOW);
        if let Some(Record { title, details, .. }) = &self.deck.record {
            let line = Rect { height: 9, ..LABEL };
            canvas.draw_text_in(&self.font, title, line, Align::TopLeft, ACCENT);
            canvas.draw_text(&self.font, details, (LABEL.x, CLOCK.y), TEXT);
        }
        self.shown_seconds = None;
    }

    fn paint_clock(&mut self, canvas: &mut Surface) {
        let (done, whole) = self.deck.progress_ms();
        let (done, whole) = (done / 1000, whole.saturating_add(500) / 1000);
        if self.shown_seconds.replace(done) != Some(done) {
            let [done, whole] = [done, whole].map(|all| format!("{}:{:02}", all / 60, all % 60));
            canvas.fill_rect(CLOCK, WINDOW);
            let text = format!("{done} / {whole}");
            canvas.draw_text_in(&self.font, &text, CLOCK, Align::TopRight, DIM);
        }
    }

    fn paint_controls(&mut self, ctx: &mut Context) {
        // The page borrows all of the context.
        let mut canvas = core::mem::replace(ctx.background, Surface::new(0, 0));
        self.list.page.draw(ctx, &mut canvas);
        *ctx.background = canvas;
        controls::paint(ctx.background, &self.font, &self.deck, &ctx.audio);
    }

    fn paint_frame(&self, ctx: &mut Context) {
        let (canvas, font) = (&mut *ctx.background, &self.font);
        canvas.clear(WINDOW);
        for (area, color) in [(HEADER, BAR), (FOOTER, BAR), (PROGRESS, BAR), (CLOSE, LINE)] {
            canvas.fill_rect(area, color);
        }
        canvas.fill_rect(Rect::new(0, HEADER.bottom(), WIDTH, 1), LINE);
        for x in [CLOSE.x + 4, CLOSE.x + 5] {
            canvas.draw_line((x, 4), (x + 4, 8), TEXT);
            canvas.draw_line((x, 8), (x + 4, 4), TEXT);
        }
        meters::paint_strips(canvas, font);

        // Of a card, this leaves its name and its format.
        let parts: Vec<_> = ctx.audio.description().split(", ").collect();
        let card = match parts[..] {
            [place, .., rate, format] => format!("{}\n{rate}\n{format}", name_of(place)),
            _ => "No sampled sound".into(),
        };
        canvas.draw_wrapped(font, &card, CARD, Align::BottomLeft, DIM);

        let mut pair = |x, y, [first, second]: [&str; 2], [strong, weak]: [u8; 2]| {
            canvas.draw_text(font, first, (x, y), strong);
            canvas.draw_text(font, second, (x + font.measure(first).width + 4, y), weak);
        };
        pair(4, 3, ["mode13", "jukebox"], [ACCENT, TEXT]);
        for (x, words) in [
            (4, ["Enter", "play"]),
            (80, ["Left Right PgUp PgDn", "volume"]),
            (WIDTH - 50, ["Esc", "quit"]),
        ] {
            pair(x, FOOTER.y + 2, words, [TEXT, DIM]);
        }
    }
}

fn name_of(card: &str) -> &str {
    card.split_once(" at ").map_or(card, |(name, _)| name)
}
