//! The emulated machine, and what is typed on it.

use anyhow::{Result, ensure};
use cargo_dos::{Boot, Display, Emulator, KeyScript, Kind, Program, parse_time};
use clap::{ValueEnum, value_parser};
use std::{path::Path, path::PathBuf, time::Duration};

/// The emulator and its hardware.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The machine")]
pub struct Hardware {
    /// The processor, at its usual speed
    #[arg(long, ignore_case = true)]
    cpu: Option<Cpu>,
    /// Instructions a millisecond [default: the processor's, or 20000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(100..=2_000_000))]
    cycles: Option<u32>,
    /// How slow video memory is (needs DOSBox-X) [default: isa for a 386 or 486, else free]
    #[arg(long, ignore_case = true)]
    bus: Option<Bus>,
    /// Megabytes of memory [default: 16]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u8).range(1..=63))]
    memory: Option<u8>,
    /// What manages that memory
    #[arg(long, value_name = "KIND", ignore_case = true)]
    memory_manager: Option<Manager>,
    /// The sound card [default: sb16]
    #[arg(long, value_name = "CARD", ignore_case = true)]
    sound: Option<Card>,
    /// Lay a DOSBox configuration file over the default machine; may be repeated
    #[arg(long, value_name = "FILE.conf")]
    machine: Vec<PathBuf>,
    /// The emulator's name or path [default: $CARGO_DOS_EMULATOR, dosbox-x, dosbox]
    #[arg(long, value_name = "NAME")]
    emulator: Option<PathBuf>,
}

/// The hardware, and how one program is run on it.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Running")]
pub struct Machine {
    /// Open no window [default where there is no display]
    #[arg(long)]
    pub headless: bool,
    /// Stop the program after this long, or never if 0 [default: 120 headless, else 0]
    #[arg(long, value_name = "SECONDS", env = "CARGO_DOS_TIMEOUT")]
    pub timeout: Option<u64>,
    /// Run as fast as the host can (needs DOSBox-X)
    #[arg(long)]
    pub turbo: bool,
    /// Waits, taps, holds and text, such as "2s enter right:1.5s 'Ada' alt+q" (needs DOSBox-X)
    #[arg(long, value_name = "SCRIPT")]
    pub keys: Option<KeyScript>,
    /// Press Ctrl+Break after this much emulated time, such as 5s (needs DOSBox-X)
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub stop_after: Option<Duration>,
    #[command(flatten)]
    pub hardware: Hardware,
}

#[derive(Clone, Copy, ValueEnum)]
enum Cpu {
    /// A 386DX at 33 MHz, without an FPU
    #[value(name = "386")]
    I386,
    /// A 486DX2 at 66 MHz
    #[value(name = "486")]
    I486,
    /// A Pentium at 100 MHz
    Pentium,
}

#[derive(Clone, Copy, ValueEnum)]
enum Bus {
    /// An ISA card, which takes 26 ms for a whole frame of 320x200
    Isa,
    /// Video memory that is as fast as RAM
    Free,
}

#[derive(Clone, Copy, ValueEnum)]
enum Manager {
    /// Nothing
    #[value(alias = "raw")]
    None,
    /// An XMS driver, as with HIMEM.SYS
    Xms,
    /// DOS in virtual 8086 mode, as with EMM386
    #[value(alias = "vcpi")]
    Ems,
}

#[derive(Clone, Copy, ValueEnum)]
enum Card {
    /// Sound Blaster 16
    Sb16,
    /// Sound Blaster Pro 2
    Sbpro,
    /// Sound Blaster 2.0
    Sb2,
    /// FM music alone
    Adlib,
    /// The PC speaker alone
    None,
}

impl Cpu {
    /// The speeds are those of DOSBox-X's own menu.
    fn settings(self, emulator: Kind) -> String {
        let (name, cycles, has_fpu) = match self {
            Self::I386 => ("386", 6075, false),
            Self::I486 => ("486", 23_880, true),
            Self::Pentium => ("pentium", 60_000, true),
        };
        // Newer releases of Staging have dropped the suffix, and still accept it.
        let is_old = matches!(emulator, Kind::DosBox | Kind::Staging);
        let suffix = if is_old { "_slow" } else { "" };
        format!("[cpu]\ncputype={name}{suffix}\nfpu={has_fpu}\ncycles=fixed {cycles}")
    }

    fn bus(self) -> Bus {
        match self {
            Self::I386 | Self::I486 => Bus::Isa,
            Self::Pentium => Bus::Free,
        }
    }
}

impl Bus {
    fn settings(self) -> &'static str {
        match self {
            // Copying 64,000 bytes then takes 26 ms, as it does to an ET4000 in 86Box.
            Self::Isa => "[video]\nvmemdelay=2100\nlfb vmemdelay=true",
            Self::Free => "[video]\nvmemdelay=0",
        }
    }
}

