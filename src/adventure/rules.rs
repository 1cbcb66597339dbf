//! The moves that change a state: their preconditions and effects.

use super::state::{FULL_HEALTH, Location, PlayerId, State, View};
use super::world::{ActionId, RoomId, ThingId, ThingKind, World};

/// A state change that takes one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Go(RoomId),
    Take(ThingId),
    Drop(ThingId),
    Perform(ActionId),
}

impl Move {
    /// Whether its id is in range. A save file is untrusted input.
    pub fn is_in_range(self, world: &World) -> bool {
        match self {
            Self::Go(room) => room.0 < world.rooms.len(),
            Self::Take(thing) | Self::Drop(thing) => thing.0 < world.things.len(),
            Self::Perform(action) => action.0 < world.actions.len(),
        }
    }
}

/// Why a move is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveError {
    NoExit,
    Locked,
    NotHere(ThingId),
    AlreadyCarried(ThingId),
    NotPortable(ThingId),
    NotCarried(ThingId),
    SubjectMissing,
    WrongLocation,
    HeldBy(PlayerId),
}

/// The side effects of a move.
pub struct MoveOutcome {
    pub has_died: bool,
}

pub fn validate_move(view: View, player_move: Move) -> Result<(), MoveError> {
    let move_error = match player_move {
        Move::Go(to) if view.list_unlocked_exits().any(|exit| exit.to == to) => return Ok(()),
        Move::Go(_) => MoveError::NoExit,
        Move::Take(thing) if view.is_carried(thing) => MoveError::AlreadyCarried(thing),
        Move::Take(thing) if !view.is_in_room(thing) => MoveError::NotHere(thing),
        Move::Take(thing) if view.world[thing].kind != ThingKind::Artefact => {
            MoveError::NotPortable(thing)
        }
        Move::Drop(thing) if !view.is_carried(thing) => MoveError::NotCarried(thing),
        Move::Take(_) | Move::Drop(_) => return Ok(()),
        Move::Perform(action) => return validate_action(view, action),
    };
    Err(move_error)
}

fn validate_action(view: View, action: ActionId) -> Result<(), MoveError> {
    let action = &view.world[action];
    if action.subjects.rooms.iter().any(|&room| room != view.room) {
        return Err(MoveError::WrongLocation);
    }
    if !view.are_available(&action.subjects.things) {
        return Err(MoveError::SubjectMissing);
    }
    action.list_moved_things().try_for_each(|thing| match view.state.locations[thing.0] {
        Location::Carried(holder) if holder != view.player => Err(MoveError::HeldBy(holder)),
        _ => Ok(()),
    })
}

impl State {
    /// Applies a move that [`validate_move`] has accepted.
    pub(super) fn apply_move(
        &mut self,
        world: &World,
        player: PlayerId,
        player_move: Move,
    ) -> MoveOutcome {
        let room_id = self.players[player.0].room;
        match player_move {
            Move::Go(to) => self.enter_room(world, player, to),
            Move::Take(thing) => self.move_thing(world, thing, Location::Carried(player)),
            Move::Drop(thing) => self.move_thing(world, thing, Location::Room(room_id)),
            Move::Perform(action) => self.perform_action(world, player, action),
        }
        let has_died = self.players[player.0].health == 0;
        if has_died {
            self.respawn_player(world, player);
        }
        self.players[player.0].turns += 1;
        self.won |= self.score >= world.winning_score;
        MoveOutcome { has_died }
    }

    fn enter_room(&mut self, world: &World, player: PlayerId, to: RoomId) {
        let from = std::mem::replace(&mut self.players[player.0].room, to);
        if !std::mem::replace(&mut self.visited[to.0], true) {
            self.score += world[to].points;
            self.first_visits.push((from, to));
        }
    }

    fn move_thing(&mut self, world: &World, thing: ThingId, location: Location) {
        let previous = std::mem::replace(&mut self.locations[thing.0], location);
        self.score += world[thing].compute_score(location) - world[thing].compute_score(previous);
    }

    fn perform_action(&mut self, world: &World, player: PlayerId, id: ActionId) {
        let (action, room_id) = (&world[id], self.players[player.0].room);
        for (entities, location) in
            [(&action.consumed, Location::Nowhere), (&action.produced, Location::Room(room_id))]
        {
            for &thing in &entities.things {
                self.move_thing(world, thing, location);
            }
            for &to in &entities.rooms {
                self.set_path(world, (room_id, to), location != Location::Nowhere);
            }
        }
        let health = &mut self.players[player.0].health;
        *health = (*health + action.produced.health - action.consumed.health).clamp(0, FULL_HEALTH);
        self.score += i64::from(!std::mem::replace(&mut self.performed[id.0], true));
    }

    fn set_path(&mut self, world: &World, path: (RoomId, RoomId), is_open: bool) {
        let is_in_file = world[path.0].exits.iter().any(|exit| exit.to == path.1);
        let changes = if is_in_file { &mut self.closed_paths } else { &mut self.opened_paths };
        if is_open == is_in_file {
            changes.remove(&path);
        } else {
            changes.insert(path);
        }
    }

    fn respawn_player(&mut self, world: &World, player: PlayerId) {
        let view = self.view(world, player);
        let (carried, room_id): (Vec<_>, _) = (view.list_carried_things().collect(), view.room);
        for thing in carried {
            self.move_thing(world, thing, Location::Room(room_id));
        }
        self.players[player.0].health = FULL_HEALTH;
        self.enter_room(world, player, world.start);
    }
}
