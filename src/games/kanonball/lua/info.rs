//! `info` and `game` as Lua tables. Every table is new, so a brain may retain or modify it.

use super::{Observation, strings as interned};
use crate::engine::Side;
use crate::games::kanonball::{BEATS, Body, Id, Scenario, State};
use crate::scripting::Lua;

pub fn push_info(lua: &Lua, arena: &Scenario, &Observation { me, turn, ref state }: &Observation) {
    let side = arena[me].side;
    lua.push_table(0, 7);
    lua.set_field(interned::turn, turn);
    if let Some(last) = state[me].last {
        lua.set_field(interned::last, last.name());
    }
    lua.set_field_with(interned::me, || push_player(lua, arena, state, me));
    for (key, side) in [(interned::mates, side), (interned::enemies, side.other())] {
        let others: Vec<_> = arena.team_player_ids(side).filter(|&id| id != me).collect();
        lua.set_field_with(key, || {
            lua.push_list(&others, |&id| push_player(lua, arena, state, id))
        });
    }
    lua.set_field_with(interned::ball, || push_ball(lua, arena, state));
    lua.set_field_with(interned::score, || {
        lua.push_table(0, 2);
        Side::BOTH
            .into_iter()
            .for_each(|side| lua.set_field(interned::of_side(side), state.score[side]));
    });
}

fn push_player(lua: &Lua, arena: &Scenario, state: &State, id: Id) {
    let (player, status) = (&arena[id], &state[id]);
    lua.push_table(0, 8);
    lua.set_field(interned::id, u32::from(id.0));
    lua.set_field(interned::name, &*player.name);
    lua.set_field(interned::body, interned::of_body(player.body));
    lua.set_field(interned::team, interned::of_side(player.side));
    lua.set_field(interned::node, &**arena.graph().name(status.node));
    lua.set_field(interned::has_ball, state.ball.owner() == Some(id));
    lua.set_field(interned::down, u32::from(status.down));
    lua.set_field(interned::safe, status.safe);
}

fn push_ball(lua: &Lua, arena: &Scenario, state: &State) {
    let flight = state.ball.flight();
    lua.push_table(0, 4);
    lua.set_field(interned::node, &**arena.graph().name(state.ball_node()));
    lua.set_field(interned::speed, flight.map_or(0, |flight| u32::from(flight.speed)));
    if let Some(flight) = flight {
        lua.set_field(interned::dir, flight.direction.name());
    }
    let receiver = flight.and_then(|flight| flight.receiver);
    for (key, player) in [(interned::owner, state.ball.owner()), (interned::receiver, receiver)] {
        if let Some(Id(id)) = player {
            lua.set_field(key, u32::from(id));
        }
    }
}

pub fn push_game(lua: &Lua, arena: &Scenario, side: Side) {
    lua.push_table(0, 8);
    for (team, goal, side) in [("team", "goal", side), ("enemy", "enemy_goal", side.other())] {
        lua.set_field(team, interned::of_side(side));
        if let Some(node) = arena.goal(side) {
            lua.set_field(goal, &**arena.graph().name(node));
        }
    }
    lua.set_field("turns", arena.rules.turns);
    lua.set_field("beats", BEATS);
    lua.set_field_with("bodies", || {
        lua.push_table(0, 3);
        for (weight, body) in (1_u32..).zip(Body::ALL) {
            let stats = arena.rules.body_stats(body);
            lua.set_field_with(interned::of_body(body), || {
                lua.push_table(0, 6);
                lua.set_field("pace", stats.pace);
                lua.set_field("stride", stats.stride());
                lua.set_field("arm", u32::from(stats.arm));
                lua.set_field("range", stats.range());
                lua.set_field("force", u32::from(stats.force));
                lua.set_field("weight", weight);
            });
        }
    });
}
