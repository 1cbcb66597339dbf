//! `wozcraft replay`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::stdio::Stdout;
use super::{format_table, gif, inputs, print_json};
use crate::common::{Diagnostic, text};
use crate::engine::{Side, pool};
use crate::games::with_game;
use crate::render::Presentation;
use crate::replay::{self, Recording};

/// Verify, show or animate a replay file
#[derive(clap::Subcommand)]
pub enum Command {
    /// Simulate the match again from its setup, and compare it with the recording
    Verify {
        file: PathBuf,
        /// Print the recorded result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the board as text
    #[command(after_help = "Example:\n  wozcraft replay show lost.wozreplay --at 600")]
    Show {
        file: PathBuf,
        /// The board as the brains saw it at this tick [default: at the end]
        #[arg(long, value_name = "TICK")]
        at: Option<u32>,
        /// Print the board as JSON
        #[arg(long)]
        json: bool,
    },
    Gif(gif::Args),
}

pub fn run(command: &Command) -> anyhow::Result<ExitCode> {
    let (Command::Verify { file, .. }
    | Command::Show { file, .. }
    | Command::Gif(gif::Args { file, .. })) = command;
    let (game, replay) = inputs::read_replay(file)?;
    with_game!(game, G => {
        let recording = replay.into_recording::<G>()?;
        match *command {
            Command::Verify { json, .. } => verify_replay(file, recording, json),
            Command::Show { at, json, .. } => print_board(&recording, at, json),
            Command::Gif(ref args) => gif::run(&recording, args),
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

fn verify_replay<G: Presentation>(
    file: &Path,
    recording: Recording<G>,
    json: bool,
) -> anyhow::Result<()> {
    let report = recording.report();
    let ticks = text::pluralize(recording.tick_count(), G::TICK_NOUN);
    let trusted_inputs = replay::list_trusted_inputs(&recording.setup, G::TICK_NOUN);
    pool::spawn_and_wait(async move { replay::verify(&recording).await })
        .map_err(|reason| Diagnostic::new(file.display(), reason))?;
    if json {
        let mut json = serde_json::to_value(report)?;
        if !trusted_inputs.is_empty() {
            json["taken_on_trust"] = trusted_inputs.into();
        }
        return print_json(&json);
    }
    let summary = match trusted_inputs.is_empty() {
        true => format!("verified: all {ticks} match the simulation"),
        false => format!(
            "verified only in part: all {ticks} match the simulation, but these inputs from the \
             file cannot be verified:\n  {}",
            trusted_inputs.join("\n  ")
        ),
    };
    Ok(writeln!(Stdout, "{}", text::escape_controls(&format!("{}: {summary}", file.display())))?)
}

fn print_board<G: Presentation>(
    recording: &Recording<G>,
    at: Option<u32>,
    json: bool,
) -> anyhow::Result<()> {
    let (last, noun) = (recording.tick_count(), G::TICK_NOUN);
    let tick = inputs::resolve_tick(recording, at)?;
    let board = recording.board_after(tick);
    let board_text = G::format_board(&recording.resolved, &board);
    if json {
        let sides = Side::BOTH.map(|side| G::side_statistics(&board, side));
        return print_json(
            &json!({"tick": tick, "board": board_text.lines().collect::<Vec<_>>(), "sides": sides}),
        );
    }
    let sides = Side::BOTH.map(|side| {
        let indicators = G::list_indicators(&recording.resolved, &board, side).into_iter();
        let heading = format!("{} ({})", G::SIDE_TITLES[side], recording.setup.teams[side].name);
        std::iter::once(heading).chain(
            indicators
                .map(|indicator| format!("{} {}", indicator.label.to_lowercase(), indicator.text)),
        )
    });
    Ok(writeln!(
        Stdout,
        "{noun} {tick} of {last}\n{}\n\n{}",
        text::escape_controls(&board_text),
        format_table(sides)
    )?)
}
