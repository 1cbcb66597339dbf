//! The keywords of the built-in commands, the names in scope, and completion.

use crate::adventure::state::View;
use crate::adventure::world::{Format, ThingId, sort_unique};

/// A command of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SimpleCommand {
    Look,
    Inventory,
    Health,
    Score,
    Turns,
    Map,
    Help,
    Undo,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Go,
    Take,
    Drop,
    Examine,
    Save,
    Restore,
    Simple(SimpleCommand),
}

/// Where a command is defined. An adventure's exit or trigger takes precedence over an `Extension`
/// one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeywordOrigin {
    Course,
    Extension,
}

const BOTH_FORMATS: &[Format] = &[Format::Json, Format::Stag];

/// Each word, its meaning, and the formats whose course has it.
const KEYWORDS: &[(&str, Keyword, &[Format])] = &[
    ("go", Keyword::Go, &[Format::Json]),
    ("goto", Keyword::Go, &[Format::Stag]),
    ("take", Keyword::Take, &[Format::Json]),
    ("get", Keyword::Take, &[Format::Stag]),
    ("drop", Keyword::Drop, BOTH_FORMATS),
    ("examine", Keyword::Examine, &[]),
    ("save", Keyword::Save, &[]),
    ("restore", Keyword::Restore, &[]),
    ("look", Keyword::Simple(SimpleCommand::Look), BOTH_FORMATS),
    ("inventory", Keyword::Simple(SimpleCommand::Inventory), BOTH_FORMATS),
    ("inv", Keyword::Simple(SimpleCommand::Inventory), BOTH_FORMATS),
    ("health", Keyword::Simple(SimpleCommand::Health), &[Format::Stag]),
    ("score", Keyword::Simple(SimpleCommand::Score), &[Format::Json]),
    ("turns", Keyword::Simple(SimpleCommand::Turns), &[Format::Json]),
    ("quit", Keyword::Simple(SimpleCommand::Quit), &[Format::Json]),
    ("map", Keyword::Simple(SimpleCommand::Map), &[]),
    ("help", Keyword::Simple(SimpleCommand::Help), &[]),
    ("undo", Keyword::Simple(SimpleCommand::Undo), &[]),
];

pub fn find_keyword(format: Format, word: &str) -> Option<(Keyword, KeywordOrigin)> {
    let &(_, keyword, courses) = KEYWORDS.iter().find(|entry| entry.0 == word)?;
    Some((
        keyword,
        if courses.contains(&format) { KeywordOrigin::Course } else { KeywordOrigin::Extension },
    ))
}

/// Whether `name` alone is a command of the format's course, which no exit can shadow.
pub fn is_course_command(format: Format, name: &str) -> bool {
    matches!(
        find_keyword(format, &name.to_lowercase()),
        Some((Keyword::Simple(_), KeywordOrigin::Course))
    )
}

impl Keyword {
    pub fn word(self) -> &'static str {
        KEYWORDS.iter().find(|entry| entry.1 == self).expect("each keyword has a word").0
    }

    /// Returns the message for a missing or unknown object.
    pub fn get_missing_object_message(self) -> &'static str {
        match self {
            Self::Go => "Where do you want to go?",
            Self::Drop => "You carry no such thing.",
            _ => "You see no such thing here.",
        }
    }
}

/// Returns the keywords, the names in scope, and the triggers of the actions that involve them.
pub fn list_names_in_scope(view: View<'_>) -> impl Iterator<Item = &str> {
    let actions = view.world.actions.iter().filter(move |action| {
        action.subjects.rooms.contains(&view.room)
            || action.subjects.things.iter().any(|&thing| view.is_available(thing))
    });
    let triggers = actions.flat_map(|action| &action.triggers).map(String::as_str);
    KEYWORDS.iter().map(|entry| entry.0).chain(list_visible_names(view)).chain(triggers)
}

fn list_visible_names(view: View<'_>) -> impl Iterator<Item = &str> {
    let things = view
        .list_room_things()
        .chain(view.list_carried_things())
        .map(move |it| view.world[it].name.as_str());
    let room_name =
        (view.world.format == Format::Stag).then(|| view.world[view.room].name.as_str());
    things.chain(view.list_exits().map(|exit| exit.name)).chain(room_name)
}

/// Returns the start offset of the longest suffix of `line` that is a prefix of a name, and its
/// completions. Triggers are excluded: finding them is the puzzle.
pub fn complete_line(view: View, line: &str) -> (usize, Vec<String>) {
    let word_starts = line.match_indices(' ').map(|(space_index, _)| space_index + 1);
    let completions = std::iter::once(0).chain(word_starts).map(|start| {
        let prefix = line[start..].to_lowercase();
        let previous = line[..start].split_whitespace().next_back().map(str::to_lowercase);
        let verb = previous.as_ref().and_then(|word| find_keyword(view.world.format, word));
        let get_name = |thing: ThingId| view.world[thing].name.as_str();
        let candidates: Vec<&str> = match verb {
            Some((Keyword::Go, _)) => view.list_exits().map(|exit| exit.name).collect(),
            Some((Keyword::Take, _)) => view.list_room_things().map(get_name).collect(),
            Some((Keyword::Drop, _)) => view.list_carried_things().map(get_name).collect(),
            _ if previous.is_some_and(|word| word != "then" && word != "and") => {
                list_visible_names(view).collect()
            }
            _ => KEYWORDS.iter().map(|entry| entry.0).chain(list_visible_names(view)).collect(),
        };
        let matching =
            candidates.into_iter().filter(|name| name.to_lowercase().starts_with(&prefix));
        (start, sort_unique(matching.map(str::to_owned)))
    });
    completions.into_iter().find(|(_, completions)| !completions.is_empty()).unwrap_or_default()
}
