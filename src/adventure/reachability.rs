//! Reachability analysis that ignores conflicts between choices.
//!
//! It is an over-approximation, so whatever it excludes is certainly unreachable.

use super::state::{Location, View};
use super::world::{ActionId, RoomId, ThingId, ThingKind, World};

pub struct Reachability {
    pub rooms: Vec<bool>,
    /// For each thing, whether it could be available in some room.
    pub things: Vec<bool>,
    pub actions: Vec<bool>,
}

#[derive(Clone, Copy)]
enum Fact {
    Room(RoomId),
    Thing(ThingId),
    Action(ActionId),
}

/// A fact that follows once the `required_things` are available.
#[derive(Clone, Copy)]
struct InferenceRule<'w> {
    required_things: &'w [ThingId],
    /// The room in which they are required, if that is known.
    room: Option<RoomId>,
    fact: Fact,
}

impl Reachability {
    /// `action_rooms` is from [`World::compute_action_rooms`]. Things that are `settled` are never
    /// picked up again.
    pub fn new(view: View, action_rooms: &[Vec<RoomId>], settled: &[bool]) -> Self {
        let View { world, state, .. } = view;
        let mut reachability = Self {
            rooms: vec![false; world.rooms.len()],
            things: vec![false; world.things.len()],
            actions: vec![false; world.actions.len()],
        };
        let build_unconditional_rule =
            |fact| InferenceRule { required_things: &[], room: None, fact };
        let mut worklist = vec![build_unconditional_rule(Fact::Room(view.room))];
        let mut rules_by_room = vec![Vec::new(); world.rooms.len()];
        let mut rules_by_thing = vec![Vec::new(); world.things.len()];
        for (thing, _) in world.things().filter(|(thing, _)| !settled[thing.0]) {
            match state.locations[thing.0] {
                Location::Room(room) => {
                    rules_by_room[room.0].push(build_unconditional_rule(Fact::Thing(thing)))
                }
                Location::Carried(_) => worklist.push(build_unconditional_rule(Fact::Thing(thing))),
                Location::Nowhere => {}
            }
        }
        for (id, action) in world.actions() {
            let rule = InferenceRule {
                required_things: &action.subjects.things,
                ..build_unconditional_rule(Fact::Action(id))
            };
            match action_rooms[id.0][..] {
                [] => worklist.push(rule),
                [room] => rules_by_room[room.0].push(rule),
                _ => {}
            }
        }
        while let Some(rule) = worklist.pop() {
            let is_in_rule_room = |thing: &ThingId| {
                rule.room.is_some_and(|room| state.locations[thing.0] == Location::Room(room))
            };
            let is_missing =
                |thing: &ThingId| !reachability.things[thing.0] && !is_in_rule_room(thing);
            if let Some(missing) = rule.required_things.iter().position(is_missing) {
                let required_things = &rule.required_things[missing..];
                rules_by_thing[required_things[0].0]
                    .push(InferenceRule { required_things, ..rule });
                continue;
            }
            match rule.fact {
                Fact::Room(room) if !std::mem::replace(&mut reachability.rooms[room.0], true) => {
                    worklist.append(&mut rules_by_room[room.0]);
                    worklist.extend(state.list_exits(world, room).map(|exit| InferenceRule {
                        required_things: exit.keys,
                        room: Some(room),
                        fact: Fact::Room(exit.to),
                    }));
                }
                Fact::Room(_) => {}
                Fact::Thing(thing) => {
                    reachability.things[thing.0] = true;
                    worklist.append(&mut rules_by_thing[thing.0]);
                }
                Fact::Action(id) => {
                    reachability.actions[id.0] = true;
                    let action = &world[id];
                    // Dying leads back to the start.
                    let start = (action.consumed.health > 0).then_some(&world.start);
                    let rooms = action.produced.rooms.iter().chain(start).copied().map(Fact::Room);
                    let things = action.produced.things.iter().copied().map(Fact::Thing);
                    worklist.extend(rooms.chain(things).map(build_unconditional_rule));
                }
            }
        }
        reachability
    }

    /// `view` must be the initial state of the game.
    pub fn from_initial_state(view: View) -> Self {
        Self::new(view, &view.world.compute_action_rooms(), &vec![false; view.world.things.len()])
    }

    /// Returns the maximum that `thing` could add to the score, given its `current_score`.
    fn compute_max_score(&self, world: &World, thing: ThingId, current_score: i64) -> i64 {
        if !self.things[thing.0] || world[thing].kind != ThingKind::Artefact {
            return current_score;
        }
        let has_treasure_room = world[thing].treasure_rooms.iter().any(|room| self.rooms[room.0]);
        if has_treasure_room { world[thing].points.max(0) } else { 0 }
    }

    /// Returns an upper bound on the score of any play from this state.
    pub fn compute_upper_bound(&self, View { world, state, .. }: View) -> i64 {
        let rooms = world.rooms().filter(|(id, _)| self.rooms[id.0] && !state.visited[id.0]);
        let things = world.things().map(|(id, thing)| {
            let current_score = thing.compute_score(state.locations[id.0]);
            self.compute_max_score(world, id, current_score) - current_score
        });
        let actions = self
            .actions
            .iter()
            .zip(&state.performed)
            .filter(|&(&is_reachable, &is_performed)| is_reachable && !is_performed);
        state.score
            + rooms.map(|(_, room)| room.points.max(0)).sum::<i64>()
            + things.sum::<i64>()
            + actions.count() as i64
    }

    /// Describes the points that are unreachable from the initial state.
    pub fn describe_unreachable_points(&self, world: &World) -> Vec<String> {
        const MAX_REASONS: usize = 10;
        let rooms = world.rooms().filter(|(id, room)| !self.rooms[id.0] && room.points > 0);
        let rooms = rooms.map(|(_, it)| (it.points, format!("`{}` cannot be reached", it.name)));
        let things = world.things().filter_map(|(id, thing)| {
            let cause = match &thing.treasure_rooms[..] {
                _ if self.compute_max_score(
                    world,
                    id,
                    thing.compute_score(thing.initial_location),
                ) >= thing.points =>
                {
                    None
                }
                [] => Some("is the treasure of no room"),
                _ if !self.things[id.0] => Some("is unobtainable"),
                _ => Some("scores only in a room that cannot be reached"),
            };
            Some((thing.points, format!("`{}` {}", thing.name, cause?)))
        });
        let actions = world.actions().filter(|(id, _)| !self.actions[id.0]);
        let actions =
            actions.map(|(_, it)| (1, format!("`{}` can never be performed", it.triggers[0])));
        let mut reasons = rooms.chain(things).chain(actions);
        let listed_reasons = reasons
            .by_ref()
            .take(MAX_REASONS)
            .map(|(points, cause)| format!("{cause} ({points:+})"));
        let mut lines: Vec<String> = listed_reasons.collect();
        lines.extend(
            Some(reasons.count())
                .filter(|&count| count > 0)
                .map(|count| format!("and {count} more")),
        );
        lines
    }
}
