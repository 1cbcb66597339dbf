//! Classifies moves as safe, which cannot lower the achievable score, or branching.

use super::area::Area;
use crate::adventure::rules::{self, Move};
use crate::adventure::state::{Location, View};
use crate::adventure::world::{Action, ActionId, RoomId, ThingId, ThingKind, World};

/// A walk to `room`, and an optional move there.
#[derive(Clone, Copy)]
pub struct PlanStep {
    pub room: RoomId,
    pub player_move: Option<Move>,
}

/// The function of a thing besides its points.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum ThingUsage {
    #[default]
    Unused,
    /// A key or a subject.
    Required,
    /// A key whose exit shadows a later exit of the same name, so dropping it can be useful.
    ShadowingKey,
}

/// The order in which branching moves are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MovePriority {
    NewAction,
    LeaveArea,
    CostlyRoom,
    DropKey,
    TakeKey,
    Speculative,
}

/// How many actions refer to an entity, in each role.
#[derive(Clone, Copy, Default)]
struct ReferenceCounts {
    subject: usize,
    produced: usize,
    /// Consumed by an action that does not have it as a subject.
    consumed_remotely: usize,
}

pub struct Planner {
    pub action_rooms: Vec<Vec<RoomId>>,
    usages: Vec<ThingUsage>,
    /// For each action, whether performing it sooner is never worse than later.
    is_safe: Vec<bool>,
    /// For each action, whether it matters in which room it is performed.
    is_local: Vec<bool>,
}

impl Planner {
    pub fn new(world: &World) -> Self {
        let mut usages = vec![ThingUsage::Unused; world.things.len()];
        for room in &world.rooms {
            let mut has_later_duplicate = vec![false; room.exits.len()];
            for exit in room.exits.iter().rev() {
                let is_shadowing = exit
                    .duplicate_group
                    .is_some_and(|name| std::mem::replace(&mut has_later_duplicate[name], true));
                for key in &exit.keys {
                    usages[key.0] = usages[key.0].max(if is_shadowing {
                        ThingUsage::ShadowingKey
                    } else {
                        ThingUsage::Required
                    });
                }
            }
        }
        let mut reference_counts = vec![ReferenceCounts::default(); world.things.len()];
        let mut is_ever_closed = vec![false; world.rooms.len()];
        for Action { subjects, consumed, produced, .. } in &world.actions {
            for thing in &subjects.things {
                usages[thing.0] = ThingUsage::Required;
                reference_counts[thing.0].subject += 1;
            }
            for thing in &produced.things {
                reference_counts[thing.0].produced += 1;
            }
            for thing in
                consumed.things.iter().filter(|it| subjects.things.binary_search(it).is_err())
            {
                reference_counts[thing.0].consumed_remotely += 1;
            }
            for room in &consumed.rooms {
                is_ever_closed[room.0] = true;
            }
        }
        let action_rooms = world.compute_action_rooms();
        let is_local = world.actions.iter().map(|Action { consumed, produced, .. }| {
            let is_immovable_subject = |&it: &ThingId| {
                world[it].kind != ThingKind::Artefact && usages[it.0] == ThingUsage::Required
            };
            consumed.health > 0
                || !(consumed.rooms.is_empty() && produced.rooms.is_empty())
                || produced.things.iter().any(is_immovable_subject)
        });
        let is_local: Vec<bool> = is_local.collect();
        let is_safe = world.actions().map(|(id, Action { subjects, consumed, produced, .. })| {
            let is_unused_elsewhere = |thing: &ThingId| {
                let own = usize::from(subjects.things.binary_search(thing).is_ok());
                reference_counts[thing.0].subject == own
            };
            let is_new = |&thing: &ThingId| {
                let ReferenceCounts { subject, produced, consumed_remotely } =
                    reference_counts[thing.0];
                let is_single = world[thing].initial_location == Location::Nowhere && produced == 1;
                subject == 0 || (is_single && consumed_remotely == 0)
            };

            (consumed.health, produced.health) == (0, 0)
                && consumed.rooms.is_empty()
                && consumed.things.iter().all(is_unused_elsewhere)
                && produced.things.iter().all(is_new)
                && produced.rooms.iter().all(|room| !is_ever_closed[room.0])
                && (!is_local[id.0] || action_rooms[id.0].len() == 1)
        });
        Self { is_safe: is_safe.collect(), action_rooms, usages, is_local }
    }

