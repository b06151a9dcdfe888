//! The machines that programs are tested on.

use crate::{
    Boot, End, Kind, Program, Run, assert_same_machine, extras, folder, probe, root, skip,
};
use mode13_harness::Emulator;
use std::{
    env, fmt,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
};

/// What a program finds in charge of memory, and so its way into protected mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// Nothing.
    Raw,
    /// An XMS driver.
    Xms,
    /// A VCPI server, with DOS in virtual 8086 mode.
    Vcpi,
    /// A DPMI host.
    Dpmi,
}

/// The processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cpu {
    /// A 386 without an FPU.
    I386,
    /// A 486 with one.
    I486,
}

/// A file of `DOS_EXTRAS`, and how it is loaded.
#[derive(Clone, Copy, Debug)]
enum Driver {
    /// From CONFIG.SYS, with these arguments.
    Device(&'static str, &'static str),
    /// From the command line, likewise.
    Resident(&'static str, &'static str),
    /// By another driver.
    File(&'static str),
}

const HIMEMX: Driver = Driver::Device("HIMEMX.EXE", "");
const JEMM386: Driver = Driver::Device("JEMM386.EXE", "X=A000-FFFF NOEMS");
const HDPMI32I: Driver = Driver::Resident("HDPMI32I.EXE", "-r -x");
const SBEMU: &[Driver] = &[
    Driver::Device("JEMMEX.EXE", "X=A000-FFFF NOEMS"),
    Driver::File("QPIEMU.DLL"),
    Driver::Resident("JLOAD.EXE", "D:\\QPIEMU.DLL"),
    HDPMI32I,
    Driver::Resident("SBEMU.EXE", ""),
];
/// 62 million instructions a second, with only a PCI sound card.
const MODERN_PC: &str = "-cpu pentium3 -m 64 -icount shift=4,sleep=off \
    -device intel-hda -device hda-output,audiodev=sound";

#[rustfmt::skip]
const EXTRA_MACHINES: [(&str, Kind, Memory, Cpu, &[Driver]); 9] = [
    ("dosbox-x-cwsdpmi-386", Kind::DosBoxX, Memory::Dpmi, Cpu::I386, &[Driver::Resident("CWSDPMI.EXE", "-p -s-")]),
    ("dosbox-x-hdpmi32-486", Kind::DosBoxX, Memory::Dpmi, Cpu::I486, &[Driver::Resident("HDPMI32.EXE", "-r")]),
    ("dosbox-x-hdpmi32i-486", Kind::DosBoxX, Memory::Dpmi, Cpu::I486, &[HDPMI32I]),
    ("freedos-bare", Kind::Qemu, Memory::Raw, Cpu::I486, &[]),
    ("freedos-himemx", Kind::Qemu, Memory::Xms, Cpu::I486, &[HIMEMX]),
    ("freedos-jemm386", Kind::Qemu, Memory::Vcpi, Cpu::I486, &[HIMEMX, JEMM386]),
    ("freedos-sbemu", Kind::Qemu, Memory::Dpmi, Cpu::I486, SBEMU),
    ("bochs-bare", Kind::Bochs, Memory::Raw, Cpu::I486, &[]),
    ("bochs-jemm386", Kind::Bochs, Memory::Vcpi, Cpu::I486, &[HIMEMX, JEMM386]),
];

/// An emulator with a processor and a memory manager.
#[derive(Clone, Debug)]
pub struct Machine {
    /// Such as `dosbox-x-vcpi-386`.
    pub name: String,
    /// The emulator.
    pub kind: Kind,
    /// The memory manager.
    pub memory: Memory,
    /// The processor.
    pub cpu: Cpu,
    /// The folder of `DOS_EXTRAS`.
    extras: PathBuf,
    drivers: &'static [Driver],
    settings: String,
}

impl Machine {
    /// DOSBox-X with this memory manager, which cannot be [`Memory::Dpmi`], and processor.
    pub fn dosbox_x(memory: Memory, cpu: Cpu) -> Self {
        Self {
            name: format!("dosbox-x-{}-{}", memory.name(), cpu.name()),
            kind: Kind::DosBoxX,
            memory,
            cpu,
            extras: PathBuf::new(),
            drivers: &[],
            settings: String::new(),
        }
    }