impl Manager {
    fn settings(self, emulator: Kind) -> &'static str {
        match (self, emulator) {
            (Self::None, _) => "[dos]\nxms=false\nems=false\numb=false",
            (Self::Xms, _) => "[dos]\nxms=true\nems=false\numb=false",
            (Self::Ems, Kind::DosBox | Kind::Staging) => "[dos]\nxms=true\nems=true\numb=true",
            (Self::Ems, _) => {
                "[dos]\nxms=true\nems=emm386\nvcpi=true\nemm386 startup active=true\numb=true"
            }
        }
    }
}

impl Card {
    fn settings(self) -> String {
        let (card, fm_chip) = match self {
            Self::Sb16 => ("sb16", "auto"),
            Self::Sbpro => ("sbpro2", "auto"),
            Self::Sb2 => ("sb2", "auto"),
            Self::Adlib => ("none", "opl2"),
            Self::None => ("none", "none"),
        };
        format!("[sblaster]\nsbtype={card}\noplmode={fm_chip}")
    }
}

impl Hardware {
    /// For options that were typed in another folder.
    pub fn resolve_paths_from(&mut self, folder: &Path) {
        let emulator = self.emulator.iter_mut();
        let emulator = emulator.filter(|it| it.components().count() > 1);
        for path in self.machine.iter_mut().chain(emulator) {
            *path = folder.join(&path);
        }
    }

    /// A headless boot with `folder` as `C:\`. The options win over the configuration files.
    pub fn boot(&self, folder: impl Into<PathBuf>) -> Result<Boot> {
        let named = self.emulator.as_ref();
        let emulator = named.map_or_else(Emulator::find, Emulator::named)?;
        let kind = emulator.kind();
        let bus = self.bus.or(self.cpu.map(Cpu::bus));
        if matches!(bus, Some(Bus::Isa)) && kind != Kind::DosBoxX {
            ensure!(
                self.bus.is_none(),
                "--bus isa needs DOSBox-X, and the emulator in use is {kind}"
            );
            eprintln!(
                "note: {kind} does not charge for video memory, so this is faster than the real machine"
            );
        }
        let settings = [
            bus.filter(|_| kind == Kind::DosBoxX)
                .map(|bus| bus.settings().into()),
            self.cpu.map(|it| it.settings(kind)),
            self.cycles.map(|it| format!("[cpu]\ncycles=fixed {it}")),
            self.memory.map(|it| format!("[dosbox]\nmemsize={it}")),
            self.memory_manager.map(|it| it.settings(kind).into()),
            self.sound.map(Card::settings),
        ];
        let boot = Boot::new(emulator, folder);
        let boot = self.machine.iter().fold(boot, Boot::machine);
        let settings = settings.iter().flatten();
        Ok(settings.fold(boot, |boot, text| boot.settings(text)))
    }
}

/// Where the screen shows, by `--headless`.
pub fn display(is_headless: bool) -> Display {
    match is_headless {
        true => Display::Headless,
        false => Display::detect(),
    }
}

/// The limit that `--timeout` sets, where 0 is none.
pub fn deadline(seconds: Option<u64>, default: Option<Duration>) -> Option<Duration> {
    let limit = seconds.map(Duration::from_secs).or(default);
    limit.filter(|limit| !limit.is_zero())
}

impl Machine {
    /// The host time after which the emulator is stopped.
    pub fn deadline(&self) -> Option<Duration> {
        let is_unwatched = display(self.headless) == Display::Headless;
        deadline(self.timeout, is_unwatched.then_some(Boot::DEFAULT_DEADLINE))
    }

    /// A boot with `folder` as `C:\`, and no program yet.
    pub fn boot(&self, folder: impl Into<PathBuf>) -> Result<Boot> {
        let boot = self.hardware.boot(folder)?;
        let boot = boot
            .display(display(self.headless))
            .deadline(self.deadline());
        Ok(if self.turbo { boot.turbo() } else { boot })
    }

    /// A program with its arguments and the scripted keys.
    pub fn program(&self, path: impl Into<PathBuf>, args: &[String]) -> Program {
        let program = Program::new(path).args(args);
        let program = self.keys.iter().fold(program, Program::keys);
        match self.stop_after.map(|time| time.as_millis().try_into()) {
            Some(at_ms) => program.key(at_ms.unwrap_or(u32::MAX), "ctrl+break"),
            None => program,
        }
    }

    /// A program's exit code, or 0 if it only obeyed `--stop-after`.
    pub fn exit_code(&self, code: u8) -> u8 {
        match (self.stop_after, code) {
            (Some(_), ia32_dos_rt::process::INTERRUPTED) => 0,
            _ => code,
        }
    }
}
