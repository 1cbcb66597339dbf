//! The whole world as a Graphviz drawing.

use super::label::format_label;
use crate::adventure::state::Location;
use crate::adventure::world::{Format, ThingId, World};

/// Locked exits are dashed, and paths that an action opens are dotted.
pub fn render_dot(world: &World) -> String {
    let join_names = |things: &[ThingId]| {
        things.iter().map(|&thing| world[thing].name.as_str()).collect::<Vec<_>>().join(", ")
    };
    let mut contents = vec![Vec::new(); world.rooms.len()];
    for (id, thing) in world.things() {
        if let Location::Room(room) = thing.initial_location {
            contents[room.0].push(id);
        }
    }
    let mut lines = vec!["node [shape=box]".to_owned()];
    for (id, room) in world.rooms() {
        let mut label = room.name.clone();
        if world.format == Format::Json && room.points != 0 {
            label += &format!(" ({:+})", room.points);
        }
        if !contents[id.0].is_empty() {
            label += &format!("\n{}", join_names(&contents[id.0]));
        }
        let start = if id == world.start { ", peripheries=2" } else { "" };
        lines.push(format!("r{} [label={}{start}]", id.0, format_label(&label)));
        lines.extend(room.exits.iter().map(|exit| {
            let attributes = match &exit.keys[..] {
                _ if world.format == Format::Stag => String::new(),
                [] => format!(" [label={}]", format_label(&exit.name)),
                keys => {
                    let label = format!("{}\nneeds {}", exit.name, join_names(keys));
                    format!(" [label={}, style=dashed]", format_label(&label))
                }
            };
            format!("r{} -> r{}{attributes}", id.0, exit.to.0)
        }));
    }
    for (action, rooms) in world.actions.iter().zip(world.compute_action_rooms()) {
        let from = rooms.first().map_or("anywhere".into(), |room| format!("r{}", room.0));
        let label = format_label(&action.triggers[0]);
        let opened = action.produced.rooms.iter();
        lines.extend(opened.map(|to| format!("{from} -> r{} [label={label}, style=dotted]", to.0)));
    }
    format!("digraph adventure {{\n    {};\n}}\n", lines.join(";\n    "))
}
