//! One side's Lua state, with its programs and its agents.

mod agents;
mod calls;
mod compile;
mod inspection;
mod limits;
mod loading;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::marker::PhantomData;

use self::agents::AgentState;
use super::context::Context;
use super::ffi::{RegistrySlot, State};
use super::{Api, Brain, Limits, library};

// The stack indices of the values that stay on the stack between calls.
const FAULT_HANDLER: i32 = 1;
const AGENTS: i32 = 2;
const STRING_METATABLE: i32 = 3;
const INDEX_KEY: i32 = 4;
const BASE_TOP: i32 = INDEX_KEY;
/// The stack index of the current agent's record, during a call.
const RECORD: i32 = BASE_TOP + 1;

/// Identifies a brain that compiled, and whose top level ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProgramId(usize);

struct Program {
    brain: Brain,
    /// The chunk name of the brain's main file.
    main_chunk: String,
}

/// Runs the brains of one side.
pub struct Host<A> {
    state: State,
    limits: Limits,
    seed: u64,
    /// Indexed by [`ProgramId`].
    programs: Vec<Program>,
    agents: BTreeMap<u32, AgentState>,
    /// The names that every brain has, such as `math.floor`. They are listed at the first fault.
    global_names: OnceCell<Vec<String>>,
    /// The heap size after the last collection that checked the limit on retained memory.
    retained_bytes: usize,
    api: PhantomData<A>,
}

impl<A: Api> Host<A> {
    pub fn new(api: A, limits: Limits, seed: u64) -> Self {
        let context = Context::new(api, limits);
        let mut state = State::new(context, 2 * limits.memory, A::INTERNED_STRINGS);
        library::install::<A>(&mut state);
        let lua = state.lua();
        lua.push_fault_handler();
        lua.push_registry_value(RegistrySlot::Agents);
        lua.push("");
        lua.push_metatable(-1);
        lua.replace(STRING_METATABLE);
        lua.push("__index");
        Self {
            state,
            limits,
            seed,
            programs: Vec::new(),
            agents: BTreeMap::new(),
            global_names: OnceCell::new(),
            retained_bytes: 0,
            api: PhantomData,
        }
    }
}
