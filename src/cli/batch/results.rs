//! The file that `--results` names.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::common::{Diagnostic, files, text};
use crate::engine::Game;
use crate::games::{GameKind, UnknownGame, with_game};
use crate::tournament::{BatchResults, Entry, RunMismatch, Schedule};

const MAX_FILE_BYTES: usize = 1 << 30;

/// Returns `None` for a file in which nothing was written yet.
pub fn read_results(path: &Path) -> Result<Option<BatchResults>, Diagnostic> {
    parse_results(path, &files::read_text(path, MAX_FILE_BYTES)?)
}

/// The version of the rules that this program plays for the game of `schedule`.
pub fn get_current_rules_version(schedule: &Schedule) -> Result<u32, UnknownGame> {
    Ok(with_game!(GameKind::from_name(&schedule.game)?, G => G::RULES_VERSION))
}

fn parse_results(path: &Path, text: &str) -> Result<Option<BatchResults>, Diagnostic> {
    let Some(batch_results) = BatchResults::parse(&path.to_string_lossy(), text)? else {
        return Ok(None);
    };
    let current = get_current_rules_version(batch_results.schedule())
        .map_err(|message| Diagnostic::new(path.display(), message))?;
    let versions = batch_results.games().map(|game| game.rules_version);
    let newest = versions.fold(batch_results.schedule().rules_version, u32::max);
    if newest > current {
        let message =
            format!("has rules version {newest}, and this program plays version {current}");
        return Err(Diagnostic::new(path.display(), message)
            .with_hint("upgrade WozCraft to open it".to_owned()));
    }
    Ok(Some(batch_results))
}

/// Warns if the run in `path` had another CPU limit than `schedule`.
pub fn warn_if_cpu_limit_differs(path: &Path, stored: &Schedule, schedule: &Schedule) {
    if let (Some(stored), Some(limit)) = (stored.cpu_limit(), schedule.cpu_limit())
        && stored != limit
    {
        let (stored, limit) = (stored.as_secs_f64(), limit.as_secs_f64());
        let message = format!("its games had a CPU limit of {stored} s, not {limit} s");
        eprintln!("{}", Diagnostic::new(path.display(), message).into_warning());
    }
}

/// A results file that no other run can write to. It is only ever truncated and appended to through
/// one handle, which holds the lock.
pub struct ResultsFile {
    path: PathBuf,
    file: File,
    /// UTF-8, unless an editor has saved the file as UTF-16.
    encoding: &'static Encoding,
}

impl ResultsFile {
    /// Locks and reads the file, and calls `prepare` with its results. That returns the schedule to
    /// continue with, and any other value. If it fails, or the file belongs to another run, the
    /// file is neither created nor changed.
    pub fn open<T>(
        path: &Path,
        prepare: impl FnOnce(Option<&BatchResults>) -> anyhow::Result<(Schedule, T)>,
    ) -> anyhow::Result<(Self, BatchResults, T)> {
        let existing = path.exists().then(|| open_locked(path)).transpose()?;
        let bytes = match &existing {
            Some(file) => files::read_from(file, path, MAX_FILE_BYTES)?,
            None => Vec::new(),
        };
        let text = text::decode(&bytes);
        let stored = parse_results(path, &text)?;
        let (schedule, value) = prepare(stored.as_ref())?;
        let is_header_current = stored.as_ref().is_some_and(|it| *it.schedule() == schedule);
        let batch_results = match stored {
            Some(stored) => migrate_results(path, stored, schedule)?,
            None => BatchResults::new(schedule),
        };

        let file = existing.map_or_else(|| create_locked(path), Ok)?;
        let encoding = Encoding::for_bom(&bytes).map_or(UTF_8, |(encoding, _)| encoding);
        let mut results = Self { path: path.to_owned(), file, encoding };
        results
            .repair_last_line(&bytes, &text)
            .map_err(|error| files::build_write_error(path, &error))?;
        if !is_header_current {
            results.append(&Entry::Run(batch_results.schedule().clone().into()))?;
        }
        Ok((results, batch_results, value))
    }

    /// Writes each line at once, so that however the process ends, only the last can be truncated.
    pub fn append(&mut self, entry: &Entry) -> Result<(), Diagnostic> {
        let bytes = self.encode(&entry.to_line());
        self.file.write_all(&bytes).map_err(|error| files::build_write_error(&self.path, &error))
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into()
        }
    }

    /// Terminates a last line that is complete, or removes one that is truncated. `bytes` are the
    /// file's contents, and `text` their decoding.
    fn repair_last_line(&mut self, bytes: &[u8], text: &str) -> io::Result<()> {
        let last_line = text.rsplit('\n').next().unwrap_or_default();
        let line_feed = self.encode("\n");
        if Entry::is_complete_line(last_line) {
            self.file.write_all(&line_feed)
        } else if last_line.is_empty() {
            Ok(())
        } else {
            let bom_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
            let index = bytes.chunks(line_feed.len()).rposition(|unit| unit == line_feed);
            let length = index.map_or(bom_length, |index| (index + 1) * line_feed.len()) as u64;
            self.file.set_len(length)?;
            self.file.seek(SeekFrom::Start(length)).map(drop)
        }
    }
}

fn migrate_results(
    path: &Path,
    stored: BatchResults,
    schedule: Schedule,
) -> Result<BatchResults, Diagnostic> {
    let (stored_shard, shard) = (stored.schedule().shard, schedule.shard);
    warn_if_cpu_limit_differs(path, stored.schedule(), &schedule);
    let migrated = match stored_shard == shard {
        true => stored.migrate_to(schedule),
        false => Err(RunMismatch::Shard { actual: stored_shard, expected: shard }),
    };
    migrated.map_err(|mismatch| {
        Diagnostic::new(path.display(), format!("cannot resume a different run: {mismatch}"))
            .with_hint("specify another file, or delete this one to restart the run".to_owned())
    })
}

/// Not in append mode, in which Windows cannot truncate.
fn open_locked(path: &Path) -> Result<File, Diagnostic> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    // A Windows lock would also exclude readers such as `merge`. This excludes only writers.
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ);
    }
    let file = options.open(path).map_err(|error| match files::is_sharing_violation(&error) {
        true => build_in_use_error(path),
        false => files::build_write_error(path, &error),
    })?;
    // Other errors are ignored, since some clusters' file systems have no locks.
    if !cfg!(windows) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(build_in_use_error(path));
    }
    Ok(file)
}

fn create_locked(path: &Path) -> Result<File, Diagnostic> {
    let file = open_locked(path)?;
    // Another run may have created the file since it was found missing.
    if fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0) {
        return Err(build_in_use_error(path));
    }
    Ok(file)
}

fn build_in_use_error(path: &Path) -> Diagnostic {
    Diagnostic::new(path.display(), "is in use by another run")
        .with_hint("use a separate file for each shard".to_owned())
}
