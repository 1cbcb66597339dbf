//! A schedule, with the loaded teams and scenarios that playing it requires.

use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::{
    Entrant, Format, InputDescriptor, Schedule, ScheduleError, ScheduledGame, Shard, SkippedEntry,
    entrant,
};
use crate::common::Diagnostics;
use crate::session::{Playable, Setup, Team};

/// A scenario of a run.
pub struct NamedScenario<G: Playable> {
    pub name: String,
    /// The options of `wozcraft match` that select it.
    pub arguments: Vec<String>,
    pub scenario: G::Scenario,
}

impl<G: Playable> NamedScenario<G> {
    /// Wraps a scenario that no command-line options select.
    #[cfg(feature = "internals")]
    pub fn from_scenario(scenario: G::Scenario) -> Self {
        Self { name: G::scenario_name(&scenario).to_owned(), arguments: Vec::new(), scenario }
    }
}

pub struct Plan<G: Playable> {
    schedule: Schedule,
    pub(super) teams: Vec<Result<Team, Diagnostics>>,
    pub(super) scenarios: Vec<G::Scenario>,
}

impl<G: Playable> Plan<G> {
    /// A duel's results are reported from the perspective of the first entrant.
    pub fn new(
        mut entrants: Vec<Entrant>,
        named_scenarios: Vec<NamedScenario<G>>,
        format: Format,
        seed: u64,
    ) -> Result<Self, ScheduleError> {
        entrant::disambiguate_names(&mut entrants);
        let (descriptors, scenarios) = named_scenarios
            .into_iter()
            .map(|NamedScenario { name, arguments, scenario }| {
                let hash = format!("{:016x}", xxh3_64(G::write_scenario(&scenario).as_bytes()));
                (InputDescriptor { name, arguments, hash }, scenario)
            })
            .unzip();
        let schedule = Schedule {
            game: G::NAME.into(),
            rules_version: G::RULES_VERSION,
            side_names: G::SIDES.map(str::to_owned),
            seed,
            format,
            shard: Shard::WHOLE,
            teams: entrants.iter().map(Entrant::to_descriptor).collect(),
            scenarios: descriptors,
            skipped_entries: Vec::new(),
            cpu_limit_ms: Some(Schedule::DEFAULT_CPU_LIMIT_SECS * 1000),
        };
        let teams = entrants.into_iter().map(|entrant| entrant.team).collect();
        Self { schedule, teams, scenarios }.with_shard(Shard::WHOLE)
    }

    /// The same run, of which only `shard` is played.
    pub fn with_shard(mut self, shard: Shard) -> Result<Self, ScheduleError> {
        self.schedule.shard = shard;
        self.schedule.validate().map(|()| self)
    }

    /// The same run, whose results also list `entries` as left out.
    pub fn with_skipped_entries(mut self, entries: Vec<SkippedEntry>) -> Self {
        self.schedule.skipped_entries = entries;
        self
    }

    /// The same run, in which a side forfeits a game after `limit` of CPU time.
    pub fn with_cpu_limit(mut self, limit: Duration) -> Self {
        self.schedule.cpu_limit_ms = Some(limit.as_millis() as u64);
        self
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// Builds the setup of `game`. `None` if one of its teams could not be read.
    pub fn build_setup(&self, game: u32) -> Option<Setup<G>> {
        let ScheduledGame { teams, scenario, seed } = self.schedule.get_scheduled_game(game);
        let [first, second] = teams.map(|team| self.teams[team].as_ref().ok().cloned());
        Some(Setup::new(self.scenarios[scenario].clone(), seed, [first?, second?]))
    }
}
