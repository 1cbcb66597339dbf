//! The bundled teams' files are interchangeable, and run without faults on any scenario.

use wozcraft::games::war::{HUMANS, ORCS, Scenario, War};
use wozcraft::session::Team;
use wozcraft::team::bundled;

use crate::support::{
    create_drawn_scenario, list_team_names, load_scenario, load_team, play_match,
};

#[test]
fn there_is_one_team_of_each_strength() {
    assert_eq!(list_team_names(), ["starter", "boom", "rush", "defend", "raider", "champion"]);
    assert!(bundled::list_teams::<War>().iter().map(|team| team.strength).eq(1..=6));
    for name in list_team_names() {
        assert_eq!(load_team::<War>(&name).list_warnings::<War>().0, []);
    }
}

#[test]
fn every_mix_of_their_files_collects_builds_and_trains() {
    let teams = Vec::from_iter(list_team_names().iter().map(|name| load_team::<War>(name)));
    let count = teams.len();
    let mix = |number: usize| {
        let brain = |role| teams[number / count.pow(role) % count].brains[role as usize].clone();
        Team { name: format!("mix {number}"), brains: (0..3).map(brain).collect() }
    };
    let scenario = Scenario { timeout_secs: 70, ..load_scenario::<War>("islands") };
    for number in (0..count.pow(3)).step_by(2) {
        let recording = play_match(&scenario, number as u64, [mix(number), mix(number + 1)]);
        for side in [HUMANS, ORCS] {
            let counts = recording.last_board().pieces.count_pieces(side);
            let has_grown = counts.peons > 2 && counts.soldiers > 2 && counts.buildings > 2;
            assert!(has_grown, "{}: {counts:?}", recording.setup.teams[side].name);
        }
    }
}

/// Plays one match for each team on `scenario`, pairing teams that are adjacent in strength.
fn play_all_teams(scenario: &Scenario) {
    let names = list_team_names();
    for (seed, pair) in (1..).zip(names.chunks(2)) {
        play_match(scenario, seed, [&pair[0], &pair[1]].map(|name| load_team::<War>(name)));
    }
}

#[test]
fn no_team_has_a_fault_on_a_bundled_board() {
    for (name, _) in bundled::list_scenarios::<War>() {
        play_all_teams(&Scenario { timeout_secs: 90, ..load_scenario::<War>(name) });
    }
}

#[test]
fn no_team_has_a_fault_on_a_degenerate_board() {
    let boards: [&[&str]; _] =
        [&["Ps"], &["H", "h"], &["F#b"], &["PPS#$", "###hp"], &["B$P.....s$p"], &["H$P#p$h"]];
    for rows in boards {
        let mut scenario = create_drawn_scenario(rows, 30);
        play_all_teams(&scenario);
        scenario.rules.starting_resources = 5000;
        play_all_teams(&scenario);
    }
}

#[test]
fn no_team_has_a_fault_under_extreme_rules() {
    let variants: [&[(&str, i64)]; _] = [
        &[("width", 512), ("height", 512)],
        &[("width", 12), ("height", 200), ("resource_squares", 0)],
        &[("sight", 0), ("units_per_farm", 0)],
        &[("width", 96), ("height", 96), ("sight", 512), ("hall_range", 512)],
        &[("peon_price", 0), ("soldier_price", 0), ("farm_price", 0), ("barracks_price", 0)],
    ];
    for rules in variants {
        let mut scenario = Scenario { timeout_secs: 40, ..Scenario::default() };
        rules.iter().for_each(|&(key, value)| scenario.set_rule(key, value).unwrap());
        play_all_teams(&scenario);
    }
}
