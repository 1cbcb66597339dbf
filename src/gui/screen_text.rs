//! The text on the screen and its position, for tests that operate the window with a mouse.
//!
//! It is written to the file that `WOZCRAFT_SCREEN_TEXT` names or, in a page that has defined
//! `wozcraftScreenText`, to that variable.

use std::collections::VecDeque;

use bevy::prelude::*;
use egui::epaint::TextShape;
use egui::{Rect, Shape};
use serde_json::{Value, json};
use web_time::Instant;

use super::context::UiContext;
use super::platform;
use super::schedule::{FrameSystems, UiPass, UiSystems};

const MAX_TIMED_FRAMES: usize = 500;

#[derive(Resource, Default)]
struct FrameReport {
    frame_count: u64,
    frame_start: Option<Instant>,
    /// The microseconds that this program's own systems took in each frame, the newest last.
    work_micros: VecDeque<u64>,
    texts: Vec<(String, Rect)>,
}

pub fn plugin(app: &mut App) {
    if platform::is_screen_text_requested() {
        app.init_resource::<FrameReport>()
            .add_systems(Update, start_frame.before(FrameSystems::Events))
            .add_systems(UiPass, collect_texts.in_set(UiSystems::Output))
            .add_systems(Update, publish_report.after(FrameSystems::Draw));
    }
}

fn start_frame(mut report: ResMut<FrameReport>) {
    report.frame_start = Some(Instant::now());
}

fn collect_texts(mut report: ResMut<FrameReport>, egui: Res<UiContext>) {
    report.texts = list_visible_texts(&egui);
}

fn publish_report(mut report: ResMut<FrameReport>, egui: Res<UiContext>, sprites: Query<&Sprite>) {
    let FrameReport { frame_count, frame_start, work_micros, texts } = &mut *report;
    *frame_count += 1;
    work_micros.extend(frame_start.map(|start| start.elapsed().as_micros() as u64));
    work_micros.drain(..work_micros.len().saturating_sub(MAX_TIMED_FRAMES));
    let texts: Vec<Value> = (texts.iter())
        .map(|(text, rect)| json!({"text": text, "x": rect.center().x, "y": rect.center().y}))
        .collect();
    let scale = egui.zoom_factor();
    let json = json!({"frames": frame_count, "scale": scale, "work_us": work_micros, "sprites": sprites.count(), "texts": texts});
    platform::publish_screen_text(&json.to_string());
}

/// Each text that the current pass has painted, with the part of its bounds that is not clipped.
pub fn list_visible_texts(egui: &egui::Context) -> Vec<(String, Rect)> {
    let mut texts = Vec::new();
    visit_text_shapes(egui, |shape, clip_rect| {
        let rect = shape.visual_bounding_rect().intersect(clip_rect);
        if rect.is_positive() && !shape.galley.text().is_empty() {
            texts.push((shape.galley.text().to_owned(), rect));
        }
    });
    texts
}

/// Calls `visit` with each text shape of the current pass, and its clip rectangle.
pub fn visit_text_shapes(egui: &egui::Context, mut visit: impl FnMut(&TextShape, Rect)) {
    fn visit_shape(shape: &Shape, visit: &mut impl FnMut(&TextShape)) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| visit_shape(shape, visit)),
            Shape::Text(text) => visit(text),
            _ => {}
        }
    }
    let layers: Vec<_> = egui.memory(|memory| memory.layer_ids().collect());
    egui.graphics(|graphics| {
        let paint_lists = layers.into_iter().filter_map(|layer| graphics.get(layer));
        for clipped in paint_lists.flat_map(|list| list.all_entries()) {
            visit_shape(&clipped.shape, &mut |text| visit(text, clipped.clip_rect));
        }
    });
}
