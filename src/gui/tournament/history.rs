//! The runs of one game: the one in progress, and the results files of all of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui::{CentralPanel, ComboBox, Ui};
use web_time::{Duration, Instant};

use super::results::{ResultsAction, ResultsSnapshot};
use crate::common::{Diagnostic, text};
use crate::games::GameKind;
use crate::gui::context::AppContext;
use crate::gui::job::Job;
use crate::gui::schedule::{FrameSystems, RootUi};
use crate::gui::storage::{ItemKind, MAX_FILE_BYTES, SettingsChange};
use crate::gui::{Launch, platform, theme, widgets};
use crate::render::Presentation;
use crate::tournament::{Batch, BatchResults, Plan};

const INTRODUCTION: &str = "Select two teams for a duel, which plays until it knows which is stronger. \
    Select more for a round robin with ratings.\nDrop a class's directory or archive of submissions here to enter them all.";
/// The minimum interval between snapshots of a run in progress.
const REFRESH_INTERVAL: Duration = Duration::from_millis(400);

/// Its observer takes the plan.
#[derive(Event)]
pub struct StartRun<G: Presentation>(pub Option<Plan<G>>);

#[derive(Resource)]
pub struct RunHistory<G: Presentation> {
    /// The runs since the program started, by their results files. Only they have their teams.
    runs: BTreeMap<PathBuf, Run<G>>,
    /// The results file on screen.
    shown_path: Option<PathBuf>,
    /// The team whose games are listed.
    selected_team: Option<usize>,
    snapshot: Option<ResultsSnapshot>,
    is_unreadable: bool,
    next_snapshot: Option<Job<Result<ResultsSnapshot, Diagnostic>>>,
}

struct Run<G: Presentation> {
    batch: Batch<G>,
    /// Gives the file's text, and whether the run had ended.
    save_job: Option<Job<(String, bool)>>,
    /// `None` once the final results are saved.
    next_save: Option<Instant>,
    has_save_failed: bool,
}

pub fn plugin<G: Presentation>(app: &mut App) {
    let (runs, shown_path, selected_team, snapshot, is_unreadable, next_snapshot) = default();
    app.insert_resource(RunHistory::<G> {
        runs,
        shown_path,
        selected_team,
        snapshot,
        is_unreadable,
        next_snapshot,
    })
    .add_observer(start_run::<G>)
    .add_observer(follow_moved_file::<G>)
    .add_systems(Update, save_runs::<G>.in_set(FrameSystems::Logic));
}

/// Stops the run in progress, whose results so far stay saved.
fn start_run<G: Presentation>(
    mut event: On<StartRun<G>>,
    mut history: ResMut<RunHistory<G>>,
    mut context: AppContext,
) {
    let Some(plan) = event.event_mut().0.take() else { return };
    history.runs.values_mut().for_each(|run| run.batch.stop());
    let description = match &plan.schedule().teams[..] {
        [first, second] => format!("{}-v-{}", first.name, second.name),
        teams => format!("{}-teams", teams.len()),
    };
    let kind = ItemKind::Results(GameKind::from_type::<G>());
    let parse_number =
        |path: &PathBuf| platform::get_file_name(path).split('-').next()?.parse().ok();
    let number =
        context.storage.list_items(kind).iter().filter_map(parse_number).max().unwrap_or(0_u64) + 1;
    let path = context.storage.get_item_path(kind, &format!("{number:03}-{description}"));
    let path = path.with_added_extension("jsonl");
    let result =
        context.storage.write(&path, format_results(&BatchResults::new(plan.schedule().clone())));
    context.ok_or_report(result);
    let batch = Batch::start(plan, bevy_tasks::available_parallelism());
    history.runs.insert(
        path.clone(),
        Run { batch, save_job: None, has_save_failed: false, next_save: Some(Instant::now()) },
    );
    history.select_run(path);
}

/// Deleting a run's file stops it.
fn follow_moved_file<G: Presentation>(
    change: On<SettingsChange>,
    mut history: ResMut<RunHistory<G>>,
) {
    if let SettingsChange::Moved { from, to } = &*change
        && let Some(run) = history.runs.remove(from)
    {
        history.runs.extend(to.clone().map(|path| (path, run)));
    }
}

fn format_results(results: &BatchResults) -> String {
    results.list_entries().map(|entry| entry.to_line()).collect()
}

/// Rewrites each results file while its run is in progress, on any screen.
fn save_runs<G: Presentation>(mut history: ResMut<RunHistory<G>>, mut context: AppContext) {
    const SAVE_INTERVAL: Duration = Duration::from_secs(3);
    for (path, run) in &mut history.runs {
        if let Some((text, has_ended)) = Job::take_result(&mut run.save_job) {
            // A longer file takes longer to format and to write: 1 s more for each megabyte.
            let interval = SAVE_INTERVAL + Duration::from_micros(text.len() as u64);
            let result = context.storage.write(path, text);
            run.has_save_failed = context.ok_or_report(result).is_none();
            run.next_save = (!has_ended || run.has_save_failed).then(|| Instant::now() + interval);
        }
        let Some(next_save) = run.next_save.filter(|_| run.save_job.is_none()) else { continue };
        let has_ended = run.batch.has_ended();
        if has_ended && !run.has_save_failed || Instant::now() >= next_save {
            let results = run.batch.clone_results_later();
            let format = async move { (format_results(&results.await), has_ended) };
            run.save_job = Some(Job::start(&context.egui, format));
        }
        context.egui.wake_after(REFRESH_INTERVAL);
    }
}

