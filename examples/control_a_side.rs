//! Plays the humans from Rust against `starter`, and writes the replay to the path in the first
//! argument, if there is one.

use wozcraft::war::{
    Action, BuildingKind, Command, Contents, Fixed, Map, Observation, PlayerCommand, UnitKind,
    UnitObservation, War,
};
use wozcraft::{Direction, Game, Scenario, Side, Team};

const SIDE: Side = Side::First;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scenario = Scenario::open(Game::War, "default")?;
    let (team, opponent) = (Team::idle(Game::War, "rust"), Team::open(Game::War, "starter")?);
    let mut running = scenario.start::<War>(1, [&team, &opponent])?;
    let map = running.map();
    while running.outcome().is_none() {
        running.respond(SIDE, |request| Some(choose_command(&map, &request.observation)));
        running.step();
    }
    let finished = running.finish();
    let winner = finished.report.winner.unwrap_or("nobody");
    println!("{winner} won after {} ticks", finished.report.ticks);
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, finished.replay(true))?;
    }
    Ok(())
}

fn choose_command(map: &Map, observation: &Observation) -> Command {
    match observation {
        Observation::Player(player) => {
            let trainings = map.check_training(player, UnitKind::Peon).map(|()| UnitKind::Peon);
            PlayerCommand { trainings: Vec::from_iter(trainings), ..Default::default() }.into()
        }
        Observation::Unit(unit) => choose_action(map, unit).into(),
    }
}

/// Fights an adjacent enemy, or else collects, or else walks toward the enemy's hall.
fn choose_action(map: &Map, unit: &UnitObservation) -> Action {
    let list_directions = |predicate: fn(Contents) -> bool| {
        let neighbours = Direction::ALL.into_iter().zip(unit.surroundings);
        neighbours
            .filter_map(move |(direction, contents)| predicate(contents?).then_some(direction))
    };
    let has_enemy = |contents: Contents| {
        contents.mobile.is_some_and(|other| other.race != SIDE)
            || matches!(contents.fixed, Some(Fixed::Building { race, kind: BuildingKind::Hall, .. }) if race != SIDE)
    };
    let has_resource = |contents: Contents| matches!(contents.fixed, Some(Fixed::Resource { .. }));
    let get_distance =
        |&direction: &_| unit.status.square.neighbour(direction).distance(map.home(SIDE.other()));

    let fight = list_directions(has_enemy).next().map(Action::Fight);
    let collect = list_directions(has_resource).next().map(Action::Collect);
    let step = list_directions(|contents| contents.mobile.is_none()).min_by_key(get_distance);
    fight.or(collect).or(step.map(Action::Step)).unwrap_or(Action::Wait { ticks: 1 })
}
