//! Creates and removes agents, and switches the Lua state between them.

use std::mem;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{AGENTS, BASE_TOP, Host, INDEX_KEY, Program, ProgramId, RECORD, STRING_METATABLE};
use crate::scripting::context::record;
use crate::scripting::ffi::RegistrySlot;
use crate::scripting::{Api, Fault, FaultKind, LuaType, library};

/// The serial number of each agent's first object. Lower numbers are the library's.
const FIRST_SERIAL: u64 = 1000;

/// The Rust part of the state of one unit or player. The Lua part is its [`record`].
pub(super) struct AgentState {
    program: ProgramId,
    rng: Xoshiro256PlusPlus,
    next_serial: u64,
    is_initialized: bool,
}

impl<A: Api> Host<A> {
    /// Runs `body` with the agent `id` as the current agent, and its record at [`RECORD`]. An agent
    /// that is new, or that ran another program, first runs the top level of `program`.
    #[inline]
    pub(super) fn with_agent(
        &mut self,
        id: u32,
        program: ProgramId,
        body: impl FnOnce(&Self) -> Result<(), Box<Fault>>,
    ) -> Result<(), Box<Fault>> {
        let create_agent = || {
            let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&id.to_le_bytes(), self.seed);
            let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            AgentState { program, rng, next_serial: FIRST_SERIAL, is_initialized: false }
        };
        let agent = self.agents.entry(id).or_insert_with(create_agent);
        if agent.program != program {
            *agent = create_agent();
        }
        let (lua, mut is_initialized) = (self.state.lua(), agent.is_initialized);
        lua.context().agent_id.set(id);
        lua.context().program_index.set(program.0);
        lua.with_rng(|rng| mem::swap(rng, &mut agent.rng));
        self.state.replace_next_serial(agent.next_serial);

        if is_initialized {
            lua.raw_get_item(AGENTS, id.into());
        } else {
            self.push_new_record(id, program);
        }
        // `("x"):upper()` must find this agent's own `string` table.
        lua.push_copy(INDEX_KEY);
        lua.raw_get_item(RECORD, record::STRING_LIBRARY);
        lua.raw_set(STRING_METATABLE);
        let result =
            if is_initialized { Ok(()) } else { self.run_top_level(program) }.and_then(|()| {
                is_initialized = true;
                body(self)
            });

        if let Some(agent) = self.agents.get_mut(&id) {
            lua.with_rng(|rng| mem::swap(rng, &mut agent.rng));
            agent.next_serial = self.state.replace_next_serial(0);
            agent.is_initialized = is_initialized;
        }
        self.state.reset_stack(BASE_TOP);
        if result.as_ref().is_err_and(|fault| fault.kind == FaultKind::Memory) {
            self.apply_memory_fault(id, program);
        }
        result
    }

    /// Removes an agent, so that its memory can be collected.
    pub fn remove_agent(&mut self, id: u32) {
        self.agents.remove(&id);
        self.state.lua().push_nil();
        self.state.lua().raw_set_item(AGENTS, id.into());
    }

    /// Applies a memory fault to an agent. Where memory runs out depends on the platform, so the
    /// agent is reinitialized and the fault has no line.
    pub fn apply_memory_fault(&mut self, id: u32, program: ProgramId) -> Box<Fault> {
        self.remove_agent(id);
        self.state.lua().collect_garbage();
        self.create_memory_fault(program, Vec::new())
    }

    fn push_new_record(&self, id: u32, program: ProgramId) {
        let lua = self.state.lua();
        lua.push_table(record::LENGTH, 0);
        library::push_globals(lua);
        lua.push_field(RECORD + 1, "string");
        lua.raw_set_item(RECORD, record::STRING_LIBRARY);
        lua.raw_set_item(RECORD, record::GLOBALS);
        lua.push_table(0, 0);
        lua.raw_set_item(RECORD, record::MODULES);
        lua.push_registry_value(RegistrySlot::Programs);
        lua.raw_get_item(-1, program.0 as i64 + 1);
        lua.raw_set_item(RECORD, record::CHUNKS);
        lua.push_copy(RECORD);
        lua.raw_set_item(AGENTS, id.into());
        lua.set_top(RECORD);
    }

    /// Runs the main chunk, and stores the function that it returns in the agent's record.
    fn run_top_level(&self, program: ProgramId) -> Result<(), Box<Fault>> {
        let (lua, Program { brain, main_chunk }) = (self.state.lua(), &self.programs[program.0]);
        lua.raw_get_item(RECORD, record::CHUNKS);
        lua.raw_get_item(-1, 1);
        lua.raw_get_item(RECORD, record::GLOBALS);
        lua.run_chunk(lua.top() - 1, lua.top(), || {
            lua.push_nil();
            let budget_message = "the top level of the file ran past its budget";
            self.call_with_budget(program, budget_message, self.limits.top_level_budget, &mut 0)
        })?;
        if lua.type_of(-1) != LuaType::Function {
            let message = format!("the file returns {} and not a function", lua.type_of(-1).name());
            let fault = Fault {
                line: Some(brain.main.text.trim_end().lines().count().max(1) as u32),
                hint: Some("end it with `return function(info) ... end`".into()),
                ..Fault::new(FaultKind::Error, main_chunk, None, message)
            };
            return Err(fault.with_traceback(Vec::new()));
        }
        lua.raw_set_item(RECORD, record::BRAIN);
        lua.set_top(RECORD);
        Ok(())
    }
}
