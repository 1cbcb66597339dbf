//! Views of the Lua state for diagnostics, the inspector and tests.

use super::{BASE_TOP, Host, ProgramId};
use crate::common::Diagnostic;
use crate::scripting::ffi::RegistrySlot;
use crate::scripting::{Api, Brain, Fault, Lua, LuaValue, copy};

impl<A: Api> Host<A> {
    /// The diagnostic for `fault`, with its source line and a hint.
    pub fn create_diagnostic(&self, program: ProgramId, fault: &Fault) -> Diagnostic {
        self.create_diagnostic_for(&self.programs[program.0].brain, fault)
    }

    /// The diagnostic for a `fault` that `brain` raised, in this host or another.
    pub fn create_diagnostic_for(&self, brain: &Brain, fault: &Fault) -> Diagnostic {
        let global_names = self.global_names.get_or_init(|| {
            self.state.lua().push_registry_value(RegistrySlot::GlobalsTemplate);
            let names = self.state.list_field_paths(-1);
            self.state.lua().pop(1);
            names
        });
        fault.to_diagnostic::<A>(brain, global_names)
    }

    /// The `info` table that a brain receives for `observation`.
    pub fn build_info(&mut self, observation: &A::Observation) -> LuaValue {
        self.copy_pushed_value(|lua| {
            lua.with_api(|api: &mut A| {
                api.push_info(observation, lua);
                api.take_command();
            });
        })
    }

    /// The globals that every brain starts with.
    #[cfg(feature = "internals")]
    pub fn copy_globals(&mut self) -> LuaValue {
        self.copy_pushed_value(|lua| lua.push_registry_value(RegistrySlot::GlobalsTemplate))
    }

    fn copy_pushed_value(&mut self, push_value: impl FnOnce(&Lua)) -> LuaValue {
        let lua = self.state.lua();
        self.start_clock();
        lua.context().meter.begin_call(u32::MAX);
        push_value(lua);
        let value = copy::copy_for_inspection(lua, -1, isize::MAX as usize);
        self.state.reset_stack(BASE_TOP);
        value
    }
}
