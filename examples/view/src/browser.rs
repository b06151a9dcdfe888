//! The main screen: the list, and a preview of what is selected.
//!
//! All that stands still is painted on the background buffer, and only when it changes.

use crate::list::List;
use crate::preview::{Content, PANE, Preview};
use crate::{pen::Pen, zoom};
use mode13::ui::{Command, Event, Reader, Theme};
use mode13::{log, prelude::*};

const HEADER: Rect = Rect::new(0, 0, WIDTH, 13);
const CLOSE: Rect = Rect::new(WIDTH - 14, 0, 14, HEADER.height);
const FOOTER: Rect = Rect::new(0, HEIGHT - 12, WIDTH, 12);

pub struct Browser {
    title: String,
    font: Rc<Font>,
    list: List,
    reader: Reader,
    /// When the sprite or sound began. Loading takes time, so it is set in the frame after.
    started_ms: Option<u32>,
    sprite_frame: usize,
    voice: Voice,
}

impl Screen<Preview> for Browser {
    fn post_init(&mut self, ctx: &mut Context<Preview>) -> Result {
        self.load(ctx);
        Ok(())
    }

    fn show(&mut self, ctx: &mut Context<Preview>) -> Result {
        self.paint(ctx);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Preview>) -> Result {
        let started_ms = *self.started_ms.get_or_insert(ctx.time.now_ms);
        let selected = self.list.page.selected(());
        let (mut activated, mut may_scroll) = (false, false);
        while let Some(command) = self.reader.next(ctx) {
            may_scroll |= !matches!(command, Command::Move(_)) || ctx.mouse.down(Button::Left);
            match command {
                Command::Cancel => ctx.quit(),
                Command::Press(at) if CLOSE.contains(at) => ctx.quit(),
                Command::Press(at) if PANE.contains(at) => activated = true,
                _ => activated |= self.list.handle(ctx, command) == Some(Event::Pressed(())),
            }
        }

        if self.list.page.selected(()) != selected {
            self.load(ctx);
            self.paint(ctx);
        } else if may_scroll {
            self.paint_list(ctx);
        } else if let Content::Sprite(sprite) = &ctx.state.content {
            let frame = sprite.index_at(ctx.time.since(started_ms));
            if frame != self.sprite_frame {
                self.sprite_frame = frame;
                self.paint_pane(ctx);
            }
        }
        if activated {
            match ctx.state.content {
                Content::Image(_) | Content::Map(_) => ctx.switch_to(zoom::NAME),
                _ => self.restart(ctx),
            }
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<Preview>, canvas: &mut Surface) -> Result {
        let preview = &*ctx.state;
        if ctx.audio.is_playing(self.voice) {
            preview.paint_playhead(canvas, self.started_ms.map_or(0, |at| ctx.time.since(at)));
        }
        if let Content::Music(tune) = &preview.content {
            preview.paint_levels(canvas, &ctx.audio.music_levels()[..tune.channels()]);
        }
        Ok(())
    }
}

impl Browser {
    pub fn new(title: String, list: List) -> Self {
        Self {
            title,
            font: Rc::new(Font::built_in_proportional()),
            list,
            reader: Reader::default(),
            started_ms: None,
            sprite_frame: 0,
            voice: Voice::default(),
        }
    }

    fn load(&mut self, ctx: &mut Context<Preview>) {
        // With one resource in memory at a time, a manifest may be larger than the machine.
        ctx.audio.stop_all();
        ctx.audio.stop_music();
        *ctx.state = Preview::default();
        ctx.resources.unload_all();
        if let Some((kind, name)) = self.list.selection() {
            let preview = Preview::load(ctx.resources, kind, name);
            match &preview.content {
                Content::Failure(error) => log::warn!("view {kind} {name}: {error}"),
                _ => log::info!("view {kind} {name}: {}", preview.details),
            }
            *ctx.state = preview;
        }
        let palette = ctx.state.palette.clone();
        ctx.set_palette(&palette);
        let (font, colors) = (self.font.clone(), Some(ctx.state.theme.colors()));
        self.list.page.set_theme(Theme { font, colors });
        self.sprite_frame = 0;
        self.restart(ctx);
    }

