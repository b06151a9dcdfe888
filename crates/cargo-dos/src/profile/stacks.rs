//! From a sample's addresses to a stack of names.

use super::sampler::{Place, Sample};
use crate::symbols::{Symbols, is_standard};
use std::collections::HashMap;

const DISPATCH: &str = "ia32_dos_rt::irq::dispatch";
const RETRACE_WAIT: &str = "ia32_dos_hal::vga::retrace::Retrace::finish";
/// The work that is done during that wait.
const SENDING: &str = "ia32_dos_hal::vga::retrace::send_up_to_beam";
const START_UP: [&str; 4] = [
    "__dos_enter",
    "ia32_dos_rt::sys::protected::start",
    "__dos_main",
    "__dos_own_main",
];

/// What the processor's time goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// The program's own functions.
    Program,
    /// Code made while the program runs, which draws sprites and tiles.
    Sprites,
    /// The program's interrupt handlers, which mix sound and keep time.
    Handlers,
    /// DOS, the BIOS and the switches to them.
    Dos,
    /// Waiting for the screen.
    Retrace,
    /// Halted until the next interrupt.
    Idle,
}

impl Activity {
    /// Its name in a stack.
    pub fn label(self) -> &'static str {
        match self {
            Self::Program => "[program]",
            Self::Sprites => "[generated sprite code]",
            Self::Handlers => "[interrupt handlers]",
            Self::Dos => "[DOS and BIOS]",
            Self::Retrace => "[waiting for retrace]",
            Self::Idle => "[idle]",
        }
    }
}

pub(super) struct Namer<'a> {
    symbols: &'a Symbols<'a>,
    known: HashMap<u32, Vec<String>>,
}

impl<'a> Namer<'a> {
    pub fn new(symbols: &'a Symbols<'a>) -> Self {
        let known = HashMap::new();
        Self { symbols, known }
    }

    /// The names are outermost first.
    pub fn stack(&mut self, sample: &Sample) -> (Activity, Vec<String>) {
        let [at, first] = [sample.address, sample.returns.first().copied()];
        let loose = self.symbols.frameless_callers(at, &sample.loose, first);
        let calls = [&loose[..], &sample.returns].concat();
        let mut names = Vec::new();
        for address in calls.iter().rev().map(|it| it - 1).chain(sample.address) {
            names.extend_from_slice(self.names_at(address));
        }
        let start_up = names
            .iter()
            .take_while(|it| START_UP.contains(&&it[..]))
            .count();
        names.drain(..start_up.min(names.len().saturating_sub(1)));

        let wait = names.iter().position(|it| it == RETRACE_WAIT);
        let wait = wait.filter(|_| !names.iter().any(|it| it == SENDING));
        let mut activity = match (sample.place, wait) {
            (Place::Handler(line), _) => {
                let names = vec![Activity::Handlers.label().into(), irq_label(line)];
                return (Activity::Handlers, names);
            }
            (Place::Generated, _) => Activity::Sprites,
            (Place::RealMode | Place::BiosHandler, _) => Activity::Dos,
            (Place::Halted, _) => Activity::Idle,
            (Place::Program, Some(wait)) => {
                names.truncate(wait);
                Activity::Retrace
            }
            (Place::Program, None) => Activity::Program,
        };
        if activity != Activity::Program || names.is_empty() {
            names.push(activity.label().into());
        }
        if let Some(dispatch) = names.iter().rposition(|it| it == DISPATCH) {
            activity = Activity::Handlers;
            names.splice(..=dispatch, [activity.label().into()]);
        }
        (activity, names)
    }

    /// Inlined iterators and closures count as part of the function that uses them.
    fn names_at(&mut self, address: u32) -> &[String] {
        self.known.entry(address).or_insert_with(|| {
            let frames = self.symbols.frames(address).into_iter().rev();
            let frames = frames.filter(|it| !(it.is_inlined && is_standard(&it.krate)));
            let mut frames: Vec<_> = frames.collect();
            if frames.len() > 1 {
                frames.retain(|it| !it.is_shim());
            }
            frames.dedup_by(|inner, outer| {
                inner.is_inlined && inner.function.ends_with('}') && inner.file == outer.file
            });
            frames.into_iter().map(|it| it.function).collect()
        })
    }
}

fn irq_label(line: u8) -> String {
    let device = match line {
        0 => ": timer",
        1 => ": keyboard",
        5 | 7 => ": sound card",
        8 => ": clock, slow video card, FM music and speaker",
        _ => "",
    };
    format!("[IRQ {line}{device}]")
}
