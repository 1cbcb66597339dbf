//! The teams that can be entered for a run, and those that are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use egui::Ui;

use super::{extend_unique, is_origin_available};
use crate::common::{Diagnostic, Diagnostics};
use crate::gui::storage::{BrainRef, Origin, Storage};
use crate::gui::{platform, widgets};
use crate::render::Presentation;
use crate::team::{Class, TeamDirectory, is_archive_name};
use crate::tournament::{Entrant, SkippedEntry};

#[derive(Clone, PartialEq)]
enum Candidate {
    Team(Origin),
    Submission { class_path: PathBuf, name: String },
}

impl Candidate {
    fn name(&self) -> String {
        match self {
            Self::Team(origin) => origin.name(),
            Self::Submission { name, .. } => name.clone(),
        }
    }
}

#[derive(Default)]
pub struct Roster {
    candidates: Vec<Candidate>,
    /// In the order in which they were selected: a duel is reported from the first one's side.
    entered: Vec<Candidate>,
    classes: BTreeMap<PathBuf, Class>,
}

impl Roster {
    /// Lists each of `teams` without entering it, and removes the teams that no longer exist.
    pub fn update_teams(&mut self, teams: impl IntoIterator<Item = Origin>) {
        extend_unique(&mut self.candidates, teams.into_iter().map(Candidate::Team));
        self.retain(|candidate| !matches!(candidate, Candidate::Team(origin) if !is_origin_available(origin)));
    }

    fn retain(&mut self, predicate: impl Fn(&Candidate) -> bool) {
        self.candidates.retain(&predicate);
        self.entered.retain(&predicate);
    }

    /// Enters every submission in the directories or archives at `paths`, as the command line
    /// reads them. Several submissions are a class, which plays without the other teams entered so far.
    pub fn enter_paths<G: Presentation>(&mut self, paths: &[PathBuf]) -> Result<(), Diagnostics> {
        let (mut diagnostics, mut submissions) = (Diagnostics::default(), Vec::new());
        for path in paths {
            let name = platform::format_path(path);
            if !platform::is_directory(path) && !is_archive_name(&name) {
                let message = "was not entered: a team or a class is a directory or an archive";
                diagnostics.0.push(Diagnostic::new(name, message).into_warning());
            } else if let Some(class) =
                diagnostics.collect_errors(platform::open_class(path, G::ROLES))
            {
                if self.classes.contains_key(Path::new(&name)) {
                    diagnostics.0.push(
                        Diagnostic::new(&name, "replaces the earlier one of that name")
                            .into_warning(),
                    );
                }
                submissions.extend(self.replace_class(path, class));
            }
        }
        if submissions.len() > 1 {
            // A second download of a class has another file name, and the same students.
            let names: BTreeSet<_> = submissions.iter().map(Candidate::name).collect();
            self.entered.retain(
                |it| matches!(it, Candidate::Submission { name, .. } if !names.contains(name)),
            );
        }
        self.candidates.splice(..0, submissions.clone());
        self.entered.extend(submissions);
        if diagnostics.0.is_empty() { Ok(()) } else { Err(diagnostics) }
    }

    /// Removes the earlier version of the class at `path`, and returns the submissions of `class`.
    fn replace_class(&mut self, path: &Path, class: Class) -> Vec<Candidate> {
        // Each upload has a directory of its own, so only its name identifies it.
        let key = PathBuf::from(platform::format_path(path));
        self.retain(
            |it| !matches!(it, Candidate::Submission { class_path, .. } if *class_path == key),
        );
        let submissions = class.submissions.iter().map(|submission| Candidate::Submission {
            class_path: key.clone(),
            name: submission.name.clone(),
        });
        let submissions = submissions.collect();
        self.classes.insert(key, class);
        submissions
    }

    pub fn enter_all(&mut self) {
        self.entered.clone_from(&self.candidates);
    }

    pub fn withdraw_all(&mut self) {
        self.entered.clear();
    }

    pub fn entered_count(&self) -> usize {
        self.entered.len()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        widgets::show_rows(ui, &self.candidates, |ui, candidate| {
            let name = candidate.name();
            let mut is_entered = self.entered.contains(candidate);
            if ui.checkbox(&mut is_entered, &name).on_hover_text(name).changed() {
                self.entered.retain(|entered| entered != candidate);
                self.entered.extend(is_entered.then(|| candidate.clone()));
            }
        });
    }

    /// Loads the entered teams, with their unsaved edits. A class gives what it gives on the
    /// command line, without the submissions that are not selected.
    pub fn load_entrants<G: Presentation>(
        &self,
        storage: &Storage,
    ) -> (Vec<Entrant>, Vec<SkippedEntry>) {
        let (mut entrants, mut skipped_entries) = (Vec::new(), Vec::new());
        let mut unloaded_classes = self.classes.clone();
        let load_team = |directory: &TeamDirectory| {
            storage.apply_drafts(directory.clone(), directory.disk_path()).load_team::<G>()
        };
        for candidate in &self.entered {
            match candidate {
                Candidate::Team(origin) => entrants.push(Entrant {
                    name: origin.name(),
                    path: origin.to_argument(),
                    team: storage.load_team::<G>(&BrainRef::list_team::<G>(origin)),
                }),
                Candidate::Submission { class_path, .. } => {
                    let Some(mut class) = unloaded_classes.remove(class_path) else { continue };
                    class.submissions.retain(|submission| {
                        let (class_path, name) = (class_path.clone(), submission.name.clone());
                        self.entered.contains(&Candidate::Submission { class_path, name })
                    });
                    let (scheduled, skipped) =
                        Entrant::list_class::<G>(class, &class_path.to_string_lossy(), load_team);
                    entrants.extend(scheduled);
                    skipped_entries.extend(skipped);
                }
            }
        }
        (entrants, skipped_entries)
    }
}
