//! What the brains printed.

use std::collections::VecDeque;

use super::{Match, Playable};
use crate::engine::{ObjectId, Side};

/// The size limit of a side's log. The oldest lines are evicted.
const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub tick: u32,
    pub agent: ObjectId,
    pub role: usize,
    pub text: String,
}

impl LogLine {
    fn estimated_bytes(&self) -> usize {
        size_of::<Self>() + self.text.len()
    }
}

#[derive(Default)]
pub struct Log {
    lines: [VecDeque<LogLine>; 2],
    bytes: [usize; 2],
    dropped_counts: [u64; 2],
}

impl Log {
    /// Adds the tick that was just played.
    pub fn record<G: Playable>(&mut self, match_loop: &Match<G>) {
        for (agent, role, call_output) in match_loop.call_outputs() {
            let side = agent.side;
            for text in &call_output.printed {
                let line =
                    LogLine { tick: match_loop.tick_count() - 1, agent, role, text: text.clone() };
                self.bytes[side] += line.estimated_bytes();
                self.lines[side].push_back(line);
                while let Some(oldest) =
                    self.lines[side].pop_front_if(|_| self.bytes[side] > MAX_BYTES)
                {
                    self.bytes[side] -= oldest.estimated_bytes();
                    self.dropped_counts[side] += 1;
                }
            }
        }
    }

    /// Both sides' lines, by tick.
    pub fn lines(&self) -> Vec<&LogLine> {
        let mut lines: Vec<_> = self.lines.iter().flatten().collect();
        lines.sort_by_key(|line| line.tick);
        lines
    }

    /// The number of lines of `side` that were evicted.
    pub fn dropped_line_count(&self, side: Side) -> u64 {
        self.dropped_counts[side]
    }
}
