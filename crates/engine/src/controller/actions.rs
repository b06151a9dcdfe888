//! From keys, buttons and the stick to a game's own actions.

use super::binding::{self, Binding};
use crate::context::Context;
use crate::storage::{self, Settings};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use mode13_core::{Result, input::Action};

/// What a settings file has for an action with no bindings.
const UNBOUND: &str = "none";

/// Maps inputs to actions of type `A`, usually an enum.
///
/// It keeps no input of its own, so screens can share one, and it replays.
///
/// ```
/// use mode13::{Controller, JoyButton, Key};
///
/// #[derive(Clone, Copy, PartialEq)]
/// enum Act { Left, Right, Jump }
///
/// let pad = Controller::new()
///     .action(Act::Left, "Left", [Key::Left.into(), JoyButton::Left.into()])
///     .action(Act::Right, "Right", [Key::Right.into(), JoyButton::Right.into()])
///     .action(Act::Jump, "Jump", [Key::Space.into()]);
/// assert_eq!(pad.bindings(Act::Jump)[0].to_string(), "Space");
/// ```
#[derive(Clone, Debug)]
pub struct Controller<A> {
    entries: Vec<Entry<A>>,
}

#[derive(Clone, Debug)]
struct Entry<A> {
    action: A,
    name: &'static str,
    bindings: Vec<Binding>,
    defaults: Vec<Binding>,
}

impl<A> Default for Controller<A> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
        }
    }
}

impl<A: Copy + PartialEq> Controller<A> {
    /// A controller to add actions to.
    pub fn new() -> Self {
        Self::default()
    }

    /// A controller that reports nothing, for a cut scene or an absent player. Having no actions,
    /// it cannot be rebound, and it loads and saves nothing.
    pub fn null() -> Self {
        Self::default()
    }

    /// Adds an action with its default bindings, or replaces it. `name` is its key in the
    /// [`Settings`].
    #[must_use]
    pub fn action(
        mut self,
        action: A,
        name: &'static str,
        defaults: impl IntoIterator<Item = Binding>,
    ) -> Self {
        let defaults: Vec<_> = defaults.into_iter().collect();
        self.entries.retain(|entry| entry.action != action);
        self.entries.push(Entry {
            action,
            name,
            bindings: defaults.clone(),
            defaults,
        });
        self
    }

    /// Whether any of the action's inputs is held.
    pub fn down<G>(&self, ctx: &Context<G>, action: A) -> bool {
        self.bindings(action).iter().any(|it| it.state(ctx).down)
    }

    /// Whether the action began in this update. A second input, while one is held, does not count.
    pub fn pressed<G>(&self, ctx: &Context<G>, action: A) -> bool {
        self.changed(ctx, action, |state| state.pressed)
    }

    /// Whether the action is held, or was tapped within this update. At a low rate of updates
    /// [`down`](Self::down) misses such a tap.
    pub fn active<G>(&self, ctx: &Context<G>, action: A) -> bool {
        self.down(ctx, action) || self.pressed(ctx, action)
    }

    /// The action of each press in this update: the keys in their order, and then the buttons.
    /// A key that was tapped twice is there twice.
    pub fn presses<G>(&self, ctx: &Context<G>) -> impl Iterator<Item = A> {
        let events = ctx.keys.events().iter();
        let keys = events
            .filter(|it| it.action == Action::Press)
            .flat_map(|event| {
                let has_key = |entry: &&Entry<A>| entry.bindings.contains(&event.key.into());
                self.entries.iter().filter(has_key)
            });
        let is_pressed = |it: &Binding| !matches!(it, Binding::Key(_)) && it.state(ctx).pressed;
        let buttons = (self.entries.iter()).filter(move |it| it.bindings.iter().any(is_pressed));
        keys.chain(buttons).map(|entry| entry.action)
    }

    /// Whether the action ended in this update: the last of its inputs came up.
    pub fn released<G>(&self, ctx: &Context<G>, action: A) -> bool {
        self.changed(ctx, action, |state| state.released)
    }

    /// From 0 to [`FULL_TILT`](crate::FULL_TILT): gradual for a direction of the stick, and all or
    /// nothing for the rest.
    pub fn strength<G>(&self, ctx: &Context<G>, action: A) -> i32 {
        let strengths = self.bindings(action).iter().map(|it| it.strength(ctx));
        strengths.max().unwrap_or(0)
    }

    /// The [`strength`](Self::strength) of `positive`, less that of `negative`.
    pub fn axis<G>(&self, ctx: &Context<G>, negative: A, positive: A) -> i32 {
        self.strength(ctx, positive) - self.strength(ctx, negative)
    }

    /// Each action and its name, in the order that they were added.
    pub fn actions(&self) -> impl Iterator<Item = (A, &'static str)> {
        self.entries.iter().map(|entry| (entry.action, entry.name))
    }