    /// Returns the nearest safe move that is not `excluded`.
    pub fn find_safe_move(&self, view: View, area: &Area, excluded: &[Move]) -> Option<PlanStep> {
        let View { world, state, .. } = view;
        let things = world.things().filter_map(|(id, thing)| {
            let location = state.locations[id.0];
            let (score, usage) = (thing.compute_score(location), self.usages[id.0]);
            match location {
                _ if usage == ThingUsage::ShadowingKey
                    || thing.kind != ThingKind::Artefact
                    || score > 0 =>
                {
                    None
                }
                Location::Room(room)
                    if score < 0 || thing.points > 0 || usage == ThingUsage::Required =>
                {
                    Some(PlanStep::new(room, Move::Take(id)))
                }
                Location::Carried(_) if thing.points > 0 && usage == ThingUsage::Unused => {
                    Some(PlanStep::new(area.find_nearest(&thing.treasure_rooms)?, Move::Drop(id)))
                }
                _ => None,
            }
        });
        let actions = world.actions().map(|(id, _)| id);
        let actions = actions.filter(|id| self.is_safe[id.0] && !state.performed[id.0]);
        let actions = actions.filter_map(|id| self.list_action_steps(view, area, id).next());
        let mut new_rooms = area.rooms.iter().filter(|room| !state.visited[room.0]);
        let visit = new_rooms.find(|&&room| world[room].points > 0);
        let safe_moves =
            things.chain(actions).chain(visit.map(|&room| PlanStep { room, player_move: None }));
        let safe_moves = safe_moves
            .filter(|safe_move| safe_move.player_move.is_none_or(|it| !excluded.contains(&it)));
        let ranked =
            safe_moves.filter_map(|safe_move| Some((area.get_rank(safe_move.room)?, safe_move)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, safe_move)| safe_move)
    }

    /// Returns the branching moves, the most promising first.
    pub fn list_branching_moves(&self, view: View, area: &Area, settled: &[bool]) -> Vec<PlanStep> {
        let View { world, state, .. } = view;
        let outgoing_exits = area.outgoing_exits.iter().map(|&(from, to)| {
            let priority = if world[to].points < 0 {
                MovePriority::CostlyRoom
            } else {
                MovePriority::LeaveArea
            };
            (priority, PlanStep::new(from, Move::Go(to)))
        });
        let mut branching_moves: Vec<_> = outgoing_exits.collect();
        for (id, _) in world.actions() {
            let priority = if state.performed[id.0] {
                MovePriority::Speculative
            } else {
                MovePriority::NewAction
            };
            let rooms = if self.is_local[id.0] { usize::MAX } else { 1 };
            branching_moves.extend(
                self.list_action_steps(view, area, id).take(rooms).map(|it| (priority, it)),
            );
        }
        for (id, thing) in world.things().filter(|(id, _)| !settled[id.0]) {
            let (priority, rooms, player_move) = match (state.locations[id.0], self.usages[id.0]) {
                (Location::Room(room), ThingUsage::Required | ThingUsage::ShadowingKey)
                    if thing.kind == ThingKind::Artefact =>
                {
                    (MovePriority::TakeKey, vec![room], Move::Take(id))
                }
                (Location::Carried(_), ThingUsage::ShadowingKey) => {
                    (MovePriority::Speculative, area.rooms.clone(), Move::Drop(id))
                }
                (Location::Carried(_), ThingUsage::Required) if thing.points > 0 => {
                    (MovePriority::DropKey, thing.treasure_rooms.clone(), Move::Drop(id))
                }
                _ => continue,
            };
            let rooms = rooms.into_iter().filter(|&room| area.get_rank(room).is_some());
            branching_moves.extend(rooms.map(|room| (priority, PlanStep::new(room, player_move))));
        }
        branching_moves
            .sort_by_key(|&(priority, plan_step)| (priority, area.get_rank(plan_step.room)));
        branching_moves.into_iter().map(|(_, plan_step)| plan_step).collect()
    }

    /// Whether dropping `thing` is final: taking it again is never better than having kept it.
    pub fn is_drop_final(&self, thing: ThingId) -> bool {
        self.usages[thing.0] != ThingUsage::ShadowingKey
    }

    /// Returns the steps that perform action `id` in the area now, the nearest first.
    fn list_action_steps(
        &self,
        view: View,
        area: &Area,
        id: ActionId,
    ) -> impl Iterator<Item = PlanStep> {
        let subjects = &view.world[id].subjects;
        let in_room = subjects.things.iter().find_map(|thing| view.state.locations[thing.0].room());
        let rooms = match in_room.or(subjects.rooms.first().copied()) {
            Some(room) => area.get_rank(room).map_or(&[][..], |rank| &area.rooms[rank..=rank]),
            None if view.are_available(&subjects.things) => &area.rooms,
            None => &[],
        };
        let player_move = Move::Perform(id);
        let rooms = rooms
            .iter()
            .filter(move |&&room| rules::validate_move(view.with_room(room), player_move).is_ok());
        rooms.map(move |&room| PlanStep::new(room, player_move))
    }
}

impl PlanStep {
    fn new(room: RoomId, player_move: Move) -> Self {
        Self { room, player_move: Some(player_move) }
    }
}
