//! Validation of an adventure: the diagnostics from loading it, then those about its design.

use std::collections::{HashMap, HashSet};

use super::load::{DiagnosticCollector, LoadResult, Source};
use super::reachability::Reachability;
use super::solve::{self, Verdict};
use super::state::{Location, PlayerId, State, View};
use super::world::{Description, Exit, Format, Room, RoomId, ThingId, World};
use super::{command, lexicon};
use crate::common::Diagnostic;

/// The solver's work budget in a check: enough for ordinary adventures, with no noticeable delay.
const SOLVER_WORK_BUDGET: u64 = 3_000_000;
/// How many of a room's descriptions, or of its exits of one name, are compared with later ones.
const MAX_COMPARISON_COUNT: usize = 64;

/// Returns the errors and warnings of `sources`, in file order.
pub fn check(sources: &[Source]) -> Vec<Diagnostic> {
    let mut loaded = match LoadResult::new(sources) {
        Ok(loaded) => loaded,
        Err(diagnostic) => return vec![diagnostic],
    };
    if let Some(world) = &loaded.world {
        let state = State::new_solo(world);
        let view = state.view(world, PlayerId::FIRST);
        let validator =
            WorldValidator { world, view, reachability: Reachability::from_initial_state(view) };
        validator.check_rooms(&mut loaded.rooms);
        validator.check_things(&mut loaded.rooms);
        validator.check_score(&mut loaded.rooms);
        if let Some(diagnostics) = &mut loaded.actions {
            validator.check_actions(diagnostics);
        }
    }
    loaded.into_diagnostics()
}

struct WorldValidator<'a> {
    world: &'a World,
    view: View<'a>,
    reachability: Reachability,
}

fn is_subset(things: &[ThingId], lists: &[&[ThingId]]) -> bool {
    things.iter().all(|thing| lists.iter().any(|list| list.binary_search(thing).is_ok()))
}

/// Whether the conditions of `earlier` hold whenever those of `later` do.
fn shadows_description(earlier: &Description, later: &Description) -> bool {
    is_subset(&earlier.available, &[&later.available, &later.in_room, &later.carried])
        && is_subset(&earlier.in_room, &[&later.in_room])
        && is_subset(&earlier.carried, &[&later.carried])
}

