//! The middle of the screen: the board, clicks on it, and the status that lies over it.

use bevy::prelude::{App, On, Res, ResMut, Resource};
use egui::{
    Align2, CentralPanel, CursorIcon, FontId, Frame, Key, PointerButton, Pos2, Rect, Response, Ui,
    UiBuilder, Vec2, vec2,
};

use super::active_match::SubmitCommand;
use super::inspected_call::{CallInspector, InspectedCall};
use super::minimap::Minimap;
use super::selection::SelectionCommand;
use super::{BattleView, MatchReplaced, MatchRequest, faults, init_battle_resource};
use crate::engine::ObjectId;
use crate::gui::canvas::Canvas;
use crate::gui::context::AppContext;
use crate::gui::schedule::RootUi;
use crate::gui::viewport::{ViewTransform, Viewport};
use crate::gui::{input, theme, widgets};
use crate::render::{Colour, Label, Point, Presentation, Quad, Scene, Sprite, View};
use crate::replay::RunnerOutput;

const SELECTION_COLOUR: Colour = [255, 240, 150, 255];
const MARK_COLOUR: Colour = [255, 120, 255, 255];
const MAX_LABEL_COUNT: usize = 200;

/// Zooms out to the whole board.
#[derive(bevy::prelude::Event)]
pub struct FitBoard;

#[derive(Resource)]
pub struct BoardCamera {
    viewport: Viewport,
    minimap: Minimap,
}

impl Default for BoardCamera {
    fn default() -> Self {
        let buttons = &[PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary];
        Self { viewport: Viewport::new(buttons), minimap: Minimap::default() }
    }
}

pub fn plugin(app: &mut App) {
    init_battle_resource::<BoardCamera>(app);
    app.add_observer(|_: On<FitBoard>, mut camera: ResMut<BoardCamera>| {
        camera.viewport.fit_board()
    })
    .add_observer(|event: On<MatchReplaced>, mut camera: ResMut<BoardCamera>| {
        // Another seed may give another map.
        if event.request == Some(MatchRequest::Rematch) {
            camera.viewport.invalidate_ground();
            camera.minimap = Minimap::default();
        }
    });
}

pub fn show_board<G: Presentation>(
    (mut root, mut canvas, mut camera): (ResMut<RootUi>, ResMut<Canvas>, ResMut<BoardCamera>),
    (battle, inspector): (BattleView<G>, Res<CallInspector<G>>),
    mut context: AppContext,
) {
    let output = battle.lock_output();
    let (resolved, board) = (&output.recording.resolved, &battle.cursor().board);
    let positions = G::locate_objects(resolved, board, &battle.view());
    let selected = positions.iter().find(|(object, _)| Some(*object) == battle.selection.object());
    let selected_position = selected.map(|(_, position)| *position);
    if let Some(position) = selected_position.filter(|_| battle.selection.is_following()) {
        camera.viewport.centre_on(position);
    }
    CentralPanel::default().frame(Frame::NONE).show(&mut root, |ui| {
        let (response, transform) = camera.viewport.show::<G>(ui, &mut canvas, resolved);
        let view = View { bounds: transform.to_board_rect(response.rect), ..battle.view() };
        let mut scene = canvas.begin_scene();
        G::draw_board(resolved, board, &view, &mut scene);
        scene.quads.extend(&battle.options.markers);
        scene.quads.extend(
            selected_position.map(|position| create_frame(position).tinted(SELECTION_COLOUR)),
        );
        if let Some(call) = inspector.call() {
            draw_call::<G>(resolved, call, selected_position, &view, &mut scene);
        }
        let mut pointer = BoardPointer { response: &response, transform, scene: &mut scene };
        match battle.awaited_agent() {
            Some(agent) => pointer.choose_action(&mut context, &battle, resolved, agent),
            None => pointer.select_object(&mut context, &positions, battle.selection.object()),
        }
        paint_labels(&ui.painter_at(response.rect), &transform, scene.labels);
        canvas.set_quads(scene.quads);

        let is_fitted = camera.viewport.is_fitted();
        let target = camera.minimap.show::<G>(
            ui,
            response.rect,
            &transform,
            resolved,
            &positions,
            is_fitted,
        );
        if let Some(position) = target {
            camera.viewport.centre_on(position);
        }
        if target.is_some() || response.dragged() || input::is_shortcut_pressed(ui.ctx(), Key::Num0)
        {
            context.trigger(SelectionCommand::SetFollowing(false));
        }
        show_status(ui, &mut context, response.rect, &battle, &output);
    });
}

fn create_frame(position: Point) -> Quad {
    Quad::new(Sprite::from_name("frame"), position).scaled(1.35)
}

/// Draws the target of the order in `call`, and its marks.
fn draw_call<G: Presentation>(
    resolved: &G::ResolvedScenario,
    call: &InspectedCall,
    agent_position: Option<Point>,
    view: &View,
    scene: &mut Scene,
) {
    if let Some((_, Some(target))) = G::find_order(&call.info) {
        let line =
            agent_position.map(|position| Quad::line(position, target, 0.07, SELECTION_COLOUR));
        scene.quads.extend(line.map(|line| line.faded(0.7)));
        scene.quads.push(Quad::new(Sprite::from_name("flag"), target).translated(0.0, -0.25));
    }
    let cross = Sprite::from_name("cross");
    for mark in &call.output.marks {
        let [x, y] = G::locate_mark(resolved, mark.position);
        scene.quads.push(Quad::new(cross, [x, y]).scaled(0.6).tinted(MARK_COLOUR));
        if !mark.text.is_empty() && view.is_visible([x, y]) {
            scene.labels.push(Label { position: [x, y + 0.3], text: mark.text.clone() });
        }
    }
}

