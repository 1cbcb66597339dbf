//! The JSON of replay files and links. The names and types here are the stored format: the model is
//! converted to and from them, so renaming it changes no file.
//!
//! | Format | Input log |
//! |---|---|
//! | 1 | `choices`: a list of action codes |
//! | 2 | `inputs`: typed commands, in postcard's encoding and then base64 |
//!
//! The formats are otherwise equal. A writer uses the lowest that can store the match.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde::{Deserialize, Serialize};

use super::convert::{Convert, stored_enum, stored_struct};
use super::{CommandSchema, Recordable, recording};
use crate::common::{Diagnostic, Diagnostics, text};
use crate::engine::{self, InputLog};
use crate::scripting::{self, controller};
use crate::session;

/// The newest format.
pub const FORMAT_VERSION: u16 = 2;
/// Every edit is loaded before the match starts, so their number is limited.
const MAX_EDITS: usize = 1000;
/// The size limit of `inputs` before base64. Decoded commands are up to 20 times as large.
const MAX_INPUT_BYTES: usize = 32 << 20;

stored_enum!(Side = engine::Side { First, Second });
stored_enum!(Reason = engine::Reason { Elimination, Timeout, Forfeit });
stored_enum!(Limit = scripting::Limit { Memory, Time });
stored_enum!(FaultKind = scripting::FaultKind { Error, NoAction, Budget, Memory, Time });

stored_struct!(ObjectId = engine::ObjectId { side: Side = side, id: u32 = id });

stored_struct!(Outcome = engine::Outcome {
    winner: Option<Side> = winner,
    reason: Reason = reason,
});

stored_struct!(Source = scripting::Source {
    file: String = file,
    text: Arc<str> = text,
});

stored_struct!(Brain = scripting::Brain {
    main: Source = main,
    modules: BTreeMap<String, Source> = modules,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    unreadable_modules: BTreeMap<String, String> = unreadable_modules,
});

stored_struct!(Team = session::Team {
    name: String = name,
    brains: Vec<Brain> = brains,
});

stored_struct!(
    Edit = controller::Edit {
        tick: u32 = tick,
        side: Side = side,
        role: usize = role,
        brain: Brain = brain,
    }
);

stored_struct!(
    LimitViolation = controller::LimitViolation {
        tick: u32 = tick,
        side: Side = side,
        mishap: ViolationKind = kind,
    }
);

stored_struct!(FaultGroup = controller::FaultGroup {
    subject: ObjectId = agent,
    role: usize = role,
    module: Option<String> = module,
    tick: u32 = tick,
    count: u32 = count,
    kind: FaultKind = kind,
    problem: Diagnostic = diagnostic,
});

stored_struct!(
    FaultOccurrence = controller::FaultOccurrence {
        tick: u32 = tick,
        subject: ObjectId = agent,
        group: usize = group_index,
    }
);

stored_struct!(Summary = recording::Summary {
    outcome: Option<Outcome> = outcome,
    hashes: Vec<u64> = hashes,
    decisions: [u64; 2] = decisions,
    faults: [Vec<FaultGroup>; 2] = faults,
    fault_moments: VecDeque<FaultOccurrence> = fault_occurrences,
});

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ViolationKind {
    Forfeit(Limit),
    OutOfMemory { mind: u32 },
}

impl Convert<ViolationKind> for controller::ViolationKind {
    fn convert(self) -> ViolationKind {
        match self {
            Self::Forfeit(limit) => ViolationKind::Forfeit(limit.convert()),
            Self::OutOfMemory { agent } => ViolationKind::OutOfMemory { mind: agent },
        }
    }
}

impl Convert<controller::ViolationKind> for ViolationKind {
    fn convert(self) -> controller::ViolationKind {
        match self {
            Self::Forfeit(limit) => controller::ViolationKind::Forfeit(limit.convert()),
            Self::OutOfMemory { mind } => controller::ViolationKind::OutOfMemory { agent: mind },
        }
    }
}

/// An entry of the input log in format 1.
#[derive(Serialize, Deserialize)]
struct InputV1 {
    tick: u32,
    subject: ObjectId,
    action: u32,
}

/// An entry of the input log in format 2: its tick, agent and command.
type InputV2<G> = (u32, ObjectId, <G as CommandSchema>::StoredCommand);

/// It has exactly one of `choices` and `inputs`, so a reader of format 1 rejects format 2.
#[derive(Serialize, Deserialize)]
struct History {
    edits: Vec<Edit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<InputV1>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inputs: Option<String>,
    incidents: Vec<LimitViolation>,
    judged: u32,
}

impl History {
    fn from_model<G: CommandSchema>(history: session::History<G::Command>) -> Self {
        let encode_v1 = |(tick, agent, command): (_, engine::ObjectId, _)| {
            Some(InputV1 {
                tick,
                subject: agent.convert(),
                action: G::encode_action_code(command)?,
            })
        };
        let choices: Option<Vec<_>> = history.inputs.iter().map(encode_v1).collect();
        let inputs = choices.is_none().then(|| {
            let inputs: Vec<InputV2<G>> = (history.inputs.iter())
                .map(|(tick, agent, command)| (tick, agent.convert(), G::encode_command(command)))
                .collect();
            STANDARD_NO_PAD.encode(postcard::to_stdvec(&inputs).expect("commands are serializable"))
        });
        Self {
            edits: history.edits.convert(),
            choices,
            inputs,
            incidents: history.violations.convert(),
            judged: history.limit_checked_ticks,
        }
    }

