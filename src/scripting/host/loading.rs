//! Loads and checks brains.

use std::cell::Ref;
use std::collections::BTreeSet;

use super::compile::{CompileErrors, compile_brain};
use super::{Host, Program, ProgramId};
use crate::common::{Diagnostic, Diagnostics};
use crate::scripting::{Api, Brain, Fault, Source, lint};

/// The agent id under which a top level runs before the match.
const TRIAL_AGENT: u32 = u32::MAX;

impl<A: Api> Host<A> {
    /// Compiles the brain of `role` and runs its top level once. As in stock Lua, a module that
    /// does not compile is an error only when it is required.
    pub fn load(&mut self, role: &str, brain: &Brain) -> Result<ProgramId, Diagnostics> {
        self.load_program(role, brain, false)
    }

    /// As [`Self::load`], but also fails for a module that a source names and that does not
    /// compile.
    pub fn check(&mut self, role: &str, brain: &Brain) -> Result<ProgramId, Diagnostics> {
        self.load_program(role, brain, true)
    }

    /// Compiles `source` without running it.
    pub fn check_syntax(&mut self, source: &Source) -> Result<(), Diagnostic> {
        let (program, errors) = self.add_program("main", &source.clone().into());
        errors.main.map_or(Ok(()), |fault| Err(self.create_diagnostic(program, &fault)))
    }

    /// Each module that has been required, with the index of its brain in the order of loading.
    pub fn loaded_modules(&self) -> Ref<'_, BTreeSet<(usize, String)>> {
        self.state.lua().context().loaded_modules.borrow()
    }

    /// The lint warnings for a brain that loads.
    pub fn find_warnings(brain: &Brain) -> Vec<Diagnostic> {
        let lint_source = |source| {
            [
                lint::find_unused_actions(source, A::ACTIONS),
                lint::find_unquoted_strings::<A>(source),
            ]
        };
        brain.sources().flat_map(lint_source).flatten().collect()
    }

    fn add_program(&mut self, role: &str, brain: &Brain) -> (ProgramId, CompileErrors) {
        let (program, main_chunk) = (ProgramId(self.programs.len()), format!("{role}.lua"));
        let errors = compile_brain(&self.state, program.0, &main_chunk, brain);
        self.programs.push(Program { brain: brain.clone(), main_chunk });
        (program, errors)
    }

    fn load_program(
        &mut self,
        role: &str,
        brain: &Brain,
        is_strict: bool,
    ) -> Result<ProgramId, Diagnostics> {
        let (program, errors) = self.add_program(role, brain);
        let explain = |fault| self.create_diagnostic(program, fault);
        let mut diagnostics = Diagnostics(errors.main.iter().map(explain).collect());
        let module_diagnostics: Vec<_> = errors.named_modules.iter().map(explain).collect();
        if errors.main.is_none()
            && let Err(fault) = self.try_top_level(program)
        {
            let diagnostic = self.create_diagnostic(program, &fault);
            let is_duplicate =
                |other: &Diagnostic| other.format_headline() == diagnostic.format_headline();
            if !module_diagnostics.iter().any(is_duplicate) {
                diagnostics.0.push(diagnostic);
            }
        } else if errors.main.is_none() && !is_strict {
            return Ok(program);
        }
        diagnostics.extend(module_diagnostics);
        diagnostics.into_result(program)
    }

    /// Runs the top level in a temporary agent, and discards its output.
    fn try_top_level(&mut self, program: ProgramId) -> Result<(), Box<Fault>> {
        self.start_clock();
        let result = self.with_agent(TRIAL_AGENT, program, |_| Ok(()));
        self.stop_clock();
        self.remove_agent(TRIAL_AGENT);
        let context = self.state.lua().context();
        context.printed.take();
        context.marks.take();
        result
    }
}