fn paint_labels(painter: &egui::Painter, transform: &ViewTransform, labels: Vec<Label>) {
    for label in labels.into_iter().take(MAX_LABEL_COUNT) {
        let galley = painter.layout_no_wrap(label.text, FontId::proportional(12.0), theme::TEXT);
        let rect =
            Align2::CENTER_TOP.anchor_size(transform.to_screen(label.position), galley.size());
        painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 3, theme::BACKGROUND.gamma_multiply(0.7));
        painter.galley(rect.min, galley, theme::TEXT);
    }
}

struct BoardPointer<'a> {
    response: &'a Response,
    transform: ViewTransform,
    scene: &'a mut Scene,
}

impl BoardPointer<'_> {
    fn is_clicked(&self) -> bool {
        self.response.clicked() && !input::is_closing_menu(&self.response.ctx)
    }

    /// Those of `items` whose positions are under the pointer, the nearest first.
    fn list_hovered<T>(&self, items: impl IntoIterator<Item = (T, Point)>) -> Vec<(T, Point)> {
        let Some(pointer) = self.response.hover_pos() else { return Vec::new() };
        let get_distance =
            |position: Point| Pos2::distance(self.transform.to_screen(position), pointer);
        let radius = (0.65 * self.transform.zoom).max(9.0);
        let mut hovered: Vec<_> =
            items.into_iter().filter(|item| get_distance(item.1) <= radius).collect();
        hovered.sort_by(|left, right| get_distance(left.1).total_cmp(&get_distance(right.1)));
        if !hovered.is_empty() {
            self.response.ctx.set_cursor_icon(CursorIcon::PointingHand);
        }
        hovered
    }

    /// A click selects what is under it, and another click the next object there.
    fn select_object(
        &mut self,
        context: &mut AppContext,
        positions: &[(ObjectId, Point)],
        selected: Option<ObjectId>,
    ) {
        let hovered = self.list_hovered(positions.iter().copied());
        let selected_index = hovered.iter().position(|(object, _)| Some(*object) == selected);
        match hovered.get(selected_index.map_or(0, |index| index + 1)).or(hovered.first()) {
            Some(&(object, _)) if self.is_clicked() => {
                context.trigger(SelectionCommand::Select(object))
            }
            Some(&(_, position)) => self.scene.quads.push(create_frame(position).faded(0.5)),
            None if self.is_clicked() => context.trigger(SelectionCommand::Clear),
            None => {}
        }
    }

    /// Draws a ring for each action that has a position, and submits the one that is clicked.
    fn choose_action<G: Presentation>(
        &mut self,
        context: &mut AppContext,
        battle: &BattleView<G>,
        resolved: &G::ResolvedScenario,
        agent: ObjectId,
    ) {
        let options = G::list_action_options(resolved, &battle.cursor().board, agent);
        let rings = options.iter().filter_map(|option| Some((option, option.position?)));
        let create_ring = |colour, position| {
            Quad::new(Sprite::from_name("ring"), position).scaled(0.4).tinted(colour)
        };
        self.scene
            .quads
            .extend(rings.clone().map(|(option, position)| create_ring(option.colour, position)));
        if let Some(&(option, [x, y])) = self.list_hovered(rings).first() {
            self.scene.quads.push(create_ring(option.colour, [x, y]).scaled(1.6));
            self.scene.labels.push(Label { position: [x, y + 0.5], text: option.label.clone() });
            if self.is_clicked() {
                context.trigger(SubmitCommand::<G>(agent, option.command.clone()));
            }
        }
    }
}

fn show_status<G: Presentation>(
    ui: &mut Ui,
    context: &mut AppContext,
    board_rect: Rect,
    battle: &BattleView<G>,
    output: &RunnerOutput<G>,
) {
    const MAX_DIAGNOSTIC_COUNT: usize = 4;
    let size = vec2((board_rect.width() - 16.0).min(430.0), board_rect.height() - 16.0);
    let ui = &mut ui.new_child(
        UiBuilder::new().max_rect(Rect::from_min_size(board_rect.min + Vec2::splat(8.0), size)),
    );
    let (recording, playback) = (&output.recording, &battle.playback);
    let awaited =
        battle.awaited_agent().filter(|_| !playback.is_at_end(recording)).and_then(|agent| {
            G::describe_object(&recording.resolved, &battle.cursor().board, agent, &battle.view())
        });
    let status = match (awaited, battle.selection.fog_side()) {
        _ if battle.active_match.has_pending_match() => Some("Playing the match again…".to_owned()),
        (Some(agent), _) => Some(format!("Waiting for your action for {}", agent.title)),
        _ if playback.is_seeking() => Some("Playing ahead…".to_owned()),
        _ if playback.has_seek_failed() => Some("There are no more of those.".to_owned()),
        (_, side) => side.map(|side| format!("What the {} see (V)", G::SIDE_TITLES[side])),
    };
    if let Some(status) = status {
        theme::overlay_frame().show(ui, |ui| ui.label(status));
    }
    match &output.load_errors {
        Some(diagnostics) => {
            theme::overlay_frame().show(ui, |ui| {
                ui.label("The match cannot start.");
                widgets::show_diagnostics(
                    ui,
                    &diagnostics.0[..diagnostics.0.len().min(MAX_DIAGNOSTIC_COUNT)],
                );
            });
        }
        None => faults::show_recent_faults(ui, context, recording, battle.tick()),
    }
}
