//! The file in the editor: its text, its draft, and where the match's faults are in it now.

use std::collections::BTreeMap;
use std::path::PathBuf;

use similar::{Algorithm, DiffOp, DiffTag};

use crate::common::{Diagnostic, text};
use crate::engine::Side;
use crate::gui::battle::BrainSources;
use crate::gui::context::AppContext;
use crate::gui::storage::Storage;
use crate::render::Presentation;
use crate::replay::Recording;
use crate::scripting::controller::FaultGroup;
use crate::scripting::{Brain, Source};

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct FileId {
    pub side: Side,
    pub role: usize,
    /// `None` for the role's main file.
    pub module: Option<String>,
}

/// It is loaded again whenever the storage changes.
pub struct Document {
    /// One of `side_files`.
    pub file: FileId,
    /// Each file of the side once: the roles' main files, and then the modules.
    pub side_files: Vec<FileId>,
    /// The storage's revision.
    pub revision: u64,
    pub saved_source: Result<Source, Diagnostic>,
    /// `None` until the file is the user's own.
    pub path: Option<PathBuf>,
    pub text: String,
    /// The brain of `file.role`, with the unsaved edits.
    pub brain: Result<Brain, Diagnostic>,
    /// The line diff to `text` from the file as it ran, by role and the tick of that role's edit.
    diffs: BTreeMap<(usize, u32), Vec<DiffOp>>,
}

impl Document {
    pub fn load<G: Presentation>(
        storage: &Storage,
        sources: &BrainSources,
        requested: &FileId,
    ) -> Self {
        let side = requested.side;
        let get_key =
            |file: &FileId| sources.get_file_key::<G>(side, file.role, file.module.as_deref());
        let mut brains: Vec<_> =
            (0..G::ROLES.len()).map(|role| sources.load_brain::<G>(storage, side, role)).collect();
        let mut side_files: Vec<_> =
            (0..brains.len()).map(|role| FileId { side, role, module: None }).collect();
        let mut keys: Vec<_> = side_files.iter().map(get_key).collect();
        for (role, brain) in brains.iter().enumerate() {
            for module in brain.iter().flat_map(|brain| brain.modules.keys()) {
                let file = FileId { side, role, module: Some(module.clone()) };
                if !keys.contains(&get_key(&file)) {
                    keys.push(get_key(&file));
                    side_files.push(file);
                }
            }
        }
        let index = keys
            .iter()
            .position(|key| *key == get_key(requested))
            .filter(|_| requested.module.is_some());
        let file = index.map_or(requested, |index| &side_files[index]).clone();
        let (saved_source, path) = read_saved_source::<G>(sources, &file);
        let draft_text =
            path.as_ref().and_then(|path| storage.get_draft(path)).map(|draft| &draft.text);
        let text = draft_text.or(saved_source.as_ref().ok().map(|source| &source.text));
        Self {
            text: text.map(ToString::to_string).unwrap_or_default(),
            brain: brains.swap_remove(file.role),
            revision: storage.revision(),
            diffs: BTreeMap::new(),
            file,
            side_files,
            saved_source,
            path,
        }
    }

    /// Stores `text` as the file's draft. A file that is not the user's own is copied first.
    pub fn store_draft<G: Presentation>(
        &self,
        context: &mut AppContext,
        sources: &mut BrainSources,
    ) -> Result<(), Diagnostic> {
        sources.ensure_own_copy::<G>(context, self.file.side, self.file.role)?;
        let (saved_source, path) = read_saved_source::<G>(sources, &self.file);
        let saved_text = saved_source?.text;
        path.map_or(Ok(()), |path| context.storage.update_draft(&path, &saved_text, &self.text))
    }

    pub fn is_file_of(&self, diagnostic: &Diagnostic) -> bool {
        let shorten = |path: &str| text::keep_last_segments(path, 2);
        self.saved_source
            .as_ref()
            .is_ok_and(|source| shorten(&source.file) == shorten(&diagnostic.file))
    }

    /// The faults up to `max_tick` that the running code raised in this file, on the lines that they
    /// are on now. A fault whose line has been edited is left out.
    pub fn list_current_faults<G: Presentation>(
        &mut self,
        sources: &BrainSources,
        recording: &Recording<G>,
        max_tick: u32,
    ) -> Vec<Diagnostic> {
        let side = self.file.side;
        let key = sources.get_file_key::<G>(side, self.file.role, self.file.module.as_deref());
        let groups = recording.summary.faults[side].iter().filter(|group| {
            (find_edit_tick(recording, side, group.role, u32::MAX)..=max_tick).contains(&group.tick)
                && sources.get_file_key::<G>(side, group.role, group.module.as_deref()) == key
        });
        let diagnostics = groups.filter_map(|group| {
            let line = self.map_fault_line(recording, group)?.ok()?;
            Some(group.diagnostic.clone().with_moved_line(line))
        });
        diagnostics.collect()
    }

    /// The line of `text` that `fault` was raised on. `Err` has the nearest line, if that one has
    /// been edited or removed.
    pub fn map_fault_line<G: Presentation>(
        &mut self,
        recording: &Recording<G>,
        fault: &FaultGroup,
    ) -> Option<Result<u32, u32>> {
        let (side, old_index) = (fault.agent.side, fault.diagnostic.line?.checked_sub(1)? as usize);
        let key = (fault.role, find_edit_tick(recording, side, fault.role, fault.tick));
        let diff = self.diffs.entry(key).or_insert_with(|| {
            let brain = &recording.setup.teams_at(fault.tick)[side].brains[fault.role];
            let source = fault.module.as_ref().and_then(|module| brain.modules.get(module));
            let [old_lines, new_lines] = [&*source.unwrap_or(&brain.main).text, &self.text]
                .map(|text| Vec::from_iter(text.lines()));
            similar::capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines)
        });
        let operation = diff.iter().find(|operation| operation.old_range().contains(&old_index))?;
        let first_line = operation.new_range().start as u32 + 1;
        Some(match operation.tag() {
            DiffTag::Equal => Ok(first_line + (old_index - operation.old_range().start) as u32),
            _ => Err(first_line),
        })
    }
}

/// The tick from which the brain that a role has at `tick` has been running.
fn find_edit_tick<G: Presentation>(
    recording: &Recording<G>,
    side: Side,
    role: usize,
    tick: u32,
) -> u32 {
    let edits = recording.setup.history.edits.iter();
    let edits = edits.filter(|edit| (edit.side, edit.role) == (side, role) && edit.tick <= tick);
    edits.map(|edit| edit.tick).max().unwrap_or(0)
}

/// The file without its draft, and its path if it is the user's own.
fn read_saved_source<G: Presentation>(
    sources: &BrainSources,
    file: &FileId,
) -> (Result<Source, Diagnostic>, Option<PathBuf>) {
    let (directory, main) = match sources.open_directory::<G>(file.side, file.role) {
        Ok(opened) => opened,
        Err(diagnostic) => return (Err(diagnostic), None),
    };
    let source = directory.read_source(file.module.as_ref().unwrap_or(&main));
    // `source.file` is for display, and may not be a valid path.
    let team_path =
        sources.get_source(file.side, file.role).as_file().and_then(|it| it.team.path());
    let path = source.as_ref().ok().and_then(|source| {
        Some(team_path?.join(source.file.strip_prefix(directory.path())?.trim_start_matches('/')))
    });
    (source, path)
}
