//! Draws the players, the ball, and the effects of hits and goals.

use super::NodeLayout;
use super::motion::{ANIMATION_BEATS, AnimationFrame, PlayerFrame, Pose, inverse_lerp};
use super::sprites::SPRITES;
use crate::games::kanonball::{ActionResult, Board, Event, Id, Kanonball, Scenario};
use crate::render::{Colour, Label, Point, Quad, Scene, ScenePresentation, TextPresentation, View};

const GOLD: Colour = [255, 214, 70, 255];
const SHADOW: Colour = [0, 0, 0, 70];
const PLAYER_SCALE: f32 = 1.2;
/// The vertical offset that puts a player's feet on its node.
const PLAYER_OFFSET_Y: f32 = -0.28;

pub fn draw(arena: &Scenario, board: &Board, view: &View, scene: &mut Scene) {
    let frame = AnimationFrame::new(arena, board, view.fraction);
    let (ball, owner, is_flying) = frame.interpolate_ball();
    let mut player_frames: Vec<_> =
        arena.player_ids().map(|id| (id, frame.interpolate_player(id))).collect();
    // Draw order: knocked-down players first, then from north to south.
    player_frames.sort_by(|(_, a), (_, b)| {
        (b.pose == Pose::Down)
            .cmp(&(a.pose == Pose::Down))
            .then(a.position[1].total_cmp(&b.position[1]))
    });
    let quads = &mut scene.quads;
    for &(id, PlayerFrame { position, .. }) in &player_frames {
        let state = if view.fraction < 1.0 { &board.previous_state } else { &board.state };
        let halo = |sprite| Quad {
            size: [0.85, 0.45],
            ..Quad::new(sprite, position).translated(0.0, 0.18)
        };
        quads.extend((owner == Some(id)).then(|| halo(SPRITES.disc).tinted(GOLD).faded(0.75)));
        quads.extend(state[id].safe.then(|| halo(SPRITES.ring)));
    }
    quads.extend(
        player_frames
            .iter()
            .map(|&(id, player_frame)| build_player_quad(arena, id, player_frame, frame.beat)),
    );
    draw_ball(ball, is_flying, frame.beat, quads);
    if let Some(flight) = board.state.ball.flight().filter(|_| view.fraction >= 1.0) {
        let [dx, dy] = flight.direction.offset().map(f32::from);
        let arrow = Quad::new(SPRITES.arrow, ball).with_direction([0.0; 2], [dx, dy]).tinted(GOLD);
        quads.push(arrow.translated(0.4 * dx, 0.4 * dy).scaled(0.35));
    }
    for &(id, PlayerFrame { position, faces_left, .. }) in &player_frames {
        if frame.shows_miss(id) {
            quads.push(
                Quad::new(SPRITES.miss, position)
                    .scaled(0.55)
                    .translated(0.0, PLAYER_OFFSET_Y)
                    .mirrored(faces_left),
            );
        }
        if let Some(Event::Acted { result: ActionResult::Fault, .. }) = board.find_action_event(id)
        {
            quads.push(Quad::new(SPRITES.fault, position).scaled(0.45).translated(0.3, -0.85));
        }
    }
    for event in board.events.iter().filter(|_| view.fraction < 1.0) {
        let &Event::Hit { beat, player, victim } = event else { continue };
        let age = (frame.beat - f32::from(beat)) / ANIMATION_BEATS;
        if (0.0..1.0).contains(&age) {
            let position = Quad::lerp(
                frame.interpolate_player(player).position,
                frame.interpolate_player(victim).position,
                0.5,
            );
            let spark = Quad::new(SPRITES.hit, position)
                .translated(0.0, PLAYER_OFFSET_Y)
                .scaled(0.4 + 0.4 * age);
            quads.push(spark.faded(2.0 * (1.0 - age)));
        }
    }
    draw_celebration(arena, board, &frame, scene);
}

fn build_player_quad(
    arena: &Scenario,
    id: Id,
    PlayerFrame { position, pose, faces_left }: PlayerFrame,
    beat: f32,
) -> Quad {
    let sprites = SPRITES.for_player(&arena[id]);
    let sprite = match pose {
        Pose::Stand => sprites.stand,
        Pose::Run => {
            sprites.run
                [(beat / (5 * arena.body_stats(id).pace) as f32) as usize % sprites.run.len()]
        }
        Pose::Throw => sprites.throw,
        Pose::Tackle => sprites.tackle,
        Pose::Down => sprites.down,
    };
    Quad::new(sprite, position)
        .scaled(PLAYER_SCALE)
        .translated(0.0, PLAYER_OFFSET_Y)
        .mirrored(faces_left)
}

fn draw_ball(position: Point, is_flying: bool, beat: f32, quads: &mut Vec<Quad>) {
    let ball = Quad::new(SPRITES.ball, position).scaled(0.42);
    if is_flying {
        quads.push(
            Quad { size: [0.3, 0.14], ..Quad::new(SPRITES.disc, position) }
                .translated(0.0, 0.14)
                .tinted(SHADOW),
        );
        quads.push(Quad { angle: beat / 20.0, ..ball }.translated(0.0, -0.15).scaled(1.15));
    } else {
        quads.push(ball);
    }
}

fn draw_celebration(arena: &Scenario, board: &Board, frame: &AnimationFrame, scene: &mut Scene) {
    let Some((side, age)) = frame.celebration.filter(|(_, age)| *age < 1.0) else { return };
    let Some(goal) = arena.goal(side.other()) else { return };
    let (node_layout, colour) = (NodeLayout::get_or_compute(arena), Kanonball::SIDE_COLOURS[side]);
    let (position, opacity) = (Point::from(node_layout.position(goal)), 3.0 * (1.0 - age));
    scene.quads.push(
        Quad::new_rectangle([0.0; 2], node_layout.size.into(), colour).faded(0.2 * (1.0 - age)),
    );
    for (delay, tint) in [(0.0, GOLD), (0.25, colour)] {
        let ring = Quad::new(SPRITES.ring, position)
            .tinted(tint)
            .scaled(3.0 * inverse_lerp(age, delay, 1.0).sqrt());
        scene.quads.push(ring.faded(opacity));
    }
    scene
        .quads
        .push(Quad::new(SPRITES.trophy, position).translated(0.0, -0.5 - 0.4 * age).faded(opacity));
    let [red, blue] = board.state.score;
    let text = format!("Goal for {}! {red} : {blue}", Kanonball::SIDE_TITLES[side]);
    scene.labels.push(Label { position: [node_layout.size.x / 2.0, 0.5], text });
}
