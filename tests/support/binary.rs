//! The program, run in a directory of its own.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;
use wozcraft::games::war::War;
use wozcraft::scenario::ScenarioFormat;

use super::MatchBuilder;

pub const BINARY: &str = env!("CARGO_BIN_EXE_wozcraft");

pub struct Workspace(tempfile::TempDir);

pub struct CommandOutput {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Workspace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the directories `humans` and `orcs` and the file `board.ron`.
    pub fn from_builder(plan: &MatchBuilder) -> Self {
        let workspace = Self::new();
        for source in plan.teams().iter().flat_map(|team| &team.brains).flat_map(|it| it.sources())
        {
            workspace.write(&source.file, &*source.text);
        }
        workspace.write("board.ron", War::write_scenario(&plan.scenario));
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    /// The arguments are split as a shell would split them.
    pub fn run(&self, arguments: &str) -> CommandOutput {
        CommandOutput::capture(self.command(BINARY).args(shlex::split(arguments).unwrap()))
    }

    /// Runs `command_line` in `sh`, or in cmd.exe on Windows, with the program first on `PATH`.
    pub fn run_in_shell(&self, command_line: &str) -> CommandOutput {
        let inherited_path = env::var_os("PATH").unwrap_or_default();
        let binary_directory = Path::new(BINARY).parent().unwrap().to_owned();
        let directories = [binary_directory].into_iter().chain(env::split_paths(&inherited_path));
        let mut shell = self.command(if cfg!(windows) { "cmd" } else { "sh" });
        shell.env("PATH", env::join_paths(directories).unwrap());
        cfg_select! {
            windows => {
                // cmd.exe does not parse the escapes that `arg` would add.
                std::os::windows::process::CommandExt::raw_arg(shell.arg("/c"), command_line);
            }
            _ => {
                shell.args(["-c", command_line]);
            }
        }
        CommandOutput::capture(&mut shell)
    }

    /// Plays what [`Self::of`] wrote.
    pub fn play(&self, options: &str) -> CommandOutput {
        self.run(&format!("{PLAY} {options}"))
    }
}

pub const PLAY: &str = "match humans orcs --scenario board.ron --seed 1";

impl CommandOutput {
    pub fn capture(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn assert_status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn text(self) -> String {
        self.assert_status(0).stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Asserts the status, and that standard error has `expected_error`.
    #[track_caller]
    pub fn assert_failure(self, status: i32, expected_error: &str) {
        super::assert_contains(&self.assert_status(status).stderr, expected_error);
    }
}
