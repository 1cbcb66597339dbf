//! Scenarios, and starting a match from one.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::{Error, Match, RunningMatch, Steppable, Team};
use crate::common::Diagnostic;
use crate::engine::pool;
use crate::games::{GameKind as Game, with_game};
use crate::locate;
use crate::render::Presentation;
use crate::replay::Recording;
use crate::scenario::{self, RuleError};
use crate::session::Setup;

/// A board and its rules.
#[derive(Clone)]
pub struct Scenario(Arc<dyn AnyScenario>);

impl Scenario {
    /// Reads the file at `name`, or else the bundled scenario of that name, such as `default`.
    pub fn open(game: Game, name: impl AsRef<Path>) -> Result<Self, Error> {
        with_game!(game, G => {
            let scenario = locate::load_scenario::<G>(name.as_ref()).map_err(Error::new)?;
            Ok(Self(Arc::new(TypedScenario::<G>(scenario))))
        })
    }

    /// This scenario with other rule values, as `--rule` takes them: `&[("width", 64)]`.
    pub fn with_rules(&self, rules: &[(&str, i64)]) -> Result<Self, Error> {
        self.0.with_rules(rules).map_err(|error| Error::new(Diagnostic::new("the rules", error)))
    }

    /// The value of the rule `key`, such as `peon_price`. The parameters of a generated board, such
    /// as `width`, are not among these.
    pub fn rule(&self, key: &str) -> Option<u32> {
        self.0.rule_value(key)
    }

    /// Plays a whole match, and blocks until it ends. Several threads may play at once.
    ///
    /// A brain that does not load is an error. One that fails later is a fault in the
    /// [`Report`](crate::Report).
    pub fn play(&self, seed: u64, teams: [&Team; 2]) -> Result<Match, Error> {
        self.0.play(seed, teams)
    }

    /// Starts a match that the caller steps, and in which it can answer for any agent.
    ///
    /// It fails if a brain does not load, or if this scenario or a team is not of the game `G`.
    pub fn start<G: Steppable>(
        &self,
        seed: u64,
        teams: [&Team; 2],
    ) -> Result<RunningMatch<G>, Error> {
        let Some(scenario) = (&*self.0 as &dyn Any).downcast_ref::<TypedScenario<G>>() else {
            let message = format!("was opened for another game than {}", G::TITLE);
            return Err(Error::new(Diagnostic::new("the scenario", message)));
        };
        RunningMatch::new(scenario.create_setup(seed, teams)?)
    }
}

/// A [`TypedScenario`] of any game.
trait AnyScenario: Any + Send + Sync {
    fn with_rules(&self, rules: &[(&str, i64)]) -> Result<Scenario, RuleError>;
    fn rule_value(&self, key: &str) -> Option<u32>;
    fn play(&self, seed: u64, teams: [&Team; 2]) -> Result<Match, Error>;
}

struct TypedScenario<G: Presentation>(G::Scenario);

impl<G: Presentation> TypedScenario<G> {
    fn create_setup(&self, seed: u64, [first, second]: [&Team; 2]) -> Result<Setup<G>, Error> {
        Ok(Setup::new(self.0.clone(), seed, [first.to_brains::<G>()?, second.to_brains::<G>()?]))
    }
}

impl<G: Presentation> AnyScenario for TypedScenario<G> {
    fn with_rules(&self, rules: &[(&str, i64)]) -> Result<Scenario, RuleError> {
        Ok(Scenario(Arc::new(Self(scenario::with_rules::<G>(self.0.clone(), rules)?))))
    }

    fn rule_value(&self, key: &str) -> Option<u32> {
        G::rule_value(&self.0, key)
    }

    fn play(&self, seed: u64, teams: [&Team; 2]) -> Result<Match, Error> {
        let setup = self.create_setup(seed, teams)?;
        let (recording, log) = pool::spawn_and_wait(Recording::play(setup)).map_err(Error::new)?;
        Ok(Match::new(recording, &log))
    }
}
