//! The list of resources, grouped by kind.

use mode13::ui::{Command, Event, Item, Page};
use mode13::{Kind, Resources, gfx::Align, prelude::*};

const ROWS: u8 = 17;
/// With the padding of a page, which does not show.
const AREA: Rect = Rect::new(0, 15, 94, 10 * ROWS as i32 + 2).inset(-7);

pub struct List {
    pub page: Page<()>,
    /// For each line. Each kind starts with a heading.
    kinds: Vec<Kind>,
}

impl List {
    /// Starts at the resource of a name, if one is given.
    pub fn new(resources: &Resources, first: Option<&str>) -> Result<Self> {
        let (mut items, mut kinds, mut named) = (Vec::new(), Vec::new(), None);
        for kind in Kind::ALL {
            for name in resources.names(kind) {
                if kinds.last() != Some(&kind) {
                    items.push(Item::heading(heading(kind)));
                }
                if first.is_some_and(|first| first.eq_ignore_ascii_case(name)) {
                    named.get_or_insert(items.len());
                }
                items.push(name.into());
                kinds.resize(items.len(), kind);
            }
        }
        if let (Some(name), None) = (first, named) {
            return Err(Error::new(format!("/SHOW: nothing is named \"{name}\"")));
        }
        let page = Page::new("").bare().list((), ROWS, items);
        let mut page = page.placed(AREA, Align::TopLeft);
        // A palette that the build made is not what someone opens a pack to see.
        let row = named.or(kinds.iter().position(|&kind| kind != Kind::Palette));
        page.select((), row.unwrap_or(0));
        Ok(Self { page, kinds })
    }

    /// `None` if the manifest is empty.
    pub fn selection(&self) -> Option<(Kind, &str)> {
        Some((self.kinds[self.page.selected(())?], self.page.text(())))
    }

    /// Left, Right and Tab go to another kind.
    pub fn handle<G>(&mut self, ctx: &Context<G>, command: Command) -> Option<Event<()>> {
        let (Command::Horizontal(by) | Command::Tab(by)) = command else {
            return self.page.handle(ctx, command);
        };
        let own = self.selection()?.0;
        let start = |kind| self.kinds.iter().position(|&other| other == kind);
        let row = match by {
            ..0 => start(self.kinds[start(own)?.saturating_sub(1)])?,
            _ => (self.kinds.iter().rposition(|&kind| kind == own)? + 1) % self.kinds.len(),
        };
        self.page.select((), row);
        None
    }
}

fn heading(kind: Kind) -> &'static str {
    match kind {
        Kind::Image => "IMAGES",
        Kind::Sprite => "SPRITES",
        Kind::Font => "FONTS",
        Kind::Palette => "PALETTES",
        Kind::Sound => "SOUNDS",
        Kind::Music => "MUSIC",
        Kind::Map => "MAPS",
        Kind::Data => "DATA",
    }
}
