//! Commands in a STAG adventure: triggers and names in any order, among any other words.

use std::ops::Range;

use super::vocabulary::{Keyword, KeywordOrigin, find_keyword};
use super::{
    Command, CommandError, CommandResult, NOT_UNDERSTOOD, build_move_command,
    resolve_thing_command, select_only_valid,
};
use crate::adventure::lexicon::{Mention, NameTargets};
use crate::adventure::rules::{Move, MoveError};
use crate::adventure::state::View;
use crate::adventure::world::{ActionId, Entities, Format, sort_unique};

/// The triggers, entities and keywords in a command.
struct Sentence<'w> {
    triggers: Vec<Mention<'w>>,
    entities: Vec<Mention<'w>>,
    /// With the index of the word.
    keywords: Vec<(usize, Keyword, KeywordOrigin)>,
}

pub fn parse(view: View, words: &[String]) -> CommandResult {
    let sentence = Sentence::new(view, words);
    let triggered =
        sort_unique(sentence.triggers.iter().flat_map(|it| &it.targets.actions).copied());
    let actions: Vec<CommandResult> =
        triggered.into_iter().map(|it| sentence.parse_action(view, it)).collect();
    // A trigger that is also a built-in keyword takes precedence if one of its actions is valid.
    let is_keyword_applicable = |word: usize| {
        !actions.iter().any(Result::is_ok)
            || !sentence.triggers.iter().any(|trigger| trigger.words.contains(&word))
    };
    let parse_keywords = |selected_origin: KeywordOrigin| -> Vec<CommandResult> {
        let keywords = sentence.keywords.iter();
        let keywords = keywords
            .filter(|&&(word, _, origin)| origin == selected_origin && is_keyword_applicable(word));
        keywords.map(|&(_, verb, origin)| sentence.parse_built_in(view, verb, origin)).collect()
    };
    let (course_results, extension_results) =
        (parse_keywords(KeywordOrigin::Course), parse_keywords(KeywordOrigin::Extension));
    match select_only_valid(actions.into_iter().chain(course_results)) {
        Err(error @ (CommandError::Incomplete(_) | CommandError::Extraneous)) => {
            select_only_valid(extension_results.into_iter().chain([Err(error)]))
        }
        result => result,
    }
}

fn contains_range(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// Returns the `mentions` that satisfy `is_selected` and are not inside a longer one that satisfies
/// `is_competitor`.
fn select_longest<'w>(
    mentions: &[Mention<'w>],
    is_selected: fn(&NameTargets) -> bool,
    is_competitor: fn(&NameTargets) -> bool,
) -> Vec<Mention<'w>> {
    let mut selected = Vec::new();
    let mut covered_end = 0;
    for same_start in mentions.chunk_by(|a, b| a.words.start == b.words.start) {
        let Some(last) = same_start.iter().rfind(|it| is_competitor(it.targets)) else { continue };
        if last.words.end > covered_end && is_selected(last.targets) {
            selected.push(Mention { words: last.words.clone(), targets: last.targets });
        }
        covered_end = covered_end.max(last.words.end);
    }
    selected
}

impl Entities {
    fn contains_any(&self, targets: &NameTargets) -> bool {
        targets.things.iter().any(|thing| self.things.binary_search(thing).is_ok())
            || targets.rooms.iter().any(|room| self.rooms.binary_search(room).is_ok())
    }
}

impl<'w> Sentence<'w> {
    fn new(view: View<'w>, words: &[String]) -> Self {
        let mentions = view.world.lexicon.find_mentions(words);
        let triggers = select_longest(&mentions, NameTargets::is_trigger, |_| true);
        let mut entities =
            select_longest(&mentions, NameTargets::is_entity, NameTargets::is_entity);
        let keywords = words.iter().enumerate().filter_map(|(index, word)| {
            let (verb, origin) = find_keyword(Format::Stag, word)?;
            Some((index, verb, origin))
        });
        let mut keywords: Vec<_> = keywords.collect();
        // In `get map` and `drop drop_box` a built-in word is a name, or part of one.
        let is_named = |word: &usize| entities.iter().any(|entity| entity.words.contains(word));
        if words.len() > 1 {
            keywords.retain(|(word, ..)| !is_named(word));
        } else if !keywords.is_empty() {
            entities.clear();
        }
        Self { triggers, entities, keywords }
    }

    fn parse_action(&self, view: View, id: ActionId) -> CommandResult {
        let action = &view.world[id];
        let own_triggers =
            self.triggers.iter().filter(|it| it.targets.actions.binary_search(&id).is_ok());
        let own_triggers: Vec<&Range<usize>> = own_triggers.map(|trigger| &trigger.words).collect();
        let (mut has_subject, mut has_extraneous) = (false, false);
        for Mention { words, targets } in &self.entities {
            // In `get water`, water is what to get, even if `water` is also a trigger.
            let is_trigger_word = own_triggers.contains(&words) && !self.keywords.is_empty();
            let is_subject = action.subjects.contains_any(targets);
            has_subject |= is_subject && !is_trigger_word;
            has_extraneous |= !(is_subject
                || action.consumed.contains_any(targets)
                || action.produced.contains_any(targets)
                || own_triggers.iter().any(|trigger| contains_range(trigger, words)));
        }
        match (has_subject, has_extraneous) {
            (_, true) => Err(CommandError::Extraneous),
            (false, _) => Err(CommandError::Incomplete("Say what to do that to.")),
            (true, _) => build_move_command(view, Move::Perform(id)),
        }
    }

    fn parse_built_in(&self, view: View, verb: Keyword, origin: KeywordOrigin) -> CommandResult {
        let mut targets = self.entities.iter().map(|entity| entity.targets);
        let object = targets.next();
        let is_only_object =
            object.is_none_or(|first| targets.all(|other| std::ptr::eq(first, other)));
        match (verb, object) {
            (Keyword::Save | Keyword::Restore, _) => Err(NOT_UNDERSTOOD),
            (Keyword::Simple(_), _) if origin == KeywordOrigin::Extension => Err(NOT_UNDERSTOOD),
            (Keyword::Simple(verb), None) => Ok(Command::Simple(verb)),
            (Keyword::Simple(_), Some(_)) => Err(CommandError::Extraneous),
            (_, None) => Err(CommandError::Incomplete(verb.get_missing_object_message())),
            _ if !is_only_object => Err(CommandError::Extraneous),
            (Keyword::Go, Some(object)) => match object.rooms.first() {
                Some(&room) => build_move_command(view, Move::Go(room)),
                None => Err(CommandError::NotAllowed(MoveError::NoExit)),
            },
            (_, Some(object)) if object.things.is_empty() => {
                Err(CommandError::Incomplete(verb.get_missing_object_message()))
            }
            (_, Some(object)) => resolve_thing_command(view, verb, &object.things),
        }
    }
}
