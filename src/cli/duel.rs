//! `wozcraft duel`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::batch::BatchArgs;
use super::inputs;
use super::value_parsers::parse_game_count;
use crate::common::Diagnostics;
use crate::games::with_game;
use crate::locate;
use crate::session::Playable;
use crate::tournament::{Entrant, Format};

/// Test whether one team is stronger than another
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wozcraft duel mine rush\n  wozcraft duel mine old --games 1000 --results mine.jsonl"
)]
pub struct Args {
    /// The team to evaluate: a directory, an archive, or the name of a bundled one
    a: PathBuf,
    /// The opposing team
    b: PathBuf,
    /// Play this many games [default: stop as soon as the result is significant]
    #[arg(long, value_name = "N", value_parser = parse_game_count)]
    games: Option<u32>,
    /// Stop after this many games, even if the result is not significant
    #[arg(long, value_name = "N", value_parser = parse_game_count, conflicts_with = "games", default_value_t = Format::MAX_SEQUENTIAL_GAMES)]
    max_games: u32,
    /// The smallest Elo difference to detect. Half the margin takes four times the games
    #[arg(long, value_name = "ELO", conflicts_with = "games", default_value_t = Format::DEFAULT_MARGIN)]
    margin: u32,
    #[command(flatten)]
    options: BatchArgs,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    with_game!(args.options.rule_args.game, G => run_duel::<G>(args))
}

fn run_duel<G: Playable>(args: &Args) -> anyhow::Result<ExitCode> {
    let mut diagnostics = Diagnostics::default();
    let entrants = [&args.a, &args.b].map(|path| {
        let team = diagnostics.collect_errors(locate::load_named_team::<G>(path))?;
        Some(Entrant { path: path.display().to_string(), ..team.into() })
    });
    let entrants: Vec<_> = diagnostics.into_result(entrants)?.into_iter().flatten().collect();
    inputs::print_warnings::<G>(entrants.iter().flat_map(|entrant| &entrant.team));
    let sequential = Format::Sequential { max_games: args.max_games, margin: args.margin };
    let format = args.games.map_or(sequential, |games| Format::Duel { games });
    args.options.run_batch::<G>(entrants, Vec::new(), format)
}
