//! The command line: one file for each subcommand.

// First, so that its macro is in scope in every other module.
#[macro_use]
mod stdio;

mod adventure;
mod batch;
mod check;
mod duel;
mod gif;
mod inputs;
mod kanonball;
mod lesson;
mod list;
mod merge;
mod new;
mod outputs;
mod play;
mod replay;
mod tournament;
mod value_parsers;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::stdio::Stdout;
use crate::common::{Diagnostic, Diagnostics, text};

const EXAMPLES: &str = "\
Examples:
  wozcraft                              open the window
  wozcraft new mine                     create a team from a template
  wozcraft watch mine rush              watch it against a bundled team
  wozcraft match mine rush --seed 7     play the same match without a window
  wozcraft duel mine starter            test which is stronger";

/// A strategy game that you play by writing Lua brains.
#[derive(Parser)]
#[command(name = "wozcraft", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    /// Learn to write brains, one small match at a time
    #[command(subcommand)]
    Lesson(lesson::Command),
    Watch(watch::Args),
    Match(play::Args),
    Duel(duel::Args),
    Tournament(tournament::Args),
    Merge(merge::Args),
    Check(check::Args),
    List(list::Args),
    #[command(subcommand)]
    Replay(replay::Command),
    /// Print a shell completion script
    #[command(
        after_help = "Example:\n  wozcraft completions bash > ~/.local/share/bash-completion/completions/wozcraft"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
    #[command(subcommand)]
    Kanonball(kanonball::Command),
    /// Play, solve, map and host text adventures
    #[command(subcommand)]
    Adventure(adventure::Command),
}

/// Runs the command line. Status 1 is an invalid input, a failed check or a panic; 2 is a usage
/// error.
pub fn run() -> ExitCode {
    let result = std::panic::catch_unwind(|| run_command(Cli::parse().command))
        .unwrap_or_else(|_| Err(anyhow::anyhow!("internal error: the command panicked")));
    result.unwrap_or_else(|error| {
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            usage.exit();
        }
        if error.is::<Diagnostic>() || error.is::<Diagnostics>() {
            eprintln!("{error}");
        } else {
            eprintln!("error: {}", text::escape_controls(&format!("{error:#}")));
        }
        ExitCode::FAILURE
    })
}

fn run_command(command: Option<Command>) -> anyhow::Result<ExitCode> {
    match command {
        Some(Command::New(args)) => new::run(&args),
        Some(Command::Lesson(command)) => lesson::run(&command),
        None => watch::run(None),
        Some(Command::Watch(args)) => watch::run(Some(&args)),
        Some(Command::Match(args)) => play::run(&args),
        Some(Command::Duel(args)) => duel::run(&args),
        Some(Command::Tournament(args)) => tournament::run(&args),
        Some(Command::Merge(args)) => merge::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::Replay(command)) => replay::run(&command),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wozcraft", &mut script);
            Stdout.write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
        Some(Command::Kanonball(command)) => kanonball::run(&command),
        Some(Command::Adventure(command)) => adventure::run(command).or_else(|error| {
            // An interactive session ends when its reader does. It has no failing status to lose.
            match error.downcast_ref::<io::Error>().is_some_and(stdio::is_broken_pipe) {
                true => Ok(ExitCode::SUCCESS),
                false => Err(error),
            }
        }),
    }
}

/// Creates an error for exit status 2, for invalid arguments that clap cannot detect.
fn create_usage_error(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(
        clap::error::ErrorKind::ValueValidation,
        format!("{}\n", text::escape_controls(&message.to_string())),
    )
    .into()
}

/// Writes one line of JSON to standard output.
fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(Stdout, "{}", serde_json::to_string(value)?)?)
}

/// Formats `rows` as columns without borders. Control characters in the cells are escaped.
fn format_table<R: IntoIterator<Item = String>>(rows: impl IntoIterator<Item = R>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING);
    for row in rows {
        table.add_row(row.into_iter().map(|cell| text::escape_controls(&cell).into_owned()));
    }
    table.trim_fmt()
}
