//! A run's progress, its table and its games.

use egui::{Panel, ProgressBar, RichText, ScrollArea, Ui};
use web_time::{Duration, Instant};

use super::table;
use crate::common::text;
use crate::engine::Side;
use crate::gui::context::AppContext;
use crate::gui::platform::{self, ExportFile};
use crate::gui::{theme, widgets};
use crate::render::Presentation;
use crate::tournament::{
    BatchResults, CpuUsage, GameResult, Progress, Standing, TeamFault, Verdict,
};

type Exporter = fn(&BatchResults) -> String;

pub enum ResultsAction {
    Stop,
    /// With the game's number.
    Watch(u32),
}

/// The results at one moment, sorted on the task pool.
pub struct ResultsSnapshot {
    pub results: BatchResults,
    is_running: bool,
    selected_team: Option<usize>,
    standings: Vec<Standing>,
    faults: Vec<TeamFault>,
    games: Vec<GameResult>,
    cpu_usage: Vec<CpuUsage>,
    expiry: Instant,
}

impl ResultsSnapshot {
    pub fn new(
        results: BatchResults,
        is_running: bool,
        selected_team: Option<usize>,
        min_lifetime: Duration,
    ) -> Self {
        let start = Instant::now();
        let (standings, faults) = (results.compute_standings(), results.list_faults());
        let games = selected_team
            .map_or_else(|| results.list_games_losses_first(), |it| results.list_team_games(it));
        let games = games.into_iter().cloned().collect();
        let cpu_usage = results.compute_cpu_usage();
        // Snapshots take at most a twentieth of one core.
        let expiry = Instant::now() + min_lifetime.max(20 * start.elapsed());
        Self { results, is_running, selected_team, standings, faults, games, cpu_usage, expiry }
    }

    pub fn is_stale(&self, is_running: bool, selected_team: Option<usize>) -> bool {
        (is_running, selected_team) != (self.is_running, self.selected_team)
            || is_running && Instant::now() >= self.expiry
    }

