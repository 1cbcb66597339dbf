//! The immutable model of an adventure, independent of its file format.

use std::fmt::{self, Display};
use std::ops::{Index, Range};

use serde::Serialize;

use super::lexicon::Lexicon;
use super::state::Location;

/// A byte range in a source file.
pub type Span = Range<usize>;

/// Defines an index type for one of the world's lists, with `Index` and an iterator.
macro_rules! define_id {
    ($id:ident, $element:ident, $list:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(super) usize);

        impl Index<$id> for World {
            type Output = $element;

            fn index(&self, id: $id) -> &$element {
                &self.$list[id.0]
            }
        }

        impl World {
            pub fn $list(&self) -> impl Iterator<Item = ($id, &$element)> {
                self.$list.iter().enumerate().map(|(index, element)| ($id(index), element))
            }
        }
    };
}

define_id!(RoomId, Room, rooms);
define_id!(ThingId, Thing, things);
define_id!(ActionId, Action, actions);

/// The family of file formats, which determines how commands are parsed and rooms described.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Stag,
}

/// An id as it is written in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Label {
    Number(i64),
    Text(String),
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// A whole adventure. Its text holds no control characters but newline and tab.
#[derive(Debug)]
pub struct World {
    pub format: Format,
    pub start: RoomId,
    pub win_text: String,
    pub winning_score: i64,
    pub(super) rooms: Vec<Room>,
    pub(super) things: Vec<Thing>,
    pub(super) actions: Vec<Action>,
    pub(super) lexicon: Lexicon,
}

#[derive(Debug)]
pub struct Room {
    pub id: Label,
    pub name: String,
    pub descriptions: Vec<Description>,
    pub points: i64,
    pub exits: Vec<Exit>,
    pub(super) span: Span,
}

/// A room's text, and the conditions on the locations of things under which it is shown.
#[derive(Debug, Default)]
pub struct Description {
    pub text: String,
    /// Carried or in the room.
    pub available: Vec<ThingId>,
    pub in_room: Vec<ThingId>,
    pub carried: Vec<ThingId>,
    pub(super) span: Span,
}

impl Description {
    pub(super) fn list_required_things(&self) -> impl Iterator<Item = ThingId> {
        self.available.iter().chain(&self.in_room).chain(&self.carried).copied()
    }
}

#[derive(Debug)]
pub struct Exit {
    pub name: String,
    pub to: RoomId,
    pub keys: Vec<ThingId>,
    /// If several exits of the room have this name, the index of the first of them.
    pub(super) duplicate_group: Option<usize>,
    pub(super) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThingKind {
    /// The only kind that can be carried. Every JSON item is one.
    Artefact,
    Furniture,
    Character,
}

#[derive(Debug)]
pub struct Thing {
    pub name: String,
    pub description: String,
    pub kind: ThingKind,
    /// Counted while it lies in one of its `treasure_rooms`.
    pub points: i64,
    /// Sorted.
    pub treasure_rooms: Vec<RoomId>,
    pub(super) initial_location: Location,
    pub(super) span: Span,
}

impl Thing {
    pub(super) fn new(name: String, description: String, kind: ThingKind, span: Span) -> Self {
        let (treasure_rooms, initial_location) = (Vec::new(), Location::Nowhere);
        Self { name, description, kind, points: 0, treasure_rooms, initial_location, span }
    }

    /// Returns its contribution to the score while it is at `location`.
    pub(super) fn compute_score(&self, location: Location) -> i64 {
        match location {
            Location::Room(room) if self.treasure_rooms.binary_search(&room).is_ok() => self.points,
            _ => 0,
        }
    }
}

/// One of an action's three lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entities {
    pub things: Vec<ThingId>,
    pub rooms: Vec<RoomId>,
    /// The number of times that `health` is listed.
    pub health: i64,
}

#[derive(Debug)]
pub struct Action {
    pub triggers: Vec<String>,
    pub subjects: Entities,
    pub consumed: Entities,
    pub produced: Entities,
    pub narration: String,
    pub(super) span: Span,
}

impl Action {
    /// Returns the things that it consumes or produces.
    pub(super) fn list_moved_things(&self) -> impl Iterator<Item = ThingId> {
        self.consumed.things.iter().chain(&self.produced.things).copied()
    }
}

impl World {
    pub(super) fn new(
        format: Format,
        start: RoomId,
        win_text: String,
        (mut rooms, things, actions): (Vec<Room>, Vec<Thing>, Vec<Action>),
    ) -> Self {
        let lexicon = Lexicon::new(format, &rooms, &things, &actions);
        for duplicate_group in lexicon.list_duplicate_exits() {
            for &(room, exit) in duplicate_group {
                rooms[room.0].exits[exit].duplicate_group = Some(duplicate_group[0].1);
            }
        }
        let points = rooms.iter().map(|room| room.points).chain(things.iter().map(|it| it.points));
        let winning_score = points.sum::<i64>() + actions.len() as i64;
        let win_text = if win_text.trim().is_empty() { "You have won!".into() } else { win_text };
        Self { format, start, win_text, winning_score, rooms, things, actions, lexicon }
    }

    /// For each action, the rooms that its subjects restrict it to: locations, and things that
    /// never move. With none it can be performed anywhere, and with several nowhere.
    pub(super) fn compute_action_rooms(&self) -> Vec<Vec<RoomId>> {
        let mut is_immovable: Vec<_> =
            self.things.iter().map(|it| it.kind != ThingKind::Artefact).collect();
        for thing in self.actions.iter().flat_map(|action| &action.produced.things) {
            is_immovable[thing.0] = false;
        }
        let action_rooms = self.actions.iter().map(|Action { subjects, .. }| {
            let immovable_things = subjects.things.iter().filter(|thing| is_immovable[thing.0]);
            let rooms = immovable_things.filter_map(|&thing| self[thing].initial_location.room());
            sort_unique(rooms.chain(subjects.rooms.iter().copied()))
        });
        action_rooms.collect()
    }
}

/// Returns `items` sorted and deduplicated.
pub(super) fn sort_unique<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}
