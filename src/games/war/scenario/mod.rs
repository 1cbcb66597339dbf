//! Scenarios: a board, a timeout and rule values.

mod generate;
mod map;
mod read;
mod write;

use std::sync::Arc;

pub use generate::GeneratorConfig;
#[cfg(feature = "internals")]
pub use map::Placement;
pub use map::{Map, Token};

use super::{Rule, Rules};
use crate::scenario::RuleError;

pub const TIMEOUT: Rule = Rule {
    key: "timeout_secs",
    range: 1..=14_400,
    description: "the game time at which a match ends",
};
pub const MAX_SIDE: u16 = 512;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub name: String,
    pub description: String,
    pub timeout_secs: u32,
    pub rules: Rules,
    pub layout: Layout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    Drawn(Arc<Map>),
    Random(GeneratorConfig),
}

impl Layout {
    pub fn resolve_map(&self, seed: u64) -> Arc<Map> {
        match self {
            Self::Drawn(map) => map.clone(),
            Self::Random(generator_config) => Arc::new(generator_config.generate(seed)),
        }
    }
}

impl Default for Scenario {
    fn default() -> Self {
        let (name, description, rules) = Default::default();
        Self {
            name,
            description,
            timeout_secs: 300,
            rules,
            layout: Layout::Random(GeneratorConfig::default()),
        }
    }
}

impl Scenario {
    pub fn get_rule(&self, key: &str) -> Option<u32> {
        let rule = || self.rules.values().find(|(rule, _)| rule.key == key).map(|(_, value)| value);
        if key == TIMEOUT.key { Some(self.timeout_secs) } else { rule() }
    }

    /// Sets a rule, the timeout, or a parameter of the map generator.
    pub fn set_rule(&mut self, key: &str, value: i64) -> Result<(), RuleError> {
        if key == TIMEOUT.key {
            self.timeout_secs = TIMEOUT.validate_value(value)?;
        } else if let Some((rule, slot)) = self.rules.values_mut().find(|(rule, _)| rule.key == key)
        {
            *slot = rule.validate_value(value)?;
        } else if let Some(rule) = GeneratorConfig::RULES.iter().find(|rule| rule.key == key) {
            let Layout::Random(generator_config) = &mut self.layout else {
                return Err(RuleError::RequiresGeneratedBoard { key: rule.key });
            };
            generator_config.set(rule, rule.validate_value(value)?);
        } else {
            let known = Rules::ALL
                .iter()
                .chain(&GeneratorConfig::RULES)
                .map(|rule| rule.key)
                .chain([TIMEOUT.key]);
            return Err(RuleError::unknown_key(key, known));
        }
        Ok(())
    }
}
