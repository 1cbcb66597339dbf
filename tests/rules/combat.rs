//! Attacks, hall shots and the end of a match.

use std::collections::BTreeSet;

use wozcraft::engine::{Outcome, Reason};
use wozcraft::games::war::{Event, HUMANS, ORCS, Rules};

use crate::support::{board, board_with_placements};

const ATTACK_EAST: &str = "return fight('e')";

#[test]
fn the_values_of_the_original_game_are_the_defaults() {
    let rules = Rules::default();
    assert_eq!([rules.hall_health, rules.farm_health, rules.barracks_health], [500, 100, 250]);
    assert_eq!([rules.peon_health, rules.soldier_health], [100, 100]);
    assert_eq!([rules.farm_price, rules.barracks_price], [100, 200]);
    assert_eq!([rules.resource_amount, rules.collect_amount, rules.units_per_farm], [180, 30, 10]);
}

#[test]
fn damage_covers_exactly_its_range() {
    for (attacker, target, range) in [
        ('S', 'p', 40..=80),
        ('S', 's', 20..=50),
        ('S', 'f', 50..=50),
        ('P', 'p', 20..=50),
        ('P', 's', 20..=30),
        ('P', 'h', 20..=20),
    ] {
        let placement = format!("(x: 2, y: 1, letter: '{target}', health: 1000000)");
        let builder =
            board_with_placements(&format!("{attacker}{target}"), &placement).rule("fight_ms", 100);
        let events =
            builder.human("peon", ATTACK_EAST).human("soldier", ATTACK_EAST).play(500).events();
        let rolls = events.into_iter().filter_map(|(_, event)| match event {
            Event::Attack { hit, .. } => Some(hit.unwrap().damage),
            _ => None,
        });
        assert_eq!(rolls.collect::<BTreeSet<_>>(), range.collect(), "{attacker} on {target}");
    }
}

#[test]
fn an_attack_hits_the_unit_rather_than_the_building_under_it() {
    let run = board_with_placements("Sh", "(x: 2, y: 1, letter: 's')")
        .human("soldier", ATTACK_EAST)
        .play(1);
    assert!(matches!(run.health(ORCS)[..], [50..=80, 500]));
}

#[test]
fn an_attack_skips_a_friendly_unit_and_hits_the_enemy_building() {
    let run = board_with_placements("Sh", "(x: 2, y: 1, letter: 'P')")
        .human("soldier", ATTACK_EAST)
        .play(1);
    assert_eq!([run.health(HUMANS), run.health(ORCS)], [vec![100, 100], vec![450]]);
}

#[test]
fn an_attack_without_a_target_misses_and_has_the_full_cooldown() {
    for rows in ["SPh", "SFh", "S$h", "S#h", "hS"] {
        let builder =
            board(rows).human("soldier", &format!("print(info.time, info.last) {ATTACK_EAST}"));
        let run = builder.play(6);
        assert_eq!(run.printed(), ["0 nil", "500 missed"]);
        assert!(run.health(HUMANS).iter().all(|&health| health == 100));
    }
}

#[test]
fn attacks_resolve_after_steps() {
    let get_enemy_health = |rows, step| {
        board(rows).human("soldier", ATTACK_EAST).orc("peon", step).play(1).health(ORCS)
    };
    assert_eq!(get_enemy_health("Sp.", "return 'e'"), [100]);
    assert!(get_enemy_health("S.p", "return 'w'")[0] < 100);
}

#[test]
fn a_building_is_destroyed_at_zero_health() {
    let run = board("Sfh").human("soldier", ATTACK_EAST).play(5);
    assert_eq!(run.format_board(), "Sfh");
    assert_eq!(run.advance(1).format_board(), "S.h");
}

#[test]
fn a_hall_shoots_one_enemy_unit_in_range_per_interval() {
    let health = |rows, ticks| board(rows).rule("hall_damage", 10).play(ticks).health(ORCS);
    assert_eq!(health("H.p", 5), [90]);
    assert_eq!(health("H.p", 6), [80]);
    assert_eq!(health("H..p", 20), [100]);
    assert_eq!(health("Hf", 20), [100]);
    let targets: BTreeSet<_> = (0..20)
        .map(|seed| board("pHp").rule("hall_damage", 10).seed(seed).play(1).health(ORCS))
        .collect();
    assert_eq!(targets, [vec![90, 100], vec![100, 90]].into());
}

#[test]
fn a_hall_never_shoots_its_own_race() {
    // The humans' home is their first piece, which here stands on the orcs' hall.
    let run =
        board_with_placements("hp", "(x: 1, y: 1, letter: 'P')").rule("hall_damage", 10).play(1);
    assert_eq!([run.health(HUMANS), run.health(ORCS)], [vec![90], vec![100, 500]]);
}

#[test]
fn a_race_loses_with_its_last_unit_or_finished_building() {
    let run = board("Sf").human("soldier", ATTACK_EAST).finish();
    assert_eq!(run.outcome(), Some(Outcome { winner: Some(HUMANS), reason: Reason::Elimination }));
    assert_eq!(run.match_loop.tick_count(), 6);
}

#[test]
fn a_site_does_not_prevent_elimination() {
    let builder =
        board("Sp.").human("soldier", ATTACK_EAST).orc("peon", "return build('e', 'barracks')");
    let run = builder.finish();
    assert_eq!((run.format_board(), run.outcome().unwrap().winner), ("S..".into(), Some(HUMANS)));
}

#[test]
fn at_the_timeout_units_and_finished_buildings_count() {
    for (rows, winner) in [("P.F.h", Some(HUMANS)), ("P.h.f", Some(ORCS)), ("P.h", None)] {
        let builder =
            board(rows).rule("timeout_secs", 2).human("peon", "return build('e', 'farm')");
        let run = builder.finish();
        assert_eq!(run.outcome(), Some(Outcome { winner, reason: Reason::Timeout }));
        assert_eq!(run.match_loop.tick_count(), 20);
    }
}
