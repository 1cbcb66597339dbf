//! Converts observations to Lua tables. Every table is new, so a brain may retain or modify it.

use super::strings as interned;
use crate::engine::Side;
use crate::games::war::observation::{
    BuildingEntry, Contents, Fixed, Mobile, PlayerObservation, Status, Surroundings, UnitEntry,
    UnitObservation,
};
use crate::games::war::{Direction, Rules, Square, TICK_MS};
use crate::scripting::Lua;

/// Pushes a table with `x` and `y`, and capacity for `extra_fields` more fields.
#[inline]
pub fn push_position(lua: &Lua, square: Square, extra_fields: usize) {
    lua.push_table(0, 2 + extra_fields);
    lua.set_field(interned::x, square.x);
    lua.set_field(interned::y, square.y);
}

pub struct InfoWriter<'a> {
    pub lua: &'a Lua,
    pub race: Side,
}

impl InfoWriter<'_> {
    pub fn push_unit_info(&self, unit: &UnitObservation) {
        let lua = self.lua;
        self.push_status(&unit.status, 4);
        lua.set_field(interned::time, unit.tick * TICK_MS);
        lua.set_field(interned::fresh, unit.fresh);
        lua.set_field_with(interned::here, || self.push_square(unit.here));
        lua.set_field_with(interned::env, || self.push_surroundings(&unit.surroundings));
    }

    pub fn push_player_info(&self, player: &PlayerObservation, rules: &Rules) {
        let lua = self.lua;
        let ([peons, soldiers], [halls, farms, barracks]) = (&player.units, &player.buildings);
        lua.push_table(0, 15);
        lua.set_field(interned::time, player.tick * TICK_MS);
        lua.set_field(interned::resources, player.stock);
        lua.set_field_with(interned::food, || {
            lua.push_table(0, 2);
            lua.set_field(interned::used, player.used_food());
            lua.set_field(interned::max, rules.unit_cap(player.farm_count()));
        });
        for (count, list, units) in [
            (interned::peons, interned::peonslist, peons),
            (interned::soldiers, interned::soldierslist, soldiers),
        ] {
            lua.set_field(count, units.len() as u32);
            lua.set_field_with(list, || lua.push_list(units, |unit| self.push_unit_entry(unit)));
        }
        for (count, list, buildings) in [
            (interned::farms, interned::farmslist, farms),
            (interned::barracks, interned::barrackslist, barracks),
        ] {
            lua.set_field(count, buildings.len() as u32);
            lua.set_field_with(list, || {
                lua.push_list(buildings, |building| self.push_finished_building(building))
            });
        }
        for hall in halls {
            lua.set_field_with(interned::hall, || self.push_finished_building(hall));
        }
        lua.set_field_with(interned::siteslist, || {
            lua.push_list(&player.sites, |site| {
                self.push_building_entry(site);
                lua.set_field(interned::kind, interned::of_building(site.kind));
            });
        });
        // The squares are most of a player's tables, and most turns do not read them.
        let squares = (self.race, &player.hall_surroundings, &player.seen);
        let buffer = Vec::with_capacity(64 + size_of_val(&player.seen[..]));
        lua.defer_fields(
            &postcard::to_extend(&squares, buffer).expect("writing to a Vec cannot fail"),
        );
    }

    /// Sets the fields that [`Self::push_player_info`] deferred.
    pub fn set_deferred_fields(serialized: &[u8], lua: &Lua) {
        let (race, around_hall, seen): (Side, Surroundings, Vec<(Square, Contents)>) =
            postcard::from_bytes(serialized).expect("`push_player_info` serialized these bytes");
        let writer = InfoWriter { lua, race };
        lua.set_field_with(interned::env, || writer.push_surroundings(&around_hall));
        lua.set_field_with(interned::seen, || {
            lua.push_list(&seen, |&(square, contents)| {
                push_position(lua, square, 2);
                writer.set_contents(contents);
            });
        });
    }

    #[inline]
    fn push_status(&self, status: &Status, extra_fields: usize) {
        let lua = self.lua;
        push_position(lua, status.square, 4 + extra_fields);
        lua.set_field(interned::id, status.id);
        lua.set_field(interned::health, status.health);
        if let Some(last) = status.last {
            lua.set_field(interned::last, interned::of_action_result(last));
        }
        lua.set_field_with(interned::action, || match &status.order {
            Some(order) => order.push(lua),
            None => {
                lua.push_table(0, 1);
                lua.set_field(interned::kind, interned::none);
            }
        });
    }

    fn push_unit_entry(&self, unit: &UnitEntry) {
        self.push_status(&unit.status, 2);
        self.lua.set_field(interned::doing, interned::of_action(unit.doing));
        if let Some(report) = &unit.report {
            self.lua.set_field_with(interned::report, || report.push(self.lua));
        }
    }

    fn push_building_entry(&self, building: &BuildingEntry) {
        push_position(self.lua, building.square, 3);
        self.lua.set_field(interned::id, building.id);
        self.lua.set_field(interned::health, building.health);
    }

    fn push_finished_building(&self, building: &BuildingEntry) {
        self.push_building_entry(building);
        self.lua.set_field(interned::busy, building.busy);
    }

    #[inline]
    fn push_surroundings(&self, around: &Surroundings) {
        self.lua.push_table(0, around.len());
        for (direction, contents) in Direction::ALL.into_iter().zip(around) {
            if let Some(contents) = *contents {
                self.lua.set_field_with(interned::of_direction(direction), || {
                    self.push_square(contents)
                });
            }
        }
    }

    #[inline]
    fn push_square(&self, contents: Contents) {
        self.lua.push_table(
            0,
            usize::from(contents.fixed.is_some()) + usize::from(contents.mobile.is_some()),
        );
        self.set_contents(contents);
    }

    #[inline]
    fn set_contents(&self, contents: Contents) {
        let lua = self.lua;
        let push_piece = |kind, race, health: u32, field_count| {
            lua.push_table(0, field_count);
            lua.set_field(interned::kind, kind);
            lua.set_field(interned::race, interned::of_race(race));
            lua.set_field(interned::enemy, race != self.race);
            lua.set_field(interned::health, health);
        };
        match contents.fixed {
            Some(Fixed::Resource { amount }) => lua.set_field_with(interned::fixed, || {
                lua.push_table(0, 2);
                lua.set_field(interned::kind, interned::resource);
                lua.set_field(interned::amount, amount);
            }),
            Some(Fixed::Building { kind, race, health, done }) => {
                lua.set_field_with(interned::fixed, || {
                    push_piece(interned::of_building(kind), race, health, 5);
                    lua.set_field(interned::done, done);
                })
            }
            None => {}
        }
        if let Some(Mobile { kind, race, health }) = contents.mobile {
            lua.set_field_with(interned::mobile, || {
                push_piece(interned::of_unit(kind), race, health, 4)
            });
        }
    }
}
