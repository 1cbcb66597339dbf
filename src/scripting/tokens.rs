//! A minimal Lua tokenizer, which finds names and strings outside comments.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    /// The contents of a string literal, with its escapes unprocessed.
    Text(&'a str),
    Symbol(char),
}

/// The tokens of `source`, with their byte ranges. Invalid source is tokenized without an error.
pub fn tokenize(source: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let (token, length) = match first {
            '-' if let Some(comment) = rest.strip_prefix("--") => {
                let line_length = || comment.find('\n').unwrap_or(comment.len());
                (
                    None,
                    2 + parse_long_bracket(comment).map_or_else(line_length, |(_, length)| length),
                )
            }
            '[' if let Some((text, length)) = parse_long_bracket(rest) => {
                (Some(Token::Text(text)), length)
            }
            '"' | '\'' => {
                let mut is_escaped = false;
                let is_terminator = |c| {
                    let is_terminator = !is_escaped && (c == first || c == '\n');
                    is_escaped = !is_escaped && c == '\\';
                    is_terminator
                };
                let end = rest[1..].find(is_terminator).map_or(rest.len(), |offset| offset + 1);
                (Some(Token::Text(&rest[1..end])), rest.len().min(end + 1))
            }
            _ if is_word(first) => {
                let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                (Some(Token::Word(&rest[..length])), length)
            }
            _ => (
                (!matches!(first, ' ' | '\t'..='\r')).then_some(Token::Symbol(first)),
                first.len_utf8(),
            ),
        };
        tokens.extend(token.map(|token| (token, start..start + length)));
        start += length;
    }
    tokens
}

/// The contents and the total length of a `[==[ ... ]==]` at the start of `text`.
fn parse_long_bracket(text: &str) -> Option<(&str, usize)> {
    let rest = text.strip_prefix('[')?;
    let body = rest.trim_start_matches('=').strip_prefix('[')?;
    let opener_length = text.len() - body.len();
    let closer = format!("]{}]", "=".repeat(opener_length - 2));
    Some(
        body.find(&closer)
            .map_or((body, text.len()), |end| (&body[..end], end + 2 * opener_length)),
    )
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    #[test]
    fn comments_and_strings_are_not_tokenized() {
        let source = "a --[=[ b ]] c ]=] 'd\\'' -- e\n[[f]].é \"open";
        let tokens: Vec<_> = tokenize(source).into_iter().map(|(token, _)| token).collect();
        assert_eq!(
            tokens,
            [Word("a"), Text("d\\'"), Text("f"), Symbol('.'), Symbol('é'), Text("open")]
        );
    }
}
