//! The kinds of units and buildings.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::engine::{ObjectId, Side};

pub const HUMANS: Side = Side::First;
pub const ORCS: Side = Side::Second;

/// Each race numbers its units and buildings from 1. An id is never reused.
pub type Id = ObjectId;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumCount,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum UnitKind {
    Peon,
    Soldier,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumCount,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum BuildingKind {
    Hall,
    Farm,
    Barracks,
}

impl UnitKind {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.as_array().unwrap();

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The display name, which depends on `race`.
    pub fn display_name(self, race: Side) -> &'static str {
        [["Peasant", "Peon"], ["Footman", "Grunt"]][self as usize][race]
    }

    /// The index of its brain in `War::ROLES`.
    pub fn role_index(self) -> usize {
        self as usize + 1
    }

    /// The kind of building that trains this unit.
    pub fn trainer(self) -> BuildingKind {
        [BuildingKind::Hall, BuildingKind::Barracks][self as usize]
    }
}

impl BuildingKind {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.as_array().unwrap();

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The display name, which depends on `race`.
    pub fn display_name(self, race: Side) -> &'static str {
        [["Town Hall", "Great Hall"], ["Farm", "Pig Farm"], ["Barracks"; 2]][self as usize][race]
    }

    /// The kind of unit that this building trains.
    pub fn trainee(self) -> Option<UnitKind> {
        UnitKind::ALL.into_iter().find(|unit| unit.trainer() == self)
    }
}
