//! Calls a brain, and converts its failures to faults.

use super::{FAULT_HANDLER, Host, Program, ProgramId, RECORD};
use crate::common::StackFrame;
use crate::scripting::context::record;
use crate::scripting::copy::{self, MAX_LINE_BYTES};
use crate::scripting::{Api, Fault, FaultKind, LuaType, Mark, ValueError, fault};

/// The result of one call.
#[derive(Debug)]
pub struct CallResult<T> {
    pub command: T,
    pub fault: Option<Box<Fault>>,
    /// Counted in steps of 100, plus the work of library functions.
    pub instructions: u32,
    pub printed: Vec<String>,
    pub marks: Vec<Mark>,
}

impl<A: Api> Host<A> {
    /// Calls the brain of the agent `id`. An agent that is new, or that ran another program, first
    /// runs the top level.
    pub fn call_agent(
        &mut self,
        id: u32,
        program: ProgramId,
        budget: u32,
        observation: &A::Observation,
    ) -> CallResult<A::Command> {
        let mut instructions = 0;
        let result = self.with_agent(id, program, |host| {
            let lua = host.state.lua();
            lua.raw_get_item(RECORD, record::BRAIN);
            lua.with_api(|api: &mut A| api.push_info(observation, lua));
            host.call_with_budget(program, "ran past its budget", budget, &mut instructions)?;
            let result = lua.with_api(|api: &mut A| api.read_result(lua));
            result.map_err(|error| host.create_no_action_fault(program, error))
        });
        let lua = self.state.lua();
        CallResult {
            command: lua.with_api(A::take_command),
            fault: result.err(),
            instructions,
            printed: lua.context().printed.take(),
            marks: lua.context().marks.take(),
        }
    }

    /// Calls the function under the argument on top, leaves its result, and sets
    /// `instruction_count`. `budget_message` starts the message of a budget fault.
    #[inline]
    pub(super) fn call_with_budget(
        &self,
        program: ProgramId,
        budget_message: &str,
        budget: u32,
        instruction_count: &mut u32,
    ) -> Result<(), Box<Fault>> {
        let lua = self.state.lua();
        let meter = &lua.context().meter;
        meter.begin_call(budget);
        let has_returned = lua.call_metered(1, FAULT_HANDLER);
        *instruction_count = meter.end_call();
        let traceback = lua.context().traceback.take().frames;
        // A brain can catch any error, so the meters decide whether it exceeded a limit.
        let (kind, message) = if self.state.take_allocation_failure() {
            lua.context().fault_location.take();
            return Err(self.create_memory_fault(program, traceback));
        } else if meter.is_over_budget() {
            (FaultKind::Budget, format!("{budget_message} of {budget} instructions"))
        } else if meter.has_timed_out() {
            (FaultKind::Time, "passed the limit on processor time".to_owned())
        } else if has_returned {
            return Ok(());
        } else {
            (FaultKind::Error, self.format_error(budget))
        };
        let Program { brain, main_chunk } = &self.programs[program.0];
        let location = lua.context().fault_location.take();
        let fault = match kind {
            FaultKind::Error => Fault::from_lua_error(main_chunk, brain, location, &message),
            _ => Fault::new(kind, main_chunk, location, message),
        };
        Err(fault.with_traceback(traceback))
    }

    /// The text of the error on top. Its `__tostring`, if it has one, runs with a new `budget`.
    #[cold]
    fn format_error(&self, budget: u32) -> String {
        let (lua, context) = (self.state.lua(), self.state.lua().context());
        let (index, location) = (lua.top(), context.fault_location.take());
        context.meter.begin_call(budget);
        let value = copy::copy_for_print(lua, index).unwrap_or_else(|_| {
            context.meter.begin_call(budget);
            copy::copy_for_inspection(lua, index, 2 * MAX_LINE_BYTES)
        });
        // A failure of `__tostring` does not replace the original fault.
        self.state.take_allocation_failure();
        context.traceback.take();
        context.fault_location.replace(location);
        value.to_string()
    }

    pub(super) fn create_memory_fault(
        &self,
        program: ProgramId,
        traceback: Vec<StackFrame>,
    ) -> Box<Fault> {
        let limit_mib = 2 * (self.limits.memory >> 20);
        let message = format!("ran out of memory: the limit during a call is {limit_mib} MiB");
        Fault::new(FaultKind::Memory, &self.programs[program.0].main_chunk, None, message)
            .with_traceback(traceback)
    }

    /// The brain's frame is gone, so the fault points at the returned string, if that occurs
    /// exactly once in the main file, or else at the first line of the brain's function.
    fn create_no_action_fault(&self, program: ProgramId, error: ValueError) -> Box<Fault> {
        let (lua, Program { brain, main_chunk }) = (self.state.lua(), &self.programs[program.0]);
        let returned_string =
            (lua.type_of(-1) == LuaType::String).then(|| lua.as_bytes(-1)).flatten();
        let line = returned_string.and_then(|text| fault::find_string_line(&brain.main, text));
        lua.raw_get_item(RECORD, record::BRAIN);
        let location = line.is_none().then(|| self.state.find_definition(-1)).flatten();
        let fault = Fault::new(FaultKind::NoAction, main_chunk, location, error.message);
        Fault { line: line.or(fault.line), hint: error.hint, ..fault }.with_traceback(Vec::new())
    }
}
