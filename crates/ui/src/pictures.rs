//! Icons, and grids of them. In a text mode they are the label and the list that they are built on.

use crate::list::List;
use crate::metrics::Metrics;
use crate::paint::pixels::{Painter, fill};
use crate::widget::{Kind, Widget};
use crate::{command::Command, event::Reply, page::Page};
use alloc::{boxed::Box, format, rc::Rc, string::String, vec::Vec};
use core::fmt::Debug;
use mode13_gfx::{Align, Point, Rect, Sprite, Surface};

/// Around each icon of a grid, and between two cells.
const MARGIN: i32 = 3;
const GAP: i32 = 2;

/// A thing in a grid.
#[derive(Clone)]
pub struct Icon {
    sprite: Rc<Sprite>,
    text: String,
    count: Option<u32>,
}

impl Icon {
    /// A picture, and the text that shows below the grid while it is selected.
    pub fn new(sprite: &Rc<Sprite>, text: impl Into<String>) -> Self {
        Self {
            sprite: sprite.clone(),
            text: text.into(),
            count: None,
        }
    }

    /// With a number in its corner.
    #[must_use]
    pub fn counted(mut self, count: u32) -> Self {
        self.count = Some(count);
        self
    }
}

/// What takes over a widget in a graphics mode. It is a trait, so that only its users link it.
pub trait Pictures {
    fn size(&self, widget: &Widget, metrics: &Metrics) -> Point;
    fn draw(&self, on: &mut Surface, painter: &Painter, widget: &Widget, is_focused: bool);

    fn handle(&self, _: &mut Kind, _: Command, _: Rect, _: &Metrics) -> Reply {
        Reply::Ignored
    }

    /// The columns and rows of a grid, and the size of its icons.
    fn shape(&self) -> Option<(Point, i32)> {
        None
    }
}

impl<I: Copy + PartialEq + Debug> Page<I> {
    /// Adds a picture, with a line of text beside it unless that is empty.
    #[must_use]
    pub fn icon(self, sprite: &Rc<Sprite>, text: impl Into<String>) -> Self {
        let mut widget = Widget::new(Kind::Label, text.into());
        widget.pictures = Some(Box::new(sprite.clone()));
        self.add(None, widget)
    }

    /// Adds cells of icons, of which one is selected as in a list. Those that do not fit are on
    /// further pages. The cells grow if an icon is above `icon_size` pixels a side.
    #[must_use]
    pub fn grid(
        self,
        id: I,
        (columns, rows): (u8, u8),
        icon_size: u8,
        icons: impl IntoIterator<Item = Icon>,
    ) -> Self {
        let shape = Point::new(columns.max(1).into(), rows.max(1).into());
        let (grid, texts) = Grid::new(shape, icon_size.into(), icons);
        let mut widget = Widget::new(Kind::List(List::new(texts, rows.into())), String::new());
        widget.pictures = Some(Box::new(grid));
        self.add(Some(id), widget)
    }

    /// Replaces the icons of a grid. The selection keeps its index if it can.
    #[track_caller]
    pub fn set_icons(&mut self, id: I, icons: impl IntoIterator<Item = Icon>) {
        let pictures = &mut self.widget_mut(id).pictures;
        let Some((shape, icon_size)) = pictures.as_ref().and_then(|it| it.shape()) else {
            panic!("widget {id:?} is no grid");
        };
        let (grid, texts) = Grid::new(shape, icon_size, icons);
        *pictures = Some(Box::new(grid));
        self.set_items(id, texts);
    }
}

/// Draws a sprite with its bounds aligned in an area.
pub fn draw_in(on: &mut Surface, sprite: &Sprite, area: Rect, align: Align, elapsed_ms: u32) {
    let own = sprite.bounds();
    let corner = area.place(own.width, own.height, align).origin();
    on.draw_sprite(sprite, corner - own.origin(), elapsed_ms);
}

impl Pictures for Rc<Sprite> {
    fn size(&self, widget: &Widget, metrics: &Metrics) -> Point {
        let (own, gap) = (
            self.bounds(),
            i32::from(widget.caption_width != 0) * 2 * metrics.margin,
        );
        Point::new(
            own.width + gap + widget.caption_width,
            own.height.max(metrics.row),
        )
    }

    fn draw(&self, on: &mut Surface, painter: &Painter, widget: &Widget, _: bool) {
        let size = self.size(widget, painter.metrics);
        let area = widget.area.place(size.x, size.y, Align::Center);
        draw_in(on, self, area, Align::Left, painter.now_ms);
        let x = area.right() - widget.caption_width;
        painter.text(on, &widget.caption, x, area, painter.colors.text);
    }
}

struct Grid {
    shape: Point,
    icons: Vec<Icon>,
    /// From one cell to the next.
    pitch: i32,
}

impl Grid {
    fn new(
        shape: Point,
        icon_size: i32,
        icons: impl IntoIterator<Item = Icon>,
    ) -> (Self, Vec<String>) {
        let mut icons: Vec<_> = icons.into_iter().collect();
        let texts = icons
            .iter_mut()
            .map(|it| core::mem::take(&mut it.text))
            .collect();
        let sides = icons.iter().map(|it| it.sprite.bounds());
        let pitch =
            sides.fold(icon_size, |most, it| it.width.max(it.height).max(most)) + 2 * MARGIN + GAP;
        (
            Self {
                shape,
                icons,
                pitch,
            },
            texts,
        )
    }

