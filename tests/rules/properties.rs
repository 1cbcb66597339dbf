//! Invariants that hold in every tick, for any brains.

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;

use proptest::prelude::*;
use wozcraft::games::war::{Event, Pieces, Rules, Square};

use crate::support::{create_proptest_config, melee};

fn sum_resources(pieces: &Pieces) -> i64 {
    pieces.resources.values().chain(&pieces.stocks).map(|&amount| i64::from(amount)).sum()
}

/// The resources that `event` spends, computed from the prices in `rules`. Negative for a refund.
fn compute_cost(
    rules: &Rules,
    before: &Pieces,
    after: &Pieces,
    tick_events: &[Event],
    event: &Event,
) -> i64 {
    let find_kind = |id| {
        let new_site_kind = tick_events.iter().find_map(|event| match *event {
            Event::Building { site, kind, .. } if site == id => Some(kind),
            _ => None,
        });
        new_site_kind
            .unwrap_or_else(|| before.buildings.get(&id).or(after.buildings.get(&id)).unwrap().kind)
    };
    match *event {
        Event::Building { kind, .. } => rules.building_stats(kind).price.into(),
        Event::Abandoned { site, .. } => -i64::from(rules.building_stats(find_kind(site)).price),
        Event::Training { building, .. } => {
            rules.unit_stats(find_kind(building).trainee().unwrap()).price.into()
        }
        _ => 0,
    }
}

fn assert_distinct_and_existing(squares: Vec<Square>, exists: impl Fn(Square) -> bool) {
    assert!(squares.iter().copied().all(exists));
    assert_eq!(BTreeSet::from_iter(&squares).len(), squares.len());
}

proptest! {
    #![proptest_config(create_proptest_config(100))]

    #[test]
    fn random_brains_preserve_the_invariants(seed: u64, durations in [1..900_i64, 1..900, 1..900, 1..900, 1..900]) {
        let keys = ["step_ms", "fight_ms", "collect_ms", "farm_ms", "soldier_ms"];
        let mut run = melee().seed(seed).rules(&keys.into_iter().zip(durations).collect::<Vec<_>>()).play(0);
        let resolved = run.recording.resolved.clone();
        while run.outcome().is_none() {
            let before = run.pieces();
            run = run.advance(1);
            let (after, events) = (run.pieces(), run.match_loop.events());
            assert_eq!(after, run.recording.last_board().pieces, "applying the events reproduces the ECS world");

            let exists = |square| resolved.terrain().exists(square);
            let buildings = after.buildings.values().map(|building| building.square);
            assert_distinct_and_existing(buildings.chain(after.resources.keys().copied()).collect(), exists);
            assert_distinct_and_existing(after.units.values().map(|unit| unit.square).collect(), exists);
            assert!(after.units.values().all(|unit| unit.health > 0));

            let spent: i64 = events.iter().map(|event| compute_cost(&resolved.rules, &before, &after, events, event)).sum();
            assert_eq!(sum_resources(&before), sum_resources(&after) + spent, "resources are conserved");

            for event in events {
                if let Event::Attack { unit, hit: Some(hit), .. } = event {
                    let target = before.units.get(&hit.target).map(|target| target.kind);
                    assert!(resolved.rules.damage_range(before.units[unit].kind, target).contains(&hit.damage));
                    assert_ne!(unit.side, hit.target.side);
                }
            }
        }
    }
}

#[test]
fn random_brains_cause_every_kind_of_event() {
    let events = (0..10).flat_map(|seed| melee().seed(seed).finish().events());
    assert_eq!(events.map(|(_, event)| discriminant(&event)).collect::<HashSet<_>>().len(), 17);
}
