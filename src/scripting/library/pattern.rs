//! Lua's patterns, matched with a count of the steps taken.

use std::ops::Range;

const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: usize = 200;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    #[error("pattern too complex")]
    TooComplex,
    #[error("malformed pattern (missing arguments to '%b')")]
    MissingBalanceArguments,
    #[error("missing '[' after '%f' in pattern")]
    MissingFrontierSet,
    #[error("malformed pattern (ends with '%')")]
    TrailingEscape,
    #[error("malformed pattern (missing ']')")]
    UnclosedSet,
    #[error("too many captures")]
    TooManyCaptures,
    #[error("invalid pattern capture")]
    UnopenedCapture,
    #[error("invalid capture index in pattern")]
    InvalidCaptureIndex,
    #[error("the match exceeds its step limit")]
    OutOfSteps,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Capture {
    Open(usize),
    Text(Range<usize>),
    Position(usize),
}

pub struct Matcher<'a> {
    subject: &'a [u8],
    pattern: &'a [u8],
    pub captures: Vec<Capture>,
    pub remaining_steps: u64,
    depth: usize,
}

/// The end offset of the match, if there is one.
type MatchResult = Result<Option<usize>, PatternError>;

impl<'a> Matcher<'a> {
    /// The `pattern` has no anchor at its start.
    pub fn new(subject: &'a [u8], pattern: &'a [u8]) -> Self {
        Self { subject, pattern, captures: Vec::new(), remaining_steps: 0, depth: 0 }
    }

    pub fn match_at(&mut self, start: usize) -> MatchResult {
        self.captures.clear();
        self.match_rest(start, 0)
    }

    fn consume_steps(&mut self, steps: usize) -> Result<(), PatternError> {
        self.remaining_steps =
            self.remaining_steps.checked_sub(steps as u64).ok_or(PatternError::OutOfSteps)?;
        Ok(())
    }

    /// Matches the pattern from `pattern_offset` against the subject from `offset`.
    fn match_rest(&mut self, offset: usize, pattern_offset: usize) -> MatchResult {
        if self.depth == MAX_DEPTH {
            return Err(PatternError::TooComplex);
        }
        self.depth += 1;
        let end = self.match_sequence(offset, pattern_offset);
        self.depth -= 1;
        end
    }

    fn match_sequence(&mut self, mut offset: usize, mut pattern_offset: usize) -> MatchResult {
        loop {
            self.consume_steps(1)?;
            let (end, next) = match self.pattern[pattern_offset..] {
                [] => return Ok(Some(offset)),
                [b'$'] => return Ok((offset == self.subject.len()).then_some(offset)),
                [b'(', b')', ..] => {
                    return self.open_capture(
                        Capture::Position(offset),
                        offset,
                        pattern_offset + 2,
                    );
                }
                [b'(', ..] => {
                    return self.open_capture(Capture::Open(offset), offset, pattern_offset + 1);
                }
                [b')', ..] => return self.close_capture(offset, pattern_offset + 1),
                [b'%', b'b', open, close, ..] => {
                    (self.match_balanced(offset, open, close)?, pattern_offset + 4)
                }
                [b'%', b'b', ..] => {
                    return Err(PatternError::MissingBalanceArguments);
                }
                [b'%', b'f', b'[', ..] => {
                    let set = self.parse_class(pattern_offset + 2)?;
                    let byte = |offset: usize| self.subject.get(offset).copied().unwrap_or(0);
                    let is_frontier = !class_contains(set, byte(offset.wrapping_sub(1)))
                        && class_contains(set, byte(offset));
                    (is_frontier.then_some(offset), pattern_offset + 2 + set.len())
                }
                [b'%', b'f', ..] => {
                    return Err(PatternError::MissingFrontierSet);
                }
                [b'%', digit @ b'0'..=b'9', ..] => {
                    (self.match_backreference(offset, digit)?, pattern_offset + 2)
                }
                _ => {
                    let class = self.parse_class(pattern_offset)?;
                    let next = pattern_offset + class.len();
                    let is_match = self.matches_class(class, offset)?;
                    match self.pattern.get(next) {
                        Some(b'?')
                            if is_match
                                && let Some(end) = self.match_rest(offset + 1, next + 1)? =>
                        {
                            return Ok(Some(end));
                        }
                        Some(b'?') => (Some(offset), next + 1),
                        Some(b'*' | b'-') if !is_match => (Some(offset), next + 1),
                        Some(b'*') => return self.match_greedy(class, offset, next + 1),
                        Some(b'+') if is_match => {
                            return self.match_greedy(class, offset + 1, next + 1);
                        }
                        Some(b'-') => return self.match_lazy(class, offset, next + 1),
                        _ => (is_match.then_some(offset + 1), next),
                    }
                }
            };
            let Some(end) = end else { return Ok(None) };
            (offset, pattern_offset) = (end, next);
        }
    }