    /// DOSBox 0.74 as a 486 with XMS.
    pub fn dosbox() -> Self {
        Self {
            name: "dosbox-0.74".into(),
            kind: Kind::DosBox,
            ..Self::dosbox_x(Memory::Xms, Cpu::I486)
        }
    }

    /// One machine in each of the two DOSBoxes.
    pub fn emulators() -> Vec<Self> {
        vec![Self::default(), Self::dosbox()]
    }

    /// Every memory manager on each processor, and with `DOS_EXTRAS` the DPMI hosts and FreeDOS.
    pub fn matrix() -> Vec<Self> {
        let mut machines = Vec::new();
        for memory in [Memory::Raw, Memory::Xms, Memory::Vcpi] {
            machines.extend([Cpu::I386, Cpu::I486].map(|cpu| Self::dosbox_x(memory, cpu)));
        }
        if let Some(extras) = extras("DPMI hosts and FreeDOS") {
            let with_extras = EXTRA_MACHINES.map(|(name, kind, memory, cpu, drivers)| Self {
                name: name.into(),
                kind,
                extras: extras.clone(),
                drivers,
                ..Self::dosbox_x(memory, cpu)
            });
            machines.extend(with_extras);
        }
        machines
    }

    /// The machine of the [`matrix`](Self::matrix) with this name, unless it needs `DOS_EXTRAS` and
    /// that is not set.
    #[track_caller]
    pub fn extra(name: &str) -> Option<Self> {
        assert!(EXTRA_MACHINES.iter().any(|extra| extra.0 == name));
        Self::matrix().into_iter().find(|extra| extra.name == name)
    }

    /// Whether its Sound Blaster is SBEMU's imitation.
    pub fn has_sbemu(&self) -> bool {
        self.name.ends_with("sbemu")
    }

    /// The same machine with DOSBox configuration text, such as `"[sblaster]\nirq=7"`, laid over it.
    #[track_caller]
    pub fn with(&self, settings: &str) -> Self {
        assert!(!self.kind.boots_dos(), "{self} takes no DOSBox settings");
        Self {
            settings: format!("{}{settings}\n", self.settings),
            ..self.clone()
        }
    }

    /// The same machine with a video card that is as slow as one on the ISA bus.
    pub fn on_isa(&self) -> Self {
        self.with("[video]\nvmemdelay=2100\nlfb vmemdelay=true")
    }

    /// A boot, as fast as the host can, with `folder` as `C:\`. Add commands and programs to it.
    pub fn boot(&self, folder: impl AsRef<Path>) -> Boot {
        let emulator = Emulator::of_kind(self.kind).unwrap();
        let mut boot = Boot::new(emulator, folder.as_ref());
        let extra = |file| self.extras.join(file);
        for &driver in self.drivers {
            boot = match driver {
                Driver::Device(file, args) => boot.device(extra(file), args),
                Driver::Resident(file, args) => boot.resident(extra(file), args),
                Driver::File(file) => boot.file(extra(file)),
            };
        }
        if self.has_sbemu() {
            boot = boot.qemu_hardware(MODERN_PC);
        }
        if self.kind.boots_dos() {
            let boot = boot.floppy(extra("freedos.img"));
            return boot.resident(extra("CTMOUSE.EXE"), "");
        }
        let config = |name| root().join(format!("dosbox/{name}.conf"));
        boot = match self.kind {
            Kind::DosBox => boot.settings("[cpu]\ncputype=486_slow"),
            _ => boot.machine(config(self.cpu.name())).turbo(),
        };
        boot = boot.machine(config(self.memory.name()));
        boot.settings(&self.settings)
    }

