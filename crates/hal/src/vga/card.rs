use super::error::Error;
use super::probe::{self, Speed};
use super::registers::{self, MAP_MASK, MEMORY, PAGE_SPACING, PLANE_SIZE, SEQUENCER};
use super::retrace::{self, Retrace, Sender};
use super::{mode, screen::Screen, vesa::VesaPage};
use core::slice;
use ia32_dos_rt::real_mode::low_memory;
use mode13_core::Mode;
use mode13_core::video::{SlowMemory, VideoMemory, Vsync};

/// Pixels across in mode 13h.
pub const WIDTH: usize = 320;
/// Pixels down in mode 13h.
pub const HEIGHT: usize = 200;

const TEXT_MEMORY: u32 = 0xB_8000;

/// A mode that the card offers.
pub struct Found {
    mode: Mode,
    vesa: Option<VesaPage>,
}

impl Found {
    /// Asks the card, and changes nothing.
    #[inline(always)]
    pub fn find(mode: Mode) -> Result<Self, Error> {
        let vesa = mode.is_vesa().then(|| VesaPage::find(mode)).transpose()?;
        Ok(Self { mode, vesa })
    }
}

/// The screen in a mode of ours. Dropping it brings back the mode found, cleared.
pub struct Vga {
    /// Only absent while a mode is being set.
    retrace: Option<Retrace>,
    mode: Mode,
    vesa: Option<VesaPage>,
    hidden_page: usize,
    /// How much of mode 13h's memory is in reach.
    memory_len: usize,
    /// Whether a [`Sender`] may still be writing there.
    is_sending: bool,
    _screen: Screen,
}

impl Vga {
    /// Sets a mode. The screen starts black.
    ///
    /// # Panics
    /// If the screen is already open.
    #[track_caller]
    #[inline(always)]
    pub fn open(mode: Mode) -> Result<Self, Error> {
        Self::open_found(Found::find(mode)?)
    }

    /// The same, for a mode that is known to be offered.
    #[track_caller]
    pub fn open_found(found: Found) -> Result<Self, Error> {
        let mut vga = Self {
            retrace: None,
            mode: found.mode,
            vesa: None,
            hidden_page: 0,
            memory_len: 0,
            is_sending: false,
            _screen: Screen::save().ok_or(Error::NoVga)?,
        };
        vga.enter(found)?;
        Ok(vga)
    }

    /// Opens [`Mode::Vga13h`].
    #[track_caller]
    pub fn mode_13h() -> Result<Self, Error> {
        Self::open(Mode::Vga13h)
    }

    /// Changes to another mode, with a black screen and the BIOS's palette. If the BIOS refuses, the
    /// old mode is set again.
    pub fn set_mode(&mut self, found: Found) -> Result<(), Error> {
        let old = Found {
            mode: self.mode,
            vesa: self.vesa.take(),
        };
        let entered = self.enter(found);
        // Nothing is left to try but what every card has.
        if entered.is_err() && self.enter(old).is_err() {
            self.enter(Found::find(Mode::Vga13h)?)?;
        }
        entered
    }

    fn enter(&mut self, Found { mode, mut vesa }: Found) -> Result<(), Error> {
        self.retrace = None;
        match &mut vesa {
            Some(vesa) => vesa.enter()?,
            None => mode::enter(mode),
        }
        (self.mode, self.vesa) = (mode, vesa);
        (self.memory_len, self.is_sending) = (WIDTH * HEIGHT, false);
        self.hide_page(self.page_count() - 1);
        self.retrace = Some(Retrace::new(mode.frame_rate()));
        Ok(())
    }

    /// The present mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// 2 in Mode X, and in a VESA mode if the card has the memory. Otherwise 1.
    pub fn page_count(&self) -> usize {
        let own = 1 + usize::from(self.mode == Mode::X);
        self.vesa.as_ref().map_or(own, VesaPage::page_count)
    }

    /// The page that is not shown, 0 or 1, or else the only one.
    #[inline]
    pub fn hidden_page(&self) -> usize {
        self.hidden_page
    }

    /// Video memory, row by row. It is slow, most of all to read: draw elsewhere and copy here.
    ///
    /// # Panics
    /// Unless the mode is 13h.
    #[inline]
    pub fn pixels(&mut self) -> &mut [u8; WIDTH * HEIGHT] {
        let memory = self.memory().first_chunk_mut();
        memory.expect("it holds the screen")
    }

    /// The same, with the room to scroll that [`probe`](Self::probe) has found.
    #[inline]
    pub fn memory(&mut self) -> &mut [u8] {
        assert!(self.mode == Mode::Vga13h, "the screen is not in mode 13h");
        if self.is_sending {
            self.finish(Vsync::Off);
        }
        // SAFETY: in mode 13h this is plain memory, and the claim makes `self` its one owner.
        unsafe { slice::from_raw_parts_mut(low_memory(MEMORY), self.memory_len) }
    }

    /// The hidden page's pixels whose x, modulo 4, is `index`: 80 to a row. They are only to write.
    ///
    /// # Panics
    /// Unless the mode is X.
    #[inline]
    pub fn plane(&mut self, index: u8) -> &mut [u8] {
        &mut self.plane_memory(index)[..PLANE_SIZE]
    }

