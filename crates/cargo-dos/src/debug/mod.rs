//! A program under gdb, in QEMU.

mod link;
mod relay;

use crate::symbols::{SymbolFile, Symbols};
use anyhow::{Context, Result, bail};
use mode13_harness::{Boot, Run, Running};
use relay::Relay;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{net::Shutdown, process::Command, thread};
use tempfile::TempDir;

/// `int 0x31`, by which the runtime calls DOS and the host.
const HOST_CALL: [u8; 2] = [0xcd, 0x31];
const ENTRIES: [&str; 2] = ["__dos_own_main", "__dos_main"];
const MAX_START_TIME: Duration = Duration::from_secs(60);

/// A machine that is stopped at its program's `main`, and waits for gdb.
pub struct Session {
    relay: Relay,
    running: Running,
    symbols: PathBuf,
    /// Where the program goes after a panic.
    on_panic: Option<u32>,
    /// Holds the sockets, out of other users' reach.
    folder: TempDir,
}

impl Session {
    /// Starts `boot`, whose one program is `exe`, and runs it to `main`.
    pub fn start(boot: Boot, exe: &Path) -> Result<Self> {
        let file = SymbolFile::of(exe)?;
        let symbols = Symbols::new(&file)?;
        let code = symbols.section(".stub").and(symbols.section(".text"));
        let (start, code) = code.context("only a program for i386-dos can be debugged")?;
        let calls = code
            .windows(2)
            .zip(start + 2..)
            .filter(|it| it.0 == HOST_CALL);
        let mut landings: Vec<_> = calls.map(|it| it.1).collect();
        landings.extend(symbols.address_of("__dos_irq_return"));
        let main = find_main(&symbols).context("the program has no `main`")?;

        let mut folder = tempfile::Builder::new();
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        let folder = folder.prefix("cargo-dos").permissions(private).tempdir()?;
        let socket = folder.path().join("qemu");
        let listener = listen(&socket)?;
        let mut running = boot.deadline(None).debugger(socket).start()?;
        let qemu = accept(&listener, || Ok(running.poll(|_, _| {})?.is_none()))?;
        let qemu = qemu.context("QEMU quit")?;
        qemu.set_read_timeout(Some(MAX_START_TIME))?;
        let mut relay = Relay::new(qemu.try_clone()?, landings);
        match relay.run_to(&[main]) {
            Ok(true) => qemu.set_read_timeout(None)?,
            Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => {
                bail!("the program has not started after a minute: does the image boot FreeDOS?")
            }
            _ => bail!(
                "the program did not reach `main`: {}",
                running.wait()?.runs[0]
            ),
        }
        let is_handler = |name: &str| name.ends_with("rust_begin_unwind");
        let handler = symbols.functions().iter().find(|it| is_handler(&it.name));
        Ok(Self {
            relay,
            running,
            on_panic: handler.map(|it| it.range.start),
            symbols: file.path.clone(),
            folder,
        })
    }

    /// Runs `gdb` with `options` until it quits, `deadline` passes or `must_stop` is set.
    ///
    /// Returns its exit code unless the deadline passed, and the run if that ended.
    pub fn attach(
        self,
        gdb: &Path,
        options: &[String],
        deadline: Option<Duration>,
        must_stop: &AtomicBool,
    ) -> Result<(Option<u8>, Option<Run>)> {
        let socket = self.folder.path().join("gdb");
        let listener = listen(&socket)?;
        let mut command = Command::new(gdb);
        command.arg("--quiet").arg(&self.symbols);
        let mut commands = vec![
            "set osabi none".to_owned(),
            "set disassembly-flavor intel".into(),
            format!("target remote {}", socket.display()),
        ];
        commands.extend(self.on_panic.map(|it| format!("break *{it:#x}")));
        command.args(commands.iter().flat_map(|it| ["-ex", it]));
        let mut gdb = command.args(options).spawn().with_context(|| {
            let gdb = gdb.display();
            format!("cannot run {gdb}: install gdb, or name one that knows i386 with --gdb")
        })?;

        let (began, mut is_late) = (Instant::now(), false);
        let mut is_running = || -> Result<bool> {
            if gdb.try_wait()?.is_some() {
                return Ok(false);
            }
            is_late = deadline.is_some_and(|limit| began.elapsed() >= limit);
            if is_late || must_stop.load(Relaxed) {
                gdb.kill()?;
            }
            Ok(true)
        };
        let stream = accept(&listener, &mut is_running)?;
        let connection = stream.as_ref().map(UnixStream::try_clone).transpose()?;
        let Self { relay, running, .. } = self;
        let server = thread::spawn(move || {
            let mut ended = None;
            // A failure here is gdb's leaving, which gdb accounts for itself.
            let _ = relay.serve(stream?, || {
                ended = running.wait().ok().and_then(|mut it| it.runs.pop());
                ended
                    .as_ref()
                    .and_then(|it| it.exit_code)
                    .unwrap_or(u8::MAX)
            });
            ended
        });
        while is_running()? {
            thread::sleep(Running::POLL_INTERVAL);
        }
        // If `gdb` was a script, the debugger that it started may still hold the other end.
        if let Some(connection) = connection {
            connection.shutdown(Shutdown::Both).ok();
        }
        let code = gdb.wait()?.code().unwrap_or(1) as u8;
        Ok(((!is_late).then_some(code), server.join().ok().flatten()))
    }
}

/// `main` is called from the function that `entry!` defines, or inlined there.
fn find_main(symbols: &Symbols) -> Option<u32> {
    let is_main = |name: &str| name.split_once("::").is_some_and(|it| it.1 == "main");
    if let Some(main) = symbols.functions().iter().find(|it| is_main(&it.name)) {
        return Some(main.range.start);
    }
    let entry = ENTRIES.iter().find_map(|it| symbols.address_of(it))?;
    let lines = symbols.line_starts(&symbols.function_at(entry)?.range);
    let is_in_main = |&it: &u32| symbols.frames(it).iter().any(|it| is_main(&it.function));
    Some(lines.into_iter().find(is_in_main).unwrap_or(entry))
}

fn listen(socket: &Path) -> Result<UnixListener> {
    let listener = UnixListener::bind(socket);
    let listener = listener.context("cannot make a socket: set TMPDIR to a shorter path")?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

/// Waits for a process to connect, for as long as it is alive.
fn accept(
    listener: &UnixListener,
    mut is_alive: impl FnMut() -> Result<bool>,
) -> Result<Option<UnixStream>> {
    while is_alive()? {
        if let Ok((stream, _)) = listener.accept() {
            stream.set_nonblocking(false)?;
            return Ok(Some(stream));
        }
        thread::sleep(Running::POLL_INTERVAL);
    }
    Ok(None)
}
