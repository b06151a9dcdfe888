//! Starting one of the DOSBoxes, which reach the host's folders directly.

use super::builder::{Boot, Display, Step};
use crate::{emulator::Kind, program::Program, scratch::Scratch};
use anyhow::{Context, Result, ensure};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const DEFAULTS: &str = include_str!("default.conf");

impl Boot {
    pub(super) fn prepare_dosbox(
        &self,
        scratch: &Scratch,
        programs: &[Program],
    ) -> Result<Command> {
        ensure!(
            self.floppy.is_none() && self.devices.is_empty(),
            "boot floppies and device drivers need QEMU"
        );
        let mut command = self.emulator.command();
        if self.emulator.kind() == Kind::DosBoxX {
            command.args(["-fastlaunch", "-nopromptfolder", "-nomenu"]);
        }
        if self.emulator.kind() == Kind::Staging {
            let is_plain =
                |program: &Program| !program.video && !program.audio && program.keys.is_empty();
            ensure!(
                programs.iter().all(is_plain),
                "recording and scripted keys need DOSBox-X, and the emulator in use is DOSBox Staging"
            );
            // Without the first, it refuses to exit in its first second and a half. Without the
            // second, it runs the `[autoexec]` of a dosbox.conf in the user's folder.
            command.args(["-exit", "-nolocalconf"]);
            if self.display != Display::Window {
                command.arg("-noprimaryconf");
            }
        }
        for config in self.write_configs(scratch)? {
            command.arg("-conf").arg(config);
        }
        self.set_environment(&mut command, scratch, programs);
        command.current_dir(&self.folder);
        Ok(command)
    }

    /// What the configuration finally says of the processor's speed, such as `fixed 20000`.
    pub fn cycles(&self) -> String {
        let machines = self.machines.iter().flat_map(fs::read);
        let machines: String = machines
            .map(|it| format!("{}\n", String::from_utf8_lossy(&it)))
            .collect();
        let lines = [DEFAULTS, &machines, &self.settings]
            .into_iter()
            .flat_map(str::lines);
        let mut pairs = lines.filter_map(|line| line.split_once('='));
        let last = pairs.rfind(|(key, _)| key.trim().eq_ignore_ascii_case("cycles"));
        last.unwrap_or_default().1.trim().into()
    }

    /// Returns the configuration files, the one that wins last.
    fn write_configs(&self, scratch: &Scratch) -> Result<Vec<PathBuf>> {
        let first = scratch.path().join("first.conf");
        let mut defaults = DEFAULTS.to_owned();
        defaults += match self.display {
            // It takes `surface` for OpenGL, which needs a display, and would mount `drives/c`.
            _ if self.emulator.kind() == Kind::Staging => {
                "[sdl]\noutput=texturenb\n[dosbox]\nautomount=false\nstartup_verbosity=quiet\n[render]\n"
            }
            Display::Window => "[sdl]\nwindowposition=,\n[render]\naspect=true\nscaler=normal3x\n",
            // A mixer that tries to fill its prebuffer lowers the pitch.
            _ => "[mixer]\nprebuffer=0\n[render]\naspect=false\nscaler=none\n",
        };
        defaults += "doublescan=false\n";
        if self.steps.iter().any(Step::records) {
            let folder = scratch.path().join(Scratch::CAPTURE);
            defaults += &format!("[dosbox]\ncaptures={}\n", config_path(&folder)?);
        }
        fs::write(&first, defaults)?;

        let mut configs = vec![first];
        for machine in &self.machines {
            let path = dunce::canonicalize(machine);
            configs.push(path.with_context(|| format!("cannot read {}", machine.display()))?);
        }

        // The emulator starts in the user's folder, so that folder's name is never parsed.
        let last = scratch.path().join("last.conf");
        let drive_d = config_path(scratch.path())?;
        let autoexec = format!(
            "@mount c . >nul\n@mount d \"{drive_d}\" >nul\n{}@D:\\RUN.BAT",
            self.mounts
        );
        fs::write(&last, format!("{}[autoexec]\n{autoexec}\n", self.settings))?;
        configs.push(last);
        Ok(configs)
    }

    fn set_environment(&self, command: &mut Command, scratch: &Scratch, programs: &[Program]) {
        match &self.display {
            Display::Window => return,
            Display::Headless => command.env("SDL_VIDEODRIVER", "dummy"),
            Display::XServer(name) => command
                .env("SDL_VIDEODRIVER", "x11")
                .env("DISPLAY", name)
                .env("SDL_VIDEO_WINDOW_POS", "0,0")
                .env("SDL_FRAMEBUFFER_ACCELERATION", "0")
                .env("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
                .env("SDL_MOUSE_RELATIVE_MODE_WARP", "1")
                .env("SDL_VIDEO_X11_DGAMOUSE", "0"),
        };
        // The user's own emulator settings must not change a result.
        command
            .env("HOME", scratch.path())
            .env_remove("XDG_CONFIG_HOME");
        if self.emulator.kind() == Kind::DosBox && programs.iter().any(|program| program.audio) {
            // Asked too seldom, the mixer speeds the sound up. Asked too often, it sends silence.
            command.env("SDL_AUDIODRIVER", "disk");
            command.env("SDL_DISKAUDIODELAY", "2");
            command.env("SDL_DISKAUDIOFILE", scratch.raw_audio());
        } else {
            command.env("SDL_AUDIODRIVER", "dummy");
        }
    }
}

/// `path` as text that is safe between quotes on the emulator's command line.
pub(super) fn config_path(path: &Path) -> Result<&str> {
    let is_plain = |c: char| !c.is_control() && !"\"%<>|".contains(c);
    let text = path.to_str().filter(|text| text.chars().all(is_plain));
    text.with_context(|| {
        format!("the emulator cannot mount {path:?}: set TMPDIR to a folder with a plainer name")
    })
}
