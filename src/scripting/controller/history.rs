//! What happened to the brains of a match from outside the rules.

use crate::engine::Side;
use crate::scripting::{Brain, Limit};

/// The edits and violations of both sides, for a [`LuaController`](super::LuaController) to
/// reproduce.
#[derive(Clone, Copy, Default)]
pub struct LuaHistory<'a> {
    pub edits: &'a [Edit],
    pub violations: &'a [LimitViolation],
    /// An earlier run played this many ticks, and `violations` has all of their violations.
    pub limit_checked_ticks: u32,
}

/// From `tick` on, a role has another brain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub tick: u32,
    pub side: Side,
    pub role: usize,
    pub brain: Brain,
}

/// A limit on memory or time was exceeded. The tick depends on the machine, so later runs take it
/// from the recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimitViolation {
    pub tick: u32,
    pub side: Side,
    pub kind: ViolationKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViolationKind {
    Forfeit(Limit),
    OutOfMemory { agent: u32 },
}
