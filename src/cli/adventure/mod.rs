//! `wozcraft adventure`: text adventures in a terminal and over TCP.

mod connect;
mod console;
mod play;
mod protocol;
mod saves;
mod serve;
mod solve;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, Subcommand};

use crate::adventure::locate::read_sources;
use crate::adventure::{Adventure, Parsing, World, map};
use crate::common::{Diagnostics, text};

#[derive(Subcommand)]
pub enum Command {
    /// Play an adventure
    Play(play::Play),
    /// Print a walkthrough, or why there is none
    Solve(solve::Solve),
    /// Print the whole map as Graphviz DOT
    Map(FileArgs),
    /// Host one world for many players
    Serve(serve::Serve),
    /// Join a hosted world
    Connect(connect::Connect),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Play(play) => play.run()?,
        Command::Solve(solve) => return solve.run(),
        Command::Map(files) => {
            io::stdout().write_all(map::render_dot(&*files.load_world()?).as_bytes())?
        }
        Command::Serve(serve) => serve.run()?,
        Command::Connect(connect) => connect.run()?,
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(Args)]
pub struct FileArgs {
    /// A JSON adventure, STAG's DOT file of entities, a directory that contains one, or a bundled
    /// name
    file: PathBuf,
    /// STAG's XML or JSON file of actions [default: the one beside FILE]
    actions: Option<PathBuf>,
}

impl FileArgs {
    /// Loads the adventure, and prints its warnings and recoverable errors.
    fn load_world(&self) -> Result<Arc<World>, Diagnostics> {
        const MAX_PRINTED_DIAGNOSTICS: usize = 5;
        let Adventure { world, mut diagnostics } =
            Adventure::load(&read_sources(&self.file, self.actions.as_deref())?)?;
        diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
        for diagnostic in diagnostics.iter().take(MAX_PRINTED_DIAGNOSTICS) {
            eprintln!("warning: {}", diagnostic.format_headline());
        }
        if diagnostics.len() > MAX_PRINTED_DIAGNOSTICS {
            let more =
                text::pluralize(diagnostics.len() - MAX_PRINTED_DIAGNOSTICS, "more diagnostic");
            eprintln!("warning: `wozcraft check` shows {more}");
        }
        Ok(world)
    }
}

#[derive(Args)]
struct ParsingArgs {
    /// Disable spelling correction, chaining, `all`, `it` and `again`, as the courses' test suites
    /// expect
    #[arg(long)]
    strict: bool,
}

impl ParsingArgs {
    fn to_parsing(&self) -> Parsing {
        if self.strict { Parsing::Strict } else { Parsing::Lenient }
    }
}
