//! The keys and constant strings of observations.

use crate::engine::Side;
use crate::games::war::{Action, ActionResult, BuildingKind, Direction, TrainError, UnitKind};
use crate::scripting::{InternedString, interned_strings};

interned_strings! {
    n ne e se s sw w nw
    action fresh env here id x y health time last
    fixed mobile kind amount race enemy done none
    resource hall farm barracks peon soldier human orc
    resources farms peons soldiers food used max seen busy doing report
    peonslist soldierslist barrackslist farmslist siteslist
    step fight collect build wait
    ok blocked missed interrupted too_poor occupied nothing_there not_allowed fault
    no_food no_building arrived no_way
}

pub fn of_direction(direction: Direction) -> InternedString {
    [n, ne, e, se, s, sw, w, nw][direction as usize]
}

pub fn of_race(side: Side) -> InternedString {
    [human, orc][side]
}

pub fn of_unit(unit: UnitKind) -> InternedString {
    [peon, soldier][unit as usize]
}

pub fn of_building(building: BuildingKind) -> InternedString {
    [hall, farm, barracks][building as usize]
}

pub fn of_action_result(result: ActionResult) -> InternedString {
    [ok, blocked, missed, interrupted, too_poor, occupied, nothing_there, not_allowed, fault]
        [result as usize]
}

pub fn of_train_error(error: TrainError) -> InternedString {
    [no_building, busy, too_poor, no_food][error as usize]
}

pub fn of_action(current_action: Action) -> InternedString {
    match current_action {
        Action::Step(_) => step,
        Action::Fight(_) => fight,
        Action::Collect(_) => collect,
        Action::Build(..) => build,
        Action::Wait { .. } | Action::Fault => wait,
    }
}
