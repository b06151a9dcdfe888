//! Getting frames to the screen, in the way that suits the mode and the card.

use crate::canvas::Canvas;
use alloc::boxed::Box;
use core::cell::RefCell;
use critical_section::{CriticalSection, Mutex};
use ia32_dos_hal::vga::{Error, Found, Vga};
use mode13_core::Mode;
use mode13_core::video::{Sent, Vsync};
use mode13_gfx::{Mirror, Palette};

/// Mode 13h's mirror, from when a frame is compared until the next one is.
static SENDING: Mutex<RefCell<Option<Box<Mirror>>>> = Mutex::new(RefCell::new(None));

/// The code for one kind of mode.
pub struct Driver {
    find: fn(Mode) -> Result<Found, Error>,
    prepare: fn(&mut Video),
    present: fn(&mut Video, &mut Canvas, Option<&Palette>, Vsync) -> usize,
}

pub struct Video {
    vga: Vga,
    driver: &'static Driver,
    /// Whether the picture was lost to a change of mode that failed.
    is_wiped: bool,
    /// For each page of a slow card.
    mirrors: [Option<Box<Mirror>>; 2],
}

impl Driver {
    #[inline(always)]
    pub const fn of(mode: Mode) -> &'static Self {
        match mode {
            Mode::Vga13h => &Self {
                find: |_| Found::find(Mode::Vga13h),
                prepare: Video::make_mirrors,
                present: Video::present_13h,
            },
            Mode::X => &Self {
                find: |_| Found::find(Mode::X),
                prepare: Video::make_mirrors,
                present: Video::present_planes,
            },
            Mode::Text80x25 => &Self {
                find: |_| Found::find(Mode::Text80x25),
                prepare: |_| {},
                present: Video::present_cells,
            },
            Mode::Text80x50 => &Self {
                find: |_| Found::find(Mode::Text80x50),
                prepare: |_| {},
                present: Video::present_cells,
            },
            _ => &Self {
                find: Found::find,
                prepare: Video::prepare_vesa,
                present: Video::present_vesa,
            },
        }
    }
}

impl Video {
    /// Opens the screen or changes its mode. After the outer error nothing has changed, and after
    /// the inner one the old mode has been set again.
    pub fn start(
        video: &mut Option<Self>,
        mode: Mode,
        driver: &'static Driver,
    ) -> Result<Result<(), Error>, Error> {
        let found = (driver.find)(mode)?;
        let (video, changed) = match video {
            Some(video) => {
                video.drop_mirrors();
                let changed = video.vga.set_mode(found);
                (video, changed)
            }
            None => {
                let (vga, mirrors) = (Vga::open_found(found)?, [None, None]);
                (
                    video.insert(Self {
                        vga,
                        driver,
                        is_wiped: false,
                        mirrors,
                    }),
                    Ok(()),
                )
            }
        };
        match changed {
            Ok(()) => video.driver = driver,
            Err(_) => video.is_wiped = true,
        }
        (video.driver.prepare)(video);
        Ok(changed)
    }

    pub fn mode(&self) -> Mode {
        self.vga.mode()
    }

    /// Returns how many bytes it wrote to video memory.
    #[inline]
    pub fn present(
        &mut self,
        canvas: &mut Canvas,
        palette: Option<&Palette>,
        vsync: Vsync,
    ) -> usize {
        if core::mem::take(&mut self.is_wiped) {
            canvas.forget_screen();
        }
        (self.driver.present)(self, canvas, palette, vsync)
    }

    fn prepare_vesa(&mut self) {
        let is_linear = self.vga.vesa_page().is_some_and(|page| page.is_linear());
        let access = if is_linear { "linear" } else { "in banks" };
        log::info!("VESA memory is {access}, pages: {}", self.vga.page_count());
        self.make_mirrors();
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

    fn present_cells(
        &mut self,
        canvas: &mut Canvas,
        palette: Option<&Palette>,
        vsync: Vsync,
    ) -> usize {
        let Canvas::Cells(cells, presenter) = canvas else {
            return 0;
        };
        ready(&mut self.vga, palette, vsync);
        presenter.present(cells.words(), self.vga.cells())
    }

    fn present_13h(
        &mut self,
        canvas: &mut Canvas,
        palette: Option<&Palette>,
        vsync: Vsync,
    ) -> usize {
        let (vga, Canvas::Pixels(surface, presenter)) = (&mut self.vga, canvas) else {
            return 0;
        };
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

    fn present_planes(
        &mut self,
        canvas: &mut Canvas,
        palette: Option<&Palette>,
        vsync: Vsync,
    ) -> usize {
        let (vga, Canvas::Pixels(surface, presenter)) = (&mut self.vga, canvas) else {
            return 0;
        };
        let page = vga.hidden_page();
        let (bytes, origin) = if let Some(mirror) = &mut self.mirrors[page] {
            let rows = presenter.changed_rows(surface, page);
            mirror.update(surface, rows);
            let bytes = mirror.gather();
            ready(vga, palette, vsync);
            (0..4).for_each(|index| mirror.send_plane(index, vga.plane_memory(index)));
            (bytes, mirror.origin())
        } else {
            let update = presenter.prepare(surface, page);
            ready(vga, palette, vsync);
            let planes = (0..4).map(|index| update.copy_plane_to(index, vga.plane(index)));
            (planes.sum(), 0)
        };
        vga.flip_to(origin, vsync);
        bytes
    }

    fn present_vesa(
        &mut self,
        canvas: &mut Canvas,
        palette: Option<&Palette>,
        vsync: Vsync,
    ) -> usize {
        let (vga, Canvas::Pixels(surface, presenter)) = (&mut self.vga, canvas) else {
            return 0;
        };
        let page = vga.hidden_page();
        let bytes = if let Some(mirror) = &mut self.mirrors[page] {
            let rows = presenter.changed_rows(surface, page);
            let bytes = mirror.update(surface, rows);
            ready(vga, palette, vsync);
            vga.vesa_page()
                .into_iter()
                .for_each(|memory| mirror.send_through(memory));
            bytes
        } else {
            let update = presenter.prepare(surface, page);
            ready(vga, palette, vsync);
            vga.vesa_page()
                .map_or(0, |memory| update.copy_through(memory))
        };
        if vga.page_count() == 2 {
            vga.flip_to(0, vsync);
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
