//! Console input and output: a prompt and wrapped text on a terminal, plain text otherwise.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::protocol;
use crate::common::text;

/// Prose is hard to read in longer lines.
const MAX_LINE_WIDTH: usize = 100;

/// Maps a prefix of a line to the byte offset at which its completions start, and the completions.
type CompletionFunction = dyn Fn(&str) -> (usize, Vec<String>);

pub struct Completion(Box<CompletionFunction>);

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0(&line[..cursor]))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}

pub enum Console {
    Terminal(Box<Editor<Completion, MemHistory>>),
    Piped,
}

impl Console {
    pub fn new(complete: impl Fn(&str) -> (usize, Vec<String>) + 'static) -> anyhow::Result<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Self::Piped);
        }
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
        let mut editor = Editor::with_history(config.build(), MemHistory::new())?;
        editor.set_helper(Some(Completion(Box::new(complete))));
        Ok(Self::Terminal(Box::new(editor)))
    }

    /// Reads the next non-blank line. Returns `None` at the end of input.
    pub fn read_command(&mut self) -> anyhow::Result<Option<String>> {
        loop {
            let line = match self {
                Self::Piped => read_piped_line()?,
                Self::Terminal(editor) => match editor.readline("> ") {
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => None,
                    line => Some(line?),
                },
            };
            if !line.as_ref().is_some_and(|line| line.trim().is_empty()) {
                return Ok(line);
            }
        }
    }

    pub fn print_reply(&self, reply: &str) -> io::Result<()> {
        let reply = text::escape_controls(reply);
        let formatted = match self {
            Self::Piped => reply,
            Self::Terminal(_) => {
                textwrap::fill(&reply, textwrap::termwidth().min(MAX_LINE_WIDTH)).into()
            }
        };
        writeln!(io::stdout(), "{formatted}\n")
    }
}

/// Reads a line of standard input. An overlong line is truncated to a length that is still too
/// long.
pub fn read_piped_line() -> io::Result<Option<String>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(protocol::MAX_REQUEST_BYTES).read_until(b'\n', &mut bytes)?;
    if bytes.len() as u64 == protocol::MAX_REQUEST_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!bytes.is_empty()).then(|| protocol::decode_line(&bytes)))
}
