//! `all`, `it` and `again`. A name that the adventure defines takes precedence over each.

use super::correct::STOP_WORDS;
use super::vocabulary::{Keyword, find_keyword};
use super::{Command, CommandError, CommandResult, parse, resolve_thing_command};
use crate::adventure::lexicon;
use crate::adventure::rules::{self, Move, MoveError};
use crate::adventure::state::View;
use crate::adventure::world::{Format, ThingId};

const QUANTIFIERS: [&str; 2] = ["all", "everything"];
const EXCLUSION_WORDS: [&str; 2] = ["except", "but"];
const PRONOUN: &str = "it";
/// Words without effect beside a quantifier, as in `take all of the items here`.
const QUANTIFIER_STOP_WORDS: [&str; 6] = ["of", "it", "them", "items", "things", "here"];

/// Whether `word` is correctly spelled as part of a shortcut.
pub fn is_shortcut_word(word: &str) -> bool {
    QUANTIFIERS.contains(&word) || EXCLUSION_WORDS.contains(&word) || word == PRONOUN
}

/// Whether `words` have no meaning of the adventure's own in this room.
fn is_undefined(view: View, words: &[String]) -> bool {
    let result = parse(view, words, "");
    matches!(result, Err(CommandError::Incomplete(_) | CommandError::NotAllowed(MoveError::NoExit)))
}

/// Returns the index of the first of `candidates` in `words` that is not part of a defined name.
fn find_shortcut(view: View, words: &[String], candidates: &[&str]) -> Option<usize> {
    let is_candidate = |index: &usize| candidates.contains(&words[*index].as_str());
    let mut indices = (0..words.len()).filter(is_candidate).peekable();
    indices.peek()?;
    let mut names = view.world.lexicon.find_mentions(words);
    if is_undefined(view, words) {
        names.retain(|name| !name.targets.things.is_empty());
    }
    indices.find(|index| !names.iter().any(|name| name.words.contains(index)))
}

pub fn is_repeat(view: View, words: &[String]) -> bool {
    matches!(words, [word] if word == "again" || word == "g") && is_undefined(view, words)
}

pub fn find_pronoun(view: View, words: &[String]) -> Option<usize> {
    find_shortcut(view, words, &[PRONOUN])
}

/// Parses `take all` or `drop all`, with optional exclusions. Returns `None` for other commands.
pub fn parse_bulk_command(view: View, words: &[String]) -> Option<CommandResult> {
    let quantifier_index = find_shortcut(view, words, &QUANTIFIERS)?;
    let exclusion_index = words.iter().position(|word| EXCLUSION_WORDS.contains(&word.as_str()));
    let (phrase, exclusions) = words.split_at(exclusion_index.unwrap_or(words.len()));
    if quantifier_index >= phrase.len() {
        return None;
    }
    // STAG ignores unknown words. After the quantifier, one is more likely a misspelled name.
    let is_ignored = |index: usize, word: &str| {
        view.world.format == Format::Stag
            && (index < quantifier_index || !exclusions.is_empty())
            && !view.world.lexicon.contains_word(word)
            && find_keyword(Format::Stag, word).is_none()
            && !["pick", "up", "put", "down"].contains(&word)
    };
    let other_words = phrase
        .iter()
        .enumerate()
        .filter(|&(index, word)| index != quantifier_index && !is_ignored(index, word));
    let verb_words: Vec<&str> = other_words
        .map(|(_, word)| word.as_str())
        .filter(|word| !STOP_WORDS.contains(word) && !QUANTIFIER_STOP_WORDS.contains(word))
        .collect();
    let verb = match verb_words[..] {
        ["pick", "up"] => Keyword::Take,
        ["put", "down"] => Keyword::Drop,
        [word] => find_keyword(view.world.format, word)?.0,
        _ => return None,
    };
    let (mut things, build_command): (Vec<ThingId>, fn(_) -> _) = match verb {
        Keyword::Take => {
            let is_portable =
                |&thing: &ThingId| rules::validate_move(view, Move::Take(thing)).is_ok();
            (view.list_room_things().filter(is_portable).collect(), Command::TakeAll)
        }
        Keyword::Drop => (view.list_carried_things().collect(), Command::DropAll),
        _ => return None,
    };
    if let [_, names @ ..] = exclusions
        && let Err(error) = remove_excluded(view, names, &mut things)
    {
        return Some(Err(error));
    }
    Some(Ok(build_command(things)))
}

/// Removes from `things` those that `words` name, in full or by one word of the name.
fn remove_excluded(
    view: View,
    words: &[String],
    things: &mut Vec<ThingId>,
) -> Result<(), CommandError> {
    let (lexicon, initial_count) = (&view.world.lexicon, things.len());
    let strip_comma = |word: &String| match lexicon.contains_word(word) {
        true => word.clone(),
        false => word.trim_end_matches(',').to_owned(),
    };
    let words: Vec<String> = words.iter().map(strip_comma).collect();
    let error = CommandError::Incomplete("Name the items to leave out.");
    let mut names = lexicon.find_mentions(&words);
    names.retain(|name| !name.targets.things.is_empty());
    let mut index = 0;
    while let Some(word) = words.get(index) {
        if let Some(longest) = names.iter().rfind(|name| name.words.start == index) {
            things.retain(|thing| longest.targets.things.binary_search(thing).is_err());
            index = longest.words.end;
            continue;
        }
        if !word.is_empty() && !STOP_WORDS.contains(&word.as_str()) {
            let previous_count = things.len();
            things.retain(|&thing| !split_name(view, thing).contains(word));
            if things.len() == previous_count {
                return Err(error);
            }
        }
        index += 1;
    }
    if names.is_empty() && things.len() == initial_count { Err(error) } else { Ok(()) }
}

fn split_name(view: View, thing: ThingId) -> Vec<String> {
    lexicon::split_words(view.world.format, &view.world[thing].name)
}

/// Replaces the word at `index` with the name of `referent`.
pub fn substitute_pronoun(view: View, words: &mut Vec<String>, index: usize, referent: ThingId) {
    words.splice(index..=index, split_name(view, referent));
}

/// Applies `command` to `referent` itself, if parsing selected another thing of the same name.
pub fn select_referent(view: View, command: Command, referent: ThingId) -> CommandResult {
    let (verb, thing) = match command {
        Command::Move(Move::Take(thing)) => (Keyword::Take, thing),
        Command::Move(Move::Drop(thing)) => (Keyword::Drop, thing),
        Command::Examine(thing) => (Keyword::Examine, thing),
        _ => return Ok(command),
    };
    match split_name(view, thing) == split_name(view, referent) {
        true => resolve_thing_command(view, verb, &[referent]),
        false => Ok(command),
    }
}

/// Returns the first thing that `words` name. Of several with that name, one in scope is preferred.
pub fn find_named_thing(view: View, words: &[String]) -> Option<ThingId> {
    let mut names = view.world.lexicon.find_mentions(words);
    names.retain(|name| !name.targets.things.is_empty());
    let longest =
        names.chunk_by(|left, right| left.words.start == right.words.start).next()?.last()?;
    let things = &longest.targets.things;
    things.iter().find(|&&thing| view.is_available(thing)).or(things.first()).copied()
}