    /// The same, with the page's room to scroll.
    #[inline]
    pub fn plane_memory(&mut self, index: u8) -> &mut [u8] {
        assert!(self.mode == Mode::X, "the screen is not in Mode X");
        registers::set(SEQUENCER, MAP_MASK, 1 << (index % 4));
        let page = low_memory(MEMORY + (self.hidden_page * PAGE_SPACING) as u32);
        // SAFETY: as in `memory`, and the borrow keeps this plane selected.
        unsafe { slice::from_raw_parts_mut(page, PAGE_SPACING) }
    }

    /// The hidden page of a VESA mode, or its only one. `None` in any other mode.
    #[inline]
    pub fn vesa_page(&mut self) -> Option<&mut VesaPage> {
        self.vesa.as_mut()
    }

    /// The text cells, row by row: a glyph in the low byte, then four bits each of ink and paper.
    ///
    /// # Panics
    /// Unless the mode is a text mode.
    #[inline]
    pub fn cells(&mut self) -> &mut [u16] {
        assert!(self.mode.is_text(), "the screen is not in a text mode");
        let (columns, rows) = self.mode.size();
        let first = low_memory(TEXT_MEMORY).cast();
        // SAFETY: as in `memory`.
        unsafe { slice::from_raw_parts_mut(first, usize::from(columns * rows)) }
    }

    /// Times the card, and describes a page if that is slow. It spoils the picture, and clears the
    /// room to scroll.
    pub fn probe(&mut self) -> Option<SlowMemory> {
        let (width, height) = self.mode.size();
        let pixels = usize::from(width) * usize::from(height);
        let memory = match self.mode {
            Mode::Vga13h => self.memory(),
            Mode::X => self.plane(0),
            _ => self.vesa.as_mut()?.window(0),
        };
        let speed = Speed::of(memory.get_mut(..probe::SAMPLE)?);
        let (len, wraps) = match self.mode {
            _ if !speed.is_slow(pixels) => return None,
            Mode::Vga13h if speed.is_isa() => {
                let found = probe::scrolling_memory();
                self.memory_len = found.0;
                self.memory()[pixels..].fill(0);
                found
            }
            Mode::X if speed.is_isa() => {
                mode::clear_planes(0, 2 * PAGE_SPACING);
                (4 * PAGE_SPACING, false)
            }
            _ => (pixels, false),
        };
        Some(SlowMemory {
            len,
            wraps,
            write_nanos: speed.video_nanos,
        })
    }

    /// Sets colours from index `first` on, to red, green and blue from 0 to 255. Any past index
    /// 255 are ignored. Text shows the first 16.
    ///
    /// Those that differ reach the card with the next frame, in the blank if that waits for one.
    /// Then no card shows snow.
    pub fn set_palette(&mut self, first: u8, colors: &[[u8; 3]]) {
        self.retrace().set_palette(first, colors);
    }

    /// Waits until the next picture has been drawn, and the beam is on its way back up.
    ///
    /// An interrupt that mixes sound can hide that moment. While an [`Rtc`](crate::rtc::Rtc) runs,
    /// the wait then ends a few milliseconds late, where it would otherwise lose a whole frame.
    pub fn wait_for_retrace(&mut self) {
        self.wait(Vsync::On);
    }

    /// Waits for the moment to write a frame to the page that shows. Only while an `Rtc` runs is it
    /// known that a frame is late.
    pub fn wait(&mut self, vsync: Vsync) {
        self.retrace().wait(vsync);
    }

    /// Shows the hidden page from the next picture on, and waits for retrace. The other page is
    /// then free to draw on.
    ///
    /// # Panics
    /// Unless there are two pages.
    pub fn flip(&mut self) {
        self.flip_to(0, Vsync::On);
    }

    /// The same, but it may return before the retrace: [`finish`](Self::finish) frees the other
    /// page. In Mode X, the picture starts `origin` pixels into the page.
    pub fn flip_to(&mut self, origin: usize, vsync: Vsync) {
        assert!(self.page_count() == 2, "the screen has only one page");
        let page = self.hidden_page;
        self.hide_page(page ^ 1);
        let Some(vesa) = &self.vesa else {
            let origin = 4 * page * PAGE_SPACING + origin;
            return self.retrace().show(Some(origin), None, vsync);
        };
        // The BIOS may use the port whose state a look at the beam would upset.
        retrace::look_away();
        vesa.show(page);
        match vesa.waits {
            true => self.retrace().wait(Vsync::Off),
            false => self.retrace().show(None, None, vsync),
        }
    }

    /// Has mode 13h's picture start `origin` pixels into [`memory`](Self::memory) from the next
    /// retrace on. `sender` writes what else changes, just behind the beam, so that nothing tears.
    ///
    /// It may return before that is done, and the `Rtc`'s interrupt then does the rest.
    ///
    /// # Panics
    /// Unless the mode is 13h.
    pub fn scroll_to(&mut self, origin: usize, sender: Option<Sender>, vsync: Vsync) {
        let len = self.memory().len();
        self.is_sending = sender.is_some();
        let sender = sender.map(|sender| (sender, len));
        self.retrace().show(Some(origin), sender, vsync);
    }

    /// Waits until the latest frame is on the screen, or with [`Vsync::Off`] in video memory.
    #[inline(never)]
    pub fn finish(&mut self, vsync: Vsync) {
        self.retrace().finish(vsync);
        self.is_sending = false;
    }

    fn hide_page(&mut self, page: usize) {
        self.hidden_page = page;
        if let Some(vesa) = &mut self.vesa {
            vesa.select(page);
        }
    }

    fn retrace(&mut self) -> &mut Retrace {
        self.retrace.as_mut().expect("a mode is set")
    }
}
