//! Commands in a JSON adventure: a verb, and then a name in full.

use super::vocabulary::{Keyword, KeywordOrigin, find_keyword};
use super::{
    Command, CommandError, CommandResult, NOT_UNDERSTOOD, resolve_thing_command, select_first_valid,
};
use crate::adventure::rules::{Move, MoveError};
use crate::adventure::state::View;
use crate::adventure::world::Format;

pub fn parse(view: View, words: &[String]) -> CommandResult {
    let Some((first, object)) = words.split_first() else { return Err(NOT_UNDERSTOOD) };
    let as_exit = resolve_exit(view, words);
    let Some((verb, origin)) = find_keyword(Format::Json, first) else { return as_exit };
    let as_verb = match verb {
        Keyword::Go if object.is_empty() => select_first_valid([
            resolve_exit(view, object),
            Err(CommandError::Incomplete(verb.get_missing_object_message())),
        ]),
        Keyword::Go => select_first_valid([
            resolve_exit(view, object),
            Err(CommandError::Incomplete("You cannot go that way.")),
        ]),
        Keyword::Take | Keyword::Drop | Keyword::Examine => match view.world.lexicon.find(object) {
            Some(targets) if targets.is_entity() => {
                resolve_thing_command(view, verb, &targets.things)
            }
            _ if object.is_empty() => Err(CommandError::Incomplete("Say which item.")),
            _ => Err(CommandError::Incomplete(verb.get_missing_object_message())),
        },
        Keyword::Simple(verb) if origin == KeywordOrigin::Course && object.is_empty() => {
            Ok(Command::Simple(verb))
        }
        _ => Err(NOT_UNDERSTOOD),
    };
    match as_exit {
        // An exit of another room does not shadow a command in this one.
        Err(CommandError::NotAllowed(MoveError::NoExit)) => as_verb,
        _ if origin == KeywordOrigin::Course => select_first_valid([as_verb, as_exit]),
        _ => select_first_valid([as_exit, as_verb]),
    }
}

/// Selects the first unlocked exit called `name`.
fn resolve_exit(view: View, name: &[String]) -> CommandResult {
    let all_exits = view.world.lexicon.find(name).map_or(&[][..], |targets| &targets.exits);
    if all_exits.is_empty() {
        return Err(NOT_UNDERSTOOD);
    }
    let room_exits = &all_exits[all_exits.partition_point(|&(room, _)| room < view.room)..];
    let mut move_error = MoveError::NoExit;
    for &(_, index) in room_exits.iter().take_while(|&&(room, _)| room == view.room) {
        let exit = &view.world[view.room].exits[index];
        if view.are_available(&exit.keys) {
            return Ok(Command::Move(Move::Go(exit.to)));
        }
        move_error = MoveError::Locked;
    }
    Err(CommandError::NotAllowed(move_error))
}
