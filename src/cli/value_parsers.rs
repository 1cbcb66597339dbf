//! Parsers for the values of options, where clap has none.

use std::ops::RangeInclusive;

use thiserror::Error;

const CPU_LIMIT_RANGE_SECS: RangeInclusive<f64> = 0.001..=1e6;
const SPEED_RANGE: RangeInclusive<f32> = 0.01..=1e6;

#[derive(Debug, Error)]
pub enum OptionValueError {
    #[error("expected a non-negative integer")]
    GameCount,
    #[error(
        "expected a number of seconds from {} to {}",
        CPU_LIMIT_RANGE_SECS.start(),
        CPU_LIMIT_RANGE_SECS.end()
    )]
    CpuLimit,
    #[error("expected a number from {} to {}", SPEED_RANGE.start(), SPEED_RANGE.end())]
    Speed,
    #[error("expected KEY=VALUE")]
    RuleSyntax,
    #[error("VALUE must be an integer")]
    RuleValue,
}

/// Games are played in pairs, so an odd count is rounded up.
pub fn parse_game_count(text: &str) -> Result<u32, OptionValueError> {
    let count = text.parse::<u32>().ok().and_then(|count| count.checked_next_multiple_of(2));
    count.ok_or(OptionValueError::GameCount)
}

pub fn parse_cpu_limit(text: &str) -> Result<f64, OptionValueError> {
    let secs = text.parse().ok().filter(|secs| CPU_LIMIT_RANGE_SECS.contains(secs));
    secs.ok_or(OptionValueError::CpuLimit)
}

pub fn parse_speed(text: &str) -> Result<f32, OptionValueError> {
    text.parse().ok().filter(|speed| SPEED_RANGE.contains(speed)).ok_or(OptionValueError::Speed)
}

pub fn parse_rule(text: &str) -> Result<(String, i64), OptionValueError> {
    let (key, value) = text.split_once('=').ok_or(OptionValueError::RuleSyntax)?;
    let value = value.trim().parse().map_err(|_| OptionValueError::RuleValue)?;
    Ok((key.trim().to_lowercase(), value))
}
