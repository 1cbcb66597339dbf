//! The strongly connected rooms that the player can reach, and return from, at no cost.

use crate::adventure::state::View;
use crate::adventure::world::RoomId;

pub struct Area {
    /// Sorted by distance, so the first is the player's room.
    pub rooms: Vec<RoomId>,
    /// The exits from the area to rooms outside it.
    pub outgoing_exits: Vec<(RoomId, RoomId)>,
    /// For each room of the area, its index in `rooms`.
    rank: Vec<Option<usize>>,
    predecessors: Vec<Option<RoomId>>,
}

impl Area {
    pub fn from_view(view: View) -> Self {
        let room_count = view.world.rooms.len();
        let is_free = |room: RoomId| view.state.visited[room.0] || view.world[room].points >= 0;
        let (mut rooms, mut predecessors, mut edges) =
            (vec![view.room], vec![None; room_count], Vec::new());
        let mut next_index = 0;
        while let Some(&from) = rooms.get(next_index) {
            next_index += 1;
            for edge in view.with_room(from).list_unlocked_exits() {
                edges.push((from, edge.to));
                if edge.to != view.room && predecessors[edge.to.0].is_none() && is_free(edge.to) {
                    predecessors[edge.to.0] = Some(from);
                    rooms.push(edge.to);
                }
            }
        }
        let can_return = find_predecessors(view.room, &edges, room_count);
        rooms.retain(|room| can_return[room.0]);
        let mut rank = vec![None; room_count];
        for (index, room) in rooms.iter().enumerate() {
            rank[room.0] = Some(index);
        }
        edges.retain(|(from, to)| can_return[from.0] && !can_return[to.0]);
        Self { rooms, outgoing_exits: edges, rank, predecessors }
    }

    /// Returns a lower rank for a nearer room, and `None` for one outside the area.
    pub fn get_rank(&self, room: RoomId) -> Option<usize> {
        self.rank[room.0]
    }

    pub fn find_nearest(&self, rooms: &[RoomId]) -> Option<RoomId> {
        rooms.iter().filter_map(|&room| self.get_rank(room)).min().map(|rank| self.rooms[rank])
    }

    /// The rooms to enter, one after another, to get to `target`.
    pub fn find_route(&self, target: RoomId) -> Vec<RoomId> {
        let reversed_route = std::iter::successors(Some(target), |room| self.predecessors[room.0]);
        let mut route: Vec<RoomId> = reversed_route.collect();
        route.pop();
        route.reverse();
        route
    }
}

/// For each room, whether `edges` lead from it to `target`.
fn find_predecessors(target: RoomId, edges: &[(RoomId, RoomId)], room_count: usize) -> Vec<bool> {
    // The incoming edges of each room, as linked lists in one vector.
    let mut last_incoming = vec![None; room_count];
    let previous_incoming: Vec<Option<usize>> =
        edges.iter().enumerate().map(|(edge, (_, to))| last_incoming[to.0].replace(edge)).collect();
    let (mut has_path, mut pending) = (vec![false; room_count], vec![target]);
    while let Some(room) = pending.pop() {
        if !std::mem::replace(&mut has_path[room.0], true) {
            let incoming =
                std::iter::successors(last_incoming[room.0], |&edge| previous_incoming[edge]);
            pending.extend(incoming.map(|edge| edges[edge].0));
        }
    }
    has_path
}
