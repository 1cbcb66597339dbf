//! The displayed state of a match, built by applying its events in order.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use super::{
    Action, ActionResult, BuildingKind, Event, Hit, Id, ResolvedScenario, Rules, SideStats, Square,
    UnitKind,
};
use crate::engine::Side;

/// The lifetime of a [`VisualEffect`], in ticks.
pub const EFFECT_TICKS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub kind: UnitKind,
    pub square: Square,
    pub health: u32,
    /// The latest action, and the tick at which it started.
    pub action: Option<(Action, u32)>,
    /// The result of `action`. `None` while collecting or building is in progress.
    pub result: Option<ActionResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Building {
    pub kind: BuildingKind,
    pub square: Square,
    pub health: u32,
    pub done: bool,
    /// The start tick of construction or, once `done`, of the training in progress.
    pub busy_since: Option<u32>,
}

/// The units, buildings and resources on the board, and each race's stock.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pieces {
    pub units: BTreeMap<Id, Unit>,
    pub buildings: BTreeMap<Id, Building>,
    pub resources: BTreeMap<Square, u32>,
    pub stocks: [u32; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PieceCounts {
    pub peons: u32,
    pub soldiers: u32,
    pub trainees: u32,
    /// Excludes construction sites.
    pub buildings: u32,
    pub farms: u32,
}

impl PieceCounts {
    pub fn unit_count(&self) -> u32 {
        self.peons + self.soldiers
    }
}

fn get_id_range(side: Side) -> RangeInclusive<Id> {
    Id { side, id: 0 }..=Id { side, id: u32::MAX }
}

impl Pieces {
    pub fn count_pieces(&self, side: Side) -> PieceCounts {
        let mut counts = PieceCounts::default();
        for (_, unit) in self.units.range(get_id_range(side)) {
            counts.peons += u32::from(unit.kind == UnitKind::Peon);
            counts.soldiers += u32::from(unit.kind == UnitKind::Soldier);
        }
        for (_, building) in
            self.buildings.range(get_id_range(side)).filter(|(_, building)| building.done)
        {
            counts.buildings += 1;
            counts.farms += u32::from(building.kind == BuildingKind::Farm);
            counts.trainees += u32::from(building.busy_since.is_some());
        }
        counts
    }

    /// The squares of the units and finished buildings of `side`, which determine its sight.
    pub fn list_sight_sources(&self, side: Side) -> impl Iterator<Item = Square> {
        let buildings =
            self.buildings.range(get_id_range(side)).filter(|(_, building)| building.done);
        let units = self.units.range(get_id_range(side)).map(|(_, unit)| unit.square);
        units.chain(buildings.map(|(_, building)| building.square))
    }

    fn find_square(&self, id: Id) -> Option<Square> {
        let building = || self.buildings.get(&id).map(|building| building.square);
        self.units.get(&id).map(|unit| unit.square).or_else(building)
    }
}

/// The animation of a recent event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisualEffect {
    Impact,
    Miss,
    Shot { side: Side, from: Square },
    Collection,
    Corpse { id: Id, unit: Unit },
    Rubble,
    Dust,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub pieces: Pieces,
    pub side_stats: [SideStats; 2],
    /// The start tick and square of each active effect, oldest first.
    pub(super) effects: VecDeque<(u32, Square, VisualEffect)>,
    idle_unit_counts: [u32; 2],
}

impl Board {
    pub fn new(resolved: &ResolvedScenario) -> Self {
        let pieces = resolved.pieces.clone();
        Self {
            pieces,
            side_stats: Default::default(),
            effects: VecDeque::new(),
            idle_unit_counts: [0; 2],
        }
    }

    pub(super) fn estimated_bytes(&self) -> usize {
        let Pieces { units, buildings, resources, .. } = &self.pieces;
        64 * (units.len() + buildings.len() + self.effects.len()) + 16 * resources.len()
    }

    pub(super) fn apply_events(&mut self, rules: &Rules, tick: u32, events: &[Event]) {
        while self
            .effects
            .pop_front_if(|(start_tick, ..)| *start_tick + EFFECT_TICKS <= tick)
            .is_some()
        {}
        for &event in events {
            self.apply_event(rules, tick, event);
        }
        for side in Side::BOTH {
            self.side_stats[side].end_tick(tick, self.idle_unit_counts[side]);
        }
    }

