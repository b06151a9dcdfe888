//! Other programs. DOS runs one at a time, so `spawn` returns when the child has ended.

mod pipe;
mod status;

pub use crate::ffi::OsString as EnvKey;
pub use pipe::{ChildPipe, Stdio, read_output};
pub use status::{ExitCode, ExitStatus, ExitStatusError, Process};

use super::error::{NOT_FOUND, check};
use super::{env, path::text, runtime};
use crate::ffi::{OsStr, OsString};
use crate::io;
use crate::path::{Path, PathBuf};
use crate::process::StdioPipes;
use crate::sys::process::{CommandEnv, CommandEnvs};

pub type CommandArgs<'a> = crate::vec::IntoIter<&'a OsStr>;

#[derive(Debug)]
pub struct Command {
    program: OsString,
    args: Vec<OsString>,
    env: CommandEnv,
    folder: Option<PathBuf>,
    streams: [Option<Stdio>; 3],
}

impl Command {
    pub fn new(program: &OsStr) -> Self {
        Self {
            program: program.into(),
            args: Vec::new(),
            env: CommandEnv::default(),
            folder: None,
            streams: [None, None, None],
        }
    }

    pub fn arg(&mut self, arg: &OsStr) {
        self.args.push(arg.into());
    }

    pub fn env_mut(&mut self) -> &mut CommandEnv {
        &mut self.env
    }

    pub fn cwd(&mut self, folder: &OsStr) {
        self.folder = Some(folder.into());
    }

    pub fn stdin(&mut self, stream: Stdio) {
        self.streams[0] = Some(stream);
    }

    pub fn stdout(&mut self, stream: Stdio) {
        self.streams[1] = Some(stream);
    }

    pub fn stderr(&mut self, stream: Stdio) {
        self.streams[2] = Some(stream);
    }

    pub fn get_program(&self) -> &OsStr {
        &self.program
    }

    pub fn get_args(&self) -> CommandArgs<'_> {
        Vec::from_iter(self.args.iter().map(OsString::as_os_str)).into_iter()
    }

    pub fn get_envs(&self) -> CommandEnvs<'_> {
        self.env.iter()
    }

    pub fn get_env_clear(&self) -> bool {
        self.env.does_clear()
    }

    pub fn get_current_dir(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn spawn(
        &mut self,
        default: Stdio,
        needs_stdin: bool,
    ) -> io::Result<(Process, StdioPipes)> {
        let (program, tail, vars) = (self.find_program()?, self.tail(), self.vars()?);
        let [stdin, stdout, stderr] = self.streams.each_ref().map(Option::as_ref);
        let stdin = stdin.unwrap_or(if needs_stdin { &default } else { &Stdio::Null });
        let streams = [
            stdin.open(0)?,
            stdout.unwrap_or(&default).open(1)?,
            stderr.unwrap_or(&default).open(2)?,
        ];
        // The child writes at once, and must not overtake what this program has printed.
        io::Write::flush(&mut io::stdout())?;

        let home = crate::env::current_dir()?;
        crate::env::set_current_dir(self.folder.as_ref().unwrap_or(&home))?;
        let handles = streams.each_ref().map(|stream| stream.handle);
        let code = text(&program).and_then(|path| check(runtime::run(path, &tail, &vars, handles)));
        // The current folder is the whole machine's, so the child may have changed it too.
        crate::env::set_current_dir(home)?;
        let [_, stdout, stderr] = streams.map(pipe::Stream::into_pipe);
        let pipes = StdioPipes {
            stdin: None,
            stdout: stdout?,
            stderr: stderr?,
        };
        Ok((Process(code?), pipes))
    }

    /// As the shell looks: here and then along `PATH`, for a .COM and then an .EXE.
    fn find_program(&self) -> io::Result<PathBuf> {
        let name = Path::new(&self.program);
        if name
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("bat"))
        {
            return Err(io::const_error!(
                io::ErrorKind::Unsupported,
                "a batch file needs the shell: run COMSPEC with /C"
            ));
        }
        let is_bare = name.components().count() == 1;
        let path = env::getenv("PATH".as_ref()).filter(|_| is_bare);
        let folders = [PathBuf::new()].into_iter();
        let folders = folders.chain(path.iter().flat_map(crate::env::split_paths));
        let mut paths = folders.flat_map(|folder| match name.extension() {
            Some(_) => vec![folder.join(name)],
            None => Vec::from(["COM", "EXE"].map(|end| folder.join(name).with_extension(end))),
        });
        crate::path::absolute(check(paths.find(|path| path.is_file()).ok_or(NOT_FOUND))?)
    }

    /// The arguments, quoted where the runtime would otherwise split them.
    fn tail(&self) -> String {
        let quote = |arg: &OsString| match arg.to_string_lossy() {
            arg if !arg.is_empty() && !arg.contains([' ', '\t', '"']) => format!(" {arg}"),
            arg => format!(" \"{}\"", arg.replace('"', "\"\"")),
        };
        self.args.iter().map(quote).collect()
    }

    /// Each as `NAME=value` and a zero.
    fn vars(&self) -> io::Result<String> {
        let mut vars = Vec::from_iter(env::env().filter(|_| !self.env.does_clear()));
        for (name, value) in self.env.iter() {
            vars.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
            vars.extend(value.map(|value| (name.to_ascii_uppercase(), value.into())));
        }
        let line = |(name, value): &(OsString, OsString)| {
            env::check(name, value).map(|()| format!("{}={}\0", name.display(), value.display()))
        };
        vars.iter().map(line).collect()
    }
}

pub fn output(command: &mut Command) -> io::Result<(ExitStatus, Vec<u8>, Vec<u8>)> {
    let (mut process, pipes) = command.spawn(Stdio::MakePipe, false)?;
    let [stdout, stderr] = [pipes.stdout, pipes.stderr].map(|pipe| pipe.map(ChildPipe::into_bytes));
    Ok((
        process.wait()?,
        stdout.unwrap_or_default(),
        stderr.unwrap_or_default(),
    ))
}
