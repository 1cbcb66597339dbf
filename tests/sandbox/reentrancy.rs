//! Lua code that runs inside one native function may call any other.

use bevy_tasks::block_on;
use wozcraft::games::kanonball::Kanonball;
use wozcraft::games::war::War;
use wozcraft::replay::Recordable;
use wozcraft::replay::Recording;
use wozcraft::scenario;
use wozcraft::scenario::ScenarioFormat;
use wozcraft::scripting::Brain;
use wozcraft::session::{Setup, Team};
use wozcraft::team::bundled;

use crate::isolation::LIST_REACHABLE;
use crate::support::{create_proptest_config, wrap_brain_body};

/// Every role calls each native function in turn. Debug builds also assert that no native function
/// runs Lua code while it borrows the game's state.
fn assert_reentrant<G: Recordable>(
    rules: &[(&str, i64)],
    mark_position: &str,
    valid_arguments: &str,
) {
    let body = format!(
        "if turn == 1 then {LIST_REACHABLE}
           natives, offset_seed = {{}}, math.random(1000)
           for _, entry in ipairs(reachable) do
             if type(entry.value) == 'function' then natives[#natives + 1] = entry.value end
           end
         end
         local mark_position = {mark_position}
         local valid_arguments = {{{{}}, {{'n'}}, {{'%s', 'n'}}, {{'nn', 'n', 'n'}}, {{{{2, 1}}}}, {valid_arguments}}}
         {}",
        include_str!("reentrancy.lua")
    );
    let brains = G::ROLES
        .iter()
        .map(|role| Brain::from_single_file(role, &wrap_brain_body(&body)))
        .collect();
    let team = Team { name: "reentrant".into(), brains };
    let scenario =
        G::read_scenario("default", bundled::find_scenario::<G>("default").unwrap()).unwrap();
    let scenario = scenario::with_rules::<G>(scenario, rules).unwrap();
    for seed in 0..create_proptest_config(1).cases.min(100) {
        let setup = Setup::<G>::new(scenario.clone(), seed.into(), [team.clone(), team.clone()]);
        let play = || block_on(Recording::play(setup.clone())).unwrap();
        let ((recording, log), (second_recording, _)) = (play(), play());
        assert_eq!(recording.summary.hashes, second_recording.summary.hashes);
        let count = |text: &str| log.lines().iter().filter(|line| line.text == text).count();
        assert!(count("callbacks\ttrue") > 200, "{:#?}", recording.summary.faults);
        assert_eq!(count("callbacks\tfalse"), 0);
    }
}

#[test]
fn every_native_of_war_is_reentrant() {
    let arguments = "{1, 1}, {1, 1, 2, 2}, {info, 2, 2}, {1, {}}, {'peon'}, {'n', 'farm'}";
    assert_reentrant::<War>(&[("timeout_secs", 50)], "{1, 1}", arguments);
}

#[test]
fn every_native_of_kanonball_is_reentrant() {
    let arguments =
        "{1}, {info.me.node}, {info.me.node, game.enemy_goal}, {info}, {info, game.enemy_goal}";
    assert_reentrant::<Kanonball>(&[(Kanonball::LENGTH_RULE, 100)], "{info.me.node}", arguments);
}
