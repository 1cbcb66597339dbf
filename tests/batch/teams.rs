//! Teams whose games are short and whose results are known.

use serde_json::Value;

use crate::support::binary::Workspace;

/// Makes a game of the bundled teams take a few milliseconds.
pub const SHORT_GAME_OPTIONS: &str = "--timeout 30 --rule width=16 --rule height=16";
pub const IDLE: &str = "return function() end";
/// With idle units, this player has one more of them at the timeout than an idle one.
pub const TRAINER: &str = "return function() train('peon') end";
/// A player that decides at random whether to train.
pub const RANDOM_TRAINER: &str = "
local trains = math.random(2) == 1
return function() if trains then train('peon') end end";
/// A board on which a hall can train, and nothing else happens.
const SMALL_BOARD: &str = r#"(timeout_secs: 6, board: Drawn(["HP....ph", "F......f"]))"#;

impl Workspace {
    pub fn with_small_board() -> Self {
        let workspace = Self::new();
        workspace.write("small.ron", SMALL_BOARD);
        workspace
    }

    /// A team with this player, whose units wait.
    pub fn write_team(&self, directory: &str, player: &str) -> &Self {
        for (role, code) in [("player", player), ("peon", IDLE), ("soldier", IDLE)] {
            self.write(&format!("{directory}/{role}.lua"), code);
        }
        self
    }

    pub fn read_text(&self, file: &str) -> String {
        String::from_utf8(self.read(file)).unwrap()
    }

    #[track_caller]
    pub fn run_json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).json()
    }
}

/// The field `key` of each object in a list.
pub fn get_column<'v>(list: &'v Value, key: &str) -> Vec<&'v Value> {
    list.as_array().unwrap().iter().map(|row| &row[key]).collect()
}
