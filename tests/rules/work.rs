//! Collecting and building.

use wozcraft::games::war::{HUMANS, Square};

use crate::support::{board, board_with_placements};

/// A brain body that performs `action` once, and then prints its result.
fn perform_once(action: &str) -> String {
    format!("if turn == 1 then return {action} end print(info.time, info.last) return wait(1e9)")
}

#[test]
fn collecting_credits_the_stock_on_completion() {
    let run = board("P$h").human("peon", &perform_once("collect('e')")).play(24);
    assert_eq!(run.pieces().stocks, [300, 300]);
    let run = run.advance(1);
    assert_eq!(run.pieces().stocks, [330, 300]);
    assert_eq!(run.pieces().resources[&Square::new(2, 1)], 150);
    assert_eq!(run.advance(1).printed(), ["2500 ok"]);
}

#[test]
fn the_last_collection_takes_the_remainder_and_removes_the_resource() {
    let builder = board_with_placements("P$h", "(x: 2, y: 1, letter: '$', amount: 40)");
    let run = builder.human("peon", "return collect('e')").play(50);
    assert_eq!((run.format_board(), run.pieces().stocks[HUMANS]), ("P.h".into(), 340));
}

#[test]
fn a_unit_on_a_resource_does_not_block_collecting() {
    let builder = board_with_placements("P$h", "(x: 2, y: 1, letter: 's')")
        .human("peon", "return collect('e')");
    assert_eq!(builder.play(25).pieces().stocks[HUMANS], 330);
}

#[test]
fn rejected_work_takes_one_tick_and_changes_nothing() {
    for (rows, action, expected_result) in [
        ("P.h", "collect('e')", "nothing_there"),
        ("PFh", "collect('e')", "nothing_there"),
        ("hP", "collect('e')", "nothing_there"),
        ("S$h", "collect('e')", "not_allowed"),
        ("S.h", "build('e', 'farm')", "not_allowed"),
        ("P.h", "build('e', 'hall')", "not_allowed"),
        ("P.h", "build('e', 'barracks')", "too_poor"),
        ("P$h", "build('e', 'farm')", "occupied"),
        ("Ph", "build('e', 'farm')", "occupied"),
        ("Pp", "build('e', 'farm')", "occupied"),
        ("P#h", "build('e', 'farm')", "occupied"),
    ] {
        let builder = board(rows).rule("starting_resources", 199);
        let run = builder
            .human("peon", &perform_once(action))
            .human("soldier", &perform_once(action))
            .play(3);
        assert_eq!(run.printed(), [format!("100 {expected_result}")], "{action} on {rows}");
        assert_eq!((run.format_board(), run.pieces().stocks), (rows.into(), [199; 2]));
    }
}

#[test]
fn a_building_is_paid_immediately_and_finishes_after_its_construction_time() {
    for (kind, price, health, ticks) in [("farm", 100, 100, 50), ("barracks", 200, 250, 200)] {
        let run =
            board("P.h").human("peon", &perform_once(&format!("build('e', '{kind}')"))).play(1);
        assert_eq!(run.pieces().stocks[HUMANS], 300 - price);
        assert_eq!(run.health(HUMANS), [100, health]);
        let run = run.advance(ticks - 2);
        assert_eq!(run.pieces().count_pieces(HUMANS).buildings, 0);
        let run = run.advance(1);
        assert_eq!(run.pieces().count_pieces(HUMANS).buildings, 1);
        assert_eq!(run.advance(1).printed(), [format!("{} ok", ticks * 100)]);
    }
}

#[test]
fn a_unit_that_steps_in_first_prevents_a_building() {
    let builder =
        board("P.p").human("peon", &perform_once("build('e', 'farm')")).orc("peon", "return 'w'");
    assert_eq!(builder.play(2).printed(), ["100 occupied"]);
}

#[test]
fn a_site_provides_no_food_training_or_sight() {
    let player = "if turn == 2 then
        print(info.food.max, #info.seen, info.farms, #info.siteslist, train('soldier')) end";
    let builder = board("P...$..h P.......").human("player", player);
    let peon = "return build('e', info.id == 1 and 'farm' or 'barracks')";
    assert_eq!(builder.human("peon", peon).play(6).printed(), ["4 0 0 2 false no_building"]);
}

#[test]
fn a_site_is_removed_and_refunded_when_its_builder_dies() {
    let builder = board("sP.H").human("peon", "return build('e', 'barracks')");
    let run = builder.orc("soldier", "return fight('e')").play(20);
    assert_eq!((run.format_board(), run.pieces().stocks[HUMANS]), ("s..H".into(), 300));
}

#[test]
fn a_destroyed_site_is_not_refunded_and_frees_its_builder() {
    let builder = board("P.s").human("peon", &perform_once("build('e', 'farm')"));
    let run = builder.orc("soldier", "return fight('w')").play(20);
    assert_eq!((run.format_board(), run.pieces().stocks[HUMANS]), ("P.s".into(), 200));
    assert_eq!(run.printed(), ["1100 interrupted"]);
}

#[test]
fn a_site_destroyed_as_its_builder_dies_is_not_refunded() {
    let builder = board("P.H ss.").rules(&[("peon_health", 1), ("farm_health", 1)]);
    let builder = builder.human("peon", "return build('e', 'farm')");
    let run = builder.orc("soldier", "if turn == 2 then return fight('n') end").play(2);
    assert_eq!((run.format_board(), run.pieces().stocks[HUMANS]), ("..H ss.".into(), 200));
}

#[test]
fn damage_does_not_interrupt_work() {
    let builder = board("pP$").human("peon", &perform_once("collect('e')"));
    assert_eq!(
        builder.orc("peon", "if turn == 2 then return fight('e') end").play(26).printed(),
        ["2500 ok"]
    );
}
