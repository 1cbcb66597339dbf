//! The files of a new team: its brains, and the settings and stubs for code completion.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bundled;
use crate::common::Diagnostics;
use crate::engine::Game;
use crate::team::TeamDirectory;

/// The settings of the Lua language server, which indexes every Lua file in their directory.
const EDITOR_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.5",
  "runtime.builtin": { "debug": "disable", "io": "disable", "os": "disable", "package": "disable" }
}
"#;

/// Each file's relative path and text, for a team that starts as a copy of `template`. Every Lua
/// file that can be read is copied, under its module name.
pub fn generate_files<G: Game>(
    template: &TeamDirectory,
) -> Result<BTreeMap<String, Arc<str>>, Diagnostics> {
    let team = template.load_team::<G>()?;
    let mut files: BTreeMap<_, _> = template
        .read_files()
        .filter_map(|(path, source)| Some((path.to_lowercase(), source.ok()?.text)))
        .collect();
    files.insert(".luarc.json".to_owned(), EDITOR_SETTINGS.into());
    // The copy gets the current stubs, unless `stubs` is a module of the team's own.
    if !team.brains.iter().any(|brain| brain.modules.contains_key("stubs")) {
        files.insert("stubs.lua".to_owned(), bundled::get_stubs::<G>().into());
    }
    Ok(files)
}