    /// Runs a program in an empty folder. Fails if the machine hangs or resets.
    #[track_caller]
    pub fn run(&self, program: Program) -> Run {
        self.run_in(folder(), [program]).remove(0)
    }

    /// Runs programs in turn in one boot, with `folder` as `C:\`. Fails if it hangs or resets.
    #[track_caller]
    pub fn run_in(
        &self,
        folder: impl AsRef<Path>,
        programs: impl IntoIterator<Item = Program>,
    ) -> Vec<Run> {
        let boot = programs.into_iter().fold(self.boot(&folder), Boot::program);
        let report = boot.run().unwrap();
        assert!(report.end == End::Finished, "on {self}: {report}");
        report.runs
    }

    /// Like [`run`](Self::run), and fails unless the program leaves the machine as it found it.
    #[track_caller]
    pub fn run_clean(&self, program: Program) -> Run {
        self.run_clean_in(folder(), [program]).remove(0)
    }

    /// Like [`assert_same_machine`], but allows for what this machine's own drivers change.
    #[track_caller]
    pub fn assert_unchanged(&self, before: &Run, after: &Run) {
        // SBEMU's DPMI host keeps, for its next client, the memory that one has asked for.
        let is_kept =
            |line: &str| self.has_sbemu() && (line.contains("XMS") || line.contains("VCPI"));
        let [before, after] = [before, after].map(|run| {
            let mut run = run.clone();
            let lines = run.stdout.split_inclusive('\n');
            run.stdout = lines.filter(|line| !is_kept(line)).collect();
            run
        });
        assert_same_machine(&before, &after);
    }

    /// Like [`run_in`](Self::run_in), and fails unless each leaves the machine as it found it.
    #[track_caller]
    pub fn run_clean_in(
        &self,
        folder: impl AsRef<Path>,
        programs: impl IntoIterator<Item = Program>,
    ) -> Vec<Run> {
        let probed = programs.into_iter().flat_map(|program| [program, probe()]);
        let runs = self.run_in(folder, [probe()].into_iter().chain(probed));
        let pairs = runs[1..].as_chunks().0.iter().enumerate();
        let checked = pairs.map(|(index, [run, after])| {
            println!("{self}, program {index}: {run}");
            self.assert_unchanged(&runs[0], after);
            run.clone()
        });
        checked.collect()
    }
}

/// DOSBox-X as a 386 without an FPU, with XMS.
impl Default for Machine {
    fn default() -> Self {
        Self::dosbox_x(Memory::Xms, Cpu::I386)
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Memory {
    /// DPMI hosts are loaded over XMS.
    fn name(self) -> &'static str {
        match self {
            Self::Raw => "raw",
            Self::Xms | Self::Dpmi => "xms",
            Self::Vcpi => "vcpi",
        }
    }
}

impl Cpu {
    fn name(self) -> &'static str {
        match self {
            Self::I386 => "386",
            Self::I486 => "486",
        }
    }
}

/// Runs `test` on each machine, even after a failure, and names those on which it failed.
///
/// `DOS_MACHINES=vcpi,hdpmi` keeps only the machines with one of those words in their names.
#[track_caller]
pub fn on_each(machines: impl IntoIterator<Item = Machine>, mut test: impl FnMut(&Machine)) {
    let wanted = env::var("DOS_MACHINES").unwrap_or_default();
    let is_wanted = |name: &str| wanted.split(',').any(|word| name.contains(word.trim()));
    let (machines, others): (Vec<_>, Vec<_>) =
        machines.into_iter().partition(|it| is_wanted(&it.name));
    if !others.is_empty() {
        skip(&format!("{} machines, by DOS_MACHINES", others.len()));
    }
    if machines.is_empty() && others.is_empty() {
        skip("every machine, as none fits");
    }
    let mut failed = Vec::new();
    for machine in machines {
        println!("--- {machine}");
        if panic::catch_unwind(AssertUnwindSafe(|| test(&machine))).is_err() {
            failed.push(machine.name);
        }
    }
    assert!(failed.is_empty(), "failed on {}", failed.join(", "));
}
