//! The faults of one side, with repeats grouped.

use std::collections::BTreeMap;

use crate::common::{Diagnostic, text};
use crate::engine::ObjectId;
use crate::scripting::{Fault, FaultKind, ProgramId};

const MAX_GROUPS: usize = 1000;
/// Further messages from one line are counted in the last of these groups.
const MAX_GROUPS_PER_LINE: usize = 3;

/// The first of several similar faults, and their count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultGroup {
    pub agent: ObjectId,
    pub role: usize,
    /// The module of the fault, unless it is in the role's own file.
    pub module: Option<String>,
    pub tick: u32,
    pub count: u32,
    pub kind: FaultKind,
    pub diagnostic: Diagnostic,
}

impl FaultGroup {
    /// The diagnostic, with a note that gives the agent, the tick and the count.
    pub fn to_diagnostic(&self, agent_name: &str) -> Diagnostic {
        let repeats = match self.count {
            0 | 1 => String::new(),
            count => format!(", and {} after that", text::pluralize(count - 1, "more time")),
        };
        self.diagnostic.clone().with_note(format!("{agent_name} at tick {}{repeats}", self.tick))
    }
}

/// One fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaultOccurrence {
    pub tick: u32,
    pub agent: ObjectId,
    /// An index into its side's groups.
    pub group_index: usize,
}

/// The program, chunk, line and kind of a fault.
type LineKey = (ProgramId, String, Option<u32>, FaultKind);

#[derive(Default)]
pub(super) struct FaultGroups {
    groups: Vec<FaultGroup>,
    /// For each line, its messages without digits, each with the index of its group.
    by_line: BTreeMap<LineKey, Vec<(String, usize)>>,
}

impl FaultGroups {
    pub fn as_slice(&self) -> &[FaultGroup] {
        &self.groups
    }

    /// Counts `fault`, and returns the index of its group. `create_group` is called if it has none.
    pub fn add(
        &mut self,
        program: ProgramId,
        fault: &Fault,
        create_group: impl FnOnce() -> FaultGroup,
    ) -> usize {
        let text = [&*fault.message, fault.hint.as_deref().unwrap_or_default()].join("\n");
        let pattern = text.replace(|c: char| c.is_ascii_digit(), "");
        let line_groups =
            self.by_line.entry((program, fault.chunk.clone(), fault.line, fault.kind)).or_default();
        let index = match line_groups.iter().find(|(existing, _)| *existing == pattern) {
            Some(&(_, index)) => index,
            None if let Some(&(_, last)) = line_groups.get(MAX_GROUPS_PER_LINE - 1) => last,
            None if self.groups.len() == MAX_GROUPS => MAX_GROUPS - 1,
            None => {
                line_groups.push((pattern, self.groups.len()));
                self.groups.push(create_group());
                self.groups.len() - 1
            }
        };
        self.groups[index].count += 1;
        index
    }
}
