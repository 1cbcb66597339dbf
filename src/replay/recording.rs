//! A match as its events, which a screen can play from any tick.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Divergence, Recordable};
use crate::common::Diagnostics;
use crate::engine::{Outcome, Side, pool};
use crate::scripting::controller::{FaultGroup, FaultOccurrence};
use crate::session::{Log, Match, Setup};

/// A hash, and at most one keyframe, is stored for each interval of this many ticks.
pub const KEYFRAME_INTERVAL: u32 = 100;
/// A chart has about this many points over the maximum length of its match.
const SAMPLE_COUNT: u32 = 600;
const MAX_FAULT_OCCURRENCES: usize = 20_000;

/// The data of a recording that cannot be derived from its events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub outcome: Option<Outcome>,
    /// The match's hash after each [`KEYFRAME_INTERVAL`], and at its end.
    pub hashes: Vec<u64>,
    pub decisions: [u64; 2],
    pub faults: [Vec<FaultGroup>; 2],
    /// The newest faults, by tick.
    pub fault_occurrences: VecDeque<FaultOccurrence>,
}

/// How a recording relates to the current version of the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RulesStatus {
    /// It was recorded under the current version, or a [`Runner`](super::Runner) found no difference.
    Current,
    /// It was recorded under another version, and has not been compared with the current one.
    Unchecked {
        rules_version: u32,
    },
    Diverged(Divergence),
}

pub struct Recording<G: Recordable> {
    /// Its history grows with the match, so that match_loop it again gives the same events. Its teams
    /// have no brains if the replay omitted them.
    pub setup: Setup<G>,
    pub resolved: Arc<G::ResolvedScenario>,
    pub rules_status: RulesStatus,
    pub summary: Summary,
    /// Each tick's list of events, encoded.
    encoded_events: Vec<u8>,
    /// Where each tick ends in `encoded_events`.
    tick_end_offsets: Vec<usize>,
    /// For each tick, a bit for each event category that occurs in it.
    category_masks: Vec<u8>,
    keyframes: Vec<Cursor<G>>,
    head: Cursor<G>,
    samples: Vec<(u32, [Vec<u32>; 2])>,
}

/// A position in a recording, and the board there.
pub struct Cursor<G: Recordable> {
    pub tick_count: u32,
    pub board: G::Board,
}

impl<G: Recordable> Clone for Cursor<G> {
    fn clone(&self) -> Self {
        Self { tick_count: self.tick_count, board: self.board.clone() }
    }
}

impl<G: Recordable> Recording<G> {
    pub fn new(setup: Setup<G>, resolved: Arc<G::ResolvedScenario>) -> Self {
        let head = Cursor { tick_count: 0, board: G::initial_board(&resolved) };
        Self {
            setup,
            resolved,
            rules_status: RulesStatus::Current,
            summary: Summary::default(),
            encoded_events: Vec::new(),
            tick_end_offsets: Vec::new(),
            category_masks: Vec::new(),
            keyframes: vec![head.clone()],
            head,
            samples: Vec::new(),
        }
    }

    /// Plays a whole match.
    pub async fn play(setup: Setup<G>) -> Result<(Self, Log), Diagnostics> {
        let mut match_loop = Match::new(&setup)?;
        let (mut recording, mut log) =
            (Self::new(setup, match_loop.resolved_scenario().clone()), Log::default());
        while match_loop.outcome().is_none() {
            match_loop.tick().await;
            recording.record(&match_loop);
            log.record(&match_loop);
            if match_loop.tick_count().is_multiple_of(KEYFRAME_INTERVAL)
                || pool::is_time_slice_over()
            {
                pool::suspend_task().await;
            }
        }
        Ok((recording, log))
    }

    /// Adds the tick that was just played.
    pub fn record(&mut self, match_loop: &Match<G>) {
        let tick = self.tick_count();
        self.append(match_loop.events(), match_loop.encoded_events());
        match_loop.update_setup(&mut self.setup);
        let summary = &mut self.summary;
        (summary.outcome, summary.decisions) = (match_loop.outcome(), match_loop.decision_counts());
        if match_loop.tick_count().is_multiple_of(KEYFRAME_INTERVAL) || summary.outcome.is_some() {
            summary.hashes.push(match_loop.hash());
        }
        for (agent, _, call_output) in match_loop.call_outputs() {
            if let Some((_, group)) = call_output.fault {
                if summary.fault_occurrences.len() == MAX_FAULT_OCCURRENCES {
                    summary.fault_occurrences.pop_front();
                }
                summary.fault_occurrences.push_back(FaultOccurrence {
                    tick,
                    agent,
                    group_index: group,
                });
            }
        }
        for (recorded, side) in summary.faults.iter_mut().zip(Side::BOTH) {
            let groups = match_loop.fault_groups(side);
            recorded.extend_from_slice(&groups[recorded.len()..]);
            recorded.iter_mut().zip(groups).for_each(|(copy, group)| copy.count = group.count);
        }
    }

