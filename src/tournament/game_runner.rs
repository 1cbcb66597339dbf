//! Validates a team, and plays one scheduled game.

use super::{FaultSummary, GameResult, Plan};
use crate::common::{Diagnostic, Diagnostics, text};
use crate::engine::{Outcome, Reason, Side, pool};
use crate::scripting::Limits;
use crate::session::{Match, Playable, Setup};

/// Yielding costs as much as several decisions, so it is not done after every tick.
const TICKS_PER_YIELD: u32 = 32;
const MAX_FAULT_SUMMARIES_PER_SIDE: usize = 5;
const MAX_MESSAGE_BYTES: usize = 200;

/// Admits a team that loads as either side of any scenario. It forfeits each game in which it does
/// not load. No game is played or timed here, so every machine admits the same teams.
pub fn admit_team<G: Playable>(plan: &Plan<G>, team_index: usize) -> Result<(), Diagnostics> {
    let team = plan.teams[team_index].clone()?;
    let mut load_errors = Diagnostics::default();
    for scenario in &plan.scenarios {
        let teams = [team.clone(), team.clone()];
        let setup = Setup::<G>::new(scenario.clone(), plan.schedule().seed, teams);
        for side in Side::BOTH {
            match Match::find_load_errors(&setup, side, Limits::default()) {
                Some(errors) => load_errors.extend(errors),
                None => return Ok(()),
            }
        }
    }
    Err(load_errors)
}

/// Returns `None` if `is_needed` turns false before the game ends.
pub async fn play_game<G: Playable>(
    plan: &Plan<G>,
    number: u32,
    limits: Limits,
    is_needed: impl Fn() -> bool,
) -> Option<GameResult> {
    let setup = plan.build_setup(number)?;
    let mut game = loop {
        if let Ok(game) = Match::with_limits(&setup, limits) {
            break game.into_single_threaded();
        }
        let errors = Side::BOTH.map(|side| Match::find_load_errors(&setup, side, limits));
        if errors.iter().any(Option::is_some) {
            return Some(build_load_error_forfeit::<G>(number, &errors));
        }
        // A top level exceeded the CPU limit once, and then stayed just within it.
    };
    while game.outcome().is_none() {
        if game.tick_count().is_multiple_of(TICKS_PER_YIELD) {
            pool::yield_now().await;
            is_needed().then_some(())?;
        }
        game.tick().await;
    }
    let fault_summaries = Side::BOTH.into_iter().flat_map(|side| {
        let forfeit = game.forfeit_limit(side).map(|limit| {
            let message = format!("forfeit: its brains {}", limit.description());
            summarize_fault(side, &Diagnostic::new(&setup.teams[side].name, message), 1)
        });
        let groups = game.fault_groups(side).iter().take(MAX_FAULT_SUMMARIES_PER_SIDE);
        groups
            .map(move |group| summarize_fault(side, &group.diagnostic, group.count))
            .chain(forfeit)
    });
    Some(GameResult {
        number,
        outcome: game.outcome()?,
        ticks: game.tick_count(),
        hash: game.hash(),
        decision_counts: game.decision_counts().map(|count| count.try_into().unwrap_or(u32::MAX)),
        fault_counts: Side::BOTH
            .map(|side| game.fault_groups(side).iter().map(|group| group.count).sum()),
        fault_summaries: fault_summaries.collect(),
        rules_version: G::RULES_VERSION,
        cpu_micros: Some(Side::BOTH.map(|side| game.cpu_time(side).as_micros() as u64)),
    })
}

/// The result of a game in which the top level of a brain failed.
fn build_load_error_forfeit<G: Playable>(
    number: u32,
    errors: &[Option<Diagnostics>; 2],
) -> GameResult {
    let summarize = |side: Side| Some(summarize_fault(side, errors[side].as_ref()?.0.first()?, 1));
    GameResult {
        number,
        outcome: Outcome::from_scores(errors.each_ref().map(Option::is_none), Reason::Forfeit),
        ticks: 0,
        hash: 0,
        decision_counts: [0; 2],
        fault_counts: errors.each_ref().map(|error| error.is_some().into()),
        fault_summaries: Side::BOTH.into_iter().filter_map(summarize).collect(),
        rules_version: G::RULES_VERSION,
        cpu_micros: Some([0; 2]),
    }
}

fn summarize_fault(side: Side, diagnostic: &Diagnostic, count: u32) -> FaultSummary {
    let message = text::truncate(diagnostic.message.clone(), MAX_MESSAGE_BYTES);
    let frames = diagnostic.format_traceback().into_iter();
    let traceback = frames.map(|frame| text::truncate(frame, MAX_MESSAGE_BYTES)).collect();
    FaultSummary {
        side,
        file: diagnostic.file.clone(),
        line: diagnostic.line,
        message,
        count,
        traceback,
    }
}