    /// Returns `None` if `event` refers to an object that is not on the board.
    fn apply_event(&mut self, rules: &Rules, tick: u32, event: Event) -> Option<()> {
        match event {
            Event::Step { unit, direction, to } => {
                let result = if to.is_some() { ActionResult::Ok } else { ActionResult::Blocked };
                self.side_stats[unit.side].waste.blocked_steps += u64::from(to.is_none());
                let unit = self.start_action(unit, Action::Step(direction), tick, Some(result))?;
                unit.square = to.unwrap_or(unit.square);
            }
            Event::Attack { unit, direction, hit } => {
                let result = if hit.is_some() { ActionResult::Ok } else { ActionResult::Missed };
                self.side_stats[unit.side].waste.missed_attacks += u64::from(hit.is_none());
                let square =
                    self.start_action(unit, Action::Fight(direction), tick, Some(result))?.square;
                self.effects.push_back((
                    tick,
                    square.neighbour(direction),
                    hit.map_or(VisualEffect::Miss, |_| VisualEffect::Impact),
                ));
                self.apply_hit(hit?);
            }
            Event::Shot { hall, hit } => {
                let shot =
                    VisualEffect::Shot { side: hall.side, from: self.pieces.find_square(hall)? };
                self.effects.push_back((tick, self.pieces.find_square(hit.target)?, shot));
                self.apply_hit(hit);
            }
            Event::Died { unit: id } => {
                let unit = self.pieces.units.remove(&id)?;
                self.idle_unit_counts[id.side] -= u32::from(is_idle(&unit));
                self.side_stats[id.side].units_lost += 1;
                self.effects.push_back((tick, unit.square, VisualEffect::Corpse { id, unit }));
            }
            Event::Destroyed { building } => {
                self.effects.push_back((
                    tick,
                    self.pieces.buildings.remove(&building)?.square,
                    VisualEffect::Rubble,
                ));
            }
            Event::Wait { unit, ticks } => {
                _ = self.start_action(unit, Action::Wait { ticks }, tick, Some(ActionResult::Ok))
            }
            Event::Fault { unit } => {
                _ = self.start_action(unit, Action::Fault, tick, Some(ActionResult::Fault))
            }
            Event::Refused { unit, action, reason } => {
                self.side_stats[unit.side].waste.failed_work += 1;
                self.start_action(unit, action, tick, Some(reason));
            }
            Event::Interrupted { unit } => {
                let result =
                    self.pieces.units.get_mut(&unit)?.result.replace(ActionResult::Interrupted);
                self.side_stats[unit.side].waste.interrupted_work += u64::from(result.is_none());
            }
            Event::Collecting { unit, direction } => {
                _ = self.start_action(unit, Action::Collect(direction), tick, None)
            }
            Event::Collected { unit, from, amount, remaining, stock } => {
                let result = if amount > 0 { ActionResult::Ok } else { ActionResult::NothingThere };
                self.pieces.units.get_mut(&unit)?.result = Some(result);
                self.pieces.stocks[unit.side] = stock;
                self.side_stats[unit.side].waste.failed_work += u64::from(amount == 0);
                self.side_stats[unit.side].record_collection(tick, amount);
                self.effects.extend((amount > 0).then_some((tick, from, VisualEffect::Collection)));
                *self.pieces.resources.get_mut(&from)? = remaining;
                if remaining == 0 {
                    self.pieces.resources.remove(&from);
                }
            }
            Event::Building { unit, direction, site, kind, stock } => {
                let square = self
                    .start_action(unit, Action::Build(direction, kind), tick, None)?
                    .square
                    .neighbour(direction);
                let health = rules.building_stats(kind).health;
                self.pieces.buildings.insert(
                    site,
                    Building { kind, square, health, done: false, busy_since: Some(tick) },
                );
                self.pieces.stocks[site.side] = stock;
            }
            Event::Built { unit, site } => {
                let building = self.pieces.buildings.get_mut(&site)?;
                (building.done, building.busy_since) = (true, None);
                self.effects.push_back((tick, building.square, VisualEffect::Dust));
                self.pieces.units.get_mut(&unit)?.result = Some(ActionResult::Ok);
            }
            Event::Abandoned { site, stock } => {
                self.pieces.stocks[site.side] = stock;
                self.effects.push_back((
                    tick,
                    self.pieces.buildings.remove(&site)?.square,
                    VisualEffect::Dust,
                ));
            }
            Event::Training { building, stock } => {
                self.pieces.stocks[building.side] = stock;
                self.pieces.buildings.get_mut(&building)?.busy_since = Some(tick);
            }
            Event::Trained { building, unit, kind, square } => {
                self.pieces.buildings.get_mut(&building)?.busy_since = None;
                self.pieces
                    .units
                    .insert(unit, Unit::new(kind, square, rules.unit_stats(kind).health));
            }
            Event::TrainingRefused { side, count: refusal_count, .. } => {
                self.side_stats[side].waste.refused_training += u64::from(refusal_count)
            }
        }
        Some(())
    }

    fn start_action(
        &mut self,
        id: Id,
        action: Action,
        tick: u32,
        result: Option<ActionResult>,
    ) -> Option<&mut Unit> {
        let unit = self.pieces.units.get_mut(&id)?;
        self.idle_unit_counts[id.side] -= u32::from(is_idle(unit));
        (unit.action, unit.result) = (Some((action, tick)), result);
        self.idle_unit_counts[id.side] += u32::from(is_idle(unit));
        Some(unit)
    }

    fn apply_hit(&mut self, Hit { target, health, .. }: Hit) {
        if let Some(unit) = self.pieces.units.get_mut(&target) {
            unit.health = health;
        } else if let Some(building) = self.pieces.buildings.get_mut(&target) {
            building.health = health;
        }
    }
}

impl Unit {
    pub(super) fn new(kind: UnitKind, square: Square, health: u32) -> Self {
        Self { kind, square, health, action: None, result: None }
    }
}

fn is_idle(unit: &Unit) -> bool {
    matches!(unit.action, Some((Action::Wait { .. } | Action::Fault, _)))
}