impl WorldValidator<'_> {
    fn check_rooms(&self, diagnostics: &mut DiagnosticCollector) {
        for (id, room) in self.world.rooms() {
            if !self.reachability.rooms[id.0] {
                diagnostics
                    .report_warning(&room.span, format_args!("`{}` cannot be reached", room.name));
            }
            if self.world.format == Format::Json {
                self.check_descriptions(id, room, diagnostics);
                self.check_exits(id, room, diagnostics);
            }
        }
    }

    fn check_descriptions(&self, id: RoomId, room: &Room, diagnostics: &mut DiagnosticCollector) {
        for (index, later) in room.descriptions.iter().enumerate() {
            let earlier = &room.descriptions[..index.min(MAX_COMPARISON_COUNT)];
            let get_name = |thing: ThingId| &self.world[thing].name;
            let cause = if let Some(shadowing_index) =
                earlier.iter().position(|it| shadows_description(it, later))
            {
                format!("description {} of this room always matches first", shadowing_index + 1)
            } else if let Some(&conflicting) =
                later.in_room.iter().find(|&&it| is_subset(&[it], &[&later.carried]))
            {
                format!("`{}` cannot be both in the room and carried", get_name(conflicting))
            } else if let Some(unreachable) =
                later.list_required_things().find(|thing| !self.reachability.things[thing.0])
                && self.reachability.rooms[id.0]
            {
                format!("`{}` is unobtainable", get_name(unreachable))
            } else {
                continue;
            };
            diagnostics.report_warning(
                &later.span,
                format_args!("this description can never show: {cause}"),
            );
        }
        let has_fallback =
            room.descriptions.iter().any(|it| it.list_required_things().next().is_none());
        if !has_fallback {
            let message = "has no unconditional description, so it may show none";
            diagnostics.report_warning(&room.span, format_args!("`{}` {message}", room.name));
        }
    }

    fn check_exits(&self, id: RoomId, room: &Room, diagnostics: &mut DiagnosticCollector) {
        let mut by_name: HashMap<usize, Vec<&Exit>> = HashMap::new();
        for exit in &room.exits {
            if let Some(first) = exit.duplicate_group {
                let earlier = by_name.entry(first).or_default();
                if earlier
                    .iter()
                    .take(MAX_COMPARISON_COUNT)
                    .any(|it| is_subset(&it.keys, &[&exit.keys]))
                {
                    let message = "can never be taken: an earlier exit of that name opens first";
                    diagnostics
                        .report_warning(&exit.span, format_args!("`{}` {message}", exit.name));
                }
                earlier.push(exit);
            }
            if command::is_course_command(self.world.format, &exit.name) {
                let name = &exit.name;
                let message =
                    format_args!("`{name}` is a command, so this exit requires `go {name}`");
                diagnostics.report_warning(&exit.span, message);
            }
            let unreachable = exit.keys.iter().find(|key| !self.reachability.things[key.0]);
            if let Some(&key) = unreachable.filter(|_| self.reachability.rooms[id.0]) {
                // `is_behind_exit` is a graph search, so it runs only for diagnostics that are
                // shown.
                let cause = match self.world[key].initial_location.room() {
                    None => "has no location",
                    Some(key_room)
                        if !diagnostics.is_full() && self.is_behind_exit(exit, key_room) =>
                    {
                        "is behind this exit"
                    }
                    Some(_) => "is in a room that cannot be reached",
                };
                let (name, key) = (&exit.name, &self.world[key].name);
                let message = format_args!("`{name}` never opens: its key `{key}` {cause}");
                diagnostics.report_warning(&exit.span, message);
            }
        }
    }

    /// Whether `target` is among the unreachable rooms to which `locked_exit` leads.
    fn is_behind_exit(&self, locked_exit: &Exit, target: RoomId) -> bool {
        let (mut visited, mut pending) = (HashSet::new(), vec![locked_exit.to]);
        while let Some(room) = pending.pop() {
            if !self.reachability.rooms[room.0] && visited.insert(room) {
                pending.extend(self.world[room].exits.iter().map(|exit| exit.to));
            }
        }
        visited.contains(&target)
    }

    fn check_things(&self, diagnostics: &mut DiagnosticCollector) {
        for (id, thing) in self.world.things().filter(|_| self.world.format == Format::Json) {
            let targets = self.world.lexicon.find(&lexicon::split_words(Format::Json, &thing.name));
            let description = if thing.name.is_empty() {
                "has no name"
            } else if targets.is_some_and(|targets| targets.things[0] != id) {
                "has the name of an earlier item"
            } else if thing.initial_location == Location::Nowhere {
                "is neither placed nor carried"
            } else {
                continue;
            };
            diagnostics.report_warning(
                &thing.span,
                format_args!("the item `{}` {description}", thing.name),
            );
        }
    }

    fn check_actions(&self, diagnostics: &mut DiagnosticCollector) {
        let action_rooms = self.world.compute_action_rooms();
        for (id, action) in self.world.actions().filter(|(id, _)| !self.reachability.actions[id.0])
        {
            let unreachable =
                action.subjects.things.iter().find(|thing| !self.reachability.things[thing.0]);
            let cause = match (
                unreachable.map(|&thing| self.world[thing].name.as_str()),
                &action_rooms[id.0][..],
            ) {
                (Some(""), _) => "one of its subjects does not exist".into(),
                (Some(name), _) => format!("`{name}` is never available"),
                (None, &[room]) => format!("`{}` cannot be reached", self.world[room].name),
                (None, _) => "its subjects are fixed in different locations".into(),
            };
            diagnostics.report_warning(
                &action.span,
                format_args!("this action can never be performed: {cause}"),
            );
        }
    }

    fn check_score(&self, diagnostics: &mut DiagnosticCollector) {
        let winning_score = self.world.winning_score;
        if self.view.state.won {
            return diagnostics.warn_about_file("the adventure is won before the first move", None);
        }
        let solution = solve::solve_with_budget(self.world, SOLVER_WORK_BUDGET);
        if matches!(solution.verdict, Verdict::Impossible | Verdict::Highest)
            || self.reachability.compute_upper_bound(self.view) < winning_score
        {
            let message = format_args!("the winning score of {winning_score} is unreachable");
            diagnostics.warn_about_file(message, Some(solution.reasons.join("\n")));
        }
    }
}
