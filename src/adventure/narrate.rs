//! Formats the text of replies.

use std::collections::HashSet;

use super::Parsing;
use super::rules::{Move, MoveError};
use super::state::View;
use super::world::{Format, ThingId};

pub const DEATH_MESSAGE: &str = "You die, and all that you carried falls to the ground. \
                         You wake where you began, in full health.";

pub fn describe_room(view: View) -> String {
    let room = &view.world[view.room];
    let matching = room.descriptions.iter().find(|description| {
        view.are_available(&description.available)
            && description.in_room.iter().all(|&thing| view.is_in_room(thing))
            && description.carried.iter().all(|&thing| view.is_carried(thing))
    });
    let text = matching.map_or("There is nothing special about this place.", |it| &it.text);
    let (heading, exits_title) = match view.world.format {
        Format::Json => (text.to_owned(), "Exits"),
        Format::Stag => (format!("{}: {text}", room.name), "Paths"),
    };
    let mut seen_names = HashSet::new();
    let exits = view.list_exits().map(|exit| exit.name).filter(|&name| seen_names.insert(name));
    let others = view.state.players.iter().enumerate();
    let others = others.filter(|&(id, other)| id != view.player.0 && other.room == view.room);
    let parts = [
        Some(heading),
        format_things(view, "You see", view.list_room_things()),
        format_list(exits_title, exits),
        format_list("Also here", others.map(|(_, other)| other.name.as_str())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

pub fn describe_inventory(view: View) -> String {
    format_things(view, "You carry", view.list_carried_things())
        .unwrap_or_else(|| "You carry nothing.".into())
}

pub fn describe_thing(view: View, thing: ThingId) -> String {
    let thing = &view.world[thing];
    match thing.description.trim() {
        "" => thing.name.clone(),
        description => format!("{}: {description}", thing.name),
    }
}

/// Formats the reply to `player_move`. `view` is the state after it.
pub fn describe_move(view: View, player_move: Move) -> String {
    match player_move {
        Move::Go(_) => describe_room(view),
        Move::Take(thing) => format!("Taken: {}.", view.world[thing].name),
        Move::Drop(thing) => format!("Dropped: {}.", view.world[thing].name),
        Move::Perform(action) => view.world[action].narration.clone(),
    }
}

pub fn describe_move_error(view: View, move_error: MoveError) -> String {
    let get_name = |thing: ThingId| &view.world[thing].name;
    match move_error {
        MoveError::NoExit => "You cannot go that way.".into(),
        MoveError::Locked => "That way is locked: you lack something that opens it.".into(),
        MoveError::NotHere(thing) => format!("You see no {} here.", get_name(thing)),
        MoveError::AlreadyCarried(thing) => format!("You already carry the {}.", get_name(thing)),
        MoveError::NotPortable(thing) => format!("You cannot carry the {}.", get_name(thing)),
        MoveError::NotCarried(thing) => format!("You carry no {}.", get_name(thing)),
        MoveError::SubjectMissing => {
            "You cannot do that: something it takes is not at hand.".into()
        }
        MoveError::WrongLocation => "You cannot do that here.".into(),
        MoveError::HeldBy(holder) => {
            let holder = &view.state.players[holder.0].name;
            format!("You cannot do that: {holder} carries something it takes.")
        }
    }
}

pub fn format_help(format: Format, parsing: Parsing, has_history: bool) -> String {
    let format_commands = match format {
        Format::Json => {
            "go EXIT, or just EXIT   leave the room\n\
             take ITEM, drop ITEM    pick up, put down\n"
        }
        Format::Stag => {
            "goto PLACE              follow a path\n\
             get THING, drop THING   pick up, put down\n\
             VERB THING              act: each adventure has verbs of its own\n\
             health                  how much you have left\n"
        }
    };
    let shortcuts = "take all, drop all      every item; also: take all except NAME\n\
                     it                      the last thing that you named, as in: drop it\n\
                     again, g                repeat your last command\n";
    let history_commands = "undo                    take back a command\n\
                     save, restore [FILE]    keep the game, come back to it\n";
    format!(
        "{format_commands}\
         look, examine NAME      see the room, or one thing\n\
         inventory, inv          what you carry\n\
         score, turns, map       how far you have come\n\
         {}{}quit                    stop playing",
        if parsing == Parsing::Lenient { shortcuts } else { "" },
        if has_history { history_commands } else { "" }
    )
}

/// JSON lists things by name. STAG gives each a line, with its description.
fn format_things(view: View, title: &str, things: impl Iterator<Item = ThingId>) -> Option<String> {
    if view.world.format == Format::Json {
        return format_list(title, things.map(|thing| view.world[thing].name.as_str()));
    }
    let lines: Vec<String> = things.map(|thing| describe_thing(view, thing)).collect();
    (!lines.is_empty()).then(|| format!("{title}:\n  {}", lines.join("\n  ")))
}

fn format_list<'a>(title: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let names: Vec<&str> = names.collect();
    (!names.is_empty()).then(|| format!("{title}: {}", names.join(", ")))
}
