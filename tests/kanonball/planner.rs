//! Each rule of the planner, in priority order.

use crate::builder::build_match;

/// The planner's action for the player named `r`.
fn get_planned_action(players: &str, ball: &str) -> String {
    build_match(players, ball).with_script("r", "print(plan(info))").play(1).printed().remove(0)
}

#[test]
fn the_carrier_throws_if_the_goal_is_visible_and_in_range() {
    assert_eq!(get_planned_action("r Ecto f5, r2 Ecto f4, b Ecto e5", "r"), "throw()");
    assert_eq!(get_planned_action("r Ecto d5, b Uber a2", "r"), r#"move("h5")"#);
}

#[test]
fn the_carrier_passes_only_under_threat_and_breaks_ties_by_cost_then_name() {
    let mates = "r Meso b5, rz Ecto b4, ra Ecto b2, rb Ecto a5";
    assert_eq!(get_planned_action(&format!("{mates}, b Ecto f5"), "r"), "pass(4)");
    assert_eq!(get_planned_action(&format!("{mates}, b Meso f5"), "r"), r#"move("d5")"#);
}

#[test]
fn the_others_grab_or_else_attack_or_else_follow_the_ball() {
    assert_eq!(get_planned_action("r Meso c3, b Ecto d3", "e3"), "grab()");
    assert_eq!(get_planned_action("r Meso c3, b1 Ecto e3, b2 Ecto d3", "b1"), "attack(3)");
    assert_eq!(get_planned_action("r Meso c3, b Ecto h3", "b"), r#"move("e3")"#);
    assert_eq!(get_planned_action("r Meso c3, r2 Ecto c3, b Ecto h3", "r2"), "wait()");
}
