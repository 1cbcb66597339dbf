//! Scenario files, and the rule values that they set. It knows no game.

pub mod ron_file;
mod rule;

pub(crate) use rule::rules;
pub use rule::{Rule, RuleError, with_rules};

use crate::common::Diagnostics;
use crate::engine::Game;

/// How a game reads and writes its scenario files.
pub trait ScenarioFormat: Game {
    /// The key of the rule that sets the length of a match.
    const LENGTH_RULE: &'static str;

    /// A validated scenario file.
    type Scenario: Clone + Send + Sync;

    /// Parses `text`. Diagnostics name it `file`.
    fn read_scenario(file: &str, text: &str) -> Result<Self::Scenario, Diagnostics>;
    /// A file that [`Self::read_scenario`] parses to an equal value.
    fn write_scenario(scenario: &Self::Scenario) -> String;
    fn scenario_name(scenario: &Self::Scenario) -> &str;
    fn scenario_description(scenario: &Self::Scenario) -> &str;
    fn rule_value(scenario: &Self::Scenario, key: &str) -> Option<u32>;
    fn set_rule(scenario: &mut Self::Scenario, key: &str, value: i64) -> Result<(), RuleError>;

    /// Generates whatever depends on `seed`.
    fn resolve_scenario(scenario: &Self::Scenario, seed: u64) -> Self::ResolvedScenario;
    /// A scenario file that resolves to `resolved`, and depends on no default value or generator.
    fn write_resolved_scenario(resolved: &Self::ResolvedScenario) -> String;
    /// The maximum length of a match.
    fn max_ticks(resolved: &Self::ResolvedScenario) -> u32;
}
