//! Getting frames to the screen, in the way that suits the mode and the card.

use crate::canvas::Canvas;
use alloc::boxed::Box;
use core::cell::RefCell;
use critical_section::{CriticalSection, Mutex};
use ia32_dos_hal::vga::{Error, Vga};
use mode13_core::Mode;
use mode13_core::video::{Sent, Vsync};
use mode13_gfx::{Mirror, Palette, Presenter, Surface};

/// Mode 13h's mirror, from when a frame is compared until the next one is.
static SENDING: Mutex<RefCell<Option<Box<Mirror>>>> = Mutex::new(RefCell::new(None));

pub struct Video {
    vga: Vga,
    /// For each page of a slow card.
    mirrors: [Option<Box<Mirror>>; 2],
}

impl Video {
    pub fn open(mode: Mode) -> Result<Self, Error> {
        let mut video = Self {
            vga: Vga::open(mode)?,
            mirrors: [None, None],
        };
        video.make_mirrors();
        Ok(video)
    }

    pub fn mode(&self) -> Mode {
        self.vga.mode()
    }

    pub fn set_mode(&mut self, mode: Mode) -> Result<(), Error> {
        self.drop_mirrors();
        let changed = self.vga.set_mode(mode);
        self.make_mirrors();
        changed
    }

    fn make_mirrors(&mut self) {
        let (width, height) = self.vga.mode().size();
        if let Some(page) = self.vga.probe() {
            let (nanos, room) = (page.write_nanos, page.len >> 10);
            log::info!("slow video card: {nanos} ns a write, pages of {room} KB");
            for mirror in &mut self.mirrors[..self.vga.page_count()] {
                *mirror = Mirror::new(width, height, page).map(Box::new);
            }
        }
    }

    fn drop_mirrors(&mut self) {
        self.vga.finish(Vsync::On);
        self.mirrors = [None, None];
        drop(take_sending());
    }

    /// Returns how many bytes it wrote to video memory.
    pub fn present(
        &mut self,
        canvas: &mut Canvas,
        palette: Option<&Palette>,
        vsync: Vsync,
    ) -> usize {
        match canvas {
            Canvas::Cells(cells, presenter) => {
                ready(&mut self.vga, palette, vsync);
                presenter.present(cells.words(), self.vga.cells())
            }
            Canvas::Pixels(surface, presenter) if self.vga.mode() == Mode::Vga13h => {
                self.present_13h(surface, presenter, palette, vsync)
            }
            Canvas::Pixels(surface, presenter) => {
                self.present_page(surface, presenter, palette, vsync)
            }
        }
    }

    fn present_13h(
        &mut self,
        surface: &mut Surface,
        presenter: &mut Presenter,
        palette: Option<&Palette>,
        vsync: Vsync,
    ) -> usize {
        let vga = &mut self.vga;
        vga.finish(vsync);
        let Some(mut mirror) = self.mirrors[0].take().or_else(take_sending) else {
            // Merging comes before the wait, so that the copy starts ahead of the beam.
            let update = presenter.prepare(surface, 0);
            ready(vga, palette, vsync);
            return update.copy_to(vga.pixels());
        };
        let rows = presenter.changed_rows(surface, 0);
        let (bytes, origin) = (mirror.update(surface, rows), mirror.origin());
        while vsync == Vsync::Off && mirror.send(vga.memory(), usize::MAX, u16::MAX) != Sent::All {}
        critical_section::with(|section| SENDING.replace(section, Some(mirror)));
        set_palette(vga, palette);
        vga.scroll_to(origin, Some(send), vsync);
        bytes
    }

    /// For Mode X and the VESA modes.
    fn present_page(
        &mut self,
        surface: &mut Surface,
        presenter: &mut Presenter,
        palette: Option<&Palette>,
        vsync: Vsync,
    ) -> usize {
        let (vga, mut origin) = (&mut self.vga, 0);
        let page = vga.hidden_page();
        let bytes = if let Some(mirror) = &mut self.mirrors[page] {
            let rows = presenter.changed_rows(surface, page);
            let mut bytes = mirror.update(surface, rows);
            origin = mirror.origin();
            if vga.mode() == Mode::X {
                bytes = mirror.gather();
            }
            ready(vga, palette, vsync);
            match vga.vesa_page() {
                Some(memory) => mirror.send_through(memory),
                None => (0..4).for_each(|index| mirror.send_plane(index, vga.plane_memory(index))),
            }
            bytes
        } else {
            let update = presenter.prepare(surface, page);
            ready(vga, palette, vsync);
            match vga.vesa_page() {
                Some(memory) => update.copy_through(memory),
                None => (0..4)
                    .map(|index| update.copy_plane_to(index, vga.plane(index)))
                    .sum(),
            }
        };
        if vga.page_count() == 2 {
            vga.flip_to(origin, vsync);
        }
        bytes
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        self.drop_mirrors();
    }
}

/// Waits until the page can be written to.
fn ready(vga: &mut Vga, palette: Option<&Palette>, vsync: Vsync) {
    // The frame before must not get this one's colours.
    vga.finish(vsync);
    set_palette(vga, palette);
    if vga.page_count() == 1 {
        vga.wait(vsync);
    }
}

fn set_palette(vga: &mut Vga, palette: Option<&Palette>) {
    if let Some(palette) = palette {
        vga.set_palette(0, palette.colors());
    }
}

fn take_sending() -> Option<Box<Mirror>> {
    critical_section::with(|section| SENDING.take(section))
}

fn send(section: CriticalSection, memory: &mut [u8], rows: usize, micros: u16) -> Sent {
    let mut mirror = SENDING.borrow_ref_mut(section);
    mirror
        .as_mut()
        .map_or(Sent::All, |mirror| mirror.send(memory, rows, micros))
}
