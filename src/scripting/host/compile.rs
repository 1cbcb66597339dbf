//! Compiles a brain's files, once for all its agents.

use crate::scripting::copy::{self, MAX_LINE_BYTES};
use crate::scripting::ffi::{RegistrySlot, State};
use crate::scripting::{Brain, Fault, MAX_FILE_BYTES, Source};

/// The errors of a brain's files that do not compile.
pub struct CompileErrors {
    pub main: Option<Fault>,
    /// Only of the modules that a source names.
    pub named_modules: Vec<Fault>,
}

/// Stores the chunks of `brain` as those of program number `program_index`. A module that cannot
/// be read or compiled has its error message instead of a chunk.
pub fn compile_brain(
    state: &State,
    program_index: usize,
    main_chunk: &str,
    brain: &Brain,
) -> CompileErrors {
    let lua = state.lua();
    lua.push_registry_value(RegistrySlot::Programs);
    lua.push_table(1, brain.modules.len());
    let main = push_chunk(state, main_chunk, &brain.main, brain).err();
    lua.raw_set_item(-2, 1);
    let mut module_errors = Vec::new();
    for (name, source) in &brain.modules {
        lua.set_field_with(name.as_str(), || {
            let result = push_chunk(state, &format!("{name}.lua"), source, brain);
            module_errors.extend(result.err().map(|fault| (name, fault)));
        });
    }
    for (name, error) in &brain.unreadable_modules {
        lua.set_field(name.as_str(), format!("module '{name}' {error}").as_str());
    }
    lua.raw_set_item(-2, program_index as i64 + 1);
    lua.pop(1);
    if !module_errors.is_empty() {
        let used_modules = brain.find_used_modules(|_| false);
        module_errors.retain(|(name, _)| used_modules.contains(*name));
    }
    CompileErrors {
        main,
        named_modules: module_errors.into_iter().map(|(_, fault)| fault).collect(),
    }
}

/// Pushes the function of `source`, or else its error message.
fn push_chunk(
    state: &State,
    chunk_name: &str,
    source: &Source,
    brain: &Brain,
) -> Result<(), Fault> {
    let lua = state.lua();
    // Each run copies the shared upvalue first, so one compilation serves every agent.
    let prologue = "local _ENV = _ENV; ";
    let comment = if source.text.starts_with('#') { "--" } else { "" };
    if source.text.len() > MAX_FILE_BYTES {
        lua.push(format!("is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20).as_str());
    } else if state.compile(chunk_name, &format!("{prologue}{comment}{}", source.text)).is_ok() {
        return Ok(());
    }
    lua.context().meter.begin_call(u32::MAX);
    let error = copy::copy_for_inspection(lua, -1, 2 * MAX_LINE_BYTES).to_string();
    let mut fault = Fault::from_lua_error(chunk_name, brain, None, &error);
    if fault.message.contains("C stack overflow") {
        fault.message = "is nested too deeply: the limit is 200 levels".into();
    }
    Err(fault)
}
