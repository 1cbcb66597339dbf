//! `wozcraft kanonball`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::stdio::Stdout;
use super::{format_table, print_json};
use crate::common::Diagnostics;
use crate::engine::{Direction, Game};
use crate::games::kanonball::{
    ActionKind, EXAMPLE, Id, Kanonball, Name, ResolvedScenario, Scenario, State, Trajectory,
    plan_action,
};
use crate::locate;
use crate::scenario::ScenarioFormat;

/// Tools for Kanonball. Its matches are played with --game kanonball
#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the planner's action for each player, at the start of an arena
    #[command(after_help = "Example:\n  wozcraft kanonball plan example")]
    Plan {
        /// An arena file, the name of a bundled one, or `example`. It may be a fragment
        arena: PathBuf,
        /// The random seed that breaks ties between paths of equal cost
        #[arg(long, default_value_t)]
        seed: u64,
        /// Print the actions as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Serialize)]
struct PlannedAction {
    player: Name,
    team: &'static str,
    action: ActionKind,
    target: Option<Name>,
    from: Name,
    /// The path of a run.
    path: Option<Vec<Name>>,
    /// The direction of a throw.
    direction: Option<Direction>,
    speed: Option<u8>,
    cost: u32,
}

pub fn run(Command::Plan { arena, seed, json }: &Command) -> anyhow::Result<ExitCode> {
    let resolved = Kanonball::resolve_scenario(&read_arena(arena)?, *seed);
    let mut plans: Vec<_> = resolved.player_ids().map(|id| run_planner(&resolved, id)).collect();
    plans.sort_by(|a, b| a.player.cmp(&b.player));
    if *json {
        print_json(&serde_json::json!({"actions": plans}))?;
    } else {
        writeln!(Stdout, "{}", format_table(plans.iter().map(format_row)))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn read_arena(name: &Path) -> Result<Scenario, Diagnostics> {
    let is_example = name.as_os_str().eq_ignore_ascii_case("example") && !locate::path_exists(name);
    let text =
        if is_example { EXAMPLE.into() } else { locate::read_scenario_text::<Kanonball>(name)? };
    Scenario::read_fragment(&name.to_string_lossy(), &text)
}

fn run_planner(resolved: &ResolvedScenario, id: Id) -> PlannedAction {
    let (action, trajectory) =
        plan_action(resolved, &resolved.pathfinder(), &State::new(resolved), id);
    let name = |node| resolved.graph().name(node).clone();
    let (path, direction) = match &trajectory {
        Trajectory::Stand => (None, None),
        Trajectory::Run(path) => (Some(path.0.iter().map(|&(node, _)| name(node)).collect()), None),
        Trajectory::Throw(line) => (None, Some(line.direction)),
    };
    PlannedAction {
        player: resolved[id].name.clone(),
        team: Kanonball::SIDES[resolved[id].side],
        action: action.kind(),
        target: action.target_name(resolved),
        from: name(resolved[id].start),
        path,
        direction,
        speed: direction.map(|_| resolved.body_stats(id).arm),
        cost: trajectory.cost(),
    }
}

fn format_row(plan: &PlannedAction) -> [String; 4] {
    let trajectory_text = match (&plan.path, plan.direction.zip(plan.speed)) {
        (Some(path), _) => format!("by [{}]", path.join(", ")),
        (_, Some((direction, speed))) => {
            format!("the ball leaves {} heading {} at speed {speed}", plan.from, direction.name())
        }
        _ => String::new(),
    };
    let action = plan.action.describe(plan.target.as_deref());
    [plan.player.to_string(), action, trajectory_text, format!("cost {}", plan.cost)]
}
