//! A scenario with its seed: the constants of a match.

use super::{Pathfinder, Scenario};

#[derive(Clone, Debug)]
pub struct ResolvedScenario {
    pub scenario: Scenario,
    /// Seeds the tie-break between paths of equal cost.
    pub seed: u64,
}

impl std::ops::Deref for ResolvedScenario {
    type Target = Scenario;

    fn deref(&self) -> &Scenario {
        &self.scenario
    }
}

impl ResolvedScenario {
    pub fn pathfinder(&self) -> Pathfinder<'_> {
        Pathfinder::new(self.graph(), self.seed)
    }
}
