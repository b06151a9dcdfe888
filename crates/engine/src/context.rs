use crate::{Audio, Cells, Config, JoystickState, Keys, MouseState, Pointer, Resources, Time};
use mode13_gfx::{Palette, Rect, Surface};

/// All that a screen can see and change. `G` is the state that the game's screens share.
#[non_exhaustive]
pub struct Context<'a, G = ()> {
    /// The game's own state, as given to [`BaseGame::start`](crate::BaseGame::start).
    pub state: &'a mut G,
    /// The clock.
    pub time: Time,
    /// The keys that are held, and those that changed since the previous frame.
    pub keys: &'a Keys,
    /// The pointer and its buttons. Without a mouse they never change.
    pub mouse: &'a MouseState,
    /// Whether there is a mouse.
    pub has_mouse: bool,
    /// The stick and its buttons. Without a joystick they never change.
    pub joystick: &'a JoystickState,
    /// Whether there is a joystick.
    pub has_joystick: bool,
    /// Sound effects and music.
    pub audio: Audio<'a>,
    /// What the manifest lists.
    pub resources: &'a mut Resources,
    /// The background buffer, from which each frame starts. It keeps what is drawn on it.
    ///
    /// It is empty in a text mode.
    pub background: &'a mut Surface,
    /// The same for a text mode. It is empty in a graphics mode.
    pub background_cells: &'a mut Cells,
    /// The screen, in pixels or in cells.
    pub bounds: Rect,
    /// How many bytes the previous frame wrote to video memory.
    pub video_bytes: usize,
    /// What `CONFIG.INI` says.
    pub config: &'a Config,
    pub(crate) requests: &'a mut Requests,
}

/// What the game has asked of the loop.
pub(crate) struct Requests {
    pub next_screen: Option<&'static str>,
    pub exit_code: Option<u8>,
    pub quit_shortcut: bool,
    pub pointer: Pointer,
    pub palette: Palette,
    pub palette_changed: bool,
}

impl<G> Context<'_, G> {
    /// Queues a change of screen for the start of the next frame. The last call counts.
    pub fn switch_to(&mut self, screen: &'static str) {
        self.requests.next_screen = Some(screen);
    }

    /// Ends the game after this frame, with exit code 0.
    pub fn quit(&mut self) {
        self.exit(0);
    }

    /// Ends the game after this frame, with an exit code for DOS. The first call counts.
    pub fn exit(&mut self, code: u8) {
        self.requests.exit_code.get_or_insert(code);
    }

    /// Chooses whether Alt+Q quits, from the next frame on.
    pub fn set_quit_shortcut(&mut self, enabled: bool) {
        self.requests.quit_shortcut = enabled;
    }

    /// Chooses what the engine draws at the mouse's position, above all else. It starts hidden.
    pub fn set_pointer(&mut self, pointer: Pointer) {
        self.requests.pointer = pointer;
    }

    /// The colours of this frame. A game starts with [`Palette::default`].
    pub fn palette(&self) -> &Palette {
        &self.requests.palette
    }

    /// The colours, to change. They reach the screen together with this frame.
    pub fn palette_mut(&mut self) -> &mut Palette {
        self.requests.palette_changed = true;
        &mut self.requests.palette
    }

    /// Replaces all the colours.
    pub fn set_palette(&mut self, palette: &Palette) {
        self.palette_mut().clone_from(palette);
    }
}
