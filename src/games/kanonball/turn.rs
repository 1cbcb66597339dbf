//! Simulates one turn: actions are fixed at its start, and then run concurrently, beat by beat.

use std::collections::VecDeque;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Action, ActionResult, BEATS, Event, Id, Node, ResolvedScenario, State, Trajectory};
use crate::engine::Side;

/// The progress of a player that was not down at the start of the turn.
struct Runner {
    id: Id,
    action: Action,
    /// The beat and node of each remaining arrival.
    arrivals: VecDeque<(u16, Node)>,
    /// Once this is set, the player no longer attacks or grabs.
    result: Option<ActionResult>,
    can_be_hit: bool,
    is_knocked_down: bool,
}

impl Runner {
    fn stop(&mut self, result: ActionResult) {
        self.arrivals.clear();
        self.result.get_or_insert(result);
    }

    fn find_arrival(&self, beat: u16) -> Option<Node> {
        self.arrivals
            .front()
            .filter(|(arrival_beat, _)| *arrival_beat == beat)
            .map(|&(_, node)| node)
    }
}

struct Turn<'a> {
    resolved: &'a ResolvedScenario,
    state: &'a mut State,
    events: &'a mut Vec<Event>,
    runners: Vec<Runner>,
    beat: u16,
    hop_count: u16,
    thrower: Option<usize>,
    was_ball_taken: bool,
}

/// Simulates one turn. `choose` returns the action of each standing player, or `None` for a fault.
pub fn simulate_turn(
    resolved: &ResolvedScenario,
    state: &mut State,
    mut choose: impl FnMut(Id) -> Option<Action>,
    rng: &mut impl Rng,
    events: &mut Vec<Event>,
) {
    let runners = Vec::new();
    let mut turn = Turn {
        resolved,
        state,
        events,
        runners,
        beat: 0,
        hop_count: 0,
        thrower: None,
        was_ball_taken: false,
    };
    let standing = resolved.player_ids().filter(|&id| turn.state[id].is_standing());
    turn.start_actions(standing.map(|id| (id, choose(id))).collect());
    let scoring_side = loop {
        turn.resolve_arrivals();
        turn.resolve_hits();
        turn.resolve_grabs(rng);
        match (turn.find_scoring_side(), turn.next_beat()) {
            (None, Some(beat)) => turn.beat = beat,
            (scoring_side, _) => break scoring_side,
        }
    };
    turn.finish(scoring_side);
}

