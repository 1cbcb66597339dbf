//! The text of a results file: JSON Lines, of which the first describes the run.

mod schema;

use thiserror::Error;

use self::schema::{LineV1, VERSION};
use super::{BatchResults, Entry, RunMismatch, ScheduleError, Shard};
use crate::common::Diagnostic;

const FILE_PREFIX: &[u8] = br#"{"run":"#;

/// Why one line of a results file is rejected.
#[derive(Debug, Error)]
enum LineError {
    #[error("has results format {version}, and this program reads format {VERSION}")]
    UnsupportedVersion { version: u64 },
    #[error("not a line of a results file: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error(transparent)]
    InvalidSchedule(#[from] ScheduleError),
    #[error("the run before this line is a different one: {0}")]
    DifferentRun(#[from] RunMismatch),
    #[error("a result precedes the \"run\" line")]
    MissingRunLine,
}

impl LineError {
    fn to_diagnostic(&self, file: &str, line_number: u32) -> Diagnostic {
        let is_newer =
            matches!(*self, Self::UnsupportedVersion { version } if version > VERSION.into());
        Diagnostic::new(file, self)
            .with_line("", line_number, |_| None)
            .with_hint(is_newer.then(|| "upgrade WozCraft to open it".to_owned()))
    }
}

impl Entry {
    /// Returns its line of a results file, with the line terminator.
    pub fn to_line(&self) -> String {
        serde_json::to_string(&LineV1::from(self.clone())).expect("an entry is plain data") + "\n"
    }

    /// Whether `line` is an untruncated line of a results file.
    pub fn is_complete_line(line: &str) -> bool {
        parse_line(line).is_ok()
    }
}

impl BatchResults {
    /// Parses a results file, or several that were concatenated. A truncated last line is not an
    /// error. Returns `None` if there is no complete line. `file` is its name in diagnostics.
    pub fn parse(file: &str, text: &str) -> Result<Option<Self>, Diagnostic> {
        let mut parser = Parser::default();
        for (line, line_number) in text.split_inclusive('\n').zip(1..) {
            parser.add_line(line).map_err(|error| error.to_diagnostic(file, line_number))?;
        }
        Ok(parser.results)
    }
}

#[derive(Default)]
struct Parser {
    results: Option<BatchResults>,
    /// The rules version in the latest "run" line.
    rules_version: u32,
}

impl Parser {
    fn add_line(&mut self, line: &str) -> Result<(), LineError> {
        let entry = match parse_line(line) {
            Err(LineError::Malformed(error))
                if line.trim().is_empty() || self.is_truncated(line, &error) =>
            {
                return Ok(());
            }
            stored => stored?.into_entry(self.rules_version),
        };
        let Entry::Run(mut schedule) = entry else {
            self.results.as_mut().ok_or(LineError::MissingRunLine)?.add_entry(entry);
            return Ok(());
        };
        schedule.validate()?;
        self.rules_version = schedule.rules_version;
        self.results = Some(match self.results.take() {
            None => BatchResults::new(*schedule),
            Some(earlier) => {
                if earlier.schedule().shard != schedule.shard {
                    schedule.shard = Shard::WHOLE;
                }
                earlier.migrate_to(*schedule)?
            }
        });
        Ok(())
    }

    fn is_truncated(&self, line: &str, error: &serde_json::Error) -> bool {
        let has_prefix = FILE_PREFIX.iter().zip(line.bytes()).all(|(left, right)| *left == right);
        !line.ends_with('\n') && (self.results.is_some() || error.is_eof() && has_prefix)
    }
}

fn parse_line(line: &str) -> Result<LineV1, LineError> {
    let stored = serde_json::from_str(line);
    // Another version may have other fields, so its error takes precedence over a parse error.
    if !matches!(stored, Ok(LineV1::Game(_)))
        && let Some(version) = schema::parse_version(line)
        && version != u64::from(VERSION)
    {
        return Err(LineError::UnsupportedVersion { version });
    }
    Ok(stored?)
}
