//! The output options of a run, and what they write.

use std::io::Write;
use std::path::PathBuf;

use super::{results, text_report};
use crate::cli::create_usage_error;
use crate::cli::outputs::{OutputKind, OutputOption};
use crate::cli::stdio::Stdout;
use crate::common::{Diagnostic, Diagnostics, files, text};
use crate::tournament::{BatchResults, ResultsView, Schedule, belongs_to_team};

#[derive(Debug, thiserror::Error)]
#[error("no game was played: {} can play", text::pluralize(*.team_count, "team"))]
pub struct NotEnoughTeamsError {
    pub team_count: usize,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// How many games to list with the commands that reproduce them, the losses first
    #[arg(long, value_name = "N", default_value_t = 5)]
    list: usize,
    /// Show only this team's games, faults and reasons for being left out
    #[arg(long, value_name = "NAME")]
    team: Option<String>,
    /// Write the standings and the cross table as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a row for each game as CSV
    #[arg(long, value_name = "FILE")]
    games_csv: Option<PathBuf>,
    /// Print the result as JSON, with every game
    #[arg(long)]
    json: bool,
    /// Add CPU times to the JSON and the CSV files, which then differ between runs
    #[arg(long)]
    cpu_time: bool,
}

impl OutputArgs {
    pub fn list_files(&self) -> [OutputOption<'_>; 2] {
        [
            (OutputKind::StandingsCsv, self.csv.as_deref()),
            (OutputKind::GamesCsv, self.games_csv.as_deref()),
        ]
    }

    /// Rejects an unknown `--team` before any game is played.
    pub fn validate_team(&self, schedule: &Schedule) -> anyhow::Result<()> {
        let skipped = schedule.skipped_entries.iter().map(|entry| entry.name.as_str());
        let names: Vec<_> = schedule.teams.iter().map(|team| &*team.name).chain(skipped).collect();
        match self.team.as_deref() {
            Some(team) if !names.contains(&team) => Err(create_usage_error(format!(
                "unknown team {team:?}: the teams are {}",
                names.join(", ")
            ))),
            _ => Ok(()),
        }
    }

    /// Prints the diagnostics of the named `entries` to standard error. With `--team`, it prints
    /// only those of that team.
    pub fn print_left_out<'a>(&self, entries: impl Iterator<Item = (&'a str, &'a Diagnostics)>) {
        let mut selected = Diagnostics::default();
        for (name, diagnostics) in entries {
            if self.team.as_deref().is_none_or(|team| belongs_to_team(name, team)) {
                selected.extend(diagnostics.clone());
            }
        }
        selected.0.iter().for_each(|diagnostic| eprintln!("{diagnostic}\n"));
    }

    /// Prints `results`, and writes the CSV files unless games are missing.
    pub fn report_results(&self, results: &BatchResults) -> anyhow::Result<()> {
        let view =
            ResultsView { results, team: self.team.as_deref(), includes_cpu_time: self.cpu_time };
        let admitted_count = results.schedule().teams.len() - results.left_out().len();
        if admitted_count < 2 {
            self.print_left_out(results.list_left_out());
            return Err(NotEnoughTeamsError { team_count: admitted_count }.into());
        }
        // A write error must not suppress the other outputs, so it is returned last.
        let write_result = self.write_csv_files(view);
        let report_text = match self.json {
            true => view.to_json(),
            false => {
                text::escape_controls(&text_report::format_results(view, self.list)).into_owned()
            }
        };
        writeln!(Stdout, "{report_text}")?;
        if let Some(report) = text_report::format_cpu_usage(view) {
            eprintln!("\n{}", text::escape_controls(&report));
        }
        warn_about_older_rules(results);
        Ok(write_result?)
    }

    fn write_csv_files(&self, view: ResultsView) -> Result<(), Diagnostic> {
        let progress = view.results.progress();
        if progress.played_count < progress.planned_count {
            for path in self.csv.iter().chain(&self.games_csv) {
                let warning =
                    Diagnostic::new(path.display(), "not written, since games are missing");
                eprintln!("{}", warning.into_warning());
            }
            return Ok(());
        }
        let write_result = [
            self.csv.as_ref().map(|path| files::write(path, view.to_standings_csv())),
            self.games_csv.as_ref().map(|path| files::write(path, view.to_games_csv())),
        ];
        write_result.into_iter().flatten().collect()
    }
}

fn warn_about_older_rules(results: &BatchResults) {
    let Ok(current) = results::get_current_rules_version(results.schedule()) else { return };
    let versions = results.games().map(|game| game.rules_version);
    let older: Vec<_> = versions.filter(|&version| version < current).collect();
    if let Some(oldest) = older.iter().min() {
        eprintln!(
            "warning: {} of {} games {} played under older rules (version {oldest}; this program \
             plays version {current}). Their commands may now give other results.",
            older.len(),
            results.progress().played_count,
            if older.len() == 1 { "was" } else { "were" },
        );
    }
}
