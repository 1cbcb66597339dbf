//! Several commands on one line.

use std::ops::Range;

use super::{CommandError, correct, shortcuts};
use crate::adventure::lexicon;
use crate::adventure::state::View;

/// Splits `line` at each `then`, and at each `and` between complete commands.
pub fn split_commands<'l>(view: View, line: &'l str) -> Vec<&'l str> {
    let get_segment =
        |byte_range: Range<usize>| line[byte_range].trim().trim_end_matches([',', ';']);
    let separators = find_separators(view, line);
    let mut commands = Vec::new();
    let mut start = 0;
    for (index, separator) in separators.iter().enumerate() {
        let next = separators.get(index + 1).map_or(line.len(), |next| next.byte_range.start);
        let (left, right) = (
            get_segment(start..separator.byte_range.start),
            get_segment(separator.byte_range.end..next),
        );
        let precedes_then = right.is_empty() && index + 1 < separators.len();
        if separator.is_then
            || precedes_then
            || (is_complete(view, left) && is_complete(view, right))
        {
            commands.push(left);
            start = separator.byte_range.end;
        }
    }
    commands.push(&line[start..]);
    commands.retain(|command| !command.trim().is_empty());
    if commands.is_empty() { vec![line] } else { commands }
}

struct Separator {
    byte_range: Range<usize>,
    is_then: bool,
}

/// Each `and` and `then` that is not part of a name, as in `take salt and pepper`.
fn find_separators(view: View, line: &str) -> Vec<Separator> {
    let (mut words, mut separators) = (Vec::new(), Vec::new());
    let mut start = 0;
    for token in line.split_inclusive(char::is_whitespace) {
        let token_words = lexicon::split_words(view.world.format, token);
        if token_words == ["and"] || token_words == ["then"] {
            let separator = Separator {
                byte_range: start..start + token.len(),
                is_then: token_words == ["then"],
            };
            separators.push((words.len(), separator));
        }
        words.extend(token_words);
        start += token.len();
    }
    if separators.is_empty() {
        return Vec::new();
    }
    let names = view.world.lexicon.find_mentions(&words);
    separators.retain(|(word, _)| !names.iter().any(|name| name.words.contains(word)));
    separators.into_iter().map(|(_, separator)| separator).collect()
}

/// Whether `text` is a syntactically complete command. It may still fail when it is executed.
fn is_complete(view: View, text: &str) -> bool {
    let words = lexicon::split_words(view.world.format, text);
    // In `open gate and g`, `g` is a second subject if the adventure defines that name.
    if shortcuts::is_repeat(view, &words) && view.world.lexicon.find(&words).is_none() {
        return true;
    }
    // The referent of `it` is unknown until the preceding commands have run.
    if shortcuts::find_pronoun(view, &words).is_some() && correct::has_verb(view, &words) {
        return true;
    }
    !matches!(correct::correct_command(view, &words), Err(CommandError::Incomplete(_)))
}
