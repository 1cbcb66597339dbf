//! The presentation: sprite positions, object details, and the action options for manual control.

use bevy_tasks::block_on;
use proptest::collection::vec;
use proptest::prelude::*;
use strum::VariantArray;
use wozcraft::engine::{Direction, ObjectId, Side};
use wozcraft::games::kanonball::{
    ActionKind, ActionResult, Board, Event, Id, Kanonball, Name, RED, ResolvedScenario,
};
use wozcraft::render::ScenePresentation;
use wozcraft::render::TextPresentation;
use wozcraft::render::{Point, Scene, View};
use wozcraft::replay::BoardProjection;
use wozcraft::replay::{self, Replay};
use wozcraft::scenario::ScenarioFormat;

use crate::builder::{MatchRun, build_match, load_bundled_setup};
use crate::properties::generate_arenas;
use crate::support::create_proptest_config;

const FIRST_PLAYER: ObjectId = ObjectId { side: RED, id: 1 };

fn locate_objects(resolved: &ResolvedScenario, board: &Board, fraction: f32) -> Vec<Point> {
    let positions = Kanonball::locate_objects(resolved, board, &View::new_unclipped(0, fraction));
    positions.into_iter().map(|(_, position)| position).collect()
}

fn distance(a: Point, b: Point) -> f32 {
    glam::Vec2::from(a).distance(b.into())
}

#[test]
fn manual_actions_are_played_and_stored_in_the_replay() {
    let mut setup = load_bundled_setup("default", ["planner"; 2], 3);
    setup.scenario.rules.turns = 30;
    let mut labels = Vec::new();
    for tick in 0..30 {
        let recording = MatchRun::new(setup.clone()).recording;
        let mut cursor = recording.initial_cursor();
        recording.seek(&mut cursor, tick);
        let options =
            Kanonball::list_action_options(&recording.resolved, &cursor.board, FIRST_PLAYER);
        assert_eq!(options.is_empty(), !cursor.board.state[Id(1)].is_standing());
        if let Some(option) = options.get(5 * tick as usize % options.len().max(1)) {
            setup.history.inputs.insert(tick, FIRST_PLAYER, option.command);
            labels.push((tick, option.label.clone()));
        }
    }
    let bytes = replay::encode_replay(&MatchRun::new(setup.clone()).recording, true);
    let mut opened = Replay::decode("file", &bytes).unwrap().into_recording::<Kanonball>().unwrap();
    assert_eq!(opened.setup.history.inputs, setup.history.inputs);
    assert_eq!(block_on(replay::verify(&opened)), Ok(()));
    assert!(labels.len() > 10);
    for (tick, label) in labels {
        let is_chosen = |event: &Event| match event {
            Event::Acted { player: Id(1), action, target, .. } => {
                label.contains(&action.describe(target.as_deref()))
            }
            _ => false,
        };
        assert!(opened.events(tick).iter().any(is_chosen), "{label} in turn {tick}");
    }
    opened.setup.history.inputs.truncate(0);
    assert!(block_on(replay::verify(&opened)).is_err());
}

#[test]
fn the_options_are_the_actions_whose_precondition_holds() {
    let resolved =
        Kanonball::resolve_scenario(&build_match("r Uber i1, r2 Ecto f1, b Ecto h1", "r").arena, 1);
    let options = Kanonball::list_action_options(
        &resolved,
        &Kanonball::initial_board(&resolved),
        FIRST_PLAYER,
    );
    let mut labels = Vec::from_iter(options.iter().map(|option| option.label.as_str()));
    labels.sort_unstable();
    assert_eq!(
        labels.join(", "),
        "as planned: throw at the goal, attack b, move to g1, move to h1, move to h2, move to i2, \
         move to i3, pass to r2, throw at the goal, throw s, throw sw, throw w, wait"
    );
    let positions = Vec::from_iter(options.iter().filter_map(|option| option.position));
    assert!(
        (1..positions.len()).all(|a| (0..a).all(|b| distance(positions[a], positions[b]) > 0.4))
    );
}

#[test]
fn player_details_show_the_action_and_its_result() {
    let builder = build_match("r Meso c3, b Uber d3", "r")
        .with_actions("r", "move('e3')")
        .with_actions("b", "attack(1)");
    let recording = builder.play(1).recording;
    let view = View::new_unclipped(0, 1.0);
    let details = Kanonball::describe_object(
        &recording.resolved,
        recording.last_board(),
        FIRST_PLAYER,
        &view,
    )
    .unwrap();
    assert_eq!(
        Vec::from_iter(details.properties[..4].iter().map(|(_, text)| text.as_str())),
        [
            "at d3, down for 3 turns",
            "move to e3",
            "tackled: the player was hit before the action completed",
            "was hit by b at beat 120",
        ]
    );
}

