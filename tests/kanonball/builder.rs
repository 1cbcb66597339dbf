//! Builds and plays matches with scripted players on a small arena.

use bevy_tasks::block_on;
use wozcraft::engine::Game;
use wozcraft::games::kanonball::{Event, Kanonball, Scenario};
use wozcraft::replay::Recording;
use wozcraft::scenario::ScenarioFormat;
use wozcraft::session::{Log, Setup, Team};
use wozcraft::team::{TeamDirectory, bundled};

/// `a1` to `i5`. Links cost 20 straight and 28 diagonally.
const OPEN_GRID: &str = "......... ......... ......... ......... .........";

pub fn load_team(code: &str) -> Team {
    let directory = TeamDirectory::from_memory("test", [("player.lua".to_owned(), code.into())]);
    directory.load_team::<Kanonball>().unwrap()
}

pub fn load_bundled_setup(arena: &str, teams: [&str; 2], seed: u64) -> Setup<Kanonball> {
    let arena = Scenario::read(arena, bundled::find_scenario::<Kanonball>(arena).unwrap()).unwrap();
    let team =
        |name| bundled::find_team::<Kanonball>(name).unwrap().load_team::<Kanonball>().unwrap();
    Setup::new(arena, seed, teams.map(team))
}

#[derive(Clone)]
pub struct MatchBuilder {
    pub arena: Scenario,
    script: String,
    seed: u64,
}

/// `players` is a comma-separated list of `name Body node`; a name that starts with `r` plays for
/// red. `ball` is a player's name or a node. Red defends `a1` and blue `i5`.
pub fn build_match(players: &str, ball: &str) -> MatchBuilder {
    build_match_on_grid(OPEN_GRID, players, ball)
}

pub fn build_match_on_grid(rows: &str, players: &str, ball: &str) -> MatchBuilder {
    let side = |name: &str| if name.starts_with('r') { "Red" } else { "Blue" };
    let entries = players.split(", ").map(|player| {
        let [name, body, node] = player.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{player}")
        };
        format!("(name: {name:?}, body: {body}, team: {}, node: {node:?})", side(name))
    });
    let ball = match players.split(", ").any(|player| player.starts_with(&format!("{ball} "))) {
        true => format!("Held({}, {ball:?})", side(ball)),
        false => format!("At({ball:?})"),
    };
    let text = format!(
        r#"(grid: (rows: {:?}), goals: [(node: "a1", team: Red), (node: "i5", team: Blue)], players: [{}], ball: {ball})"#,
        Vec::from_iter(rows.split(' ')),
        Vec::from_iter(entries).join(", "),
    );
    let arena =
        Scenario::read("test.ron", &text).unwrap_or_else(|diagnostics| panic!("{diagnostics}"));
    MatchBuilder { arena, script: String::new(), seed: 1 }
}

impl MatchBuilder {
    /// `actions` is a comma-separated list of the Lua expressions that player `name` returns in
    /// successive turns. A player's id is its 1-based index in `players`.
    pub fn with_actions(self, name: &str, actions: &str) -> Self {
        self.with_script(name, &format!("return ({{ {actions} }})[info.turn + 1]"))
    }

    /// `body` is the Lua code that player `name` runs in every turn.
    pub fn with_script(mut self, name: &str, body: &str) -> Self {
        self.script += &format!("if info.me.name == {name:?} then {body} end\n");
        self
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn rule(mut self, key: &str, value: i64) -> Self {
        Kanonball::set_rule(&mut self.arena, key, value).unwrap();
        self
    }

    pub fn setup(self, turns: u32) -> Setup<Kanonball> {
        let team = load_team(&format!("return function(info)\n{}end", self.script));
        let Self { arena, seed, .. } = self.rule("turns", turns.into());
        Setup::new(arena, seed, [team.clone(), team])
    }

    pub fn play(self, turns: u32) -> MatchRun {
        MatchRun::new(self.setup(turns))
    }
}

pub struct MatchRun {
    pub recording: Recording<Kanonball>,
    log: Log,
}

impl MatchRun {
    pub fn new(setup: Setup<Kanonball>) -> Self {
        let (recording, log) =
            block_on(Recording::play(setup)).unwrap_or_else(|diagnostics| panic!("{diagnostics}"));
        Self { recording, log }
    }

    pub fn faults(&self) -> Vec<String> {
        let groups = self.recording.summary.faults.iter().flatten();
        groups.map(|group| group.diagnostic.to_string()).collect()
    }

    #[track_caller]
    pub fn printed(&self) -> Vec<String> {
        assert_eq!(self.faults(), [""; 0]);
        self.log.lines().iter().map(|line| line.text.replace('\t', " ")).collect()
    }

    /// Describes the events of `turn`, omitting the waits that succeeded.
    #[track_caller]
    pub fn describe_turn(&self, turn: u32) -> String {
        assert_eq!(self.faults(), [""; 0]);
        let name = |id| &self.recording.resolved[id].name;
        let descriptions = self.recording.events(turn).into_iter().map(|event| match event {
            Event::Threw { player, direction, speed, .. } => {
                format!("{} throws {} {speed}", name(player), direction.name())
            }
            Event::Ran { beat, player, node } => format!("{beat} {} {node}", name(player)),
            Event::BallMoved { beat, node, .. } => format!("{beat} ball {node}"),
            Event::Hit { beat, player, victim } => {
                format!("{beat} {} hits {}", name(player), name(victim))
            }
            Event::KnockedDown { player, turns, .. } => format!("{} down {turns}", name(player)),
            Event::BallStopped { node, .. } => format!("rests {node}"),
            Event::BallTaken { beat, player } => format!("{beat} {} takes", name(player)),
            Event::BallSlowed { speed } => format!("slows {speed}"),
            Event::Goal { beat, side } => format!("{beat} goal {}", Kanonball::SIDES[side]),
            Event::Acted { player, action, result, .. } => {
                format!("{} {} {}", name(player), action.name(), result.name())
            }
        });
        Vec::from_iter(descriptions.filter(|line| !line.ends_with("wait ok"))).join(", ")
    }
}
