//! A JSON adventure in the editor. Its types are the schema of the CSE 505 dialect, in which it is
//! saved.

use serde::{Deserialize, Serialize};

use super::load::raw::{self, Id, RawAdventure};
use super::load::{DiagnosticCollector, IdTable, Source};
use super::world::Label;
use crate::common::{Diagnostic, Diagnostics};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub rooms: Vec<Room>,
    pub items: Vec<Item>,
    pub start: i64,
    pub starting_inventory: Vec<i64>,
    pub item_locs: Vec<ItemLocation>,
    pub winning_message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub id: i64,
    /// Shown on maps. Other engines ignore it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub descs: Vec<Description>,
    pub points: i32,
    pub exits: Vec<Exit>,
    pub to_drop: Vec<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Description {
    pub itemids: Vec<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub room_items: Vec<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inv_items: Vec<i64>,
    pub desc: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exit {
    pub direction: String,
    pub room: i64,
    pub to_unlock: Vec<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub id: i64,
    pub name: String,
    pub desc: String,
    pub points: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemLocation {
    pub item_id: i64,
    pub room_id: i64,
}

/// Where an item is when the game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InitialLocation {
    Nowhere,
    Carried,
    Room(i64),
}

/// A draft with one empty room.
impl Default for Draft {
    fn default() -> Self {
        let (rooms, items, starting_inventory, item_locs) = Default::default();
        let winning_message = "You have won!".into();
        let mut draft =
            Self { rooms, items, start: 0, starting_inventory, item_locs, winning_message };
        draft.start = draft.add_room();
        draft
    }
}

impl Draft {
    /// Opens a file of any JSON dialect. Dangling ids are kept, for the author to fix. A file with
    /// a value of the wrong type is rejected, since saving it would lose that value. Unknown keys
    /// are not kept, so an editor should not overwrite another author's file without confirmation.
    pub fn open(source: &Source) -> Result<Self, Diagnostics> {
        source.check_size()?;
        let mut diagnostics = DiagnosticCollector::new(source);
        match raw::parse_adventure(&mut diagnostics) {
            Some(raw) if !diagnostics.has_errors() => Ok(Self::from_raw(raw)),
            _ => Err(Diagnostics(diagnostics.into_diagnostics())),
        }
    }

    /// The file's text, which [`Draft::open`] reads back to an equal draft.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a draft is plain data") + "\n"
    }

    /// The draft as a file called `name`, to play.
    pub fn to_source(&self, name: &str) -> Source {
        Source::new(name, &self.to_json())
    }

    pub fn check(&self, name: &str) -> Vec<Diagnostic> {
        super::check(&[self.to_source(name)])
    }

    /// Adds a room with no exits, and returns its id.
    pub fn add_room(&mut self) -> i64 {
        let id = find_unused_id(self.rooms.iter().map(|room| room.id));
        let descs = vec![Description { desc: "An empty room.".into(), ..Description::default() }];
        self.rooms.push(Room { id, name: format!("Room {id}"), descs, ..Room::default() });
        id
    }

    /// Adds an item located in `room`, and returns its id.
    pub fn add_item(&mut self, room: i64) -> i64 {
        let id = find_unused_id(self.items.iter().map(|item| item.id));
        self.items.push(Item { id, name: format!("item {id}"), ..Item::default() });
        self.set_initial_location(id, InitialLocation::Room(room));
        id
    }

    /// Removes a room and the exits into it. Its items get no location.
    pub fn remove_room(&mut self, id: i64) {
        self.rooms.retain(|room| room.id != id);
        self.item_locs.retain(|location| location.room_id != id);
        for room in &mut self.rooms {
            room.exits.retain(|exit| exit.room != id);
        }
        if let Some(first) = self.rooms.first().filter(|_| self.start == id) {
            self.start = first.id;
        }
    }

    /// Removes an item and every reference to it.
    pub fn remove_item(&mut self, id: i64) {
        self.items.retain(|item| item.id != id);
        self.set_initial_location(id, InitialLocation::Nowhere);
        for Room { descs, exits, to_drop, .. } in &mut self.rooms {
            let conditions = descs.iter_mut();
            let conditions =
                conditions.flat_map(|it| [&mut it.itemids, &mut it.room_items, &mut it.inv_items]);
            for list in
                conditions.chain(exits.iter_mut().map(|it| &mut it.to_unlock)).chain([to_drop])
            {
                list.retain(|&item| item != id);
            }
        }
    }

    pub fn get_initial_location(&self, item: i64) -> InitialLocation {
        match self.item_locs.iter().find(|location| location.item_id == item) {
            _ if self.starting_inventory.contains(&item) => InitialLocation::Carried,
            Some(location) => InitialLocation::Room(location.room_id),
            None => InitialLocation::Nowhere,
        }
    }

    pub fn set_initial_location(&mut self, item_id: i64, location: InitialLocation) {
        self.starting_inventory.retain(|&item| item != item_id);
        self.item_locs.retain(|location| location.item_id != item_id);
        match location {
            InitialLocation::Nowhere => {}
            InitialLocation::Carried => self.starting_inventory.push(item_id),
            InitialLocation::Room(room_id) => {
                self.item_locs.push(ItemLocation { item_id, room_id })
            }
        }
    }

    fn from_raw(raw: RawAdventure) -> Self {
        let mut room_ids = IdConverter::new(raw.rooms.iter().map(|room| &room.id));
        let mut item_ids = IdConverter::new(raw.items.iter().map(|item| &item.id));
        let rooms = raw.rooms.into_iter().map(|room| {
            let descs = room.descriptions.into_iter().map(|it| Description {
                itemids: item_ids.resolve_ids(&it.available),
                room_items: item_ids.resolve_ids(&it.in_room),
                inv_items: item_ids.resolve_ids(&it.carried),
                desc: it.text,
            });
            let descs = descs.collect();
            let exits = room.exits.into_iter().map(|exit| Exit {
                direction: exit.name,
                room: room_ids.resolve_id(&exit.to),
                to_unlock: item_ids.resolve_ids(&exit.keys),
            });
            let (exits, id) = (exits.collect(), room_ids.resolve_id(&room.id));
            let name = match (room.name, room.id.label) {
                (Some(name), _) | (None, Label::Text(name)) => name,
                (None, Label::Number(_)) => String::new(),
            };
            let to_drop = item_ids.resolve_ids(&room.treasures);
            Room { id, name, descs, points: room.points, exits, to_drop }
        });
        let rooms = rooms.collect();
        let items = raw.items.into_iter().map(|item| Item {
            id: item_ids.resolve_id(&item.id),
            name: item.name,
            desc: item.description,
            points: item.points,
        });
        let items = items.collect();
        let item_locs = raw.item_locations.iter().map(|(item, room)| ItemLocation {
            item_id: item_ids.resolve_id(item),
            room_id: room_ids.resolve_id(room),
        });
        Self {
            rooms,
            items,
            item_locs: item_locs.collect(),
            start: raw.start.map_or(0, |start| room_ids.resolve_id(&start)),
            starting_inventory: item_ids.resolve_ids(&raw.carried),
            winning_message: raw.win_text,
        }
    }
}

