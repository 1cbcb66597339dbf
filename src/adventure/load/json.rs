//! Resolves the ids of a JSON adventure and builds its world.

use std::collections::HashMap;

use super::raw::{self, Id, RawRoom};
use super::{DiagnosticCollector, sanitize_name, sanitize_text};
use crate::adventure::state::{Location, PlayerId};
use crate::adventure::world::{
    Description, Exit, Format, Label, Room, RoomId, Thing, ThingId, ThingKind, World, sort_unique,
};
use crate::common::Severity;

/// Maps the ids of one kind to indices in insertion order. `7` equals `"7"`, and an id without an
/// exact match is looked up case-insensitively.
#[derive(Default)]
pub struct IdTable {
    ids: Vec<String>,
    exact: HashMap<String, usize>,
    folded: HashMap<String, usize>,
}

impl IdTable {
    /// Inserts `label` and returns its index, or `None` if it is already present.
    pub fn insert(&mut self, label: &Label) -> Option<usize> {
        let (id, index) = (label.to_string(), self.ids.len());
        if self.exact.contains_key(&id) {
            return None;
        }
        self.exact.insert(id.clone(), index);
        self.folded.entry(id.to_lowercase()).or_insert(index);
        self.ids.push(id);
        Some(index)
    }

    pub fn find(&self, label: &Label) -> Option<usize> {
        let id = label.to_string();
        self.exact.get(&id).or_else(|| self.folded.get(&id.to_lowercase())).copied()
    }

    fn define_id(&mut self, noun: &str, id: &Id, diagnostics: &mut DiagnosticCollector) -> bool {
        let is_new = self.insert(&id.label).is_some();
        if !is_new {
            let message = format_args!("an earlier {noun} has the id `{}`", id.label);
            diagnostics.report_error(&id.span, message);
        }
        is_new
    }

    fn resolve_id(
        &self,
        noun: &str,
        id: &Id,
        diagnostics: &mut DiagnosticCollector,
    ) -> Option<usize> {
        let index = self.find(&id.label);
        if index.is_none() {
            let known = self.ids.iter().map(String::as_str);
            diagnostics.report_unknown(
                Severity::Error,
                (noun, &id.label.to_string(), &id.span),
                known,
            );
        }
        index
    }
}

struct Linker<'f, 's> {
    rooms: IdTable,
    items: IdTable,
    things: Vec<Thing>,
    diagnostics: &'f mut DiagnosticCollector<'s>,
}

pub fn load_world(diagnostics: &mut DiagnosticCollector) -> Option<World> {
    let mut raw = raw::parse_adventure(diagnostics)?;
    let (mut rooms, mut items) = (IdTable::default(), IdTable::default());
    raw.rooms.retain(|room| rooms.define_id("room", &room.id, diagnostics));
    raw.items.retain(|item| items.define_id("item", &item.id, diagnostics));
    let things = raw.items.into_iter().map(|item| Thing {
        points: item.points.into(),
        ..Thing::new(
            sanitize_name(&item.name),
            sanitize_text(&item.description),
            ThingKind::Artefact,
            item.id.span,
        )
    });
    let mut linker = Linker { rooms, items, things: things.collect(), diagnostics };
    for item in &raw.carried {
        linker.set_location(item, Location::Carried(PlayerId::FIRST));
    }
    for (item, room) in &raw.item_locations {
        let room = linker.resolve_room(room);
        linker.set_location(item, room.map_or(Location::Nowhere, Location::Room));
    }
    let rooms = raw.rooms.into_iter().enumerate();
    let rooms = rooms.map(|(id, room)| linker.link_room(RoomId(id), room)).collect();
    let start = linker.resolve_room(&raw.start?)?;
    Some(World::new(
        Format::Json,
        start,
        sanitize_text(&raw.win_text),
        (rooms, linker.things, Vec::new()),
    ))
}

impl Linker<'_, '_> {
    fn resolve_room(&mut self, id: &Id) -> Option<RoomId> {
        self.rooms.resolve_id("room", id, self.diagnostics).map(RoomId)
    }

    /// An undefined item is reported once, and created with its id as its name.
    fn resolve_thing(&mut self, id: &Id) -> ThingId {
        ThingId(self.items.resolve_id("item", id, self.diagnostics).unwrap_or_else(|| {
            self.items.insert(&id.label);
            let name = sanitize_name(&id.label.to_string());
            self.things.push(Thing::new(name, String::new(), ThingKind::Artefact, id.span.clone()));
            self.things.len() - 1
        }))
    }

    fn resolve_things(&mut self, ids: &[Id]) -> Vec<ThingId> {
        sort_unique(ids.iter().map(|id| self.resolve_thing(id)))
    }

    fn set_location(&mut self, item: &Id, location: Location) {
        let id = self.resolve_thing(item);
        let thing = &mut self.things[id.0];
        if thing.initial_location == Location::Nowhere {
            thing.initial_location = location;
        } else {
            let message = format_args!("`{}` already has a location, which it keeps", thing.name);
            self.diagnostics.report_warning(&item.span, message);
        }
    }

    fn link_room(&mut self, id: RoomId, raw: RawRoom) -> Room {
        for treasure in self.resolve_things(&raw.treasures) {
            self.things[treasure.0].treasure_rooms.push(id);
        }
        let descriptions = raw.descriptions.into_iter().map(|raw| Description {
            text: sanitize_text(&raw.text),
            available: self.resolve_things(&raw.available),
            in_room: self.resolve_things(&raw.in_room),
            carried: self.resolve_things(&raw.carried),
            span: raw.span,
        });
        let descriptions = descriptions.collect();
        let exits = raw.exits.into_iter().filter_map(|raw| {
            let (keys, to) = (self.resolve_things(&raw.keys), self.resolve_room(&raw.to)?);
            Some(Exit {
                name: sanitize_name(&raw.name),
                to,
                keys,
                duplicate_group: None,
                span: raw.span,
            })
        });
        let name = sanitize_name(&raw.name.unwrap_or_else(|| match &raw.id.label {
            Label::Number(number) => format!("Room {number}"),
            Label::Text(text) => text.clone(),
        }));
        let (exits, points) = (exits.collect(), raw.points.into());
        Room { id: raw.id.label, name, descriptions, points, exits, span: raw.id.span }
    }
}
