//! The solver's verdicts. A unit test compares its search with an exhaustive one.

use wozcraft::adventure::{SOLO_PLAYER, Verdict, bundled, solve};

use crate::support::{
    build_json_adventure, build_room, build_yard, get_status, load_world, start_game,
};

#[test]
fn the_bundled_adventures_are_won_by_their_walkthroughs() {
    for adventure in bundled::ADVENTURES {
        let solution = solve(&load_world(&adventure.sources()), 1);
        let mut game = start_game(&adventure.sources());
        for line in &solution.walkthrough {
            assert!(!game.execute_line(SOLO_PLAYER, line).is_rejected, "{line}");
        }
        assert!(solution.verdict == Verdict::Won && get_status(&game).won);
    }
}

#[test]
fn a_room_that_costs_points_is_avoided() {
    let rooms = [
        build_room("hall", 0, &["a>pit", "b>yard"], &[]),
        build_room("pit", -5, &["up>hall"], &[]),
        build_room("yard", 9, &[], &[]),
    ];
    assert_eq!(solve(&load_world(&build_json_adventure(&rooms, &[])), 1).walkthrough, ["go b"]);
}

#[test]
fn unreachable_points_are_listed() {
    let rooms = [build_room("hall", 0, &[], &["star"]), build_room("sky", 3, &[], &["cup"])];
    let items = [("cup", "hall", 1), ("star", "sky", 2), ("pin", "hall", 4)];
    let solution = solve(&load_world(&build_json_adventure(&rooms, &items)), 1);
    assert_eq!(solution.verdict, Verdict::Impossible);
    assert_eq!(
        solution.reasons,
        [
            "`sky` cannot be reached (+3)",
            "`cup` scores only in a room that cannot be reached (+1)",
            "`star` is unobtainable (+2)",
            "`pin` is the treasure of no room (+4)",
        ]
    );
}

#[test]
fn in_stag_the_better_of_two_exclusive_actions_is_chosen() {
    let actions = ["eat / key / key / / Gulp.", "open / gate, key / key / vault / It swings."];
    let solution = solve(&load_world(&build_yard(&actions)), 1);
    assert_eq!(
        (solution.verdict, solution.score, solution.winning_score),
        (Verdict::Highest, 4, 5)
    );
    assert!(solution.walkthrough.contains(&"open gate with key".into()));
}

#[test]
fn a_search_with_no_budget_gives_up() {
    let solution = solve(&load_world(&crate::support::get_bundled_sources("lost-peon")), 0);
    assert_eq!(solution.verdict, Verdict::GaveUp);
    assert_eq!(solution.reasons, ["the search exhausted its work budget"]);
}
