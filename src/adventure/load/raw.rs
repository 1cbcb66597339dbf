//! A parsed JSON adventure of any dialect, with unresolved ids.

use super::DiagnosticCollector;
use super::node::{Node, Object};
use crate::adventure::world::{Label, Span};

#[derive(Clone)]
pub struct Id {
    pub label: Label,
    pub span: Span,
}

pub struct RawAdventure {
    pub rooms: Vec<RawRoom>,
    pub items: Vec<RawItem>,
    pub start: Option<Id>,
    pub carried: Vec<Id>,
    /// An item, and its room.
    pub item_locations: Vec<(Id, Id)>,
    pub win_text: String,
}

pub struct RawRoom {
    pub id: Id,
    pub name: Option<String>,
    pub descriptions: Vec<RawDescription>,
    pub points: i32,
    pub exits: Vec<RawExit>,
    pub treasures: Vec<Id>,
}

pub struct RawDescription {
    pub text: String,
    pub available: Vec<Id>,
    pub in_room: Vec<Id>,
    pub carried: Vec<Id>,
    pub span: Span,
}

pub struct RawExit {
    pub name: String,
    pub to: Id,
    pub keys: Vec<Id>,
    pub span: Span,
}

pub struct RawItem {
    pub id: Id,
    pub name: String,
    pub description: String,
    pub points: i32,
}

/// Returns `None` if the file is not JSON or has no `rooms`.
pub fn parse_adventure(diagnostics: &mut DiagnosticCollector) -> Option<RawAdventure> {
    let root = Node::parse_root(diagnostics)?.parse_object(diagnostics)?;
    root.require_field(&["rooms"], diagnostics)?;
    // From 2018 on, Cornell left the schema of items to each student.
    let has_items = root.get(&["start room"]).is_none();
    if let Some(items) = root.get(&["items"]).filter(|_| !has_items) {
        let reason = "items are ignored: files with `start room` have no item schema";
        diagnostics.report_warning(&items.span(diagnostics), reason);
    }
    let mut item_locations = Vec::new();
    let rooms = root.map_objects(&["rooms"], diagnostics, |object, diagnostics| {
        let room = parse_room(object, has_items, diagnostics)?;
        if has_items {
            let items = parse_ids(object, &["items"], diagnostics);
            item_locations.extend(items.into_iter().map(|item| (item, room.id.clone())));
        }
        Some(room)
    });
    let (mut items, mut carried) = Default::default();
    if has_items {
        items = root.map_objects(&["items"], diagnostics, parse_item);
        carried =
            parse_ids(&root, &["starting_inventory", "start_inv", "start_items"], diagnostics);
        item_locations.extend(root.map_objects(
            &["item_locs", "start_locations"],
            diagnostics,
            |it, diagnostics| {
                let item = require_id(it, &["item_id", "item"], diagnostics);
                item.zip(require_id(it, &["room_id", "room"], diagnostics))
            },
        ));
    }
    let start = require_id(&root, &["start", "start_room", "start room"], diagnostics);
    let win_text =
        root.parse_text(&["winning_message", "win_message"], diagnostics).unwrap_or_default();
    Some(RawAdventure { rooms, items, start, carried, item_locations, win_text })
}

fn parse_room(
    room: &Object,
    has_items: bool,
    diagnostics: &mut DiagnosticCollector,
) -> Option<RawRoom> {
    let parse_item_ids = |object: &Object, keys: &[&str], diagnostics: &mut DiagnosticCollector| {
        if has_items { parse_ids(object, keys, diagnostics) } else { Vec::new() }
    };
    let mut descriptions =
        room.map_objects(&["descs", "descriptions"], diagnostics, |it, diagnostics| {
            let text = it.require_field(&["desc", "text"], diagnostics)?;
            Some(RawDescription {
                available: parse_item_ids(it, &["itemids", "requires"], diagnostics),
                in_room: parse_item_ids(it, &["room_items"], diagnostics),
                carried: parse_item_ids(it, &["inv_items"], diagnostics),
                text: text.parse_text(diagnostics)?,
                span: text.span(diagnostics),
            })
        });
    if let Some(node) = room.get(&["description"])
        && let Some(text) = node.parse_text(diagnostics)
    {
        let (available, in_room, carried) = Default::default();
        let span = node.span(diagnostics);
        descriptions.push(RawDescription { text, available, in_room, carried, span });
    }
    let exits = room.map_objects(&["exits"], diagnostics, |exit, diagnostics| {
        let to = require_id(exit, &["room", "room_id", "room id"], diagnostics);
        let keys = parse_item_ids(exit, &["to_unlock", "keys"], diagnostics);
        let name = exit.require_field(&["direction", "name"], diagnostics)?;
        Some(RawExit {
            name: name.parse_text(diagnostics)?,
            to: to?,
            keys,
            span: name.span(diagnostics),
        })
    });
    Some(RawRoom {
        name: room.get(&["name"]).and_then(Node::as_text),
        descriptions,
        points: parse_points(room, diagnostics),
        exits,
        treasures: parse_item_ids(room, &["to_drop", "treasure"], diagnostics),
        id: require_id(room, &["id"], diagnostics)?,
    })
}

fn parse_item(item: &Object, diagnostics: &mut DiagnosticCollector) -> Option<RawItem> {
    let description = item.parse_text(&["desc", "description"], diagnostics).unwrap_or_default();
    let points = parse_points(item, diagnostics);
    let id = require_id(item, &["id"], diagnostics)?;
    // Where ids are text they are the names too, and `name` is one more unknown key.
    let name = match &id.label {
        Label::Text(_) if item.get(&["desc"]).is_none() => None,
        _ => {
            item.require_field(&["name"], diagnostics).and_then(|name| name.parse_text(diagnostics))
        }
    };
    Some(RawItem { name: name.unwrap_or_else(|| id.label.to_string()), id, description, points })
}

fn parse_points(object: &Object, diagnostics: &mut DiagnosticCollector) -> i32 {
    object.get(&["points"]).and_then(|points| points.parse_points(diagnostics)).unwrap_or(0)
}

fn parse_id(node: Node, diagnostics: &mut DiagnosticCollector) -> Option<Id> {
    Some(Id { label: node.parse_label(diagnostics)?, span: node.span(diagnostics) })
}

fn require_id(object: &Object, keys: &[&str], diagnostics: &mut DiagnosticCollector) -> Option<Id> {
    parse_id(object.require_field(keys, diagnostics)?, diagnostics)
}

fn parse_ids(object: &Object, keys: &[&str], diagnostics: &mut DiagnosticCollector) -> Vec<Id> {
    let nodes = object.parse_list(keys, diagnostics).into_iter();
    nodes.filter_map(|node| parse_id(node, diagnostics)).collect()
}
