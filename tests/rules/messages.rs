//! Orders, reports and the player's sight.

use wozcraft::games::war::HUMANS;

use crate::support::{MatchBuilder, board};

/// A peon that repeats `action`, and is sent one of `orders` in each of its player's first calls.
fn build_order_match(rows: &str, action: &str, orders: &str) -> MatchBuilder {
    let peon = format!("print(info.time, info.action.kind, info.fresh, info.last) return {action}");
    let player =
        format!("local kind = ({{{orders}}})[turn] if kind then send(1, {{kind = kind}}) end");
    board(rows).human("peon", &peon).human("player", &player)
}

#[test]
fn a_new_order_interrupts_collecting_and_nothing_is_earned() {
    let run = build_order_match("P$h", "collect('e')", "nil, 'a'").play(30);
    assert_eq!(run.printed(), ["0 none false nil", "600 a true interrupted"]);
    assert_eq!(run.pieces().stocks[HUMANS], 300);
}

#[test]
fn a_new_order_cancels_construction_with_a_refund() {
    let run = build_order_match("P.h", "build('e', 'farm')", "nil, 'a'").play(6);
    assert_eq!((run.format_board(), run.pieces().stocks[HUMANS]), ("P.h".into(), 300));
}

#[test]
fn an_equal_order_does_not_interrupt_work_but_sets_fresh() {
    let printed = build_order_match("P$h", "collect('e')", "'a', 'a'").play(52).printed();
    assert_eq!(printed[1..], ["100 a true interrupted", "2600 a true ok", "5100 a false ok"]);
}

#[test]
fn orders_compare_numbers_by_value() {
    for (orders, is_equal) in [
        ("4, 8 / 2", true),
        ("{{0}}, {{-0.0}}", true),
        ("0 / 0, 0 / 0", true),
        ("4, 4.5", false),
        ("math.maxinteger, 2 ^ 63", false),
    ] {
        let printed = build_order_match("P$h", "collect('e')", orders).play(27).printed();
        assert_eq!(printed[2].ends_with("true ok"), is_equal, "{orders}");
    }
}

#[test]
fn an_equal_order_interrupts_a_wait() {
    let printed = build_order_match("P.h", "wait(9000)", "'a', 'a'").play(20).printed();
    assert_eq!(printed[1..], ["100 a true interrupted", "600 a true interrupted"]);
}

#[test]
fn an_order_does_not_shorten_the_cooldown_of_a_step_or_an_attack() {
    assert_eq!(build_order_match("P.h", "'e'", "'a'").play(4).printed()[1..], ["300 a true ok"]);
    assert_eq!(
        build_order_match("Ph", "fight('e')", "'a'").play(6).printed()[1..],
        ["500 a true ok"]
    );
}

#[test]
fn send_copies_the_message_and_the_last_one_wins() {
    let player = "local order = {n = 1} send(1, order) order.n = 2 send(1, order) order.n = 3";
    let builder = board("P.h").human("player", player).human("peon", "print(info.action.n)");
    assert_eq!(builder.play(2).printed(), ["nil", "2"]);
}

#[test]
fn a_report_is_delivered_once_to_the_next_player_call() {
    let builder = board("P.h").human("peon", "if turn < 3 then report({turn}) end");
    assert_eq!(
        builder.human("player", "print(info.peonslist[1].report)").play(11).printed(),
        ["nil", "{2}", "nil"]
    );
}

#[test]
fn seen_lists_visible_resources_and_enemies_in_row_major_order() {
    let player = "for _, square in ipairs(info.seen) do
        print(square.x, square.y, (square.mobile or square.fixed).kind) end";
    let builder = board("H..$$....fb..S s.P...$......F").human("player", player);
    assert_eq!(
        builder.play(1).printed(),
        ["4 1 resource", "5 1 resource", "11 1 barracks", "1 2 soldier"]
    );
    assert_eq!(builder.rule("sight", 1).play(1).printed(), ["4 1 resource", "1 2 soldier"]);
}
