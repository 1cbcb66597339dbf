//! The state that native functions can access, besides the Lua stack.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::ffi::{Lua, SourceLocation, Traceback};
use super::meter::Meter;
use super::{Api, Limits};

/// The keys of an agent's record, the Lua table that holds its state.
pub mod record {
    pub const BRAIN: i64 = 1;
    pub const STRING_LIBRARY: i64 = 2;
    pub const GLOBALS: i64 = 3;
    pub const CHUNKS: i64 = 4;
    pub const MODULES: i64 = 5;
    pub const LENGTH: usize = 5;
}

/// An annotation that a brain draws on the board. The game defines the coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub position: [i32; 2],
    pub text: String,
}

pub struct Context {
    pub meter: Meter,
    /// The id of the agent that is running.
    pub agent_id: Cell<u32>,
    /// The index of the program that is running.
    pub program_index: Cell<usize>,
    /// Each program's index with each module that it has required.
    pub loaded_modules: RefCell<BTreeSet<(usize, String)>>,
    pub rng: RefCell<Xoshiro256PlusPlus>,
    pub printed: RefCell<Vec<String>>,
    pub marks: RefCell<Vec<Mark>>,
    pub fault_location: RefCell<Option<SourceLocation>>,
    pub traceback: RefCell<Traceback>,
    pub api: RefCell<Box<dyn Any + Send>>,
    pub build_deferred_fields: fn(&[u8], &Lua),
    pub format_action: Box<dyn Fn(u32) -> String + Send>,
}

impl Context {
    pub fn new<A: Api>(api: A, limits: Limits) -> Self {
        Self {
            meter: Meter::new(limits),
            agent_id: 0.into(),
            program_index: 0.into(),
            loaded_modules: RefCell::default(),
            traceback: RefCell::default(),
            rng: Xoshiro256PlusPlus::seed_from_u64(0).into(),
            printed: RefCell::default(),
            marks: RefCell::default(),
            fault_location: RefCell::default(),
            build_deferred_fields: A::build_deferred_fields,
            format_action: api.create_action_formatter(),
            api: RefCell::new(Box::new(api)),
        }
    }
}

impl Lua {
    /// Calls `body` with the game's API. `body` must run no Lua code.
    #[inline]
    pub(super) fn with_api<A: Api, T>(&self, body: impl FnOnce(&mut A) -> T) -> T {
        body(self.context().api.borrow_mut().downcast_mut().expect("`A` is the host's API type"))
    }

    /// Calls `body` with the running agent's random number generator.
    #[inline]
    pub(crate) fn with_rng<T>(&self, body: impl FnOnce(&mut Xoshiro256PlusPlus) -> T) -> T {
        body(&mut self.context().rng.borrow_mut())
    }
}