    /// The character class at `pattern_offset`, which matches one byte.
    fn parse_class(&mut self, pattern_offset: usize) -> Result<&'a [u8], PatternError> {
        let rest = &self.pattern[pattern_offset..];
        let length = match rest {
            [b'%'] => return Err(PatternError::TrailingEscape),
            [b'%', ..] => 2,
            [b'[', ..] => {
                // A set's first member may be `]` itself.
                let first = if rest.get(1) == Some(&b'^') { 2 } else { 1 };
                let mut end = first;
                loop {
                    match rest.get(end) {
                        None => {
                            return Err(PatternError::UnclosedSet);
                        }
                        Some(b']') if end > first => break end + 1,
                        Some(b'%') => end += 2,
                        Some(_) => end += 1,
                    }
                }
            }
            _ => 1,
        };
        self.consume_steps(length / 8)?;
        Ok(&rest[..length])
    }

    fn matches_class(&mut self, class: &[u8], offset: usize) -> Result<bool, PatternError> {
        self.consume_steps(1 + class.len() / 8)?;
        Ok(self.subject.get(offset).is_some_and(|&byte| class_contains(class, byte)))
    }

    fn match_greedy(&mut self, class: &[u8], min: usize, next: usize) -> MatchResult {
        let mut max = min;
        while self.matches_class(class, max)? {
            max += 1;
        }
        (min..=max).rev().find_map(|offset| self.match_rest(offset, next).transpose()).transpose()
    }

    fn match_lazy(&mut self, class: &[u8], mut offset: usize, next: usize) -> MatchResult {
        loop {
            let end = self.match_rest(offset, next)?;
            if end.is_some() || !self.matches_class(class, offset)? {
                return Ok(end);
            }
            offset += 1;
        }
    }

    fn open_capture(&mut self, capture: Capture, offset: usize, next: usize) -> MatchResult {
        if self.captures.len() == MAX_CAPTURES {
            return Err(PatternError::TooManyCaptures);
        }
        self.captures.push(capture);
        let end = self.match_rest(offset, next)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close_capture(&mut self, offset: usize, next: usize) -> MatchResult {
        let innermost = self.captures.iter().enumerate().rev().find_map(|(index, capture)| {
            if let Capture::Open(start) = capture { Some((index, *start)) } else { None }
        });
        let (index, start) = innermost.ok_or(PatternError::UnopenedCapture)?;
        self.captures[index] = Capture::Text(start..offset);
        let end = self.match_rest(offset, next)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    fn match_balanced(&mut self, start: usize, open: u8, close: u8) -> MatchResult {
        if self.subject.get(start) != Some(&open) {
            return Ok(None);
        }
        let mut depth = 1;
        for offset in start + 1..self.subject.len() {
            self.consume_steps(1)?;
            let byte = self.subject[offset];
            depth += if byte == close { -1 } else { i32::from(byte == open) };
            if depth == 0 {
                return Ok(Some(offset + 1));
            }
        }
        Ok(None)
    }

    /// Matches the text of the capture numbered `digit` again.
    fn match_backreference(&mut self, offset: usize, digit: u8) -> MatchResult {
        match self.captures.get(usize::from(digit).wrapping_sub(b'1'.into())).cloned() {
            Some(Capture::Text(text)) => {
                self.consume_steps(text.len() / 16)?;
                let end = offset + text.len();
                Ok(self.subject[offset..].starts_with(&self.subject[text]).then_some(end))
            }
            Some(Capture::Position(_)) => Ok(None),
            _ => Err(PatternError::InvalidCaptureIndex),
        }
    }
}

fn class_contains(class: &[u8], byte: u8) -> bool {
    match *class {
        [b'.'] => true,
        [b'%', name] => is_in_named_class(name, byte),
        [b'[', b'^', ref members @ .., b']'] => !is_in_set(members, byte),
        [b'[', ref members @ .., b']'] => is_in_set(members, byte),
        _ => class == [byte],
    }
}

fn is_in_set(mut members: &[u8], byte: u8) -> bool {
    loop {
        let (is_member, length) = match *members {
            [] => return false,
            [b'%', name, ..] => (is_in_named_class(name, byte), 2),
            [low, b'-', high, ..] => ((low..=high).contains(&byte), 3),
            [member, ..] => (member == byte, 1),
        };
        if is_member {
            return true;
        }
        members = &members[length..];
    }
}

fn is_in_named_class(name: u8, byte: u8) -> bool {
    let is_member = match name.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return name == byte,
    };
    is_member != name.is_ascii_uppercase()
}