impl Turn<'_> {
    fn emit(&mut self, event: Event) {
        self.state.apply(self.resolved, &event).expect("a turn emits only valid players and nodes");
        self.events.push(event);
    }

    fn get_node(&self, runner: usize) -> Node {
        self.state[self.runners[runner].id].node
    }

    fn stop_ball(&mut self) {
        let node = self.resolved.graph().name(self.state.ball_node()).clone();
        self.emit(Event::BallStopped { beat: self.beat, node });
    }

    fn start_actions(&mut self, choices: Vec<(Id, Option<Action>)>) {
        let (resolved, pathfinder, mut throw) = (self.resolved, self.resolved.pathfinder(), None);
        for (id, choice) in choices {
            let (action, stats) = (choice.unwrap_or(Action::Wait), resolved.body_stats(id));
            let trajectory = choice.ok_or(ActionResult::Fault);
            let trajectory =
                trajectory.and_then(|action| action.resolve(resolved, &pathfinder, self.state, id));
            let (mut arrivals, mut result) = (VecDeque::new(), None);
            match trajectory {
                Ok(Trajectory::Stand) => {}
                Ok(Trajectory::Run(path)) => {
                    let arrival = |&(node, cost)| ((stats.pace * cost) as u16, node);
                    arrivals.extend(path.0[1..].iter().map(arrival));
                }
                Ok(Trajectory::Throw(line)) => {
                    let receiver =
                        if let Action::Pass(teammate) = action { Some(teammate) } else { None };
                    let (direction, speed) = (line.direction, stats.arm);
                    throw = Some(Event::Threw { player: id, direction, speed, receiver });
                    (self.thrower, result) = (Some(self.runners.len()), Some(ActionResult::Ok));
                }
                Err(error) => result = Some(error),
            }
            let can_be_hit = self.state[id].can_be_hit();
            self.runners.push(Runner {
                id,
                action,
                arrivals,
                result,
                can_be_hit,
                is_knocked_down: false,
            });
        }
        self.state.decrement_down_turns();
        throw.into_iter().for_each(|throw| self.emit(throw));
    }

    fn next_hop_beat(&self) -> Option<u16> {
        let speed = u16::from(self.state.ball.flight()?.speed);
        (self.hop_count < speed).then(|| BEATS * (self.hop_count + 1) / speed)
    }

    /// The next beat in which a runner or the ball arrives. No other beat changes the state.
    fn next_beat(&self) -> Option<u16> {
        let arrivals = self.runners.iter().filter_map(|runner| Some(runner.arrivals.front()?.0));
        arrivals.chain(self.next_hop_beat()).min()
    }

    /// The runner indices of each unresolved attack whose target can still be hit.
    fn list_active_attacks(&self) -> impl Iterator<Item = (usize, usize)> {
        self.runners.iter().enumerate().filter_map(|(attacker, runner)| {
            let (Action::Attack(id), None) = (runner.action, runner.result) else { return None };
            Some((
                attacker,
                self.runners.iter().position(|runner| runner.id == id && runner.can_be_hit)?,
            ))
        })
    }

    fn would_swap(&self, a: usize, b: usize) -> bool {
        let is_arriving_at =
            |a: usize, b| self.runners[a].find_arrival(self.beat) == Some(self.get_node(b));
        is_arriving_at(a, b) && is_arriving_at(b, a)
    }

    fn resolve_arrivals(&mut self) {
        let (beat, graph) = (self.beat, self.resolved.graph());
        let swaps: Vec<_> =
            self.list_active_attacks().filter(|&(a, b)| self.would_swap(a, b)).collect();
        for index in 0..self.runners.len() {
            let runner = &mut self.runners[index];
            let is_colliding = swaps.iter().any(|&(a, b)| a == index || b == index);
            let Some(node) = runner.find_arrival(beat).filter(|_| !is_colliding) else { continue };
            runner.arrivals.pop_front();
            if runner.arrivals.is_empty() && matches!(runner.action, Action::Move(_)) {
                runner.stop(ActionResult::Ok);
            }
            let player = runner.id;
            self.emit(Event::Ran { beat, player, node: graph.name(node).clone() });
        }
        if let Some(flight) =
            self.state.ball.flight().filter(|_| self.next_hop_beat() == Some(beat))
        {
            self.hop_count += 1;
            match graph.find_next_hop(self.state.ball_node(), flight.direction) {
                Some((direction, node)) => {
                    self.emit(Event::BallMoved { beat, node: graph.name(node).clone(), direction });
                }
                None => self.stop_ball(),
            }
        }
    }

    fn resolve_hits(&mut self) {
        let (resolved, beat) = (self.resolved, self.beat);
        // Only the pairs that `resolve_arrivals` held back would still swap.
        let collide = |&(a, b): &_| self.get_node(a) == self.get_node(b) || self.would_swap(a, b);
        let hits: Vec<_> = self.list_active_attacks().filter(collide).collect();
        let mut knockdowns = Vec::new();
        for (attacker, target) in hits {
            let (player, victim) = (self.runners[attacker].id, self.runners[target].id);
            self.runners[attacker].stop(ActionResult::Ok);
            self.emit(Event::Hit { beat, player, victim });
            knockdowns.push((target, resolved.body_stats(player).force));
            knockdowns
                .extend((resolved[victim].body > resolved[player].body).then_some((attacker, 1)));
        }
        knockdowns.sort_unstable();
        for group in knockdowns.chunk_by(|a, b| a.0 == b.0) {
            let (index, max_turns) = group[group.len() - 1];
            let runner = &mut self.runners[index];
            runner.stop(ActionResult::Tackled);
            (runner.can_be_hit, runner.is_knocked_down) = (false, true);
            let player = runner.id;
            self.emit(Event::KnockedDown { beat, player, turns: max_turns });
            if self.state.ball.owner() == Some(player) {
                self.stop_ball();
            }
        }
    }

    fn resolve_grabs(&mut self, rng: &mut impl Rng) {
        let (resolved, ball) = (self.resolved, self.state.ball);
        if ball.owner().is_some() || self.thrower.is_some() && self.hop_count == 0 {
            return;
        }
        let receiver = ball.flight().and_then(|flight| flight.receiver);
        let is_grabbing =
            |runner: &Runner| matches!((runner.action, runner.result), (Action::Grab(_), None));
        let mut claimants: Vec<_> = (0..self.runners.len())
            .filter(|&index| {
                let runner = &self.runners[index];
                let claims = is_grabbing(runner) || receiver == Some(runner.id);
                claims && !runner.is_knocked_down && self.get_node(index) == self.state.ball_node()
            })
            .collect();
        let body = |index: &usize| resolved[self.runners[*index].id].body;
        let heaviest = claimants.iter().map(body).max();
        claimants.retain(|index| Some(body(index)) == heaviest);
        let Some(&winner) = claimants.choose(rng) else { return };
        let runner = &mut self.runners[winner];
        runner.stop(if is_grabbing(runner) { ActionResult::Ok } else { ActionResult::Caught });
        let player = runner.id;
        if let Some(thrower) = self.thrower.map(|index| &mut self.runners[index])
            && !self.was_ball_taken
            && resolved[thrower.id].side != resolved[player].side
        {
            thrower.result = Some(ActionResult::Intercepted);
        }
        self.was_ball_taken = true;
        self.emit(Event::BallTaken { beat: self.beat, player });
    }

    fn find_scoring_side(&self) -> Option<Side> {
        let ball = Some(self.state.ball_node());
        Side::BOTH.into_iter().find(|side| self.resolved.goal(side.other()) == ball)
    }

    fn finish(mut self, scoring_side: Option<Side>) {
        match (scoring_side, self.state.ball.flight()) {
            (Some(side), _) => self.emit(Event::Goal { beat: self.beat, side }),
            (None, Some(flight)) if flight.speed == 1 => self.stop_ball(),
            (None, Some(flight)) => self.emit(Event::BallSlowed { speed: flight.speed - 1 }),
            (None, None) => {}
        }
        let runners = std::mem::take(&mut self.runners);
        let is_knocked_down =
            |id| runners.iter().any(|runner| runner.id == id && runner.is_knocked_down);
        for &Runner { id, action, ref arrivals, result, .. } in &runners {
            let result = result.unwrap_or(match action {
                Action::Attack(target) if is_knocked_down(target) => ActionResult::Beaten,
                Action::Grab(_) if self.was_ball_taken => ActionResult::Beaten,
                _ if !arrivals.is_empty() => ActionResult::Interrupted,
                Action::Attack(_) | Action::Grab(_) => ActionResult::Missed,
                _ => ActionResult::Ok,
            });
            let target = action.target_name(self.resolved);
            self.emit(Event::Acted { player: id, action: action.kind(), target, result });
        }
    }
}
