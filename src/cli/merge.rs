//! `wozcraft merge`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::batch::OutputArgs;
use super::batch::results::{self, ResultsFile};
use super::outputs::{OutputKind, validate_outputs};
use crate::common::{Diagnostic, files};
use crate::tournament::{BatchResults, Schedule, Shard};

/// Merge the results files of a run's shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wozcraft merge part-*.jsonl --csv marks.csv")]
pub struct Args {
    /// Files that --results wrote, in any order. The wildcards * and ? work in every shell
    #[arg(required = true, value_name = "RESULTS")]
    files: Vec<PathBuf>,
    /// Also append every game to this results file, from which the whole run can resume
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let paths = args.files.iter().map(|path| expand_wildcards(path));
    let paths = paths.collect::<Result<Vec<_>, _>>()?.concat();
    let results_file = (OutputKind::Results, args.results.as_deref());
    validate_outputs(args.output.list_files().into_iter().chain([results_file]), paths.clone())?;

    let (mut merged, last_shard) = merge_files(&paths)?;
    args.output.validate_team(merged.schedule())?;
    if let Some(path) = &args.results {
        let (mut file, mut stored, ()) = ResultsFile::open(path, |stored| {
            let mut schedule = merged.schedule().clone();
            let stored_version = stored.map_or(0, |stored| stored.schedule().rules_version);
            schedule.rules_version = schedule.rules_version.max(stored_version);
            Ok((schedule, ()))
        })?;
        merged
            .list_entries()
            .filter(|entry| stored.add_entry(entry.clone()))
            .try_for_each(|entry| file.append(&entry))?;
        merged = stored;
    }
    args.output.report_results(&merged)?;
    check_completeness(&merged, last_shard)?;
    Ok(ExitCode::SUCCESS)
}

/// The files that `path` matches, for shells that do not expand wildcards.
fn expand_wildcards(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let Some(pattern) = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists())
    else {
        return Ok(vec![path.to_owned()]);
    };
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_leading_dot: true,
        ..Default::default()
    };
    let matches = glob::glob_with(&pattern.replace('[', "[[]"), options)
        .map_err(|error| Diagnostic::new(pattern, format!("invalid pattern: {}", error.msg)))?;
    let matches: Vec<_> = (matches.collect::<Result<_, _>>())
        .map_err(|error| files::build_io_error(error.path(), "cannot be read", error.error()))?;
    if matches.is_empty() {
        return Err(Diagnostic::new(pattern, "no file matches this pattern"));
    }
    Ok(matches)
}

/// Also returns one of the shards, which gives the run's shard count.
fn merge_files(paths: &[PathBuf]) -> anyhow::Result<(BatchResults, Shard)> {
    let mut parts = Vec::new();
    for path in paths {
        match results::read_results(path)? {
            Some(part) => parts.push((path, part)),
            None => {
                eprintln!("{}", Diagnostic::new(path.display(), "has no results").into_warning())
            }
        }
    }
    // The result must not depend on the order of the arguments.
    parts.sort_by_key(|(_, part)| (part.schedule().rules_version, part.schedule().shard));
    let (first_path, first) =
        parts.first().ok_or_else(|| anyhow::anyhow!("no file contains results"))?;
    let mut merged =
        BatchResults::new(Schedule { shard: Shard::WHOLE, ..first.schedule().clone() });
    let (first_path, mut last_shard) = (first_path.display().to_string(), Shard::WHOLE);
    for (path, part) in parts {
        last_shard = last_shard.max(part.schedule().shard);
        results::warn_if_cpu_limit_differs(path, part.schedule(), merged.schedule());
        merged = merged.merge(&part).map_err(|mismatch| {
            Diagnostic::new(path.display(), format!("not the same run as {first_path}: {mismatch}"))
        })?;
    }
    Ok((merged, last_shard))
}

fn check_completeness(merged: &BatchResults, last_shard: Shard) -> anyhow::Result<()> {
    let missing_games = (0..merged.schedule().game_count()).filter(|&game| merged.needs_game(game));
    let shards: BTreeSet<_> = missing_games.map(|game| last_shard.find_shard_of(game)).collect();
    if shards.is_empty() {
        return Ok(());
    }
    let shard_names: Vec<_> = shards.iter().map(Shard::to_string).collect();
    let shard_list = match last_shard {
        Shard::WHOLE => String::new(),
        _ => format!("; missing or unfinished shards: {}", shard_names.join(" ")),
    };
    let progress = merged.progress();
    anyhow::bail!(
        "the files contain only {} of the run's {} games{shard_list}",
        progress.played_count,
        progress.planned_count
    )
}
