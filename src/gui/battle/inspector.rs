//! The inspector: what an agent's brain received, what it returned, and its side effects.

use bevy::prelude::Res;
use egui::{Button, Grid, Label, ProgressBar, RichText, ScrollArea, Ui};

use super::active_match::SubmitCommand;
use super::editor::OpenFault;
use super::inspected_call::{CallInspector, InspectedCall};
use super::manual_control::ToggleManualControl;
use super::selection::SelectionCommand;
use super::workshop::{Tab, WorkshopPanel};
use super::{BattleView, SourceLocation, faults, lua_tree};
use crate::engine::{ObjectId, Side};
use crate::gui::context::AppContext;
use crate::gui::{theme, widgets};
use crate::render::{ObjectDetails, Presentation};
use crate::replay::Recording;

pub fn show_inspector<G: Presentation>(
    mut panel: WorkshopPanel,
    (battle, inspector): (BattleView<G>, Res<CallInspector<G>>),
    mut context: AppContext,
) {
    panel.show(Tab::Inspector, |ui| {
        let contents = Contents { battle: &battle, recording: &battle.lock_output().recording };
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| contents.show(ui, &mut context, &inspector));
    });
}

struct Contents<'a, 'w, G: Presentation> {
    battle: &'a BattleView<'w, G>,
    recording: &'a Recording<G>,
}

impl<G: Presentation> Contents<'_, '_, G> {
    fn describe_object(&self, object: ObjectId) -> Option<ObjectDetails> {
        G::describe_object(
            &self.recording.resolved,
            &self.battle.cursor().board,
            object,
            &self.battle.view(),
        )
    }

    fn show(&self, ui: &mut Ui, context: &mut AppContext, inspector: &CallInspector<G>) {
        ui.horizontal(|ui| {
            for side in Side::BOTH {
                let icon = widgets::load_icon(ui.ctx(), G::banner_sprite(side), 20.0);
                ui.menu_button((icon, format!("{}…", G::SIDE_TITLES[side])), |ui| {
                    self.show_object_menu(ui, context, side)
                });
            }
        });
        ui.separator();
        let Some(object) = self.battle.selection.object() else {
            ui.weak("Click anything on the board to see what its brain saw, and what it returned.");
            return;
        };
        match self.describe_object(object) {
            Some(details) => {
                self.show_details(ui, context, object, &details);
                if details.role.is_none() {
                    return;
                }
            }
            None => _ = ui.weak("It is not on the board at this time."),
        }
        if let Some(call) = inspector.call() {
            show_call::<G>(ui, context, call);
        } else if let Some(reason) = self.recording.describe_watch_only_reason() {
            ui.weak(format!("What its brain saw is unknown: this replay {reason}."));
        } else if inspector.is_simulating() {
            ui.weak("Playing the match again to this point…");
        }
    }