    pub fn show<G: Presentation>(
        &self,
        ui: &mut Ui,
        context: &mut AppContext,
        live_progress: Option<Progress>,
        selected_team: &mut Option<usize>,
    ) -> Option<ResultsAction> {
        let is_stopped = match live_progress.filter(|_| self.is_running) {
            Some(progress) => ui.horizontal(|ui| show_progress(ui, progress)).inner,
            None => {
                ui.horizontal_wrapped(|ui| self.show_exports(ui, context));
                false
            }
        };
        let games_panel = Panel::bottom("games")
            .frame(egui::Frame::new().inner_margin(4))
            .resizable(true)
            .default_size(ui.available_height() * 0.38)
            .max_size(ui.available_height() * 0.6);
        let mut clicked_game = games_panel.show(ui, |ui| self.show_games::<G>(ui)).inner;
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            self.show_verdict(ui);
            if !self.results.schedule().format.is_duel() {
                table::show_standings(ui, &self.standings, selected_team);
            }
            clicked_game = clicked_game.or(self.show_errors(ui));
            self.show_cpu_usage(ui);
        });
        clicked_game.map(ResultsAction::Watch).or(is_stopped.then_some(ResultsAction::Stop))
    }

    fn show_exports(&self, ui: &mut Ui, context: &mut AppContext) {
        let Progress { played_count, planned_count } = self.results.progress();
        let status = if played_count < planned_count { "Stopped after" } else { "Finished:" };
        ui.label(format!("{status} {}.", text::pluralize(played_count, "game")));
        let exports: [(_, _, Exporter); _] = [
            ("JSON", "results.json", BatchResults::to_json),
            ("table as CSV", "standings.csv", BatchResults::to_standings_csv),
            ("games as CSV", "games.csv", BatchResults::to_games_csv),
        ];
        for (label, name, export) in exports {
            if ui.button(format!("{} {label}", platform::EXPORT_VERB)).clicked() {
                context
                    .trigger(ExportFile { name: name.into(), bytes: export(&self.results).into() });
            }
        }
    }

    fn show_verdict(&self, ui: &mut Ui) {
        let (Some(duel), [first, second]) =
            (self.results.summarize_duel(), &self.results.schedule().teams[..])
        else {
            return;
        };
        let (first, second, score, lead) =
            (&first.name, &second.name, duel.score, duel.elo_difference);
        let heading = match duel.verdict {
            _ if self.is_running => format!("{first} against {second}"),
            _ if score.game_count() == 0 => {
                format!("No game was played between {first} and {second}")
            }
            Verdict::Unclear => format!("No clear difference between {first} and {second}"),
            verdict => format!("{first} is {verdict} than {second}"),
        };
        widgets::show_heading(ui, &heading);
        if score.game_count() > 0 {
            ui.label(format!(
                "{} won, {} lost, {} drawn. Elo {:+.0}, between {:+.0} and {:+.0} with 95% confidence.",
                score.wins, score.losses, score.draws, lead.elo, lead.elo_low, lead.elo_high
            ));
        }
    }

    /// Returns the number of the game that was clicked.
    fn show_errors(&self, ui: &mut Ui) -> Option<u32> {
        let results = &self.results;
        for (name, diagnostics) in results.list_left_out() {
            widgets::show_caption(ui, &format!("{} does not play", text::escape_controls(name)));
            widgets::show_diagnostics(ui, &diagnostics.0);
        }
        if !self.faults.is_empty() {
            widgets::show_caption(ui, "Faults");
        }
        let mut clicked_game = None;
        widgets::show_rows(ui, &self.faults, |ui, fault| {
            let TeamFault { file, line, message, count, game, traceback, .. } = fault;
            let line = line.map(|line| format!(":{line}")).unwrap_or_default();
            let text = format!(
                "{}{line}: {} ({})",
                text::keep_last_segments(file, 2),
                text::truncate(message.clone(), 100),
                text::pluralize(*count, "time")
            );
            if ui
                .selectable_label(false, RichText::new(text).color(theme::ERROR))
                .on_hover_text(format!(
                    "{}\nClick to watch the first game that had it",
                    traceback.join("\n")
                ))
                .clicked()
            {
                clicked_game = Some(*game);
            }
        });
        clicked_game
    }

    fn show_cpu_usage(&self, ui: &mut Ui) {
        if !self.cpu_usage.is_empty() {
            widgets::show_caption(ui, "CPU time");
        }
        widgets::show_rows(ui, &self.cpu_usage, |ui, usage| {
            let [total, max] = [usage.total, usage.max_per_game].map(|time| time.as_secs_f64());
            ui.weak(format!("{}: {total:.2} s, at most {max:.3} s in one game", usage.team));
        });
    }

    /// Returns the number of the game that was clicked.
    fn show_games<G: Presentation>(&self, ui: &mut Ui) -> Option<u32> {
        let (schedule, games) = (self.results.schedule(), &self.games);
        let subject = self.selected_team.map_or("The games".into(), |team| {
            format!("The games of {}", schedule.teams[team].name)
        });
        widgets::show_caption(ui, &format!("{subject}, losses first. Click one to watch it."));
        let mut clicked_game = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt("games").auto_shrink(false).show_rows(
            ui,
            25.0,
            games.len(),
            |ui, rows| {
                for game in &games[rows] {
                    let scheduled_game = schedule.get_scheduled_game(game.number);
                    let format_team = |side: Side| {
                        format!(
                            "{} ({})",
                            schedule.teams[scheduled_game.teams[side]].name,
                            G::SIDE_TITLES[side]
                        )
                    };
                    let result = match game.outcome.winner {
                        Some(winner) => {
                            format!("{} beat {}", format_team(winner), format_team(winner.other()))
                        }
                        None => format!(
                            "{} drew with {}",
                            format_team(Side::First),
                            format_team(Side::Second)
                        ),
                    };
                    let reason = format!("{:?}", game.outcome.reason).to_lowercase();
                    let text = format!(
                        "{result}: {reason} at {}, {} seed {}",
                        G::format_time(game.ticks),
                        schedule.scenarios[scheduled_game.scenario].name,
                        scheduled_game.seed
                    );
                    if ui
                        .add(
                            egui::Button::selectable(false, text)
                                .truncate()
                                .min_size([0.0, 25.0].into()),
                        )
                        .clicked()
                    {
                        clicked_game = Some(game.number);
                    }
                }
            },
        );
        clicked_game
    }
}

/// Returns whether Stop was clicked.
fn show_progress(ui: &mut Ui, Progress { played_count, planned_count }: Progress) -> bool {
    let is_stopped = ui.button("Stop").clicked();
    let bar = ProgressBar::new(played_count as f32 / planned_count.max(1) as f32).corner_radius(3);
    ui.add(bar.text(format!("{played_count} of at most {planned_count} games")));
    is_stopped
}
