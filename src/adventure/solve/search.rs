//! A best-first search over branching moves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;

use xxhash_rust::xxh3::Xxh3Default;

use super::area::Area;
use super::plan::{PlanStep, Planner};
use crate::adventure::command;
use crate::adventure::reachability::Reachability;
use crate::adventure::rules::Move;
use crate::adventure::state::{PlayerId, State, View};
use crate::adventure::world::{Format, World};

/// The fixed work of one scan of the world, whatever its size.
const SCAN_OVERHEAD: usize = 100;
/// The work that a move costs, since it is stored.
const MOVE_WORK: u64 = 32;

pub struct SearchResult {
    /// The moves to the highest score that was found.
    pub moves: Vec<Move>,
    /// Why a higher score may exist, if the search was not exhaustive.
    pub incomplete_reason: Option<&'static str>,
}

#[derive(Clone)]
struct Position {
    state: State,
    /// For each thing, whether it is a treasure that was dropped permanently.
    settled: Vec<bool>,
    /// The last move that led here, as an index into the move log.
    last_move_index: Option<usize>,
}

/// A position with no safe moves left, and its untried branching moves.
struct SearchNode {
    position: Position,
    area: Area,
    upper_bound: i64,
    untried_moves: std::vec::IntoIter<PlanStep>,
}

/// The smallest value is expanded first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    /// Keys have been dropped that are needed to return here from the start room.
    is_disconnected: bool,
    progress: Reverse<usize>,
    insertion_index: usize,
}

pub struct Search<'w> {
    world: &'w World,
    planner: Planner,
    queue: BTreeMap<Priority, SearchNode>,
    seen: HashSet<u128>,
    /// Every applied move, with the index of its predecessor.
    move_log: Vec<(Option<usize>, Move)>,
    best: (i64, Option<usize>),
    remaining_work: u64,
    work_per_scan: u64,
    incomplete_reason: Option<&'static str>,
}

impl Position {
    fn view<'a>(&'a self, world: &'a World) -> View<'a> {
        self.state.view(world, PlayerId::FIRST)
    }
}

impl<'w> Search<'w> {
    pub fn run(world: &'w World, work: u64) -> SearchResult {
        let state = State::new_solo(world);
        let exits = world.rooms.iter().flat_map(|room| &room.exits).map(|it| 1 + it.keys.len());
        let actions = world
            .actions
            .iter()
            .map(|it| 1 + it.subjects.things.len() + it.list_moved_things().count());
        let things = world.things.iter().map(|thing| 1 + thing.treasure_rooms.len());
        let size = world.rooms.len() + exits.chain(actions).chain(things).sum::<usize>();
        let mut search = Self {
            world,
            planner: Planner::new(world),
            queue: BTreeMap::new(),
            seen: HashSet::new(),
            move_log: Vec::new(),
            best: (state.score, None),
            remaining_work: work,
            work_per_scan: (SCAN_OVERHEAD + size) as u64,
            incomplete_reason: None,
        };
        search.explore_position(Position {
            state,
            settled: vec![false; world.things.len()],
            last_move_index: None,
        });
        while !search.is_finished() && search.expand_next_node() {}
        let move_indices = std::iter::successors(search.best.1, |&index| search.move_log[index].0);
        let mut moves: Vec<Move> = move_indices.map(|index| search.move_log[index].1).collect();
        moves.reverse();
        let budget_reason =
            (search.remaining_work == 0).then_some("the search exhausted its work budget");
        SearchResult { moves, incomplete_reason: budget_reason.or(search.incomplete_reason) }
    }

    fn is_finished(&self) -> bool {
        self.remaining_work == 0 || self.best.0 >= self.world.winning_score
    }

    /// Returns the minimum score that is worth searching for.
    fn get_target_score(&self) -> i64 {
        match self.world.format {
            Format::Json => self.world.winning_score,
            Format::Stag => self.best.0 + 1,
        }
    }

    fn charge_work(&mut self, work: u64) {
        self.remaining_work = self.remaining_work.saturating_sub(work);
    }

