//! Parses a command in the context of the player's previous commands.

use super::{
    Command, CommandError, ParsedCommand, SimpleCommand, parse, parse_with_correction,
    parse_with_quantifier, shortcuts,
};
use crate::adventure::rules::Move;
use crate::adventure::state::View;
use crate::adventure::world::ThingId;
use crate::adventure::{Parsing, lexicon};

const UNKNOWN_REFERENT: &str = "I do not know what \"it\" refers to. Name the thing.";

/// What `it` and `again` refer to for one player.
#[derive(Default)]
pub struct CommandContext {
    previous_command: Option<String>,
    referent: Option<ThingId>,
}

/// Parses `line` as one command, and updates `context` for the player's next command.
pub fn parse_command(
    view: View,
    line: &str,
    parsing: Parsing,
    context: &mut CommandContext,
) -> Result<ParsedCommand, CommandError> {
    let tokenize = |text: &str| lexicon::split_words(view.world.format, text);
    let words = tokenize(line);
    if parsing == Parsing::Strict {
        let command = parse(view, &words, line)?;
        return Ok(ParsedCommand { command, correction: None });
    }
    if shortcuts::is_repeat(view, &words) {
        let previous = context
            .previous_command
            .clone()
            .ok_or(CommandError::Incomplete("There is no command to repeat."))?;
        return parse_in_context(view, tokenize(&previous), &previous, context);
    }
    if !words.is_empty() {
        context.previous_command = Some(line.to_owned());
    }
    parse_in_context(view, words, line, context)
}

/// Resolves `it`, parses with correction, and updates the referent of `it`.
fn parse_in_context(
    view: View,
    mut words: Vec<String>,
    line: &str,
    context: &mut CommandContext,
) -> Result<ParsedCommand, CommandError> {
    // STAG ignores unknown words, so `look at it` parses as `look`.
    let pronoun_index = shortcuts::find_pronoun(view, &words).filter(|_| {
        matches!(
            parse_with_quantifier(view, &words, line),
            Err(_) | Ok(Command::Simple(SimpleCommand::Look))
        )
    });
    if let (Some(index), Some(referent)) = (pronoun_index, context.referent) {
        shortcuts::substitute_pronoun(view, &mut words, index, referent);
        let parsed = parse_with_correction(view, &words, line)?;
        let command = shortcuts::select_referent(view, parsed.command, referent)?;
        return Ok(ParsedCommand { command, ..parsed });
    }
    let result = parse_with_correction(view, &words, line);
    if pronoun_index.is_some() && matches!(result, Err(CommandError::Incomplete(_))) {
        return Err(CommandError::Incomplete(UNKNOWN_REFERENT));
    }
    if let Ok(ParsedCommand { correction: Some(corrected), .. }) = &result {
        words = lexicon::split_words(view.world.format, corrected);
    }
    context.referent = match result.as_ref().map(|parsed| &parsed.command) {
        Ok(Command::Move(Move::Take(thing) | Move::Drop(thing)) | Command::Examine(thing)) => {
            Some(*thing)
        }
        Ok(Command::TakeAll(things) | Command::DropAll(things)) if !things.is_empty() => {
            (things.len() == 1).then_some(things[0])
        }
        Ok(Command::Move(Move::Perform(_))) | Err(_) => {
            shortcuts::find_named_thing(view, &words).or(context.referent)
        }
        Ok(_) => context.referent,
    };
    result
}
