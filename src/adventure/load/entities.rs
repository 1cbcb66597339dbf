//! Builds locations, their contents and paths from STAG's entities file.

use std::collections::{HashMap, HashSet};

use super::clusters::{Cluster, RawEntity, collect_clusters};
use super::dot::{self, Name, SyntaxError};
use super::{DiagnosticCollector, sanitize_name, sanitize_text};
use crate::adventure::state::Location;
use crate::adventure::world::{Description, Exit, Label, Room, RoomId, Thing, ThingId};
use crate::common::Severity;

#[derive(Clone, Copy)]
pub enum Entity {
    Room(RoomId),
    Thing(ThingId),
}

#[derive(Default)]
pub struct EntityTable {
    pub rooms: Vec<Room>,
    pub things: Vec<Thing>,
    /// By name in lower case.
    by_name: HashMap<String, Entity>,
    paths: HashSet<(RoomId, RoomId)>,
}

fn is_storeroom(name: &str) -> bool {
    name.eq_ignore_ascii_case("storeroom") || name.eq_ignore_ascii_case("unplaced")
}

pub fn parse_entities(diagnostics: &mut DiagnosticCollector) -> Option<EntityTable> {
    let source = diagnostics.source;
    let mut report_error = |SyntaxError { span, message }| {
        diagnostics.report_error(&span, format_args!("this is not valid DOT: {message}"));
    };
    let graph = dot::parse(&source.text, &mut report_error).map_err(report_error).ok()?;
    let mut entity_table = EntityTable::default();
    for cluster in collect_clusters(&graph, diagnostics) {
        entity_table.add_location(&cluster, diagnostics);
    }
    if entity_table.rooms.is_empty() {
        let message = "there are no locations: each is a subgraph inside `subgraph locations`";
        diagnostics.report_error(&graph.root.name.span, message);
        return None;
    }
    for block in graph.root.list_blocks() {
        entity_table.add_paths(&block.edges, diagnostics);
    }
    Some(entity_table)
}

impl EntityTable {
    pub fn find(&self, raw: &str) -> Option<Entity> {
        self.by_name.get(&sanitize_name(raw).to_lowercase()).copied()
    }

    pub fn list_names(&self) -> impl Iterator<Item = &str> {
        let rooms = self.rooms.iter().map(|room| room.name.as_str());
        rooms.chain(self.things.iter().map(|thing| thing.name.as_str()))
    }

    /// Registers the name of `node` as `id`, and returns the name and the description.
    fn register_entity(
        &mut self,
        node: &RawEntity,
        id: Entity,
        diagnostics: &mut DiagnosticCollector,
    ) -> (String, String) {
        let (name, span) = (sanitize_name(&node.name.text), &node.name.span);
        if self.find(&name).is_some() {
            let message = "has the name of an earlier entity, which paths and actions will mean";
            diagnostics.report_error(span, format_args!("`{name}` {message}"));
        }
        self.by_name.entry(name.to_lowercase()).or_insert(id);
        if node.description.is_none() {
            diagnostics.report_warning(span, format_args!("`{name}` has no description"));
        }
        (name, sanitize_text(node.description.unwrap_or_default()))
    }

    fn add_location(&mut self, cluster: &Cluster, diagnostics: &mut DiagnosticCollector) {
        let node = &cluster.location;
        let mut initial_location = Location::Nowhere;
        if !is_storeroom(&node.name.text) {
            let id = RoomId(self.rooms.len());
            let (name, text) = self.register_entity(node, Entity::Room(id), diagnostics);
            initial_location = Location::Room(id);
            self.rooms.push(Room {
                id: Label::Text(name.clone()),
                name,
                descriptions: vec![Description { text, ..Description::default() }],
                points: 1,
                exits: Vec::new(),
                span: node.name.span.clone(),
            });
        }
        for (kind, node) in &cluster.contents {
            let id = Entity::Thing(ThingId(self.things.len()));
            let (name, description) = self.register_entity(node, id, diagnostics);
            let thing = Thing::new(name, description, *kind, node.name.span.clone());
            self.things.push(Thing { initial_location, ..thing });
        }
    }

    fn add_paths(&mut self, edges: &[(Name, Name)], diagnostics: &mut DiagnosticCollector) {
        for (from, to) in edges {
            let span = from.span.start.min(to.span.start)..from.span.end.max(to.span.end);
            if let (Some(from), Some(to)) =
                (self.resolve_endpoint(from, diagnostics), self.resolve_endpoint(to, diagnostics))
                && self.paths.insert((from, to))
            {
                let name = self.rooms[to.0].name.clone();
                let exit = Exit { name, to, keys: Vec::new(), duplicate_group: None, span };
                self.rooms[from.0].exits.push(exit);
            }
        }
    }

    fn resolve_endpoint(
        &self,
        Name { text, span }: &Name,
        diagnostics: &mut DiagnosticCollector,
    ) -> Option<RoomId> {
        match self.find(text) {
            Some(Entity::Room(room)) => return Some(room),
            _ if is_storeroom(text) => diagnostics.report_warning(
                span,
                format_args!("this path is ignored: `{text}` is out of play"),
            ),
            _ => {
                let known = self.rooms.iter().map(|room| room.name.as_str());
                diagnostics.report_unknown(Severity::Warning, ("location", text, span), known);
            }
        }
        None
    }
}
