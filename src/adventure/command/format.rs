//! Formats a move as the command that a player would type.

use super::{Command, MAX_LINE_BYTES, parse};
use crate::adventure::lexicon;
use crate::adventure::rules::Move;
use crate::adventure::state::View;
use crate::adventure::world::{Entities, Format, ThingKind};

/// Returns a line that parses to exactly `player_move` in the player's room. There may be none: two
/// items can share a name, and two actions all their words.
pub fn format_move(view: View, player_move: Move) -> Option<String> {
    list_candidate_lines(view, player_move).find(|line| {
        line.len() <= MAX_LINE_BYTES
            && parse(view, &lexicon::split_words(view.world.format, line), line)
                == Ok(Command::Move(player_move))
    })
}

/// Returns candidate lines for `player_move`, the simplest first.
pub fn list_candidate_lines(view: View, player_move: Move) -> impl Iterator<Item = String> {
    let world = view.world;
    let (go_verbs, take_verbs) = match world.format {
        Format::Json => (["go", "goto"], ["take", "get"]),
        Format::Stag => (["goto", "go"], ["get", "take"]),
    };
    // Immovable entities come first, since one is usually the direct object: `chop oak with axe`.
    let list_names = |entities: &Entities| -> Vec<&str> {
        let things = entities.things.iter().map(|&thing| &world[thing]);
        let (artefacts, immovable): (Vec<_>, Vec<_>) =
            things.partition(|it| it.kind == ThingKind::Artefact);
        let things = immovable.into_iter().chain(artefacts).map(|thing| thing.name.as_str());
        things.chain(entities.rooms.iter().map(|&room| world[room].name.as_str())).collect()
    };
    let (verbs, objects): (Vec<&str>, Vec<String>) = match player_move {
        Move::Go(to) => {
            let exits = view.list_unlocked_exits().filter(|exit| exit.to == to);
            (go_verbs.into(), exits.map(|exit| exit.name.to_owned()).collect())
        }
        Move::Take(thing) => (take_verbs.into(), vec![world[thing].name.clone()]),
        Move::Drop(thing) => (vec!["drop"], vec![world[thing].name.clone()]),
        Move::Perform(action) => {
            let action = &world[action];
            let lists = [&action.subjects, &action.consumed, &action.produced];
            let subject_phrase = list_names(lists[0]).join(", ").replacen(", ", " with ", 1);
            let objects = vec![subject_phrase, lists.map(list_names).concat().join(", ")];
            (action.triggers.iter().map(String::as_str).collect(), objects)
        }
    };
    objects.into_iter().flat_map(move |object| {
        verbs.clone().into_iter().map(move |verb| format!("{verb} {object}"))
    })
}