pub fn show_results<G: Presentation>(
    mut root: ResMut<RootUi>,
    mut history: ResMut<RunHistory<G>>,
    mut context: AppContext,
) {
    CentralPanel::default().frame(theme::panel_frame().inner_margin(10)).show(&mut root, |ui| {
        let mut paths = context.storage.list_items(ItemKind::Results(GameKind::from_type::<G>()));
        // A run's file may have failed to be written.
        super::extend_unique(&mut paths, history.runs.keys().cloned());
        if !history.shown_path.as_ref().is_some_and(|path| paths.contains(path))
            && let Some(latest_path) = paths.last()
        {
            history.select_run(latest_path.clone());
        }
        match history.shown_path.clone().filter(|_| !paths.is_empty()) {
            Some(path) => history.show_run(ui, &mut context, &path, &paths),
            None => {
                widgets::show_heading(ui, "Is it better?");
                ui.label(INTRODUCTION);
            }
        }
    });
}

impl<G: Presentation> RunHistory<G> {
    fn select_run(&mut self, path: PathBuf) {
        self.shown_path = Some(path);
        (self.selected_team, self.snapshot, self.is_unreadable, self.next_snapshot) = default();
    }

    fn is_running(&self, path: &Path) -> bool {
        self.runs.get(path).is_some_and(|run| !run.batch.has_ended())
    }

    fn show_run(&mut self, ui: &mut Ui, context: &mut AppContext, path: &Path, paths: &[PathBuf]) {
        let get_label =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let menu = ComboBox::from_id_salt("run").selected_text(get_label(path)).truncate();
        let selection = widgets::show_labelled_row(ui, "Run", |ui| {
            let is_clicked =
                |ui: &mut Ui, it: &Path| ui.selectable_label(it == path, get_label(it)).clicked();
            menu.width(280.0)
                .show_ui(ui, |ui| paths.iter().filter(|it| is_clicked(ui, it)).last())
                .inner
        });
        if let Some(selected_path) = selection.flatten() {
            return self.select_run(selected_path.clone());
        }
        if let Some(failure) = self.runs.get(path).and_then(|run| run.batch.failure()) {
            // The games so far are not a fair sample, so they get no table and no export.
            ui.colored_label(theme::ERROR, text::escape_controls(&failure.to_string()));
            return;
        }
        self.update_snapshot(context, path);
        let Some(snapshot) = &self.snapshot else { return };
        let run = self.runs.get_mut(path);
        let progress = run.as_ref().map(|run| run.batch.results().progress());
        match (snapshot.show::<G>(ui, context, progress, &mut self.selected_team), run) {
            (Some(ResultsAction::Stop), Some(run)) => run.batch.stop(),
            (Some(ResultsAction::Watch(game)), Some(run)) => {
                if let Some(setup) = run.batch.plan().build_setup(game) {
                    Launch::from_setup(setup, [None, None]).open(context);
                }
            }
            (Some(ResultsAction::Watch(game)), None) => context.notify(format!(
                "A results file does not hold the teams. This command plays that game again: {}",
                snapshot.results.schedule().format_game_command(game)
            )),
            _ => {}
        }
    }

    fn update_snapshot(&mut self, context: &mut AppContext, path: &Path) {
        if let Some(result) = Job::take_result(&mut self.next_snapshot) {
            self.snapshot = context.ok_or_report(result);
            self.is_unreadable = self.snapshot.is_none();
        }
        let (is_running, team) = (self.is_running(path), self.selected_team);
        let is_stale =
            self.snapshot.as_ref().is_none_or(|snapshot| snapshot.is_stale(is_running, team));
        if !is_stale || self.is_unreadable || self.next_snapshot.is_some() {
            return;
        }
        let create_snapshot =
            move |results| ResultsSnapshot::new(results, is_running, team, REFRESH_INTERVAL);
        self.next_snapshot = Some(match self.runs.get(path) {
            Some(run) => {
                let results = run.batch.clone_results_later();
                Job::start(&context.egui, async move { Ok(create_snapshot(results.await)) })
            }
            None => {
                let (name, text) =
                    (path.display().to_string(), platform::read_text(path, MAX_FILE_BYTES));
                Job::start(&context.egui, async move {
                    let results = BatchResults::parse(&name, &text?)?;
                    results.map(create_snapshot).ok_or_else(|| Diagnostic::new(name, "is empty"))
                })
            }
        });
    }
}
