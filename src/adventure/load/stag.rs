//! Links STAG's actions to its entities and builds the world.

use std::collections::HashSet;

use super::actions::{self, RawAction};
use super::dot::Name;
use super::entities::{self, Entity, EntityTable};
use super::{DiagnosticCollector, sanitize_name, sanitize_text};
use crate::adventure::world::{
    Action, Entities, Format, RoomId, Thing, ThingId, ThingKind, World, sort_unique,
};
use crate::common::Severity;

pub fn load_world(
    entity_diagnostics: &mut DiagnosticCollector,
    action_diagnostics: Option<&mut DiagnosticCollector>,
) -> Option<World> {
    let entity_table = entities::parse_entities(entity_diagnostics);
    let (entity_table, actions) = match action_diagnostics {
        Some(diagnostics) => {
            let raw = actions::parse_actions(diagnostics);
            let mut entity_table = entity_table?;
            let actions = link_actions(raw?, &mut entity_table, diagnostics);
            (entity_table, actions)
        }
        None => {
            let entity_table = entity_table?;
            entity_diagnostics
                .warn_about_file("has no actions file, so the adventure has no actions", None);
            (entity_table, Vec::new())
        }
    };
    let win_text = "You have been everywhere and done everything.".into();
    Some(World::new(
        Format::Stag,
        RoomId(0),
        win_text,
        (entity_table.rooms, entity_table.things, actions),
    ))
}

fn link_actions(
    raw: Vec<RawAction>,
    entity_table: &mut EntityTable,
    diagnostics: &mut DiagnosticCollector,
) -> Vec<Action> {
    let mut seen = HashSet::new();
    let actions = raw.into_iter().filter_map(|raw| {
        let (mut subjects, is_complete) =
            resolve_entities(&raw.subjects, entity_table, diagnostics);
        if !is_complete {
            // An undefined subject becomes a placeholder that is never available.
            subjects.things.push(ThingId(entity_table.things.len()));
            entity_table.things.push(Thing::new(
                String::new(),
                String::new(),
                ThingKind::Furniture,
                0..0,
            ));
        }
        let action = Action {
            triggers: raw.triggers.iter().map(|trigger| sanitize_name(&trigger.text)).collect(),
            subjects,
            consumed: resolve_entities(&raw.consumed, entity_table, diagnostics).0,
            produced: resolve_entities(&raw.produced, entity_table, diagnostics).0,
            narration: sanitize_text(if raw.narration.is_empty() {
                "Done."
            } else {
                &raw.narration
            }),
            span: raw.span,
        };
        let lists = [&action.subjects, &action.consumed, &action.produced].map(Entities::clone);
        let description = if action.triggers.is_empty() {
            "has no trigger"
        } else if action.subjects.things.is_empty() && action.subjects.rooms.is_empty() {
            "has no subject"
        } else if !seen.insert((sort_unique(action.triggers.clone()), lists)) {
            "duplicates an earlier one"
        } else {
            return Some(action);
        };
        diagnostics.report_warning(
            &action.span,
            format_args!("this action {description}, and is ignored"),
        );
        None
    });
    actions.collect()
}

/// Returns the entities that `list_names` resolve to, and whether all of them resolve.
fn resolve_entities(
    names: &[Name],
    entity_table: &EntityTable,
    diagnostics: &mut DiagnosticCollector,
) -> (Entities, bool) {
    let (mut things, mut rooms, mut health, mut is_complete) = (Vec::new(), Vec::new(), 0, true);
    for Name { text, span } in names {
        match entity_table.find(text) {
            _ if text.eq_ignore_ascii_case("health") => health += 1,
            Some(Entity::Thing(thing)) => things.push(thing),
            Some(Entity::Room(room)) => rooms.push(room),
            None => {
                diagnostics.report_unknown(
                    Severity::Warning,
                    ("entity", text, span),
                    entity_table.list_names(),
                );
                is_complete = false;
            }
        }
    }
    (Entities { things: sort_unique(things), rooms: sort_unique(rooms), health }, is_complete)
}
