use crate::screen::Passage;
use crate::{Audio, Cells, Config, EngineController, Entities, JoystickState, Keys, MouseState};
use crate::{Pointer, Resources, Time, Transition};
use alloc::vec::Vec;
use mode13_gfx::{Palette, Rect, Surface};

/// All that a screen can see and change. `G` is the state that the game's screens share.
#[non_exhaustive]
pub struct Context<'a, G = ()> {
    /// The game's own state, as given to [`BaseGame::start`](crate::BaseGame::start).
    pub state: &'a mut G,
    /// The entities, updaters and tasks of this screen.
    pub entities: &'a mut Entities<G>,
    /// The clock.
    pub time: Time,
    /// The keys that are held, and those that changed since the previous update.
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
    /// A number that differs from run to run, and is the recorded one in a replay. Seed random
    /// numbers with it.
    pub seed: u32,
    /// Whether the input comes from a recording.
    pub is_replaying: bool,
    pub(crate) requests: &'a mut Requests,
}

/// What the game has asked of the loop.
pub(crate) struct Requests {
    pub changes: Vec<Change>,
    pub passage: Option<Passage>,
    pub shows_stats: bool,
    pub takes_screenshot: bool,
    pub exit_code: Option<u8>,
    pub controller: EngineController,
    pub pointer: Pointer,
    pub palette: Palette,
    pub palette_changed: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Change {
    Switch(&'static str),
    Push(&'static str),
    Pop,
}

impl<G> Context<'_, G> {
    /// Queues a change to one screen in place of all that are showing, for the start of the next
    /// update. It overrides the changes queued before it.
    pub fn switch_to(&mut self, screen: &'static str) {
        self.requests.changes.clear();
        self.requests.passage = self.requests.passage.filter(|it| !it.is_leaving());
        self.requests.changes.push(Change::Switch(screen));
    }

    /// Like [`switch_to`](Self::switch_to), through a fade or a wipe.
    pub fn switch_with(&mut self, screen: &'static str, transition: Transition) {
        self.requests.passage = Some(Passage::new(screen, transition));
        self.requests.palette_changed = true;
    }

    /// Queues putting a screen over this one, which rests until that is popped.
    pub fn push(&mut self, screen: &'static str) {
        self.requests.changes.push(Change::Push(screen));
    }

    /// Queues taking the active screen away. The game ends if none is left.
    pub fn pop(&mut self) {
        self.requests.changes.push(Change::Pop);
    }

    /// Ends the game after this frame, with exit code 0.
    pub fn quit(&mut self) {
        self.exit(0);
    }

    /// Ends the game after this frame, with an exit code for DOS. The first call counts.
    pub fn exit(&mut self, code: u8) {
        self.requests.exit_code.get_or_insert(code);
    }

    /// Chooses the keys with which the engine ends the game, from the next update on.
    pub fn set_controller(&mut self, controller: EngineController) {
        self.requests.controller = controller;
    }

    /// Shows or hides the frame rate, the time that frames take and the memory in use.
    pub fn show_stats(&mut self, shown: bool) {
        self.requests.shows_stats = shown;
    }

    /// Saves this frame, once it is drawn, as the first of `SHOT0001.PCX` and so on that is free;
    /// in a text mode, as `.TXT`. A failure is logged, and the game goes on.
    pub fn take_screenshot(&mut self) {
        self.requests.takes_screenshot = true;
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
