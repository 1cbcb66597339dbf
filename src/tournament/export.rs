//! Results as JSON.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{BatchResults, CpuUsage, Duel, GameResult, Standing, TeamFault};
use crate::common::Diagnostics;

/// Selects which parts of the results are reported.
#[derive(Clone, Copy)]
pub struct ResultsView<'a> {
    pub results: &'a BatchResults,
    /// Restricts the faults, games, left-out reasons and CPU times to the team of this name. It
    /// does not apply to CSV files.
    pub team: Option<&'a str>,
    /// CPU times differ between runs, so by default no export has them.
    pub includes_cpu_time: bool,
}

/// Whether `entry_name` is that of the team `team_name`, or of an unused part of its submission,
/// such as `ann/backup`.
pub fn belongs_to_team(entry_name: &str, team_name: &str) -> bool {
    entry_name == team_name
        || entry_name.split_once('/').is_some_and(|(prefix, _)| prefix == team_name)
}

impl BatchResults {
    /// Returns one line of JSON, without a line terminator.
    pub fn to_json(&self) -> String {
        ResultsView::new(self).to_json()
    }
}

impl<'a> ResultsView<'a> {
    pub fn new(results: &'a BatchResults) -> Self {
        Self { results, team: None, includes_cpu_time: false }
    }

    fn includes_team(self, name: &str) -> bool {
        self.team.is_none_or(|team| team == name)
    }

    pub fn list_left_out(self) -> impl Iterator<Item = (&'a str, &'a Diagnostics)> {
        (self.results.list_left_out())
            .filter(move |(name, _)| self.team.is_none_or(|team| belongs_to_team(name, team)))
    }

    pub fn list_faults(self) -> Vec<TeamFault> {
        self.results
            .list_faults()
            .into_iter()
            .filter(|fault| self.includes_team(&fault.team))
            .collect()
    }

    pub fn list_cpu_usage(self) -> Vec<CpuUsage> {
        let usages = self.results.compute_cpu_usage().into_iter();
        usages.filter(|usage| self.includes_team(&usage.team)).collect()
    }

    /// Lists the games, the losses first.
    pub fn list_games(self) -> Vec<&'a GameResult> {
        let Some(name) = self.team else { return self.results.list_games_losses_first() };
        let index = self.results.schedule().teams.iter().position(|team| team.name == name);
        index.map(|index| self.results.list_team_games(index)).unwrap_or_default()
    }

    /// Returns one line of JSON, without a line terminator.
    pub fn to_json(self) -> String {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Summary {
            Duel(Duel),
            Tournament { games: u32, standings: Vec<Standing>, left_out: Vec<Value> },
        }
        #[derive(Serialize)]
        struct Document<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            incomplete: Option<String>,
            #[serde(flatten)]
            summary: Summary,
            seed: u64,
            faults: Vec<TeamFault>,
            #[serde(skip_serializing_if = "Option::is_none")]
            cpu_time: Option<Vec<Value>>,
            matches: Matches<'a>,
        }
        /// Serialized one at a time, since a run may have a million.
        struct Matches<'a>(ResultsView<'a>);
        impl Serialize for Matches<'_> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let columns = self.0.list_game_columns();
                serializer.collect_seq(self.0.list_games().into_iter().map(|game| {
                    columns.iter().cloned().zip(self.0.build_game_row(game)).collect::<Map<_, _>>()
                }))
            }
        }

        let results = self.results;
        let left_out = self.list_left_out().flat_map(|(team, diagnostics)| {
            diagnostics.0.iter().map(move |diagnostic| {
                json!({"team": team, "file": diagnostic.file, "line": diagnostic.line, "message": diagnostic.message, "hint": diagnostic.hint})
            })
        });
        let summarize_tournament = || Summary::Tournament {
            games: results.progress().played_count,
            standings: results.compute_standings(),
            left_out: left_out.collect(),
        };
        let cpu_time = self.includes_cpu_time.then(|| {
            let to_json = |CpuUsage { team, game_count, total, max_per_game }| {
                json!({"team": team, "games": game_count, "cpu_secs": total.as_secs_f64(), "max_game_cpu_secs": max_per_game.as_secs_f64()})
            };
            self.list_cpu_usage().into_iter().map(to_json).collect()
        });
        let document = Document {
            incomplete: results.describe_incompleteness(),
            summary: results.summarize_duel().map_or_else(summarize_tournament, Summary::Duel),
            seed: results.schedule().seed,
            faults: self.list_faults(),
            cpu_time,
            matches: Matches(self),
        };
        serde_json::to_string(&document).expect("results are plain data")
    }

    /// The names of the values of [`Self::build_game_row`].
    pub(super) fn list_game_columns(self) -> Vec<String> {
        let sides = &self.results.schedule().side_names;
        let columns = ["game", &sides[0], &sides[1]].into_iter().chain(GAME_COLUMNS);
        let cpu_columns = sides.iter().map(|side| format!("{side}{CPU_COLUMN_SUFFIX}"));
        columns.map(str::to_owned).chain(cpu_columns.filter(|_| self.includes_cpu_time)).collect()
    }

    pub(super) fn build_game_row(self, game: &GameResult) -> Vec<Value> {
        let schedule = self.results.schedule();
        let scheduled = schedule.get_scheduled_game(game.number);
        let teams = scheduled.teams.map(|team| &schedule.teams[team].name);
        let mut row = vec![
            json!(game.number),
            json!(teams[0]),
            json!(teams[1]),
            json!(schedule.scenarios[scheduled.scenario].name),
            json!(scheduled.seed),
            json!(game.outcome.winner.map(|side| teams[side])),
            json!(game.outcome.reason),
            json!(game.ticks),
            json!(format!("{:016x}", game.hash)),
            json!(schedule.format_game_command(game.number)),
        ];
        if self.includes_cpu_time {
            row.extend([0, 1].map(|side| json!(game.cpu_micros.map(|it| it[side] as f64 / 1e6))));
        }
        row
    }
}

/// The columns of a game after its number and its two teams.
pub(super) const GAME_COLUMNS: [&str; 7] =
    ["scenario", "seed", "winner", "reason", "ticks", "hash", "command"];
/// Follows the name of a side.
pub(super) const CPU_COLUMN_SUFFIX: &str = "_cpu_secs";
