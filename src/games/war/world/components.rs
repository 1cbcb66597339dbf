//! The components and bundles of units, buildings and resources.

use bevy_ecs::prelude::*;

use crate::games::war::{Action, ActionResult, BuildingKind, Id, Message, Rules, Square, UnitKind};

#[derive(Component, Clone, Copy)]
pub struct Identity(pub Id);

#[derive(Component, Clone, Copy)]
pub struct Position(pub Square);

#[derive(Component, Clone, Copy)]
pub struct Health(pub u32);

/// The remaining amount of a resource.
#[derive(Component, Clone, Copy)]
pub struct Deposit(pub u32);

#[derive(Component, Clone, Copy)]
pub struct UnitType(pub UnitKind);

#[derive(Component, Clone, Copy)]
pub struct BuildingType(pub BuildingKind);

/// Marks a building that is under construction.
#[derive(Component, Clone, Copy)]
pub struct Site {
    pub builder: Entity,
    #[cfg_attr(
        not(feature = "internals"),
        expect(dead_code, reason = "only `inspection` reads it")
    )]
    pub since: u32,
}

#[derive(Component, Default)]
pub struct Trainee {
    pub since: Option<u32>,
}

/// A unit's latest action.
#[derive(Component)]
pub struct Activity {
    pub action: Action,
    #[cfg_attr(
        not(feature = "internals"),
        expect(dead_code, reason = "only `inspection` reads it")
    )]
    pub since: Option<u32>,
    /// The tick of the unit's next decision.
    pub free_at: u32,
    /// Whether it is collecting or building.
    pub is_working: bool,
    pub last: Option<ActionResult>,
}

impl Activity {
    /// Starts an action whose `result` is known immediately.
    pub fn start_instant_action(
        &mut self,
        action: Action,
        result: ActionResult,
        tick: u32,
        rules: &Rules,
    ) {
        let ticks = if action.is_work() { 1 } else { action.duration_ticks(rules) };
        *self = Self {
            action,
            since: Some(tick),
            free_at: tick + ticks,
            is_working: false,
            last: Some(result),
        };
    }

    pub fn start_work(&mut self, action: Action, tick: u32, rules: &Rules) {
        let free_at = tick + action.duration_ticks(rules);
        *self = Self { action, since: Some(tick), free_at, is_working: true, last: self.last };
    }

    /// Ends the work or wait, so that the unit decides again in the next tick.
    pub fn finish(&mut self, result: ActionResult, tick: u32) {
        (self.free_at, self.is_working, self.last) = (tick + 1, false, Some(result));
    }

    /// The action that the player observes. Work that was rejected or interrupted is reported as a
    /// wait.
    pub fn observed_action(&self) -> Action {
        let has_failed = !self.is_working && self.last != Some(ActionResult::Ok);
        if self.action.is_work() && has_failed { Action::WAIT_ONE_TICK } else { self.action }
    }

    /// Whether it is in a wait that lasts beyond this tick.
    pub fn is_waiting(&self, tick: u32) -> bool {
        matches!(self.action, Action::Wait { .. }) && self.free_at > tick + 1
    }
}

/// The messages between a unit and its player.
#[derive(Component, Default)]
pub struct Mailbox {
    pub order: Option<Message>,
    pub fresh: bool,
    pub report: Option<Message>,
}

pub fn create_unit_bundle(id: Id, kind: UnitKind, square: Square, health: u32) -> impl Bundle {
    let activity = Activity {
        action: Action::WAIT_ONE_TICK,
        since: None,
        free_at: 0,
        is_working: false,
        last: None,
    };
    (Identity(id), UnitType(kind), Position(square), Health(health), activity, Mailbox::default())
}

pub fn create_building_bundle(
    id: Id,
    kind: BuildingKind,
    square: Square,
    health: u32,
) -> impl Bundle {
    (Identity(id), BuildingType(kind), Position(square), Health(health), Trainee::default())
}
