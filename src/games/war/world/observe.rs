//! Step 1: every idle unit gets an observation, and every fifth tick each player does.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::components::{
    Activity, BuildingType, Deposit, Health, Identity, Mailbox, Position, Site, Trainee, UnitType,
};
use super::grid::Grid;
use super::resources::{Clock, PendingAgents, Races, ScenarioResource};
use crate::engine::{Request, Side};
use crate::games::war::observation::{
    BuildingEntry, Contents, Fixed, Mobile, Observation, PlayerObservation, Status, Surroundings,
    UnitEntry, UnitObservation,
};
use crate::games::war::{BuildingKind, Direction, PLAYER, PLAYER_ROLE, Sight, Square};

const PLAYER_PERIOD_TICKS: u32 = 5;

type UnitData<'a> = (&'a UnitType, &'a Position, &'a Health, &'a Activity, &'a Mailbox);
type BuildingData = (
    &'static Identity,
    &'static BuildingType,
    &'static Position,
    &'static Health,
    &'static Trainee,
    Has<Site>,
);

#[derive(SystemParam)]
pub struct ObservationParams<'w, 's> {
    scenario: Res<'w, ScenarioResource>,
    clock: Res<'w, Clock>,
    grid: Res<'w, Grid>,
    races: Res<'w, Races>,
    pending: Res<'w, PendingAgents>,
    units: Query<'w, 's, UnitData<'static>>,
    buildings: Query<'w, 's, BuildingData>,
    deposits: Query<'w, 's, &'static Deposit>,
}

/// Lists the agents of the tick that is about to be played.
pub fn list_pending_agents(
    (clock, races): (Res<Clock>, Res<Races>),
    mut pending: ResMut<PendingAgents>,
    units: Query<&Activity>,
) {
    let tick = clock.0;
    let is_idle = |&&(_, entity): &&(u32, Entity)| {
        units.get(entity).is_ok_and(|activity| activity.free_at <= tick)
    };
    for (race, pending) in races.0.iter().zip(&mut pending.0) {
        pending.has_player =
            tick.is_multiple_of(PLAYER_PERIOD_TICKS) && tick >= race.player_free_at;
        pending.units.clear();
        pending.units.extend(race.units.iter().filter(is_idle));
    }
}

fn build_status(id: u32, (_, position, health, activity, mailbox): UnitData) -> Status {
    let order = mailbox.order.clone();
    Status { id, square: position.0, health: health.0, order, last: activity.last }
}

impl ObservationParams<'_, '_> {
    /// `sight` is a scratch buffer.
    pub fn append_requests(
        &self,
        side: Side,
        sight: &mut Sight,
        requests: &mut Vec<Request<Observation>>,
    ) -> Result {
        let pending = &self.pending.0[side];
        if pending.has_player {
            let observation =
                Observation::Player(Box::new(self.build_player_observation(side, sight)?));
            requests.push(Request { agent: PLAYER, role: PLAYER_ROLE, observation });
        }
        for &(id, entity) in &pending.units {
            let unit @ (&UnitType(kind), &Position(square), .., mailbox) =
                self.units.get(entity)?;
            let observation = Observation::Unit(UnitObservation {
                tick: self.clock.0,
                status: build_status(id, unit),
                fresh: mailbox.fresh,
                here: self.read_contents(square),
                surroundings: self.read_surroundings(square),
            });
            requests.push(Request { agent: id, role: kind.role_index(), observation });
        }
        Ok(())
    }

    #[inline]
    fn read_contents(&self, square: Square) -> Contents {
        let cell = self.grid[square];
        let fixed = cell.fixed.and_then(|entity| match self.deposits.get(entity) {
            Ok(&Deposit(amount)) => Some(Fixed::Resource { amount }),
            Err(_) => {
                let (Identity(id), &BuildingType(kind), _, &Health(health), _, is_site) =
                    self.buildings.get(entity).ok()?;
                Some(Fixed::Building { kind, race: id.side, health, done: !is_site })
            }
        });
        let mobile = cell.unit.and_then(|(race, entity)| {
            let (&UnitType(kind), _, &Health(health), ..) = self.units.get(entity).ok()?;
            Some(Mobile { kind, race, health })
        });
        Contents { fixed, mobile }
    }

    fn read_surroundings(&self, centre: Square) -> Surroundings {
        let terrain = self.scenario.0.terrain();
        Direction::ALL
            .map(|direction| centre.neighbour(direction))
            .map(|square| terrain.exists(square).then(|| self.read_contents(square)))
    }

    fn build_player_observation(&self, side: Side, sight: &mut Sight) -> Result<PlayerObservation> {
        let (race, tick, resolved) = (&self.races.0[side], self.clock.0, &self.scenario.0);
        let mut player =
            PlayerObservation { tick, stock: race.stock, ..PlayerObservation::default() };
        for &(id, entity) in &race.units {
            let unit @ (&UnitType(kind), .., activity, mailbox) = self.units.get(entity)?;
            player.units[kind as usize].push(UnitEntry {
                status: build_status(id, unit),
                doing: activity.observed_action(),
                report: mailbox.report.clone(),
            });
        }
        for &(id, entity) in &race.buildings {
            let (_, &BuildingType(kind), &Position(square), &Health(health), trainee, is_site) =
                self.buildings.get(entity)?;
            let list =
                if is_site { &mut player.sites } else { &mut player.buildings[kind as usize] };
            list.push(BuildingEntry { id, kind, square, health, busy: trainee.since.is_some() });
            if kind == BuildingKind::Hall {
                player.hall_surroundings = self.read_surroundings(square);
            }
        }
        let units = player.units.iter().flatten().map(|unit| unit.status.square);
        let buildings = player.buildings.iter().flatten().map(|building| building.square);
        sight.recompute(resolved.terrain(), resolved.rules.sight, units.chain(buildings));
        sight.for_each(|square| {
            let has_enemy = self.grid.find_enemy(square, side).is_some();
            if has_enemy || self.grid[square].fixed.is_some() {
                let contents = self.read_contents(square);
                if has_enemy
                    || !matches!(contents.fixed, Some(Fixed::Building { race, .. }) if race == side)
                {
                    player.seen.push((square, contents));
                }
            }
        });
        Ok(player)
    }
}
