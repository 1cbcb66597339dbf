//! The games of a run. A game's number determines its teams, scenario and seed on any machine.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::{ParseShardError, ScheduleError};
use crate::common::shell;
pub use crate::team::SkippedEntry;

pub(super) const MAX_TEAM_COUNT: usize = 256;
pub(super) const MAX_GAME_COUNT: u64 = 1_000_000;
pub(super) const MAX_MARGIN: u32 = 400;

/// Every game count is even: two games share a seed, with the sides swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Format {
    #[strum(to_string = "a duel of {games} games")]
    Duel { games: u32 },
    /// A duel that stops when a sequential test decides. It may miss a difference below `margin`
    /// Elo.
    #[strum(to_string = "a duel of up to {max_games} games with a margin of {margin} Elo")]
    Sequential { max_games: u32, margin: u32 },
    /// `games` for each pair of teams.
    #[strum(to_string = "a tournament of {games} games per pair")]
    Tournament { games: u32 },
}

impl Format {
    pub const MAX_SEQUENTIAL_GAMES: u32 = 4000;
    pub const DEFAULT_MARGIN: u32 = 40;

    /// A tournament in which each team plays about 100 games, as many on each scenario.
    pub fn new_default_tournament(team_count: usize, scenario_count: usize) -> Self {
        let games =
            100_usize.div_ceil(team_count.max(2) - 1).next_multiple_of(2 * scenario_count.max(1));
        Self::Tournament { games: games as u32 }
    }

    pub fn is_duel(self) -> bool {
        !matches!(self, Self::Tournament { .. })
    }

    fn games_per_pairing(self) -> u32 {
        let (Self::Duel { games }
        | Self::Sequential { max_games: games, .. }
        | Self::Tournament { games }) = self;
        games
    }
}

/// Part `number` of `count` equal parts of a run. `number` is one-based.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn contains_game(self, game: u32) -> bool {
        self.find_shard_of(game) == self
    }

    /// Returns the shard with the same count that contains `game`.
    pub fn find_shard_of(self, game: u32) -> Self {
        Self { number: game / 2 % self.count + 1, ..self }
    }
}

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = text.split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        parsed.filter(|shard| (1..=shard.count).contains(&shard.number)).ok_or(ParseShardError)
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// Identifies a team or a scenario in results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputDescriptor {
    pub name: String,
    /// The command-line arguments that select it.
    pub arguments: Vec<String>,
    /// A hash of its Lua source, or of its board and rules.
    pub hash: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub game: String,
    /// The newest rules that the run has used. Each game records its own.
    pub rules_version: u32,
    /// The names of the sides in JSON and CSV output.
    pub side_names: [String; 2],
    pub seed: u64,
    pub format: Format,
    pub shard: Shard,
    pub teams: Vec<InputDescriptor>,
    pub scenarios: Vec<InputDescriptor>,
    /// Reported as left out. They have no team index and do not affect any game.
    pub skipped_entries: Vec<SkippedEntry>,
    /// For each side in each game. Runs of rules version 1 had none.
    pub cpu_limit_ms: Option<u64>,
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledGame {
    /// Indices into the schedule's teams, by side.
    pub teams: [usize; 2],
    pub scenario: usize,
    pub seed: u64,
}

impl Schedule {
    pub const DEFAULT_CPU_LIMIT_SECS: u64 = 60;

    pub fn cpu_limit(&self) -> Option<Duration> {
        self.cpu_limit_ms.map(Duration::from_millis)
    }

    pub(super) fn validate(&self) -> Result<(), ScheduleError> {
        let (team_count, games_per_pairing) = (self.teams.len(), self.format.games_per_pairing());
        let min_game_count = 2 * self.scenarios.len();
        let game_count = self.pairing_count() * u64::from(games_per_pairing);
        Err(match self.format {
            _ if self.format.is_duel() && team_count != 2 => {
                ScheduleError::DuelTeamCount { team_count }
            }
            _ if !(2..=MAX_TEAM_COUNT).contains(&team_count) => {
                ScheduleError::TournamentTeamCount { team_count }
            }
            _ if self.scenarios.is_empty() => ScheduleError::NoScenario,
            _ if !games_per_pairing.is_multiple_of(2)
                || (games_per_pairing as usize) < min_game_count =>
            {
                ScheduleError::InvalidGameCount { min_game_count }
            }
            _ if game_count > MAX_GAME_COUNT => ScheduleError::TooManyGames { game_count },
            Format::Sequential { margin, .. } if !(1..=MAX_MARGIN).contains(&margin) => {
                ScheduleError::InvalidMargin { margin }
            }
            Format::Sequential { .. } if self.shard != Shard::WHOLE => {
                ScheduleError::ShardedSequentialDuel
            }
            _ => return Ok(()),
        })
    }

    fn pairing_count(&self) -> u64 {
        let team_count = self.teams.len() as u64;
        team_count * team_count.saturating_sub(1) / 2
    }

    /// The game count of all shards, if no team is left out and no test stops early.
    pub fn game_count(&self) -> u32 {
        self.pairing_count() as u32 * self.format.games_per_pairing()
    }

    /// Games are numbered by round. In a round all pairs of teams play on one scenario. Each pair
    /// of games has its own seed, since ratings treat pairs as independent samples.
    pub fn get_scheduled_game(&self, game: u32) -> ScheduledGame {
        let pair = u64::from(game / 2);
        let (round, pairing) =
            (pair / self.pairing_count(), (pair % self.pairing_count()) as usize);
        let higher_index = (8 * pairing + 1).isqrt().div_ceil(2);
        let lower_index = pairing - higher_index * (higher_index - 1) / 2;
        ScheduledGame {
            teams: if game.is_multiple_of(2) {
                [lower_index, higher_index]
            } else {
                [higher_index, lower_index]
            },
            scenario: round as usize % self.scenarios.len(),
            // Runs on adjacent seeds must not share their games.
            seed: xxh3_64(&self.seed.to_le_bytes()) % 1_000_000_000 + pair,
        }
    }

    /// The shell command that reproduces `game`.
    pub fn format_game_command(&self, game: u32) -> String {
        let ScheduledGame { teams, scenario, seed } = self.get_scheduled_game(game);
        self.format_match_command(teams, scenario, seed)
    }

    /// `teams` and `scenario` are indices.
    pub(super) fn format_match_command(
        &self,
        teams: [usize; 2],
        scenario: usize,
        seed: u64,
    ) -> String {
        let arguments: [&[String]; _] = [
            &["wozcraft".into(), "match".into()],
            &self.teams[teams[0]].arguments,
            &self.teams[teams[1]].arguments,
            &["--seed".into(), seed.to_string()],
            &self.scenarios[scenario].arguments,
        ];
        shell::join_arguments(arguments.into_iter().flatten().map(String::as_str))
    }
}