    /// Every object of `side` by name, for those that are hard to click.
    fn show_object_menu(&self, ui: &mut Ui, context: &mut AppContext, side: Side) {
        let positions = G::locate_objects(
            &self.recording.resolved,
            &self.battle.cursor().board,
            &self.battle.view(),
        );
        let board_objects =
            positions.into_iter().map(|(object, _)| object).filter(|it| it.side == side);
        let off_board_agent = G::OFF_BOARD_AGENT.map(|id| ObjectId { side, id });
        let objects: Vec<_> = off_board_agent.into_iter().chain(board_objects).collect();
        let scroll_area = ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.6);
        scroll_area.show_rows(ui, ui.spacing().interact_size.y, objects.len(), |ui, rows| {
            for &object in &objects[rows] {
                if let Some(details) = self.describe_object(object)
                    && ui
                        .button((widgets::load_icon(ui.ctx(), details.icon, 20.0), details.title))
                        .clicked()
                {
                    context.trigger(SelectionCommand::Select(object));
                }
            }
        });
    }

    fn show_details(
        &self,
        ui: &mut Ui,
        context: &mut AppContext,
        object: ObjectId,
        details: &ObjectDetails,
    ) {
        let Self { battle, recording } = *self;
        ui.horizontal(|ui| {
            ui.add(widgets::load_icon(ui.ctx(), details.icon, 48.0));
            ui.label(
                RichText::new(&details.title)
                    .heading()
                    .color(theme::to_color32(G::SIDE_COLOURS[object.side])),
            );
        });
        let options = G::list_action_options(&recording.resolved, &battle.cursor().board, object);
        ui.horizontal_wrapped(|ui| {
            let is_following = battle.selection.is_following();
            let follow_button = Button::new("Follow").selected(is_following);
            if G::OFF_BOARD_AGENT != Some(object.id)
                && ui.add(follow_button).on_hover_text("Keep the camera on it (F)").clicked()
            {
                context.trigger(SelectionCommand::SetFollowing(!is_following));
            }
            if let Some(role) = details.role.filter(|_| recording.has_sources())
                && ui.button("Edit its brain").clicked()
            {
                context.trigger(SourceLocation::of_role(object.side, role));
            }
            let is_controlled = battle.manual_control.agent() == Some(object);
            let can_control =
                !options.is_empty() && recording.describe_watch_only_reason().is_none();
            let control_button = Button::new("Take over").selected(is_controlled);
            if (is_controlled || can_control)
                && ui.add(control_button).on_hover_text("Choose its actions yourself").clicked()
            {
                context.trigger(ToggleManualControl(object));
            }
        });
        if battle.awaited_agent() == Some(object) {
            widgets::show_caption(ui, "Choose its action, here or on the board");
            ui.horizontal_wrapped(|ui| {
                for option in options {
                    if ui.button(option.label).clicked() {
                        context.trigger(SubmitCommand::<G>(object, option.command));
                    }
                }
            });
        }
        let grid = Grid::new("properties").num_columns(2).min_row_height(16.0);
        grid.max_col_width(ui.available_width() - 70.0).show(ui, |ui| {
            for (name, value) in &details.properties {
                ui.weak(*name);
                ui.add(Label::new(value).wrap());
                ui.end_row();
            }
        });
    }
}

fn show_call<G: Presentation>(ui: &mut Ui, context: &mut AppContext, call: &InspectedCall) {
    /// Instructions are counted in steps of this size.
    const COUNT_RESOLUTION: u32 = 100;
    if let Some((order, _)) = G::find_order(&call.info) {
        widgets::show_caption(ui, "Order");
        ui.label(RichText::new(order.to_string()).monospace());
    }
    widgets::show_caption(ui, &format!("Its last call, at {} {}", G::TICK_NOUN, call.tick));
    let count = match call.output.instructions {
        ..COUNT_RESOLUTION => format!("under {COUNT_RESOLUTION}"),
        count => format!("about {}", count.min(call.budget)),
    };
    let bar =
        ProgressBar::new(call.output.instructions as f32 / call.budget as f32).corner_radius(3);
    ui.add(bar.text(format!("{count} of {} instructions", call.budget)));
    if let Some(fault) = &call.fault
        && faults::show_diagnostic_link(ui, &fault.diagnostic)
    {
        context.trigger(OpenFault(fault.clone()));
    }
    show_lines(ui, "In that call", &call.output.side_effects);
    show_lines(ui, "Log, newest first", &call.log);
    widgets::show_caption(ui, "info");
    lua_tree::show_value(ui, &call.info, ui.id().with(call.role));
}

fn show_lines(ui: &mut Ui, title: &str, lines: &[String]) {
    if lines.is_empty() {
        return;
    }
    widgets::show_caption(ui, title);
    let scroll_area = ScrollArea::vertical().id_salt(title).max_height(130.0);
    scroll_area.auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for line in lines {
            ui.add(Label::new(RichText::new(line).monospace()).selectable(true));
        }
    });
}
