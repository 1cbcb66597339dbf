//! `wozcraft tournament`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::batch::{BatchArgs, NotEnoughTeamsError, OutputArgs};
use super::value_parsers::parse_game_count;
use crate::common::{Diagnostic, Diagnostics};
use crate::games::with_game;
use crate::locate;
use crate::session::Playable;
use crate::tournament::{Entrant, Format, SkippedEntry, disambiguate_names};

/// Play every team against every other, and rate them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wozcraft tournament mine rush boom\n  wozcraft tournament submissions --csv marks.csv --results class.jsonl"
)]
pub struct Args {
    /// Teams or whole classes, as directories or archives, or the names of bundled teams
    #[arg(required = true)]
    teams: Vec<PathBuf>,
    /// Games for each pair of teams [default: enough for about 100 games per team]
    #[arg(long, value_name = "N", value_parser = parse_game_count)]
    games: Option<u32>,
    #[command(flatten)]
    options: BatchArgs,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    with_game!(args.options.rule_args.game, G => run_tournament::<G>(args))
}

fn run_tournament<G: Playable>(args: &Args) -> anyhow::Result<ExitCode> {
    let mut diagnostics = Diagnostics::default();
    let (mut entrants, mut skipped_entries) = (Vec::new(), Vec::new());
    for path in &args.teams {
        let Some(class) = diagnostics.collect_errors(locate::open_class::<G>(path)) else {
            continue;
        };
        let (scheduled, skipped) =
            Entrant::list_class::<G>(class, &path.to_string_lossy(), locate::load_team::<G>);
        entrants.extend(scheduled);
        skipped_entries.extend(skipped);
    }
    diagnostics.into_result(())?;
    disambiguate_names(&mut entrants);
    check_loaded_teams(&entrants, &skipped_entries, &args.options.output)?;
    let default_format =
        Format::new_default_tournament(entrants.len(), args.options.scenarios.len());
    let format = args.games.map_or(default_format, |games| Format::Tournament { games });
    args.options.run_batch::<G>(entrants, skipped_entries, format)
}

/// Fails if errors leave fewer than two teams. No report follows then, so this prints the
/// diagnostics that `output` selects.
fn check_loaded_teams(
    entrants: &[Entrant],
    skipped_entries: &[SkippedEntry],
    output: &OutputArgs,
) -> Result<(), NotEnoughTeamsError> {
    let team_count = entrants.iter().filter(|entrant| entrant.team.is_ok()).count();
    if team_count >= 2 {
        return Ok(());
    }
    let skipped = skipped_entries.iter().map(|entry| (&*entry.name, &entry.diagnostics));
    let unloaded =
        entrants.iter().filter_map(|entrant| Some((&*entrant.name, entrant.team.as_ref().err()?)));
    let left_out: Vec<_> = skipped.chain(unloaded).collect();
    output.print_left_out(left_out.iter().copied());
    match left_out.iter().flat_map(|(_, diagnostics)| &diagnostics.0).any(Diagnostic::is_error) {
        true => Err(NotEnoughTeamsError { team_count }),
        false => Ok(()),
    }
}
