//! The code that `duel`, `tournament` and `merge` share.

mod interrupt;
mod output;
pub mod results;
#[cfg(test)]
mod tests;
mod text_report;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use bevy_tasks::futures_lite::FutureExt;
use indicatif::{ProgressBar, ProgressStyle};
pub use output::{NotEnoughTeamsError, OutputArgs};

use self::results::ResultsFile;
use super::create_usage_error;
use super::inputs::RuleArgs;
use super::outputs::{self, OutputKind};
use super::value_parsers::parse_cpu_limit;
use crate::common::{Diagnostics, text};
use crate::engine::pool;
use crate::locate;
use crate::scripting::Limits;
use crate::session::{Playable, generate_seed};
use crate::team::bundled;
use crate::tournament::{
    Batch, BatchResults, Entrant, Format, NamedScenario, Plan, Schedule, Shard, SkippedEntry,
};

/// The options of a run, other than its teams and its game count.
#[derive(clap::Args)]
pub struct BatchArgs {
    /// A scenario file, or the name of a bundled one; may be repeated to alternate between
    /// scenarios
    #[arg(long = "scenario", value_name = "SCENARIO", default_value = bundled::DEFAULT_SCENARIO)]
    pub scenarios: Vec<PathBuf>,
    #[command(flatten)]
    pub rule_args: RuleArgs,
    /// Games to play in parallel. The result is the same for any number [default: one for each
    /// core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// CPU time limit per side per game. A side that exceeds it forfeits the game
    #[arg(long, value_name = "SECS", value_parser = parse_cpu_limit, default_value_t = Schedule::DEFAULT_CPU_LIMIT_SECS as f64)]
    cpu_limit: f64,
    /// Append each finished game to this file, and resume from its contents
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Play only shard I of N of the run. `merge` combines the shards' results
    #[arg(long, value_name = "I/N", requires_all = ["seed", "games"])]
    shard: Option<Shard>,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl BatchArgs {
    /// Plays a run to its end, and reports it.
    pub fn run_batch<G: Playable>(
        &self,
        entrants: Vec<Entrant>,
        skipped_entries: Vec<SkippedEntry>,
        format: Format,
    ) -> anyhow::Result<ExitCode> {
        let named_scenarios = self.load_scenarios::<G>()?;
        self.validate_outputs(&entrants)?;
        let interrupts = interrupt::listen_for_interrupt();
        let build_plan = |stored: Option<&BatchResults>| {
            let stored_seed = stored.map(|results| results.schedule().seed);
            let seed = self.rule_args.seed.or(stored_seed).unwrap_or_else(generate_seed);
            let plan = Plan::new(entrants, named_scenarios, format, seed)
                .and_then(|plan| plan.with_shard(self.shard.unwrap_or(Shard::WHOLE)))
                .map_err(create_usage_error)?
                .with_skipped_entries(skipped_entries)
                .with_cpu_limit(Duration::from_secs_f64(self.cpu_limit));
            self.output.validate_team(plan.schedule())?;
            anyhow::Ok((plan.schedule().clone(), plan))
        };
        let (mut file, results, plan) = match &self.results {
            Some(path) => {
                let (file, results, plan) = ResultsFile::open(path, build_plan)?;
                (Some(file), results, plan)
            }
            None => build_plan(None)
                .map(|(schedule, plan)| (None, BatchResults::new(schedule), plan))?,
        };

        let progress_bar = create_progress_bar(&results);
        let worker_count = self.jobs.map_or_else(bevy_tasks::available_parallelism, usize::from);
        pool::get_or_init_pool(Some(worker_count));
        let (batch, entries) = Batch::resume(plan, results, worker_count, Limits::default());
        let mut append = |entry| file.as_mut().map_or(Ok(()), |file| file.append(&entry));
        loop {
            let interrupted = async {
                match interrupts.recv().await {
                    Ok(()) => None,
                    Err(_) => std::future::pending().await,
                }
            };
            match bevy_tasks::block_on(interrupted.or(async { Some(entries.recv().await) })) {
                Some(Ok(entry)) => append(entry)?,
                Some(Err(_closed)) => break,
                None => {
                    progress_bar.finish_and_clear();
                    // Holding the result set blocks the workers, so the file gets all that it
                    // counts.
                    let results = batch.results();
                    std::iter::from_fn(|| entries.try_recv().ok()).try_for_each(&mut append)?;
                    let has_seed_option = self.rule_args.seed.is_some();
                    interrupt::exit_with_resume_hint(
                        &results,
                        self.results.as_deref(),
                        has_seed_option,
                    );
                }
            }
            let progress = batch.results().progress();
            progress_bar.set_length(progress.planned_count.into());
            progress_bar.set_position(progress.played_count.into());
        }
        drop(interrupts);
        progress_bar.finish_and_clear();

        let results = batch.results();
        if let Some(failure) = batch.failure() {
            let finished = text::pluralize(results.progress().played_count, "finished game");
            let storage = match &self.results {
                Some(path) => format!("{} contains the {finished}", path.display()),
                None => format!("--results FILE would have kept the {finished}"),
            };
            anyhow::bail!(
                "{failure}\nThe run is incomplete, so no standings were written. {storage}."
            );
        }
        self.output.report_results(&results)?;
        Ok(ExitCode::SUCCESS)
    }

    fn validate_outputs(&self, entrants: &[Entrant]) -> anyhow::Result<()> {
        let teams = entrants.iter().flat_map(|entrant| &entrant.team);
        let inputs = (teams.flat_map(outputs::list_source_paths))
            .chain(entrants.iter().map(|entrant| PathBuf::from(&entrant.path)))
            .chain(self.scenarios.iter().cloned());
        let results_file = (OutputKind::Results, self.results.as_deref());
        outputs::validate_outputs(
            [results_file].into_iter().chain(self.output.list_files()),
            inputs,
        )
    }

    fn load_scenarios<G: Playable>(&self) -> anyhow::Result<Vec<NamedScenario<G>>> {
        let mut diagnostics = Diagnostics::default();
        let load_scenario =
            |path| Some((path, diagnostics.collect_errors(locate::load_scenario::<G>(path))?));
        let scenarios: Vec<_> =
            self.scenarios.iter().map(PathBuf::as_path).filter_map(load_scenario).collect();
        let named_scenarios =
            diagnostics.into_result(scenarios)?.into_iter().map(|(path, scenario)| {
                let name = path.display().to_string();
                let arguments = self.rule_args.to_arguments(&name);
                Ok(NamedScenario {
                    name,
                    arguments,
                    scenario: self.rule_args.apply_overrides::<G>(scenario)?,
                })
            });
        named_scenarios.collect()
    }
}

/// The bar is drawn on standard error, and only on a terminal.
fn create_progress_bar(results: &BatchResults) -> ProgressBar {
    let progress = results.progress();
    if progress.played_count > 0 {
        eprintln!("note: resuming after {}", text::pluralize(progress.played_count, "game"));
    }
    let template = match results.schedule().format {
        Format::Sequential { .. } => "{spinner} {pos} of at most {len} games, {elapsed}",
        _ => "{wide_bar} {pos} of {len} games, {eta} left",
    };
    let progress_bar = ProgressBar::new(progress.planned_count.into())
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_position(progress.played_count.into());
    progress_bar.reset_eta();
    progress_bar.enable_steady_tick(Duration::from_millis(200));
    progress_bar
}