    fn per_page(&self) -> usize {
        (self.shape.x * self.shape.y) as usize
    }

    fn cells(&self, area: Rect) -> Rect {
        let size = self.shape * self.pitch;
        area.place(size.x - GAP, size.y - GAP, Align::Top)
    }

    /// The number of the page and of all, if there are several.
    fn pages(&self, selected: usize, count: usize) -> String {
        match count.div_ceil(self.per_page()) {
            ..2 => String::new(),
            pages => format!("{}/{pages}", selected / self.per_page() + 1),
        }
    }
}

impl Pictures for Grid {
    fn size(&self, widget: &Widget, metrics: &Metrics) -> Point {
        let (size, mut text) = (self.shape * self.pitch, 0);
        if let Kind::List(list) = &widget.kind {
            let pages =
                metrics.width(&self.pages(list.items.len().saturating_sub(1), list.items.len()));
            let widths = list.items.iter().map(|item| metrics.width(&item.text));
            text = widths.max().unwrap_or(0) + 2 * (pages + metrics.margin);
        }
        Point::new(text.max(size.x - GAP), size.y + metrics.row)
    }

    fn draw(&self, on: &mut Surface, painter: &Painter, widget: &Widget, is_focused: bool) {
        let Kind::List(list) = &widget.kind else {
            return;
        };
        let (metrics, colors, cells) = (painter.metrics, painter.colors, self.cells(widget.area));
        let ink = if widget.is_enabled {
            colors.text
        } else {
            colors.disabled
        };
        let first = list.selected - list.selected % self.per_page();
        for (index, place) in (first..).zip(0..self.shape.x * self.shape.y) {
            let at = cells.origin()
                + Point::new(place % self.shape.x, place / self.shape.x) * self.pitch;
            let cell = Rect::new(at.x, at.y, self.pitch - GAP, self.pitch - GAP);
            let is_selected = index == list.selected && index < list.items.len();
            painter.well(on, cell, is_selected && is_focused);
            if is_selected {
                fill(on, cell.inset(2), colors.face);
            }
            if let Some(icon) = self.icons.get(index).filter(|_| index < list.items.len()) {
                draw_in(on, &icon.sprite, cell, Align::Center, painter.now_ms);
                if let Some(count) = icon.count {
                    let shadow = Rect {
                        x: cell.x + 1,
                        y: cell.y + 1,
                        ..cell
                    };
                    for (area, ink) in [(shadow, colors.dark), (cell, ink)] {
                        on.draw_number(
                            &metrics.font,
                            count,
                            area.inset(2),
                            Align::BottomRight,
                            ink,
                        );
                    }
                }
            }
        }
        let line = widget
            .area
            .place(widget.area.width, metrics.row, Align::Bottom);
        painter.centred(on, list.text(), line, ink);
        let pages = self.pages(list.selected, list.items.len());
        painter.text(
            on,
            &pages,
            line.right() - metrics.width(&pages),
            line,
            colors.disabled,
        );
    }

    fn handle(&self, kind: &mut Kind, command: Command, area: Rect, metrics: &Metrics) -> Reply {
        let Kind::List(list) = kind else {
            return Reply::Ignored;
        };
        let (before, count, page) = (list.selected, list.items.len(), self.per_page());
        let (first, columns, cells) = (
            before - before % page,
            self.shape.x as usize,
            self.cells(area),
        );
        let icon_at = |at: Point| {
            let cell = cells
                .contains(at)
                .then(|| (at - cells.origin()) / self.pitch)?;
            Some(first + (cell.y * self.shape.x + cell.x) as usize).filter(|&index| index < count)
        };
        let index = match command {
            _ if count == 0 => return Reply::Ignored,
            Command::Horizontal(by) => before.saturating_add_signed(by as isize),
            Command::Vertical { by, is_repeat } => {
                match before.checked_add_signed(by as isize * columns as isize) {
                    Some(index) if index / columns <= (count - 1) / columns => index,
                    // As in a list, a fresh press at the end goes on to the next widget.
                    _ if is_repeat => before,
                    _ => return Reply::Ignored,
                }
            }
            Command::Page(by) => before.saturating_add_signed(by as isize * page as isize),
            // A click on the line below turns the page.
            Command::Press(at) if at.y >= cells.bottom() && count > page => {
                list.is_armed = false;
                Some(first + page)
                    .filter(|&index| index < count)
                    .unwrap_or(0)
            }
            Command::Press(at) => {
                list.is_armed = icon_at(at) == Some(before);
                icon_at(at).unwrap_or(before)
            }
            Command::Release(at) if list.is_armed && icon_at(at) == Some(before) => {
                return Reply::Pressed;
            }
            Command::Release(_) | Command::Move(_) => return Reply::Taken,
            _ => return list.handle(command, area, metrics),
        };
        list.select(index);
        Reply::changed_if(list.selected != before)
    }

    fn shape(&self) -> Option<(Point, i32)> {
        Some((self.shape, self.pitch - 2 * MARGIN - GAP))
    }
}
