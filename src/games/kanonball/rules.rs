//! The body types, and the rule keys that an arena can set.

use std::ops::RangeInclusive;

use serde::Deserialize;
use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::scenario::{Rule, RuleError, rules};

/// The last beat of a turn. The first is 0.
pub const BEATS: u16 = 360;

const PACE_RANGE: RangeInclusive<u32> = 1..=180;
const ARM_RANGE: RangeInclusive<u32> = 1..=12;
const FORCE_RANGE: RangeInclusive<u32> = 0..=100;

rules! {
    turns = 200, 1..=100_000, "the number of turns in a match";
    budget = 1_000_000, 1000..=2_000_000, "the instruction budget per call of a brain";
    uber_pace = 8, PACE_RANGE, "the beats that an uber takes per unit of path cost";
    uber_arm = 4, ARM_RANGE, "the speed of an uber's throw";
    uber_force = 3, FORCE_RANGE, "the turns that an uber's victim is down";
    meso_pace = 6, PACE_RANGE, "the beats that a meso takes per unit of path cost";
    meso_arm = 3, ARM_RANGE, "the speed of a meso's throw";
    meso_force = 2, FORCE_RANGE, "the turns that a meso's victim is down";
    ecto_pace = 4, PACE_RANGE, "the beats that an ecto takes per unit of path cost";
    ecto_arm = 2, ARM_RANGE, "the speed of an ecto's throw";
    ecto_force = 1, FORCE_RANGE, "the turns that an ecto's victim is down";
}

/// Bodies sort by weight.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    EnumCount,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Body {
    Ecto,
    Meso,
    Uber,
}

impl Body {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.as_array().unwrap();

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The rule values of one body type.
#[derive(Clone, Copy, Debug)]
pub struct BodyStats {
    pub pace: u32,
    pub arm: u8,
    pub force: u8,
}

impl BodyStats {
    /// The exclusive upper bound on the cost of a run, so that it ends within the turn.
    pub fn stride(self) -> u32 {
        u32::from(BEATS).div_ceil(self.pace)
    }

    /// The number of links that a thrown ball covers before it stops.
    pub fn range(self) -> u32 {
        (1..=u32::from(self.arm)).sum()
    }
}

impl Rules {
    pub fn body_stats(&self, body: Body) -> BodyStats {
        let (pace, arm, force) = match body {
            Body::Ecto => (self.ecto_pace, self.ecto_arm, self.ecto_force),
            Body::Meso => (self.meso_pace, self.meso_arm, self.meso_force),
            Body::Uber => (self.uber_pace, self.uber_arm, self.uber_force),
        };
        BodyStats { pace, arm: arm as u8, force: force as u8 }
    }

    pub fn set_rule(&mut self, key: &str, value: i64) -> Result<(), RuleError> {
        if key == "timeout_secs" {
            return Err(RuleError::NoTimeout { game: "Kanonball", length_key: "turns" });
        }
        let found = self.values_mut().find(|(rule, _)| rule.key == key);
        let (rule, slot) = found
            .ok_or_else(|| RuleError::unknown_key(key, Self::ALL.iter().map(|rule| rule.key)))?;
        *slot = rule.validate_value(value)?;
        Ok(())
    }
}