/// Returns the smallest non-negative id that is not among `ids`.
fn find_unused_id(ids: impl Iterator<Item = i64>) -> i64 {
    super::world::sort_unique(ids).into_iter().fold(0, |free, id| free + i64::from(id == free))
}

/// Maps ids to numbers. The file's ids are kept if all that it defines are numbers.
struct IdConverter {
    id_table: IdTable,
    keeps_numbers: bool,
}

impl IdConverter {
    fn new<'a>(defined: impl Iterator<Item = &'a Id>) -> Self {
        let mut converter = Self { id_table: IdTable::default(), keeps_numbers: true };
        for id in defined {
            converter.id_table.insert(&id.label);
            converter.keeps_numbers &= matches!(id.label, Label::Number(_));
        }
        converter
    }

    fn resolve_id(&mut self, id: &Id) -> i64 {
        if self.keeps_numbers
            && let Ok(number) = id.label.to_string().parse()
        {
            return number;
        }
        let index = self.id_table.find(&id.label).or_else(|| self.id_table.insert(&id.label));
        // An undefined text id must not collide with a numeric id.
        let first = if self.keeps_numbers { i64::from(i32::MIN) } else { 0 };
        first + index.unwrap_or_default() as i64
    }

    fn resolve_ids(&mut self, ids: &[Id]) -> Vec<i64> {
        ids.iter().map(|id| self.resolve_id(id)).collect()
    }
}
