//! Training and the unit cap.

use std::collections::BTreeSet;

use wozcraft::games::war::HUMANS;

use crate::support::{board, board_with_placements};

const TRAIN_ONE_PEON: &str = "if turn == 1 then train('peon') end";

#[test]
fn a_unit_is_paid_immediately_and_spawns_on_its_building() {
    for (kind, stock, ticks, expected) in [("peon", 225, 50, "PB.h"), ("soldier", 250, 40, "HS.h")]
    {
        let run = board("HB.h").human("player", &format!("train('{kind}')")).play(1);
        assert_eq!(run.pieces().stocks[HUMANS], stock);
        let run = run.advance(ticks - 2);
        assert_eq!(run.format_board(), "HB.h");
        assert_eq!(run.advance(1).format_board(), expected);
    }
}

#[test]
fn train_returns_the_reason_for_a_failure() {
    for (rows, stock, expected) in [
        ("Hh", 300, "no_building no_building"),
        ("Bh", 300, "true busy"),
        ("BBh", 99, "true too_poor"),
        ("BBPPPh", 300, "true no_food"),
        ("BBPPPFh", 300, "true true"),
    ] {
        let player =
            "local function try() local ok, reason = train('soldier') return reason or ok end
            print(try(), try())";
        let builder = board(rows).rule("starting_resources", stock).human("player", player);
        assert_eq!(builder.play(1).printed(), [expected]);
    }
}

#[test]
fn a_farm_supports_ten_units_including_those_in_training() {
    let builder = board("FBBPPPPPPPPP.h").human("player", "print(info.food, train('soldier'))");
    let printed = ["{max = 10, used = 9} true", "{max = 10, used = 10} false no_food"];
    assert_eq!(builder.play(6).printed(), printed);
}

#[test]
fn the_oldest_idle_building_trains() {
    let player = "train('soldier') print(info.barrackslist[1].busy, info.barrackslist[2].busy)";
    let printed = board("BB.h").human("player", player).play(11).printed();
    assert_eq!(printed, ["false false", "true false", "true true"]);
}

#[test]
fn training_is_paid_ahead_of_a_build_in_the_same_tick() {
    let builder = board("HP.h").rule("starting_resources", 100).human("player", TRAIN_ONE_PEON);
    let run = builder.human("peon", "print(info.last) return build('e', 'farm')").play(2);
    assert_eq!(run.printed(), ["nil", "too_poor"]);
}

#[test]
fn losing_a_farm_kills_no_unit() {
    assert_eq!(
        board("PPPPPFs").orc("soldier", "return fight('w')").play(50).format_board(),
        "PPPPP.s"
    );
}

#[test]
fn losing_the_hall_cancels_its_training_but_does_not_end_the_match() {
    let player =
        "local _, reason = train('peon') if turn == 12 then print(reason, info.hall, info.env) end";
    let builder = board("FHs").rule("hall_health", 100).human("player", player);
    let run = builder.orc("soldier", "return fight('w')").play(60);
    assert_eq!((run.format_board(), run.outcome()), ("F.s".into(), None));
    assert_eq!(run.printed(), ["no_building nil {}"]);
}

#[test]
fn a_new_unit_spawns_on_a_random_free_neighbour() {
    let builder =
        board_with_placements(".H.h", "(x: 2, y: 1, letter: 'S')").human("player", TRAIN_ONE_PEON);
    let boards: BTreeSet<_> =
        (0..20).map(|seed| builder.clone().seed(seed).play(50).format_board()).collect();
    assert_eq!(boards, ["PS.h", ".SPh"].map(String::from).into());
}

#[test]
fn spawning_waits_for_a_free_square() {
    let builder =
        board_with_placements("HS.h", "(x: 1, y: 1, letter: 'S')").human("player", TRAIN_ONE_PEON);
    let run = builder.human("soldier", "if turn == 71 then return 'e' end").play(70);
    assert_eq!(run.format_board(), "SS.h");
    assert_eq!(run.advance(1).format_board(), "SPSh");
}

#[test]
fn ids_are_per_race_and_never_reused() {
    let builder = board("HPs ppp").rule("peon_health", 1).human("player", TRAIN_ONE_PEON);
    let builder = builder.human("peon", "if turn == 1 then print(info.id) end");
    assert_eq!(builder.orc("soldier", "return fight('w')").play(51).printed(), ["2", "3"]);
}
