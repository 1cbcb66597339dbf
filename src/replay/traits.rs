//! What a game supplies so that its matches can be recorded and stored.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::{Side, Simulation};
use crate::session::Playable;

/// Reconstructs the state of a match from its events, without the rules.
pub trait BoardProjection: Simulation<Event: DeserializeOwned> {
    /// The state of a match as plain data.
    type Board: Clone + Send + Sync;

    fn initial_board(resolved: &Self::ResolvedScenario) -> Self::Board;
    /// Applies one tick. The events may come from a corrupt file, so none may cause a panic.
    fn apply_events(
        resolved: &Self::ResolvedScenario,
        board: &mut Self::Board,
        tick: u32,
        events: &[Self::Event],
    );
    /// The approximate memory size of `board`.
    fn estimate_board_bytes(board: &Self::Board) -> usize;
}

/// A kind of event that the timeline can jump to.
pub struct EventCategory {
    pub name: &'static str,
    /// Events of this category that are at most this many ticks apart count as one.
    pub merge_gap_ticks: u32,
}

/// The numbers for reports, charts and the timeline.
pub trait Statistics: BoardProjection {
    /// At most 8.
    const EVENT_CATEGORIES: &'static [EventCategory];
    /// The time series that are charted for each side.
    const SERIES_NAMES: &'static [&'static str];

    /// An index into [`Self::EVENT_CATEGORIES`].
    fn categorize_event(event: &Self::Event) -> Option<usize>;
    /// A value for each of [`Self::SERIES_NAMES`].
    fn sample_series(board: &Self::Board, side: Side) -> Vec<u32>;
    /// What `match` reports about a side: counts, or objects of counts.
    fn side_statistics(
        board: &Self::Board,
        side: Side,
    ) -> serde_json::Map<String, serde_json::Value>;
    /// The value that would decide the match if it ended now.
    fn score(board: &Self::Board, side: Side) -> u32;

    /// The first side's fraction of the sum of both scores.
    fn score_share(board: &Self::Board) -> f32 {
        let [first, second] = Side::BOTH.map(|side| Self::score(board, side) as f32);
        if first + second > 0.0 { first / (first + second) } else { 0.5 }
    }
}

/// How replays and links store the commands of an input log.
pub trait CommandSchema: Simulation {
    /// A command in format 2, in postcard's encoding.
    type StoredCommand: Serialize + DeserializeOwned;

    fn encode_command(command: &Self::Command) -> Self::StoredCommand;
    /// `None` if `stored` is corrupt.
    fn decode_command(stored: Self::StoredCommand) -> Option<Self::Command>;
    /// The code of `command` in format 1, if it has one.
    fn encode_action_code(command: &Self::Command) -> Option<u32>;
    fn decode_action_code(code: u32) -> Self::Command;
}

/// A game whose matches can be played, recorded and stored.
pub trait Recordable: Playable + Statistics + CommandSchema {}

impl<G: Playable + Statistics + CommandSchema> Recordable for G {}
