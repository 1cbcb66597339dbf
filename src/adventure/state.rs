//! The mutable state of a game, and queries on it.

use std::collections::BTreeSet;

use super::player_name::normalize_name;
use super::world::{RoomId, ThingId, World};

pub const FULL_HEALTH: i64 = 3;

/// Players are numbered as they join. The first gets the starting inventory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId(pub(super) usize);

impl PlayerId {
    pub const FIRST: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Room(RoomId),
    Carried(PlayerId),
    /// Out of play: STAG's storeroom.
    Nowhere,
}

impl Location {
    pub fn room(self) -> Option<RoomId> {
        match self {
            Self::Room(room) => Some(room),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub name: String,
    /// The normalized `name`, by which the player is identified.
    pub(super) key: String,
    pub room: RoomId,
    pub health: i64,
    pub turns: u64,
}

/// A current exit of a room: one from the file, or a path that an action opened.
#[derive(Clone, Copy)]
pub struct AvailableExit<'w> {
    pub name: &'w str,
    pub to: RoomId,
    pub keys: &'w [ThingId],
    duplicate_group: Option<usize>,
}

/// The state of one game. Its players share the score and the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) players: Vec<Player>,
    pub(super) locations: Vec<Location>,
    pub(super) visited: Vec<bool>,
    /// The origin and destination of each first entry into a room, in order.
    pub(super) first_visits: Vec<(RoomId, RoomId)>,
    pub(super) performed: Vec<bool>,
    /// Paths that actions added.
    pub(super) opened_paths: BTreeSet<(RoomId, RoomId)>,
    /// Paths of the file that actions removed.
    pub(super) closed_paths: BTreeSet<(RoomId, RoomId)>,
    pub(super) score: i64,
    /// Whether the score has ever reached the winning score.
    pub(super) won: bool,
}

impl State {
    /// The initial state, without players.
    pub(super) fn new(world: &World) -> Self {
        let thing_score: i64 =
            world.things.iter().map(|thing| thing.compute_score(thing.initial_location)).sum();
        let score = world[world.start].points + thing_score;
        Self {
            players: Vec::new(),
            locations: world.things.iter().map(|thing| thing.initial_location).collect(),
            visited: world.rooms().map(|(room, _)| room == world.start).collect(),
            first_visits: Vec::new(),
            performed: vec![false; world.actions.len()],
            opened_paths: BTreeSet::new(),
            closed_paths: BTreeSet::new(),
            score,
            won: score >= world.winning_score,
        }
    }

    /// The start of a game for [`PlayerId::FIRST`] alone.
    pub(super) fn new_solo(world: &World) -> Self {
        let mut state = Self::new(world);
        state.add_player(world, super::SOLO_PLAYER);
        state
    }

    pub(super) fn add_player(&mut self, world: &World, name: &str) -> PlayerId {
        let (name, key) = (name.to_owned(), normalize_name(name));
        self.players.push(Player { name, key, room: world.start, health: FULL_HEALTH, turns: 0 });
        PlayerId(self.players.len() - 1)
    }

    /// Finds a player by any equivalent spelling of `name`. An exact match has priority, because
    /// a save can hold two players whose names were distinct when it was written.
    pub fn find_player(&self, name: &str) -> Option<PlayerId> {
        let exact_index = self.players.iter().position(|player| player.name == name);
        let index = exact_index.or_else(|| {
            let key = normalize_name(name);
            self.players.iter().position(|player| player.key == key)
        });
        index.map(PlayerId)
    }

    pub(super) fn list_things_at(&self, location: Location) -> impl Iterator<Item = ThingId> {
        let locations = self.locations.iter().enumerate();
        locations.filter(move |&(_, &current)| current == location).map(|(thing, _)| ThingId(thing))
    }

    pub(super) fn list_exits<'w>(
        &self,
        world: &'w World,
        from: RoomId,
    ) -> impl Iterator<Item = AvailableExit<'w>> {
        let exits = world[from].exits.iter();
        let exits =
            exits.filter(move |exit| !self.closed_paths.contains(&(from, exit.to))).map(|exit| {
                AvailableExit {
                    name: &exit.name,
                    to: exit.to,
                    keys: &exit.keys,
                    duplicate_group: exit.duplicate_group,
                }
            });
        let opened_paths = self.opened_paths.range((from, RoomId(0))..=(from, RoomId(usize::MAX)));
        exits.chain(opened_paths.map(|&(_, to)| AvailableExit {
            name: &world[to].name,
            to,
            keys: &[],
            duplicate_group: None,
        }))
    }

    pub(super) fn view<'a>(&'a self, world: &'a World, player: PlayerId) -> View<'a> {
        View { world, state: self, player, room: self.players[player.0].room }
    }
}

/// The world from the perspective of one player in one room.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub world: &'a World,
    pub state: &'a State,
    pub player: PlayerId,
    pub room: RoomId,
}

impl<'a> View<'a> {
    /// Returns the view as if the player were in `room`.
    pub fn with_room(self, room: RoomId) -> Self {
        Self { room, ..self }
    }

    pub fn player(self) -> &'a Player {
        &self.state.players[self.player.0]
    }

    pub fn is_carried(self, thing: ThingId) -> bool {
        self.state.locations[thing.0] == Location::Carried(self.player)
    }

    pub fn is_in_room(self, thing: ThingId) -> bool {
        self.state.locations[thing.0] == Location::Room(self.room)
    }

    pub fn is_available(self, thing: ThingId) -> bool {
        self.is_carried(thing) || self.is_in_room(thing)
    }

    pub fn list_carried_things(self) -> impl Iterator<Item = ThingId> {
        self.state.list_things_at(Location::Carried(self.player))
    }

    pub fn list_room_things(self) -> impl Iterator<Item = ThingId> {
        self.state.list_things_at(Location::Room(self.room))
    }

    pub fn list_exits(self) -> impl Iterator<Item = AvailableExit<'a>> {
        self.state.list_exits(self.world, self.room)
    }

    pub fn are_available(self, keys: &[ThingId]) -> bool {
        keys.iter().all(|&key| self.is_available(key))
    }

    /// Returns the unlocked exits. Of several with one name, only the first unlocked one is
    /// included.
    pub fn list_unlocked_exits(self) -> impl Iterator<Item = AvailableExit<'a>> {
        let mut seen_groups = BTreeSet::new();
        self.list_exits().filter(move |exit| {
            self.are_available(exit.keys)
                && exit.duplicate_group.is_none_or(|group| seen_groups.insert(group))
        })
    }
}
