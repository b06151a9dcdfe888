//! A page's panel and its dialogs. It knows no names, so a game has one copy of this code.

use crate::backdrop::Backdrop;
use crate::command::{Command, Reader};
use crate::event::{Event, Reply};
use crate::paint::{cells, pixels};
use crate::theme::{Colors, Theme};
use crate::{host::HostState, metrics::Metrics, panel::Panel, widget::Kind};
use alloc::{rc::Rc, vec::Vec};
use mode13_gfx::{Cells, Surface};

/// The caret is on for this long, and then off for as long.
const BLINK_MS: u32 = 256;

/// Which panel a widget is in, and which of its widgets it is.
pub type Index = (usize, usize);

#[derive(Default)]
pub struct Stack {
    /// The page's own, the open dialogs, and then those that closed since one was last opened.
    pub panels: Vec<Panel>,
    /// Which of those takes the input.
    pub active: usize,
    theme: Option<Theme>,
    pub backdrop: Option<Rc<dyn Backdrop>>,
    /// Made on first use, since they depend on the mode, and a dialog needs none.
    metrics: Option<Metrics>,
    /// The sum of the screen's sides, which is another in each mode.
    screen_size: i32,
    fitted: Colors,
    /// The frame and the host's edition at the last draw.
    drawn: Option<(u32, u32)>,
    reader: Reader,
    input_ms: u32,
}

impl Stack {
    pub fn poll(&mut self, host: &HostState) -> Option<Event<Index>> {
        if self.reader.begin(host) {
            self.panels[self.active].grab = None;
        }
        while let Some(command) = self.reader.read(host) {
            if let Some(event) = self.handle(host, command) {
                return Some(event);
            }
        }
        // Scrolling depends on the layouts before it, so those must not depend on the draws.
        self.lay_out(host);
        None
    }

    pub fn handle(&mut self, host: &HostState, command: Command) -> Option<Event<Index>> {
        if !matches!(command, Command::Move(_)) {
            self.input_ms = host.time.now_ms;
        }
        if command == Command::Cancel {
            return Some(if self.close() {
                Event::Dismissed
            } else {
                Event::Cancelled
            });
        }
        if !self.panels[self.active].is_laid_out {
            self.lay_out(host);
        }
        let (active, panel) = (self.active, &mut self.panels[self.active]);
        match panel.handle(command, self.metrics.as_ref()?)? {
            (index, Reply::Changed) => Some(Event::Changed((active, index))),
            (index, Reply::Pressed) => {
                if let Kind::Button = panel.widgets[index].kind {
                    self.close();
                }
                Some(Event::Pressed((active, index)))
            }
            _ => None,
        }
    }

    pub fn close(&mut self) -> bool {
        let was_open = self.active != 0;
        self.active -= usize::from(was_open);
        was_open
    }

    pub fn set_theme(&mut self, theme: Theme) {
        (self.theme, self.metrics, self.drawn) = (Some(theme), None, None);
        for panel in &mut self.panels {
            panel.is_laid_out = false;
        }
    }

    pub fn draw(&mut self, host: &HostState, canvas: &mut Surface) {
        self.lay_out(host);
        self.fit_colors(host);
        let Some(painter) = self.painter(host) else {
            return;
        };
        for (panel, is_active) in self.shown() {
            painter.panel(canvas, panel, is_active);
        }
    }

    /// Notes a draw, and fits the colours anew if the frame before had none, or resources were edited.
    #[inline(always)]
    pub fn fit_colors(&mut self, host: &HostState) {
        let before = self.drawn.replace((host.time.frame, host.edition));
        let is_stale = before.is_none_or(|(frame, edition)| {
            host.time.frame.wrapping_sub(frame) > 1 || edition != host.edition
        });
        if let (true, None, Some(palette)) = (is_stale, self.colors(), host.palette) {
            self.fitted = Colors::fitted(palette);
        }
    }

    #[inline(always)]
    pub fn painter(&self, host: &HostState) -> Option<pixels::Painter<'_>> {
        Some(pixels::Painter {
            metrics: self.metrics.as_ref()?,
            colors: self.colors().unwrap_or(self.fitted),
            shows_caret: host.time.since(self.input_ms) % (2 * BLINK_MS) < BLINK_MS,
            now_ms: host.time.now_ms,
        })
    }

    pub fn metrics(&mut self, host: &HostState) -> Option<&Metrics> {
        self.lay_out(host);
        self.metrics.as_ref()
    }

    pub fn draw_cells(&mut self, host: &HostState, cells: &mut Cells) {
        self.lay_out(host);
        let Some(metrics) = &self.metrics else { return };
        let colors = self.colors().unwrap_or(Colors::TEXT);
        for (panel, is_active) in self.shown() {
            cells::draw(cells, panel, metrics, colors, is_active);
        }
    }

    pub fn colors(&self) -> Option<Colors> {
        self.theme.as_ref()?.colors
    }

    fn shown(&self) -> impl Iterator<Item = (&Panel, bool)> {
        let open = self.panels[..=self.active].iter().enumerate();
        open.filter(|(_, panel)| !panel.widgets.is_empty())
            .map(|(index, panel)| (panel, index == self.active))
    }

    #[cold]
    #[inline(never)]
    pub fn forget_layout(&mut self, screen_size: i32) {
        (self.screen_size, self.metrics) = (screen_size, None);
        for panel in &mut self.panels {
            panel.is_laid_out = false;
        }
    }

    #[inline(always)]
    fn lay_out(&mut self, host: &HostState) {
        let size = host.bounds.width + host.bounds.height;
        if self.screen_size != size {
            self.forget_layout(size);
        }
        for panel in self.panels.iter_mut().take(self.active + 1) {
            if !panel.is_laid_out {
                let metrics = self.metrics.get_or_insert_with(|| match host.palette {
                    Some(_) => Metrics::of_pixels(self.theme.as_ref(), self.backdrop.clone()),
                    None => Metrics::of_cells(),
                });
                panel.lay_out(host.bounds, metrics);
            }
        }
    }
}