    fn restart(&mut self, ctx: &mut Context<Preview>) {
        self.started_ms = None;
        if let Content::Sound(sound) = &ctx.state.content {
            ctx.audio.stop(self.voice);
            self.voice = ctx.audio.play(sound);
        } else if let Content::Music(tune) = &ctx.state.content {
            ctx.audio.play_music(tune);
        }
    }

    fn paint(&mut self, ctx: &mut Context<Preview>) {
        let preview = &*ctx.state;
        let pen = &mut self.pen(ctx.background, ctx.state);
        let theme = pen.theme;
        pen.canvas.clear(theme.window);
        self.paint_header(pen);
        paint_footer(pen, preview.action());
        pen.canvas.draw_rect(PANE.inset(-1), theme.line);
        if let Some((kind, name)) = self.list.selection() {
            let y = PANE.bottom() + 4;
            let end = pen.text(name, PANE.x, y, theme.accent);
            let path = ctx.resources.path(kind, name).unwrap_or_default();
            pen.path(&path, end + 8, PANE.right(), y);
            let bytes = ctx.resources.memory_use(kind, name).unwrap_or(0);
            let size = format!("{} KB", bytes.div_ceil(1024));
            let room = PANE.width - pen.font.measure(&size).width;
            let end = pen.text(&preview.details, PANE.x, y + 10, theme.text);
            if end < PANE.x + room && bytes > 0 {
                pen.text(&size, PANE.x + room, y + 10, theme.dim);
            }
        }
        self.paint_pane(ctx);
        self.paint_list(ctx);
    }

    fn paint_list(&mut self, ctx: &mut Context<Preview>) {
        // The page borrows all of the context.
        let mut canvas = core::mem::replace(ctx.background, Surface::new(0, 0));
        self.list.page.draw(ctx, &mut canvas);
        *ctx.background = canvas;
    }

    fn pen<'a>(&'a self, canvas: &'a mut Surface, preview: &Preview) -> Pen<'a> {
        Pen {
            canvas,
            font: &self.font,
            theme: preview.theme,
        }
    }

    fn paint_pane(&self, ctx: &mut Context<Preview>) {
        let pen = &mut self.pen(ctx.background, ctx.state);
        ctx.state
            .paint(pen, self.sprite_frame, ctx.audio.is_available());
    }

    fn paint_header(&self, pen: &mut Pen) {
        let theme = pen.theme;
        pen.canvas.fill_rect(HEADER, theme.bar);
        pen.canvas
            .fill_rect(Rect::new(0, HEADER.bottom(), WIDTH, 1), theme.line);
        let x = pen.text("mode13", 4, 3, theme.accent);
        let x = pen.text("viewer", x + 4, 3, theme.text);
        pen.path(&self.title, x + 11, CLOSE.x - 5, 3);
        pen.canvas.fill_rect(CLOSE, theme.line);
        for x in [CLOSE.x + 4, CLOSE.x + 5] {
            pen.canvas.draw_line((x, 4), (x + 4, 8), theme.text);
            pen.canvas.draw_line((x, 8), (x + 4, 4), theme.text);
        }
    }
}

fn paint_footer(pen: &mut Pen, action: Option<&str>) {
    let theme = pen.theme;
    pen.canvas.fill_rect(FOOTER, theme.bar);
    let hints = [
        ("Arrows", Some("select"), 4),
        ("Enter", action, PANE.x + 20),
        ("Esc", Some("quit"), WIDTH - 50),
    ];
    for (key, meaning, x) in hints {
        if let Some(meaning) = meaning {
            let end = pen.text(key, x, FOOTER.y + 2, theme.text);
            pen.text(meaning, end + 4, FOOTER.y + 2, theme.dim);
        }
    }
}
