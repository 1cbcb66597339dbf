//! Validates a team with a short trial match.

use std::sync::Arc;

use super::bundled;
use crate::common::{Diagnostic, Diagnostics};
use crate::engine::Side;
use crate::render::Presentation;
use crate::replay::Recording;
use crate::scripting::controller::{FaultGroup, ViolationKind};
use crate::scripting::{Brain, Host, Limits, Source};
use crate::session::{Match, Playable, Setup, Team};
use crate::team::TeamDirectory;

/// Long enough for a team to build, train and meet the enemy.
const TRIAL_TICKS: u32 = 900;
const TRIAL_SEED: u64 = 1;

impl Team {
    /// Returns the lint warnings of all its brains.
    pub fn list_warnings<G: Playable>(&self) -> Diagnostics {
        let mut warnings = Diagnostics::default();
        self.brains.iter().for_each(|brain| warnings.extend(Host::<G::Api>::find_warnings(brain)));
        warnings
    }
}

pub fn load_default_scenario<G: Playable>() -> G::Scenario {
    let text = bundled::find_scenario::<G>(bundled::DEFAULT_SCENARIO)
        .expect("each game bundles a default");
    G::read_scenario(bundled::DEFAULT_SCENARIO, text).expect("bundled scenarios are valid")
}

/// Returns the errors from loading `brain` on `resolved`, and its warnings.
pub fn validate_brain<G: Playable>(
    resolved: Arc<G::ResolvedScenario>,
    side: Side,
    role: usize,
    brain: &Brain,
) -> Diagnostics {
    let mut host = Host::new(G::create_api(resolved, side), Limits::default(), TRIAL_SEED);
    let mut diagnostics = host.check(G::ROLES[role], brain).err().unwrap_or_default();
    diagnostics.extend(Host::<G::Api>::find_warnings(brain));
    diagnostics
}

/// Compiles `source` without running it.
pub fn check_syntax<G: Playable>(source: &Source) -> Result<(), Diagnostics> {
    let resolved = Arc::new(G::resolve_scenario(&load_default_scenario::<G>(), TRIAL_SEED));
    let mut host = Host::new(G::create_api(resolved, Side::First), Limits::default(), TRIAL_SEED);
    Ok(host.check_syntax(source)?)
}

/// Loads each brain, and then plays a trial match of the team against itself. A bundled brain
/// replaces one that does not load, so that one run finds the faults of all.
pub async fn validate_team<G: Presentation>(directory: TeamDirectory) -> Diagnostics {
    if !directory.has_role_file::<G>() {
        return directory.load_team::<G>().err().unwrap_or_default();
    }
    let scenario = load_default_scenario::<G>();
    let resolved = Arc::new(G::resolve_scenario(&scenario, TRIAL_SEED));
    let mut team = bundled::list_teams::<G>()[0]
        .directory
        .load_team::<G>()
        .expect("bundled teams are complete");
    let mut diagnostics = Diagnostics::default();
    for (role, name) in G::ROLES.iter().enumerate() {
        let Some(own_brain) = diagnostics.collect_errors(directory.load_brain(name)) else {
            continue;
        };
        let brain_diagnostics =
            validate_brain::<G>(resolved.clone(), Side::First, role, &own_brain);
        if !brain_diagnostics.0.iter().any(Diagnostic::is_error) {
            team.brains[role] = own_brain;
        }
        diagnostics.extend(brain_diagnostics);
    }
    let setup = Setup::<G>::new(scenario, TRIAL_SEED, [team.clone(), team]);
    let Some(mut trial) = diagnostics.collect_errors(Match::new(&setup)) else {
        return diagnostics;
    };
    let mut recording = Recording::new(setup, resolved);
    while trial.outcome().is_none() && trial.tick_count() < TRIAL_TICKS {
        trial.tick().await;
        recording.record(&trial);
    }
    let [first, second] = &recording.summary.faults;
    let is_new =
        |group: &&FaultGroup| first.iter().all(|known| known.diagnostic != group.diagnostic);
    let groups = first.iter().chain(second.iter().filter(is_new));
    diagnostics.extend(
        groups.map(|group| group.to_diagnostic(&G::format_agent_name(group.agent, group.role))),
    );
    if let Some([strategy_warning, hint]) =
        G::find_strategy_warning(&recording.resolved, recording.last_board(), Side::First)
    {
        diagnostics.extend([Diagnostic::new(directory.path(), strategy_warning)
            .into_warning()
            .with_hint(hint)]);
    }
    for violation in &recording.setup.history.violations {
        if let ViolationKind::Forfeit(limit) = violation.kind {
            let message =
                format!("forfeits at tick {}: its brains {}", violation.tick, limit.description());
            diagnostics.extend([Diagnostic::new(directory.path(), message)]);
        }
    }
    diagnostics
}
