//! The values that a scenario or `--rule` can set.

use std::ops::RangeInclusive;

use super::ScenarioFormat;
use crate::common::{Diagnostics, text};

/// A rule's key, and the values that it accepts.
#[derive(Clone, Debug)]
pub struct Rule {
    pub key: &'static str,
    pub range: RangeInclusive<u32>,
    pub description: &'static str,
}

impl Rule {
    /// `value`, if it is in range.
    pub fn validate_value(&self, value: i64) -> Result<u32, RuleError> {
        let valid = u32::try_from(value).ok().filter(|value| self.range.contains(value));
        valid.ok_or_else(|| RuleError::OutOfRange {
            key: self.key,
            range: self.range.clone(),
            value,
        })
    }
}

/// Why a rule cannot be set.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RuleError {
    #[error("{key} must be from {} to {}, and is {value}", range.start(), range.end())]
    OutOfRange { key: &'static str, range: RangeInclusive<u32>, value: i64 },
    #[error("there is no rule `{key}`{}", hint.as_ref().map(|hint| format!(": {hint}")).unwrap_or_default())]
    UnknownKey { key: String, hint: Option<String> },
    #[error("{key} is for generated boards, and this one is drawn")]
    RequiresGeneratedBoard { key: &'static str },
    /// The key is another game's rule for the length of a match.
    #[error("{game} has no timeout: set a match's length with --rule {length_key}=N")]
    NoTimeout { game: &'static str, length_key: &'static str },
    /// Values that are each in range contradict each other.
    #[error("{}", join_messages(.0))]
    Inconsistent(Diagnostics),
}

fn join_messages(diagnostics: &Diagnostics) -> String {
    Vec::from_iter(diagnostics.0.iter().map(|diagnostic| &*diagnostic.message)).join("; ")
}

impl RuleError {
    /// The error for a key that is not among `known_keys`.
    pub fn unknown_key<'k>(key: &str, known_keys: impl IntoIterator<Item = &'k str>) -> Self {
        Self::UnknownKey { key: key.to_owned(), hint: text::suggest_correction(key, known_keys) }
    }
}

/// `scenario` with each of `rules` set.
pub fn with_rules<G: ScenarioFormat>(
    mut scenario: G::Scenario,
    rules: &[(&str, i64)],
) -> Result<G::Scenario, RuleError> {
    rules.iter().try_for_each(|&(key, value)| G::set_rule(&mut scenario, key, value))?;
    if rules.iter().all(|&(key, _)| key == G::LENGTH_RULE) {
        return Ok(scenario);
    }
    // The parser checks that the values are consistent.
    G::read_scenario("", &G::write_scenario(&scenario)).map_err(RuleError::Inconsistent)
}

/// Defines a game's `Rules`, with a field for each key.
macro_rules! rules {
    ($($key:ident = $default:expr, $range:expr, $meaning:literal;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Rules {
            $(#[doc = $meaning] pub $key: u32,)*
        }

        impl Default for Rules {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl Rules {
            pub const ALL: &[Rule] = &[$(Rule { key: stringify!($key), range: $range, description: $meaning },)*];

            /// Each rule with its value.
            pub fn values(&self) -> impl Iterator<Item = (&'static Rule, u32)> + use<> {
                Self::ALL.iter().zip([$(self.$key,)*])
            }

            /// The lines of a scenario file that set every rule, or those that differ from the default.
            pub fn lines(&self, includes_defaults: bool) -> Vec<String> {
                let rules = self.values().zip(Self::default().values());
                let included = rules.filter(|((_, value), (_, default))| includes_defaults || value != default);
                let items = included.map(|((rule, value), _)| format!("{}: {value}", rule.key));
                $crate::scenario::ron_file::format_block("rules: (", items, "),")
            }

            pub fn values_mut(&mut self) -> impl Iterator<Item = (&'static Rule, &mut u32)> {
                Self::ALL.iter().zip([$(&mut self.$key,)*])
            }
        }
    };
}
pub(crate) use rules;