    /// The inputs of an action.
    pub fn bindings(&self, action: A) -> &[Binding] {
        self.position(action)
            .map_or(&[], |at| &self.entries[at].bindings)
    }

    /// Another action than `action` that has this input.
    ///
    /// The defaults or a file may give two actions one input. Other controllers are not searched.
    pub fn conflict(&self, action: A, binding: Binding) -> Option<A> {
        let mut others = self.entries.iter().filter(|entry| entry.action != action);
        Some(
            others
                .find(|entry| entry.bindings.contains(&binding))?
                .action,
        )
    }

    /// Puts `binding` at `index` of the action's inputs, or past the last adds it.
    ///
    /// An action that had this input loses it, and is returned. It gets the replaced input in
    /// exchange, if there is one.
    pub fn rebind(&mut self, action: A, index: usize, binding: Binding) -> Option<A> {
        let at = self.position(action)?;
        let own = &mut self.entries[at].bindings;
        if let Some(had) = own.iter().position(|&it| it == binding) {
            let index = index.min(own.len() - 1);
            own.swap(had, index);
            return None;
        }
        let mut replaced = own.get_mut(index).map(|it| core::mem::replace(it, binding));
        if replaced.is_none() {
            own.push(binding);
        }
        let conflict = self.conflict(action, binding);
        for Entry { bindings, .. } in self.entries.iter_mut().filter(|it| it.action != action) {
            if let Some(place) = bindings.iter().position(|&it| it == binding) {
                match replaced.take().filter(|it| !bindings.contains(it)) {
                    Some(replaced) => bindings[place] = replaced,
                    None => drop(bindings.remove(place)),
                }
            }
        }
        conflict
    }

    /// Takes an input from an action.
    pub fn unbind(&mut self, action: A, binding: Binding) {
        if let Some(at) = self.position(action) {
            self.entries[at].bindings.retain(|&it| it != binding);
        }
    }

    /// Gives every action its defaults.
    pub fn reset(&mut self) {
        for entry in &mut self.entries {
            entry.bindings.clone_from(&entry.defaults);
        }
    }

    /// Takes the bindings from a section of the settings. An action that is absent or empty there
    /// gets its defaults. So does one whose line is bad, which is logged.
    pub fn restore(&mut self, settings: &Settings, section: &str) {
        for entry in &mut self.entries {
            let list = storage::or_warn(settings.get_with(section, entry.name, parse_list));
            let list = list.flatten().flatten();
            entry.bindings = list.unwrap_or_else(|| entry.defaults.clone());
        }
    }

    /// Like [`save`](Self::save), but logs a failure, and returns whether it worked.
    pub fn store(&self, settings: &mut Settings, section: &str) -> bool {
        storage::or_warn(self.save(settings, section)).is_some()
    }

    /// Like [`restore`](Self::restore), but a bad line is an error, after which nothing has changed.
    pub fn load(&mut self, settings: &Settings, section: &str) -> storage::Result {
        let read = |entry: &Entry<A>| settings.get_with(section, entry.name, parse_list);
        let lists: Vec<_> = self
            .entries
            .iter()
            .map(read)
            .collect::<storage::Result<_>>()?;
        for (entry, list) in self.entries.iter_mut().zip(lists) {
            entry.bindings = list.flatten().unwrap_or_else(|| entry.defaults.clone());
        }
        Ok(())
    }

    /// Puts the bindings in a section of the settings, and saves those.
    pub fn save(&self, settings: &mut Settings, section: &str) -> storage::Result {
        for entry in &self.entries {
            let names: Vec<String> = entry.bindings.iter().map(ToString::to_string).collect();
            let list = names.join(", ");
            settings.set(
                section,
                entry.name,
                if names.is_empty() { UNBOUND } else { &list },
            )?;
        }
        settings.save()
    }

    fn position(&self, action: A) -> Option<usize> {
        self.entries.iter().position(|entry| entry.action == action)
    }

    /// Whether an input has the edge, with no other held throughout the update.
    fn changed<G>(
        &self,
        ctx: &Context<G>,
        action: A,
        edge: impl Fn(binding::State) -> bool,
    ) -> bool {
        let states = || self.bindings(action).iter().map(|it| it.state(ctx));
        states().any(edge) && !states().any(|state| state.down && !state.pressed)
    }
}

/// `None` if the text names nothing.
fn parse_list(text: &str) -> Result<Option<Vec<Binding>>> {
    let mut list = Vec::new();
    for name in text
        .split([',', ';'])
        .filter(|name| !name.trim().is_empty())
    {
        let binding = match name.parse() {
            Err(_) if text.eq_ignore_ascii_case(UNBOUND) => return Ok(Some(list)),
            binding => binding?,
        };
        if !list.contains(&binding) {
            list.push(binding);
        }
    }
    Ok((!list.is_empty()).then_some(list))
}
