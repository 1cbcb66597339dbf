//! Time, steps and waits.

use wozcraft::games::war::{HUMANS, Square};

use crate::support::{board, board_with_placements};

const PRINT_STATUS: &str = "print(info.time, info.last)";

#[test]
fn each_direction_leads_to_its_neighbour() {
    for (direction, expected) in [
        ("n", ".P.h .... ...."),
        ("ne", "..Ph .... ...."),
        ("e", "...h ..P. ...."),
        ("se", "...h .... ..P."),
        ("s", "...h .... .P.."),
        ("sw", "...h .... P..."),
        ("w", "...h P... ...."),
        ("nw", "P..h .... ...."),
    ] {
        let builder = board("...h .P.. ....").human("peon", &format!("return '{direction}'"));
        assert_eq!(builder.play(1).format_board(), expected);
    }
}

#[test]
fn units_walk_over_resources_and_through_any_building() {
    let run = board("P$Ff.h").human("peon", "return 'e'").play(10);
    assert_eq!(run.format_board(), ".$FfPh");
    assert_eq!(run.pieces().resources[&Square::new(2, 1)], 180);
}

#[test]
fn a_blocked_step_changes_nothing_and_has_the_full_cooldown() {
    for rows in ["hP", "P#h", "PSh", "Psh"] {
        let run = board(rows).human("peon", &format!("{PRINT_STATUS} return 'e'")).play(4);
        assert_eq!(run.format_board(), rows);
        assert_eq!(run.printed(), ["0 nil", "300 blocked"]);
    }
}

#[test]
fn a_diagonal_step_passes_between_missing_squares() {
    assert_eq!(board("P#h #..").human("peon", "return 'se'").play(1).format_board(), ".#h #P.");
}

#[test]
fn a_square_vacated_in_the_same_tick_cannot_be_entered() {
    for seed in 0..20 {
        assert_eq!(
            board("PP.h").seed(seed).human("peon", "return 'e'").play(1).format_board(),
            "P.Ph"
        );
    }
}

#[test]
fn two_units_cannot_swap() {
    assert_eq!(
        board("Pp").human("peon", "return 'e'").orc("peon", "return 'w'").play(1).format_board(),
        "Pp"
    );
}

#[test]
fn times_round_up_to_whole_ticks() {
    let builder =
        board("P...h").rule("step_ms", 101).human("peon", &format!("{PRINT_STATUS} return 'e'"));
    assert_eq!(builder.play(5).printed(), ["0 nil", "200 ok", "400 ok"]);
}

#[test]
fn a_wait_lasts_the_requested_time_and_at_least_one_tick() {
    let waits = "return ({wait(), wait(250), nil, wait(-5), wait(math.huge)})[turn]";
    let run = board("P.h").human("peon", &format!("print(info.time) {waits}")).play(100);
    assert_eq!(run.printed(), ["0", "100", "400", "500", "600"]);
}

#[test]
fn a_wait_ends_when_an_enemy_becomes_adjacent() {
    let builder = board("P..p").human("peon", &format!("{PRINT_STATUS} return wait(9000)"));
    let approach = "if turn < 3 then return 'w' end";
    assert_eq!(builder.orc("peon", approach).play(20).printed(), ["0 nil", "400 interrupted"]);
}

#[test]
fn a_wait_continues_when_a_friendly_unit_becomes_adjacent() {
    let builder = board("P..Sh").human("peon", &format!("{PRINT_STATUS} return wait(9000)"));
    assert_eq!(builder.human("soldier", "return 'w'").play(20).printed(), ["0 nil"]);
}

#[test]
fn a_wait_ends_when_the_unit_is_hit() {
    let builder = board("Sp").human("soldier", &format!("{PRINT_STATUS} return wait(9000)"));
    let run = builder.orc("peon", "if turn == 3 then return fight('w') end").play(20);
    assert_eq!(run.printed(), ["0 nil", "300 interrupted"]);
}

#[test]
fn the_player_is_called_every_fifth_tick() {
    assert_eq!(
        board("Hh").human("player", "print(info.time)").play(11).printed(),
        ["0", "500", "1000"]
    );
}

#[test]
fn both_races_observe_the_same_state() {
    let builder =
        board("Pp.").human("peon", "print(info.env.e.mobile.race)").orc("peon", "return 'e'");
    assert_eq!(builder.play(1).printed(), ["orc"]);
    let builder =
        board(".Pp").orc("peon", "print(info.env.w.mobile.race)").human("peon", "return 'w'");
    assert_eq!(builder.play(1).printed(), ["human"]);
}

#[test]
fn a_fault_causes_an_uninterruptible_one_second_pause() {
    let builder = board_with_placements("Pp", "(x: 1, y: 1, letter: 'P', health: 999)")
        .human("peon", &format!("{PRINT_STATUS} error('no')"))
        .human("player", "send(1, {})")
        .orc("peon", "return fight('w')");
    let run = builder.play(11);
    assert_eq!(run.lines(), ["0 nil", "1000 fault"]);
    assert!(run.health(HUMANS)[0] < 999);
    assert_eq!(
        board("Hh").human("player", "print(info.time) error()").play(11).lines(),
        ["0", "1000"]
    );
}
