//! Correction of a command that does not parse as typed.

use super::vocabulary::{self, Keyword, SimpleCommand, find_keyword};
use super::{CommandResult, parse_with_quantifier, select_only_valid, shortcuts};
use crate::adventure::lexicon;
use crate::adventure::map::COMPASS;
use crate::adventure::state::View;
use crate::adventure::world::{Format, sort_unique};

/// The maximum number of candidate corrections that are tried for one command.
const MAX_CANDIDATES: usize = 64;
/// A command with more words is not corrected, which bounds the server's time for each line.
const MAX_WORDS: usize = 16;
const MAX_WORD_LENGTH: usize = 40;

/// Stop words: correctly spelled, but without meaning in a command.
pub(super) const STOP_WORDS: &[&str] = &[
    "a", "an", "the", "to", "at", "my", "some", "and", "then", "with", "using", "into", "from",
    "for", "please", "this", "that", "now",
];
const VERB_ABBREVIATIONS: &[(&str, &str)] = &[("i", "inventory"), ("l", "look"), ("x", "examine")];

/// Returns the only valid command among the corrections of `words`.
pub fn correct_command(view: View, words: &[String]) -> CommandResult {
    let respellings = list_respellings(view, words);
    let parse_candidate = |words: &Vec<String>| parse_with_quantifier(view, words, "");
    // A spelling correction is a smaller change than a paraphrase, so it is tried first.
    select_only_valid(respellings.iter().map(parse_candidate)).or_else(|error| {
        let paraphrases = respellings.iter().flat_map(|words| list_paraphrases(view, words));
        let results = paraphrases.take(MAX_CANDIDATES).map(|words| parse_candidate(&words));
        select_only_valid(results.chain([Err(error)]))
    })
}

/// Whether `words` have a built-in verb or a trigger.
pub fn has_verb(view: View, words: &[String]) -> bool {
    let is_verb = |word: &String| {
        find_keyword(view.world.format, word).is_some()
            || ["x", "pick", "put"].contains(&word.as_str())
    };
    words.iter().any(is_verb)
        || view.world.lexicon.find_mentions(words).iter().any(|name| name.targets.is_trigger())
}

/// Returns `words` unchanged, then with unknown words replaced by similar words that are in scope.
fn list_respellings(view: View, words: &[String]) -> Vec<Vec<String>> {
    let format = view.world.format;
    let is_known = |word: &str| {
        view.world.lexicon.contains_word(word)
            || find_keyword(format, word).is_some()
            || STOP_WORDS.contains(&word)
            || shortcuts::is_shortcut_word(word)
            || COMPASS.iter().any(|direction| direction.name == word)
    };
    let mut candidates = vec![words.to_vec()];
    if words.len() > MAX_WORDS || words.iter().all(|word| is_known(word)) {
        return candidates;
    }
    let names = vocabulary::list_names_in_scope(view).chain(["the"]);
    let known = sort_unique(names.flat_map(|name| lexicon::split_words(format, name)));
    for (index, word) in words.iter().enumerate().filter(|(_, word)| !is_known(word)) {
        let previous_count = candidates.len();
        for similar in known.iter().filter(|known| is_typo(word, known)) {
            for candidate_index in 0..previous_count {
                if candidates.len() == MAX_CANDIDATES {
                    return candidates;
                }
                let mut candidate = candidates[candidate_index].clone();
                candidate[index].clone_from(similar);
                candidates.push(candidate);
            }
        }
    }
    candidates
}

/// One edit in a word of three to five letters, two in a longer one. A swap is one edit.
fn is_typo(typed: &str, known: &str) -> bool {
    let (typed_length, known_length) = (typed.chars().count(), known.chars().count());
    let max_distance = match typed_length.max(known_length) {
        3..=5 => 1,
        6..=MAX_WORD_LENGTH => 2,
        _ => return false,
    };
    typed_length.abs_diff(known_length) <= max_distance
        && strsim::osa_distance(typed, known) <= max_distance
}

/// Expands conventional abbreviations: `n`, `x lamp`, `look at the lamp`, `pick up lamp`.
fn list_paraphrases(view: View, words: &[String]) -> Vec<Vec<String>> {
    let format = view.world.format;
    let Some((first, object)) = words.split_first() else { return Vec::new() };
    let abbreviation = VERB_ABBREVIATIONS.iter().find(|&&(abbreviation, _)| abbreviation == first);
    let (verb, object) = match (first.as_str(), object, abbreviation) {
        ("pick", [up, object @ ..], _) if up == "up" => ("take", object),
        ("pick", [object @ .., up], _) if up == "up" => ("take", object),
        ("put", [down, object @ ..] | [object @ .., down], _) if down == "down" => ("drop", object),
        (.., Some(&(_, verb))) if verb == "examine" || object.is_empty() => (verb, object),
        _ if find_keyword(format, first).is_some() => (first.as_str(), object),
        _ if format == Format::Json => ("go", words),
        _ => return Vec::new(),
    };
    let verb = match find_keyword(format, verb) {
        Some((Keyword::Simple(SimpleCommand::Look), _)) if object == ["around"] => {
            return vec![vec![verb.into()]];
        }
        Some((Keyword::Simple(SimpleCommand::Look), _)) if !object.is_empty() => "examine",
        _ => verb,
    };
    let object =
        &object[object.iter().take_while(|word| STOP_WORDS.contains(&word.as_str())).count()..];
    let mut objects = vec![object.to_vec()];
    if format == Format::Json && !object.is_empty() && view.world.lexicon.find(object).is_none() {
        let directions = COMPASS.iter().filter(|direction| object == [direction.abbreviation]);
        objects.extend(directions.map(|direction| vec![direction.name.to_owned()]));
        let things = view.list_room_things().chain(view.list_carried_things());
        let names = things.map(|thing| lexicon::split_words(format, &view.world[thing].name));
        objects.extend(names.filter(|name| object.iter().all(|word| name.contains(word))));
    }
    objects.into_iter().map(|object| [vec![verb.to_owned()], object].concat()).collect()
}
