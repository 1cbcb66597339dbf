//! The speed figures in `docs/kanonball.md`: `cargo bench --no-default-features --bench kanonball`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use bevy_tasks::block_on;
use cpu_time::ThreadTime;
use wozcraft::engine::Side;
use wozcraft::engine::Simulation;
use wozcraft::games::kanonball::{Action, Kanonball, Scenario, plan_action};
use wozcraft::scenario::ScenarioFormat;
use wozcraft::session::{Match, Setup};
use wozcraft::team::{bundled, validation};

const SEED: u64 = 1;

/// Five a side on 10,000 nodes: 100 rows of 100, or of 110 with ten walls that leave two gaps each.
fn generate_large_arena(has_walls: bool, [straight, diagonal]: [u32; 2]) -> String {
    let row = |y: usize| {
        let is_gap = |x: usize| (y + 7 * x).is_multiple_of(50);
        let is_wall = |x: usize| has_walls && x % 10 == 9 && x < 100 && !is_gap(x);
        let squares =
            (0..if has_walls { 110 } else { 100 }).map(|x| if is_wall(x) { '#' } else { '.' });
        format!("{:?}", String::from_iter(squares))
    };
    let bodies = ["Meso", "Ecto", "Uber", "Ecto", "Meso"];
    let players = [("Red", "c"), ("Blue", "cs")].into_iter().flat_map(|(team, column)| {
        (0..).zip(bodies).map(move |(index, body)| {
            let node = format!("{column}{}", 4 + 23 * index);
            format!(r#"(name: "{team}{index}", body: {body}, team: {team}, node: "{node}")"#)
        })
    });
    format!(
        r#"(grid: (straight: {straight}, diagonal: {diagonal}, rows: [{}]), players: [{}], ball: At("aw50"),
        goals: [(node: "a50", team: Red), (node: "cu50", team: Blue)])"#,
        Vec::from_iter((0..100).map(row)).join(","),
        Vec::from_iter(players).join(","),
    )
}

fn measure_cpu_time<T>(job: impl FnOnce() -> T) -> (T, Duration) {
    let start = ThreadTime::now();
    (black_box(job()), start.elapsed())
}

/// The rules alone, given the planner's actions.
fn time_turns_without_brains(arena: &Scenario) -> Vec<Duration> {
    let resolved = Arc::new(Kanonball::resolve_scenario(arena, SEED));
    let mut game = Kanonball::new(resolved.clone(), SEED);
    let turns = (0..arena.rules.turns).map(|_| {
        let planned = resolved
            .player_ids()
            .map(|id| plan_action(&resolved, &resolved.pathfinder(), game.state(), id).0);
        let actions: Vec<Action> = planned.collect();
        measure_cpu_time(|| game.play(|id| Some(actions[usize::from(id.0) - 1]), &mut Vec::new())).1
    });
    turns.collect()
}

fn time_turns_with_planners(arena: &Scenario) -> Vec<Duration> {
    let team =
        bundled::find_team::<Kanonball>("planner").unwrap().load_team::<Kanonball>().unwrap();
    let setup = Setup::<Kanonball>::new(arena.clone(), SEED, [team.clone(), team]);
    let mut match_loop = Match::new(&setup).unwrap().into_single_threaded();
    let turns = (0..arena.rules.turns)
        .map(|_| measure_cpu_time(|| block_on(match_loop.tick())).1)
        .collect();
    assert!(Side::BOTH.iter().all(|&side| match_loop.fault_groups(side).is_empty()));
    turns
}

fn format_mean_and_max(turns: &[Duration]) -> String {
    let ms = |time: Duration| 1000.0 * time.as_secs_f64();
    let mean = ms(turns.iter().sum()) / turns.len() as f64;
    format!("{mean:.3} / {:.3}", ms(*turns.iter().max().unwrap()))
}

fn main() {
    println!("| Arena | Nodes | Load, ms | Turn without brains, ms | Turn with `planner`, ms |");
    println!("|---|---|---|---|---|");
    let arenas = [
        ("`default`", validation::load_default_scenario::<Kanonball>().write(false)),
        ("open floor", generate_large_arena(false, [20, 28])),
        ("ten walls", generate_large_arena(true, [20, 28])),
        ("open floor, costs 2 and 3", generate_large_arena(false, [2, 3])),
    ];
    for (name, text) in arenas {
        let (arena, load) = measure_cpu_time(|| {
            let arena = Scenario::read(name, &text).unwrap();
            // The first search preprocesses the graph.
            let node = arena.graph().nodes().next().unwrap();
            black_box(arena.graph().min_cost(node, node));
            arena
        });
        let [alone, planned] = [time_turns_without_brains, time_turns_with_planners]
            .map(|play| format_mean_and_max(&play(&arena)));
        let nodes = arena.graph().nodes().len();
        println!("| {name} | {nodes} | {} | {alone} | {planned} |", load.as_millis());
    }
}
