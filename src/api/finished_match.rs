//! A match that has ended.

use super::Error;
use crate::common::Diagnostic;
use crate::render::Presentation;
use crate::replay::{self, LineReport, Recording, Report, link};
use crate::session::Log;

/// A match that has been played.
pub struct Match {
    pub report: Report,
    /// What the brains printed, by tick. Of a very long log, only the newest lines are kept.
    pub log: Vec<LineReport>,
    recording: Box<dyn AnyRecording>,
}

impl Match {
    pub(super) fn new<G: Presentation>(recording: Recording<G>, log: &Log) -> Self {
        let report = recording.report().expect("the match has ended");
        Self { report, log: log.to_line_reports::<G>(), recording: Box::new(recording) }
    }

    /// The board as `wozcraft replay show` prints it, after `ticks` ticks or else at the end.
    pub fn board(&self, ticks: u32) -> String {
        self.recording.format_board(ticks)
    }

    /// The bytes of a `.wozreplay` file. Without the brains' sources it can only be watched.
    pub fn replay(&self, with_sources: bool) -> Vec<u8> {
        self.recording.encode_replay(with_sources)
    }

    /// A link that contains the match and both teams' Lua. `address` is the URL of a hosted copy of
    /// the game, or empty.
    pub fn link(&self, address: &str) -> Result<String, Error> {
        self.recording.encode_link(address).map_err(Error::new)
    }
}

/// A [`Recording`] of any game.
trait AnyRecording: Send + Sync {
    fn format_board(&self, tick_count: u32) -> String;
    fn encode_replay(&self, with_sources: bool) -> Vec<u8>;
    fn encode_link(&self, base_url: &str) -> Result<String, Diagnostic>;
}

impl<G: Presentation> AnyRecording for Recording<G> {
    fn format_board(&self, tick_count: u32) -> String {
        G::format_board(&self.resolved, &self.board_after(tick_count))
    }

    fn encode_replay(&self, with_sources: bool) -> Vec<u8> {
        replay::encode_replay(self, with_sources)
    }

    fn encode_link(&self, base_url: &str) -> Result<String, Diagnostic> {
        link::encode_link(base_url, &self.setup)
    }
}
