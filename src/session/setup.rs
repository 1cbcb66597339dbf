//! The inputs that determine a match.

use super::Playable;
use crate::engine::{InputLog, Side};
use crate::scripting::Brain;
use crate::scripting::controller::{Edit, LimitViolation, LoadedModules};

/// A brain for each of a game's roles. Directories, uploads, replays and links all give this value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Team {
    pub name: String,
    pub brains: Vec<Brain>,
}

pub struct Setup<G: Playable> {
    pub scenario: G::Scenario,
    pub seed: u64,
    pub teams: [Team; 2],
    pub history: History<G::Command>,
    /// For each side, the modules that its brains required while the match was recorded.
    pub(crate) loaded_modules: [LoadedModules; 2],
}

impl<G: Playable> Clone for Setup<G> {
    fn clone(&self) -> Self {
        let Self { scenario, seed, teams, history, loaded_modules } = self;
        Self {
            scenario: scenario.clone(),
            seed: *seed,
            teams: teams.clone(),
            history: history.clone(),
            loaded_modules: loaded_modules.clone(),
        }
    }
}

/// What happened to a match from outside its rules. `C` is the game's command type.
#[derive(Clone, Debug, PartialEq)]
pub struct History<C> {
    pub edits: Vec<Edit>,
    /// The commands that no brain gave.
    pub inputs: InputLog<C>,
    pub violations: Vec<LimitViolation>,
    /// An earlier run played this many ticks, and `violations` has all of their violations.
    pub limit_checked_ticks: u32,
}

impl<C> Default for History<C> {
    fn default() -> Self {
        let (edits, inputs, violations) = Default::default();
        Self { edits, inputs, violations, limit_checked_ticks: 0 }
    }
}

impl<G: Playable> Setup<G> {
    pub fn new(scenario: G::Scenario, seed: u64, teams: [Team; 2]) -> Self {
        Self {
            scenario,
            seed,
            teams,
            history: History::default(),
            loaded_modules: Default::default(),
        }
    }

    /// Every brain of `side` in the order in which a match loads them: by role, and then the edits.
    pub(crate) fn brains_mut(&mut self, side: Side) -> impl Iterator<Item = &mut Brain> {
        let edits = self.history.edits.iter_mut().filter(move |edit| edit.side == side);
        self.teams[side].brains.iter_mut().chain(edits.map(|edit| &mut edit.brain))
    }

    /// Whether a brain has a module that no source names. Only a recording of the whole match shows
    /// whether a replay or link needs it.
    pub fn has_unnamed_modules(&self) -> bool {
        let edited = self.history.edits.iter().map(|edit| &edit.brain);
        let mut brains = self.teams.iter().flat_map(|team| &team.brains).chain(edited);
        brains.any(|brain| brain.find_used_modules(|_| false).len() < brain.modules.len())
    }

    /// This setup without the history of `tick` and later.
    pub fn to_truncated(&self, tick: u32) -> Self {
        let mut setup = Self { loaded_modules: Default::default(), ..self.clone() };
        let History { edits, inputs, violations, limit_checked_ticks } = &mut setup.history;
        edits.retain(|edit| edit.tick < tick);
        inputs.truncate(tick);
        violations.retain(|violation| violation.tick < tick);
        *limit_checked_ticks = tick.min(*limit_checked_ticks);
        setup
    }

    /// The teams with every edit up to and including `tick` applied.
    pub fn teams_at(&self, tick: u32) -> [Team; 2] {
        let mut teams = self.teams.clone();
        for edit in self.history.edits.iter().filter(|edit| edit.tick <= tick) {
            teams[edit.side].brains[edit.role] = edit.brain.clone();
        }
        teams
    }

    /// The match that equals this one before `tick`, and continues with `teams`. Only the agents
    /// whose brain differs lose their Lua state.
    pub fn branch(&self, tick: u32, teams: &[Team; 2]) -> Self {
        let mut setup = self.to_truncated(tick);
        let previous_teams = setup.teams_at(tick);
        for side in Side::BOTH {
            for (role, brain) in teams[side].brains.iter().enumerate() {
                if !brain.has_same_code(&previous_teams[side].brains[role]) {
                    setup.history.edits.push(Edit { tick, side, role, brain: brain.clone() });
                }
            }
        }
        setup
    }
}

/// A seed for a user who gave none, short enough to type.
pub fn generate_seed() -> u64 {
    let now = web_time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    xxhash_rust::xxh3::xxh3_64(&now.as_nanos().to_le_bytes()) % 1_000_000
}