    fn compute_upper_bound(&mut self, view: View, settled: &[bool]) -> i64 {
        self.charge_work(2 * self.work_per_scan);
        Reachability::new(view, &self.planner.action_rooms, settled).compute_upper_bound(view)
    }

    /// Returns `false` if the queue is empty.
    fn expand_next_node(&mut self) -> bool {
        let Some((priority, mut node)) = self.queue.pop_first() else { return false };
        if node.upper_bound >= self.get_target_score()
            && let Some(branching_move) = node.untried_moves.next()
        {
            let mut position = node.position.clone();
            if self.apply_plan_step(&mut position, &node.area, branching_move) {
                self.explore_position(position);
            }
            self.queue.insert(priority, node);
        }
        true
    }

    /// Applies the safe moves of `position`, and queues the resulting node if it is new.
    fn explore_position(&mut self, mut position: Position) {
        let world = self.world;
        let upper_bound = self.compute_upper_bound(position.view(world), &position.settled);
        if upper_bound < self.get_target_score() {
            return;
        }
        let mut failed_moves = Vec::new();
        let area = loop {
            self.charge_work(self.work_per_scan);
            if self.is_finished() {
                return;
            }
            let area = Area::from_view(position.view(world));
            let Some(safe_move) =
                self.planner.find_safe_move(position.view(world), &area, &failed_moves)
            else {
                break area;
            };
            if !self.apply_plan_step(&mut position, &area, safe_move) {
                let Some(player_move) = safe_move.player_move else { return };
                failed_moves.push(player_move);
            }
        };
        if !self.seen.insert(self.hash_position(&position, &area)) {
            return;
        }
        let (view, state, settled) = (position.view(world), &position.state, &position.settled);
        let branching_moves = self.planner.list_branching_moves(view, &area, settled);
        self.charge_work(branching_moves.len() as u64 * 4);
        let progress_flags = state.visited.iter().chain(&state.performed).chain(settled);
        let priority = Priority {
            is_disconnected: settled.contains(&true)
                && self.compute_upper_bound(view.with_room(world.start), settled)
                    < self.get_target_score(),
            progress: Reverse(progress_flags.filter(|&&flag| flag).count()),
            insertion_index: self.seen.len(),
        };
        let untried_moves = branching_moves.into_iter();
        self.queue.insert(priority, SearchNode { position, area, upper_bound, untried_moves });
    }

    /// Equal for equivalent positions. The player's room within the area is not hashed.
    fn hash_position(&self, Position { state, settled, .. }: &Position, area: &Area) -> u128 {
        let mut hasher = Xxh3Default::new();
        let rooms = self.world.rooms().filter(|(_, room)| room.points != 0);
        let scored: Vec<bool> = rooms.map(|(id, _)| state.visited[id.0]).collect();
        (&state.locations, &state.performed, &state.opened_paths, &state.closed_paths)
            .hash(&mut hasher);
        (scored, settled, state.players[0].health, area.rooms.iter().min()).hash(&mut hasher);
        hasher.digest128()
    }

    /// Applies `plan_step`. Returns `false` if one of its moves has no unambiguous command.
    fn apply_plan_step(
        &mut self,
        position: &mut Position,
        area: &Area,
        plan_step: PlanStep,
    ) -> bool {
        for player_move in
            area.find_route(plan_step.room).into_iter().map(Move::Go).chain(plan_step.player_move)
        {
            self.charge_work(MOVE_WORK);
            if command::format_move(position.view(self.world), player_move).is_none() {
                self.incomplete_reason = Some("some moves have no unambiguous command");
                return false;
            }
            position.state.apply_move(self.world, PlayerId::FIRST, player_move);
            if let Move::Drop(thing) = player_move {
                position.settled[thing.0] = self.planner.is_drop_final(thing);
            }
            self.move_log.push((position.last_move_index, player_move));
            position.last_move_index = Some(self.move_log.len() - 1);
            if position.state.score > self.best.0 && self.best.0 < self.world.winning_score {
                self.best = (position.state.score, position.last_move_index);
            }
        }
        true
    }
}
