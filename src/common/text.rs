//! Decoding, escaping and formatting of user-supplied text.

use std::borrow::Cow;

/// Decodes `bytes` as UTF-8, or in the encoding of their byte order mark.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The encoding that [`decode`] uses for `bytes` and the text before the first malformed sequence,
/// or `None` if `bytes` is well formed.
pub fn find_encoding_error(bytes: &[u8]) -> Option<(&'static str, String)> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len())?;
    let mut prefix = String::with_capacity(capacity);
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut prefix, true);
    (result != encoding_rs::DecoderResult::InputEmpty).then(|| (decoder.encoding().name(), prefix))
}

/// Converts CRLF and CR line endings in `text` to LF.
pub fn normalize_line_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Escapes every control character in `text` except newline and tab, so that a terminal does not
/// interpret it.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    let needs_escape =
        |character: char| character.is_control() && character != '\n' && character != '\t';
    if !text.contains(needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if needs_escape(character) {
            escaped.extend(character.escape_default())
        } else {
            escaped.push(character)
        }
    }
    Cow::Owned(escaped)
}

/// Truncates `text` to at most `max_bytes`, including a trailing ellipsis.
pub fn truncate(mut text: String, max_bytes: usize) -> String {
    if text.len() > max_bytes {
        text.truncate(text.floor_char_boundary(max_bytes - '…'.len_utf8()));
        text.push('…');
        text.shrink_to_fit();
    }
    text
}

/// Returns the word in `known` with the smallest edit distance to `word`, if that is small enough
/// for a typo.
pub fn find_nearest_word<'k>(
    word: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Option<&'k str> {
    const MAX_WORD_BYTES: usize = 64;
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let word = word.to_lowercase();
    let max_distance = word.len().div_ceil(4).min(3);
    known
        .into_iter()
        .filter(|candidate| candidate.len() <= MAX_WORD_BYTES)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= max_distance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// A hint that names the [`nearest`] word.
pub fn suggest_correction<'k>(
    word: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Option<String> {
    find_nearest_word(word, known).map(|suggestion| format!("did you mean `{suggestion}`?"))
}

/// The last `count` segments of `path`, as a relative path. The rest identifies its owner.
pub fn keep_last_segments(path: &str, count: usize) -> String {
    let is_root = |segment: &str| segment.is_empty() || segment.ends_with(':');
    let segments = path.rsplit(['/', '\\']).take_while(|segment| !is_root(segment));
    let mut kept: Vec<&str> = segments.take(count).collect();
    kept.reverse();
    kept.join("/")
}

/// A count with its noun: "1 fault", "2 faults".
pub fn pluralize(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(escape_controls("a\u{1b}[2J\r\u{9b}\n"), "a\\u{1b}[2J\\r\\u{9b}\n");
    }

    #[test]
    fn truncation_keeps_character_boundaries() {
        assert_eq!(truncate("ééééé".into(), 8), "éé…");
    }

    #[test]
    fn only_a_similar_word_is_suggested() {
        assert_eq!(find_nearest_word("Baracks", ["farm", "barracks"]), Some("barracks"));
        assert_eq!(find_nearest_word("tower", ["farm", "barracks"]), None);
    }
}