    fn into_model<G: CommandSchema>(
        self,
        file: &str,
    ) -> Result<session::History<G::Command>, Diagnostic> {
        let inputs = match (self.choices, self.inputs) {
            // Of several entries for one tick and agent, the first counts.
            (Some(choices), None) => {
                Some(InputLog::from_iter(choices.into_iter().rev().map(|input| {
                    (input.tick, input.subject.convert(), G::decode_action_code(input.action))
                })))
            }
            (None, Some(encoded)) if encoded.len() / 4 * 3 > MAX_INPUT_BYTES => {
                return Err(Diagnostic::new_too_large(
                    format!("{file} (its inputs)"),
                    MAX_INPUT_BYTES,
                ));
            }
            (None, Some(encoded)) => decode_inputs::<G>(&encoded),
            _ => None,
        };
        Ok(session::History {
            edits: self.edits.convert(),
            inputs: inputs
                .ok_or_else(|| Diagnostic::new(file, "is corrupt: its input log is invalid"))?,
            violations: self.incidents.convert(),
            limit_checked_ticks: self.judged,
        })
    }
}

fn decode_inputs<G: CommandSchema>(encoded: &str) -> Option<InputLog<G::Command>> {
    let bytes = STANDARD_NO_PAD.decode(encoded).ok()?;
    let inputs: Vec<InputV2<G>> = postcard::from_bytes(&bytes).ok()?;
    let decode = |(tick, agent, command): InputV2<G>| {
        Some((tick, agent.convert(), G::decode_command(command)?))
    };
    inputs.into_iter().map(decode).collect()
}

/// The whole of a link, and part of a replay's [`Header`].
#[derive(Serialize, Deserialize)]
pub struct Setup {
    /// The [`Game::NAME`](engine::Game::NAME) of its game.
    pub game: String,
    pub rules_version: u32,
    /// The text of a scenario file.
    scenario: String,
    seed: u64,
    teams: [Team; 2],
    history: History,
}

impl Setup {
    /// Omits unused modules, and the path prefixes that identify the brains' owners.
    pub fn from_model<G: Recordable>(
        setup: &session::Setup<G>,
        scenario: String,
        rules_version: u32,
    ) -> Self {
        let mut shared = setup.clone();
        for side in engine::Side::BOTH {
            for (index, brain) in shared.brains_mut(side).enumerate() {
                let loaded = &setup.loaded_modules[side];
                brain.prepare_for_sharing(|name| loaded.contains(&(index, name.to_owned())));
            }
            // A tournament names teams by their paths if their directories have the same name.
            let name = &mut shared.teams[side].name;
            if name.contains(['/', '\\']) {
                *name = text::keep_last_segments(name, 2);
            }
        }
        Self {
            game: G::NAME.into(),
            rules_version,
            scenario,
            seed: shared.seed,
            teams: shared.teams.convert(),
            history: History::from_model::<G>(shared.history),
        }
    }

    /// The lowest format that can store it.
    pub fn format_version(&self) -> u16 {
        if self.history.inputs.is_some() { 2 } else { 1 }
    }

    pub fn remove_sources(&mut self) {
        self.teams.iter_mut().for_each(|team| team.brains.clear());
        self.history.edits.clear();
    }

    /// Whether each team has `count` brains, and the edits are within their limits.
    pub fn has_brain_count(&self, count: usize) -> bool {
        let edits = &self.history.edits;
        self.teams.iter().all(|team| team.brains.len() == count)
            && edits.len() <= MAX_EDITS
            && edits.iter().all(|edit| edit.role < count)
    }

    /// Diagnostics name the whole `file`, and its scenario `scenario_file`.
    pub fn into_model<G: Recordable>(
        self,
        file: &str,
        scenario_file: &str,
    ) -> Result<session::Setup<G>, Diagnostics> {
        let scenario = G::read_scenario(scenario_file, &self.scenario)?;
        let mut setup = session::Setup::<G>::new(scenario, self.seed, self.teams.convert());
        setup.history = self.history.into_model::<G>(file)?;
        // It has not been recorded in this process, so any of its modules may be needed.
        setup.loaded_modules = engine::Side::BOTH.map(|side| {
            let names = setup.brains_mut(side).enumerate().flat_map(|(index, brain)| {
                let names = brain.modules.keys().chain(brain.unreadable_modules.keys());
                names.map(move |name| (index, name.clone()))
            });
            names.collect()
        });
        Ok(setup)
    }
}

/// The line of JSON in a replay file.
#[derive(Serialize, Deserialize)]
pub struct Header {
    /// Its scenario has every rule value and the whole board.
    #[serde(flatten)]
    pub setup: Setup,
    ticks: u32,
    summary: Summary,
}

impl Header {
    pub fn new(setup: Setup, tick_count: u32, summary: recording::Summary) -> Self {
        Self { setup, ticks: tick_count, summary: summary.convert() }
    }

    /// The arguments of [`Self::new`].
    pub fn into_parts(self) -> (Setup, u32, recording::Summary) {
        (self.setup, self.ticks, self.summary.convert())
    }
}