#[test]
fn a_run_is_interpolated_by_beat() {
    let recording =
        build_match("r Meso c3, b Uber h1", "r").with_actions("r", "move('e3')").play(1).recording;
    let x =
        |beat: f32| locate_objects(&recording.resolved, recording.last_board(), beat / 360.0)[0][0];
    let covered = [60.0, 120.0, 240.0, 360.0].map(|beat| (100.0 * (x(beat) - x(0.0))).round());
    assert_eq!(covered, [50.0, 100.0, 200.0, 200.0]);
}

#[test]
fn players_do_not_overlap_and_move_continuously_between_turns() {
    let recording = MatchRun::new(load_bundled_setup("catwalks", ["planner"; 2], 1)).recording;
    let (resolved, mut cursor) = (&recording.resolved, recording.initial_cursor());
    for tick in 1..=recording.tick_count() {
        let ends = locate_objects(resolved, &cursor.board, 1.0);
        assert!(
            (1..ends.len()).all(|a| (0..a).all(|b| distance(ends[a], ends[b]) > 0.4)),
            "{tick}"
        );
        recording.seek(&mut cursor, tick);
        let starts = locate_objects(resolved, &cursor.board, 0.0);
        assert!(ends.iter().zip(starts).all(|(&end, start)| distance(end, start) < 0.7), "{tick}");
    }
}

#[test]
fn an_arena_without_a_layout_is_drawn_from_its_links_directions() {
    let resolved =
        Kanonball::resolve_scenario(&load_bundled_setup("catwalks", ["planner"; 2], 1).scenario, 1);
    let graph = resolved.graph();
    let locate_node = |node: wozcraft::games::kanonball::Node| {
        Kanonball::locate_mark(&resolved, [node.index() as i32, 0])
    };
    for (node, (direction, link)) in
        graph.nodes().flat_map(|a| graph.links(a).map(move |link| (a, link)))
    {
        let offset = [0, 1].map(|axis| locate_node(link.to)[axis] - locate_node(node)[axis]);
        let signs = offset.map(|delta| i16::from(delta > 0.5) - i16::from(delta < -0.5));
        assert_eq!(signs, direction.offset(), "from {}", graph.name(node));
    }
}

/// Arbitrary events, whose players and nodes the arena may lack.
fn events() -> impl Strategy<Value = Event> {
    let beat = prop_oneof![0..=360_u16, any::<u16>(), Just(0)];
    (0..10, beat, [0..9_u8, 0..9], any::<u8>()).prop_map(|(kind, beat, ids, number)| {
        let ([player, victim], index) = (ids.map(Id), usize::from(number));
        let (node, direction) =
            (Name::from(format!("n{}", number % 10)), Direction::N.rotate_clockwise(index));
        let result = ActionResult::VARIANTS[index % ActionResult::VARIANTS.len()];
        match kind {
            0 => Event::Threw { player, direction, speed: number, receiver: Some(victim) },
            1 => Event::Ran { beat, player, node },
            2 => Event::BallMoved { beat, node, direction },
            3 => Event::Hit { beat, player, victim },
            4 => Event::KnockedDown { beat, player, turns: number },
            5 => Event::BallStopped { beat, node },
            6 => Event::BallTaken { beat, player },
            7 => Event::BallSlowed { speed: number },
            8 => Event::Goal { beat, side: Side::BOTH[index % 2] },
            _ => Event::Acted { player, action: ActionKind::Attack, target: Some(node), result },
        }
    })
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn corrupt_events_are_drawn_within_the_bounds_of_any_arena(
        scenario in generate_arenas(),
        turns in vec(vec(events(), 0..12), 1..6),
        fraction in 0.0..1.0_f32,
    ) {
        let resolved = ResolvedScenario { scenario, seed: 1 };
        let (mut board, size) = (Kanonball::initial_board(&resolved), Kanonball::board_size(&resolved));
        for (tick, events) in (0..).zip(&turns) {
            Kanonball::apply_events(&resolved, &mut board, tick, events);
            let mut scene = Scene { quads: Kanonball::draw_ground(&resolved), ..Scene::default() };
            for view in [0.0, fraction, 1.0].map(|fraction| View::new_unclipped(tick, fraction)) {
                Kanonball::draw_board(&resolved, &board, &view, &mut scene);
                for (object_id, _) in Kanonball::locate_objects(&resolved, &board, &view) {
                    assert!(Kanonball::describe_object(&resolved, &board, object_id, &view).is_some());
                    Kanonball::list_action_options(&resolved, &board, object_id);
                }
            }
            assert!(Kanonball::format_board(&resolved, &board).contains("ball"));
            assert!(scene.quads.iter().all(|quad| (0..2).all(|axis| (0.0..size[axis]).contains(&quad.centre[axis]))));
        }
    }
}
