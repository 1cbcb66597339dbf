//! The request and the output of each call, for as many ticks as fit in the size limit.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::{Match, Playable};
use crate::engine::{ObjectId, Request, Side};
use crate::scripting::controller::CallOutput;

const MAX_BYTES: usize = 48 << 20;
/// The limit on the output of all agents' last calls, which are never evicted.
const MAX_LATEST_OUTPUT_BYTES: usize = 16 << 20;

/// One call.
pub struct Entry<G: Playable> {
    pub tick: u32,
    pub request: Request<G::Observation>,
    pub call_output: CallOutput,
}

impl<G: Playable> Entry<G> {
    fn estimated_bytes(&self) -> usize {
        const ITEM_OVERHEAD_BYTES: usize = 48;
        let CallOutput { printed, marks, side_effects, fault, .. } = &self.call_output;
        let texts = printed.iter().chain(side_effects).chain(marks.iter().map(|mark| &mark.text));
        let frames = fault.iter().flat_map(|(fault, _)| &fault.traceback);
        let texts = texts.chain(frames.flat_map(|frame| [&frame.file, &frame.context]));
        let texts = texts.chain(fault.iter().map(|(fault, _)| &fault.message));
        // A queue's capacity may be twice its length.
        2 * size_of::<Self>()
            + G::estimate_observation_bytes(&self.request.observation)
            + texts.map(|text| ITEM_OVERHEAD_BYTES + text.len()).sum::<usize>()
    }
}

fn count_output_bytes(call_output: &CallOutput) -> usize {
    call_output.printed_bytes() + call_output.mark_bytes()
}

/// The newest calls of a match, and the last call of each agent before those.
pub struct Trace<G: Playable> {
    by_agent: BTreeMap<ObjectId, VecDeque<Entry<G>>>,
    /// For each entry that is not its agent's latest, the tick of the next entry, and the agent.
    superseded: VecDeque<(u32, ObjectId)>,
    bytes: usize,
    latest_output_bytes: usize,
    ticks: Range<u32>,
}

impl<G: Playable> Default for Trace<G> {
    fn default() -> Self {
        Self {
            by_agent: BTreeMap::new(),
            superseded: VecDeque::new(),
            bytes: 0,
            latest_output_bytes: 0,
            ticks: 0..0,
        }
    }
}

impl<G: Playable> Trace<G> {
    /// Takes the calls of the tick that was just played.
    pub fn record(&mut self, match_loop: &mut Match<G>) {
        let tick = match_loop.tick_count() - 1;
        for side in Side::BOTH {
            for (request, mut call_output) in match_loop.drain_calls(side) {
                let agent = ObjectId { side, id: request.agent };
                let entries = self.by_agent.entry(agent).or_default();
                if let Some(previous) = entries.back() {
                    self.bytes += previous.estimated_bytes();
                    self.latest_output_bytes -= count_output_bytes(&previous.call_output);
                    self.superseded.push_back((tick, agent));
                }
                let output_bytes = count_output_bytes(&call_output);
                if output_bytes > 0
                    && self.latest_output_bytes + output_bytes > MAX_LATEST_OUTPUT_BYTES
                {
                    call_output.printed = vec!["(not kept: the units' output is too large)".into()];
                    call_output.marks = Vec::new();
                }
                self.latest_output_bytes += count_output_bytes(&call_output);
                entries.push_back(Entry { tick, request, call_output });
            }
        }
        self.ticks.end = tick + 1;
        while let Some((next_entry_tick, agent)) =
            self.superseded.pop_front_if(|_| self.bytes > MAX_BYTES)
        {
            let entries = self.by_agent.entry(agent).or_default();
            self.bytes -= entries.pop_front().map_or(0, |oldest| oldest.estimated_bytes());
            if entries.len() < entries.capacity() / 4 {
                entries.shrink_to_fit();
            }
            self.ticks.start = next_entry_tick;
        }
    }

    /// The ticks at which every agent's latest call is known.
    pub fn ticks(&self) -> Range<u32> {
        self.ticks.clone()
    }

    /// An agent's calls up to and including `tick`, the latest first.
    pub fn list_calls(&self, agent: ObjectId, tick: u32) -> impl Iterator<Item = &Entry<G>> {
        self.by_agent.get(&agent).into_iter().flat_map(move |entries| {
            entries.range(..entries.partition_point(|entry| entry.tick <= tick)).rev()
        })
    }
}