    pub(crate) fn append(&mut self, events: &[G::Event], encoded: &[u8]) {
        let tick = self.tick_count();
        self.encoded_events.extend_from_slice(encoded);
        self.tick_end_offsets.push(self.encoded_events.len());
        self.category_masks.push(
            events
                .iter()
                .filter_map(G::categorize_event)
                .fold(0, |mask, category| mask | 1 << category),
        );
        G::apply_events(&self.resolved, &mut self.head.board, tick, events);
        self.head.tick_count += 1;
        if tick.is_multiple_of(G::max_ticks(&self.resolved).div_ceil(SAMPLE_COUNT)) {
            self.samples
                .push((tick, Side::BOTH.map(|side| G::sample_series(&self.head.board, side))));
        }
        // A large board on which little happens is cheaper to recompute than to store.
        if self.tick_count().is_multiple_of(KEYFRAME_INTERVAL)
            && let Some(keyframe) = self.keyframes.last()
            && 8 * (self.encoded_events.len() - self.tick_offset(keyframe.tick_count))
                >= G::estimate_board_bytes(&self.head.board)
        {
            self.keyframes.push(self.head.clone());
        }
    }

    fn tick_offset(&self, tick: u32) -> usize {
        tick.checked_sub(1).map_or(0, |previous| self.tick_end_offsets[previous as usize])
    }

    /// The number of ticks recorded.
    pub fn tick_count(&self) -> u32 {
        self.head.tick_count
    }

    pub(crate) fn encoded_events(&self) -> &[u8] {
        &self.encoded_events
    }

    pub(crate) fn encoded_tick(&self, tick: u32) -> &[u8] {
        &self.encoded_events[self.tick_offset(tick)..self.tick_offset(tick + 1)]
    }

    pub fn events(&self, tick: u32) -> Vec<G::Event> {
        postcard::from_bytes(self.encoded_tick(tick))
            .expect("events were decoded when they were added")
    }

    /// The board after the last tick.
    pub fn last_board(&self) -> &G::Board {
        &self.head.board
    }

    /// A cursor before the first tick.
    pub fn initial_cursor(&self) -> Cursor<G> {
        self.keyframes[0].clone()
    }

    /// Moves `cursor` to just after `ticks` ticks, or to the end if there are fewer.
    pub fn seek(&self, cursor: &mut Cursor<G>, ticks: u32) {
        let ticks = ticks.min(self.tick_count());
        let keyframe =
            &self.keyframes[self.keyframes.partition_point(|it| it.tick_count <= ticks) - 1];
        if !(keyframe.tick_count..=ticks).contains(&cursor.tick_count) {
            *cursor = keyframe.clone();
        }
        for tick in cursor.tick_count..ticks {
            G::apply_events(&self.resolved, &mut cursor.board, tick, &self.events(tick));
        }
        cursor.tick_count = ticks;
    }

    /// The board after `ticks` ticks, or the last if there are fewer.
    pub fn board_after(&self, ticks: u32) -> G::Board {
        let mut cursor = self.initial_cursor();
        self.seek(&mut cursor, ticks);
        cursor.board
    }

    /// The first tick after `tick` that starts a run of events of `category`.
    pub fn find_next_event(&self, category: usize, tick: u32) -> Option<u32> {
        let has_event = |tick: u32| self.category_masks[tick as usize] & 1 << category != 0;
        let merge_gap_ticks = G::EVENT_CATEGORIES[category].merge_gap_ticks;
        (tick + 1..self.tick_count()).find(|&tick| {
            has_event(tick) && !(tick.saturating_sub(merge_gap_ticks)..tick).rev().any(has_event)
        })
    }

    /// The first fault after `tick`.
    pub fn find_next_fault(&self, tick: u32) -> Option<FaultOccurrence> {
        let Summary { faults, fault_occurrences, .. } = &self.summary;
        let first_occurrences = faults.iter().flat_map(|groups| groups.iter().enumerate());
        let first_occurrences = first_occurrences.map(|(group, first)| FaultOccurrence {
            tick: first.tick,
            agent: first.agent,
            group_index: group,
        });
        let newest =
            fault_occurrences.get(fault_occurrences.partition_point(|fault| fault.tick <= tick));
        first_occurrences
            .chain(newest.copied())
            .filter(|fault| fault.tick > tick)
            .min_by_key(|fault| fault.tick)
    }

    /// The ticks and values of one of a side's series, up to and including `tick`.
    pub fn list_series_points(
        &self,
        series: usize,
        side: Side,
        tick: u32,
    ) -> impl Iterator<Item = (u32, u32)> {
        let samples = self.samples.iter().take_while(move |(sample_tick, _)| *sample_tick <= tick);
        samples.map(move |(sample_tick, values)| (*sample_tick, values[side][series]))
    }

    pub fn has_sources(&self) -> bool {
        self.setup.teams.iter().all(|team| !team.brains.is_empty())
    }

    /// The version of the rules under which its setup gives its events.
    pub fn rules_version(&self) -> u32 {
        match &self.rules_status {
            RulesStatus::Current => G::RULES_VERSION,
            RulesStatus::Unchecked { rules_version } => *rules_version,
            RulesStatus::Diverged(divergence) => divergence.recorded_rules_version,
        }
    }

    /// Whether it is of another version of the rules, and has yet to be compared with this one.
    pub fn needs_rules_check(&self) -> bool {
        matches!(self.rules_status, RulesStatus::Unchecked { .. }) && self.has_sources()
    }

    /// Why it cannot be simulated again, as a predicate whose subject is the replay.
    pub fn describe_watch_only_reason(&self) -> Option<String> {
        match &self.rules_status {
            _ if !self.has_sources() => Some("was saved without the brains' sources".into()),
            RulesStatus::Current => None,
            RulesStatus::Unchecked { .. } => {
                Some("is still being compared with the current rules".into())
            }
            RulesStatus::Diverged(divergence) => Some(divergence.to_string()),
        }
    }
}
