//! The tokens of DOT: whitespace, comments, punctuation, keywords and the four kinds of ID.

use super::{Name, SyntaxError};
use crate::adventure::world::Span;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

pub struct Lexer<'s> {
    text: &'s str,
    /// The byte offset of the first character that is not consumed.
    pub offset: usize,
    /// Receives each recoverable error.
    report_error: &'s mut dyn FnMut(SyntaxError),
}

/// Includes `.`, so that `st.ives` is reported as one name that lacks quotes.
fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || matches!(character, '_' | '.')
        || !(character.is_ascii() || character.is_whitespace())
}

fn is_identifier(word: &str) -> bool {
    !word.contains(['.', '-']) && !word.starts_with(|first: char| first.is_ascii_digit())
}

fn is_numeral(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word).replacen('.', "", 1);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'s> Lexer<'s> {
    pub fn new(text: &'s str, report_error: &'s mut dyn FnMut(SyntaxError)) -> Self {
        Self { text, offset: 0, report_error }
    }

    /// Builds a fatal error at the current offset.
    pub fn build_error(&self, message: impl Into<String>) -> SyntaxError {
        let offset = self.offset.min(self.text.trim_end().len().saturating_sub(1));
        SyntaxError { span: offset..offset + 1, message: message.into() }
    }

    pub fn build_expected_error(&self, expected: &str) -> SyntaxError {
        let suffix = if self.offset == self.text.len() { ", but the file ends" } else { "" };
        self.build_error(format!("expected {expected}{suffix}"))
    }

    pub fn report_recoverable(&mut self, span: Span, message: impl Into<String>) {
        (self.report_error)(SyntaxError { span, message: message.into() });
    }

    /// Skips whitespace and comments, and returns the text from the next token on.
    pub fn peek_text(&mut self) -> Result<&'s str, SyntaxError> {
        loop {
            let rest = self.text[self.offset..].trim_start_matches([' ', '\t', '\r', '\n']);
            self.offset = self.text.len() - rest.len();
            self.offset += if let Some(comment) = rest.strip_prefix("/*") {
                comment.find("*/").ok_or_else(|| self.build_error("unterminated comment"))? + 4
            } else if rest.starts_with("//") || rest.starts_with('#') {
                rest.find('\n').unwrap_or(rest.len())
            } else if let Some(after_mark) = rest.strip_prefix('\u{feff}')
                && !after_mark.starts_with(is_word_character)
            {
                rest.len() - after_mark.len()
            } else if let Some(space) = rest.chars().next().filter(|first| first.is_whitespace()) {
                let length = rest.len() - rest.trim_start().len();
                let message = format!("U+{:04X} is not a separator: use a space", u32::from(space));
                self.report_recoverable(self.offset..self.offset + space.len_utf8(), message);
                length
            } else {
                return Ok(rest);
            };
        }
    }

    /// Consumes `symbol` if it is the next token.
    pub fn consume_symbol(&mut self, symbol: &str) -> Result<bool, SyntaxError> {
        let is_next = self.peek_text()?.starts_with(symbol);
        self.offset += if is_next { symbol.len() } else { 0 };
        Ok(is_next)
    }

    pub fn expect_symbol(&mut self, symbol: &str) -> Result<(), SyntaxError> {
        match self.consume_symbol(symbol)? {
            true => Ok(()),
            false => Err(self.build_expected_error(&format!("`{symbol}`"))),
        }
    }

    /// Consumes `keyword`, in any letter case, if it is the next token.
    pub fn consume_keyword(&mut self, keyword: &str) -> Result<bool, SyntaxError> {
        let is_next = self.peek_word()?.eq_ignore_ascii_case(keyword);
        self.offset += if is_next { keyword.len() } else { 0 };
        Ok(is_next)
    }

    fn peek_word(&mut self) -> Result<&'s str, SyntaxError> {
        let rest = self.peek_text()?;
        let unsigned = rest.strip_prefix('-').filter(|tail| tail.starts_with(is_word_character));
        let after_word = unsigned.unwrap_or(rest).trim_start_matches(is_word_character);
        Ok(&rest[..rest.len() - after_word.len()])
    }

    /// Reads an ID. `expected` describes it in the error if there is none.
    pub fn read_id(&mut self, expected: &str) -> Result<Name, SyntaxError> {
        if self.peek_text()?.starts_with(['"', '<']) {
            return self.read_concatenation();
        }
        let word = self.peek_word()?;
        if word.is_empty() {
            return Err(self.build_expected_error(expected));
        }
        let span = self.offset..self.offset + word.len();
        let after_word = &self.text[span.end..];
        // Graphviz rejects `magic-wand`, and reads `room-1` as the two nodes `room` and `-1`.
        if after_word.strip_prefix('-').is_some_and(|tail| tail.starts_with(is_word_character))
            || (word.starts_with('-') && !is_numeral(word))
        {
            let rest = &self.text[span.start..];
            let length = rest.find(|next| !is_word_character(next) && next != '-');
            let name = &rest[..length.unwrap_or(rest.len())];
            let message = format!("a name with a hyphen needs quotes: write \"{name}\"");
            return Err(SyntaxError { span: span.start..span.start + name.len(), message });
        }
        if KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word)) {
            let message = format!("`{word}` is a keyword: write \"{word}\"");
            self.report_recoverable(span.clone(), message);
        } else if !is_identifier(word) && !is_numeral(word) {
            let message = "a name with a period or a leading digit needs quotes";
            self.report_recoverable(span.clone(), format!("{message}: write \"{word}\""));
        }
        self.offset = span.end;
        Ok(Name { text: word.to_owned(), span })
    }

    /// Reads one quoted or HTML string, or several joined by `+`.
    fn read_concatenation(&mut self) -> Result<Name, SyntaxError> {
        let (start, mut text) = (self.offset, String::new());
        loop {
            match self.peek_text()?.chars().next() {
                Some('"') => self.append_quoted_string(&mut text)?,
                Some('<') => self.append_html_string(&mut text)?,
                _ => return Err(self.build_expected_error("a quoted string after `+`")),
            }
            let end = self.offset;
            if !self.consume_symbol("+")? {
                return Ok(Name { text, span: start..end });
            }
        }
    }

    /// `\n` and `\\` are unescaped as Graphviz unescapes them in a label.
    fn append_quoted_string(&mut self, text: &mut String) -> Result<(), SyntaxError> {
        let mut characters = self.text[self.offset + 1..].chars();
        loop {
            match characters.next().ok_or_else(|| self.build_error("unterminated string"))? {
                '"' => break,
                '\\' => match characters.next() {
                    Some('\n') | None => {}
                    Some('n') => text.push('\n'),
                    Some(escaped @ ('"' | '\\')) => text.push(escaped),
                    Some(other) => text.extend(['\\', other]),
                },
                other => text.push(other),
            }
        }
        self.offset = self.text.len() - characters.as_str().len();
        Ok(())
    }

    fn append_html_string(&mut self, text: &mut String) -> Result<(), SyntaxError> {
        let (rest, mut depth) = (&self.text[self.offset..], 0);
        let end = rest.find(|character| {
            depth += i32::from(character == '<') - i32::from(character == '>');
            depth == 0
        });
        let end = end.ok_or_else(|| self.build_error("unterminated HTML string"))?;
        self.offset += end + 1;
        text.push_str(&rest[1..end]);
        Ok(())
    }
}
