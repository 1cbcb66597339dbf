//! A side's team, as it plays now, in a zip file.

use std::path::{Path, PathBuf};

use crate::common::Diagnostic;
use crate::engine::Side;
use crate::gui::battle::BrainSources;
use crate::gui::context::AppContext;
use crate::gui::platform::ExportFile;
use crate::gui::storage::items::ItemContents;
use crate::gui::storage::{backup, to_file_name};
use crate::render::Presentation;
use crate::scripting::Source;

/// It holds a module whose name another file of a mixed team has taken.
const CONFLICT_DIRECTORY: &str = "other-versions";

/// Exports each role's brain under the role's name, with its modules and unsaved edits.
pub fn export_team<G: Presentation>(
    context: &mut AppContext,
    sources: &BrainSources,
    side: Side,
) -> Result<(), Diagnostic> {
    let brains =
        (0..G::ROLES.len()).map(|role| sources.load_brain::<G>(&context.storage, side, role));
    let brains = brains.collect::<Result<Vec<_>, _>>()?;
    let to_bytes = |source: &Source| source.text.as_bytes().to_vec();
    let mut files = ItemContents::default().0;
    for (role, brain) in G::ROLES.iter().zip(&brains) {
        files.insert(format!("{role}.lua").into(), to_bytes(&brain.main));
    }
    let mut conflicts = Vec::new();
    for (role, brain) in G::ROLES.iter().zip(&brains) {
        for (module, source) in &brain.modules {
            let path = PathBuf::from(format!("{module}.lua"));
            if *files.entry(path.clone()).or_insert_with(|| to_bytes(source)) != to_bytes(source) {
                conflicts.push(format!("{module}.lua of the {role}"));
                files.insert(Path::new(CONFLICT_DIRECTORY).join(role).join(path), to_bytes(source));
            }
        }
    }
    // The user's own directories may also hold files that no brain requires yet.
    let teams = (0..brains.len()).filter_map(|role| sources.get_source(side, role).as_file());
    for team in teams.map(|brain| &brain.team).filter(|team| team.path().is_some()) {
        let directory = context.storage.apply_drafts(team.open_team::<G>()?, team.path());
        for (path, bytes) in ItemContents::from_team(&directory)?.0 {
            if !files.contains_key(Path::new(&path.to_string_lossy().to_lowercase())) {
                files.insert(path, bytes);
            }
        }
    }
    let name = to_file_name(&sources.get_team_name(side));
    let bytes = backup::write_zip(&name, &ItemContents(files))?;
    context.trigger(ExportFile { name: format!("{name}.zip"), bytes });
    if !conflicts.is_empty() {
        let message = format!(
            "has different files of one name, so it may not play as it does here: {}",
            conflicts.join(", ")
        );
        let diagnostic = Diagnostic::new(format!("{name}.zip"), message);
        return Err(diagnostic
            .with_note(format!("those are in {CONFLICT_DIRECTORY}/"))
            .into_warning());
    }
    Ok(())
}
