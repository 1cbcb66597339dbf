//! Small widgets that several screens use.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::load::SizedTexture;
use egui::{
    Align, Button, ColorImage, Context, Id, Image, Layout, Modal, Rangef, Rect, Response, RichText,
    ScrollArea, TextWrapMode, TextureHandle, TextureOptions, Ui, UiBuilder, Vec2, vec2,
};
use image::RgbaImage;

use super::{canvas, theme};
use crate::common::{Diagnostic, text};
use crate::render::{Sprite, atlas};

pub fn load_texture(egui: &Context, name: &str, image: &RgbaImage) -> TextureHandle {
    let size = [image.width() as usize, image.height() as usize];
    egui.load_texture(name, ColorImage::from_rgba_unmultiplied(size, image), TextureOptions::LINEAR)
}

/// A texture that is created on first use.
fn get_cached_texture(
    egui: &Context,
    name: &str,
    create_image: impl FnOnce() -> RgbaImage,
) -> TextureHandle {
    egui.data(|data| data.get_temp(Id::new(name))).unwrap_or_else(|| {
        let handle = load_texture(egui, name, &create_image());
        egui.data_mut(|data| data.insert_temp(Id::new(name), handle.clone()));
        handle
    })
}

pub fn load_icon(egui: &Context, sprite: Sprite, size: f32) -> Image<'static> {
    // egui has no mipmaps, and skips pixels when it shrinks an image to less than half.
    let handle = if size * egui.pixels_per_point() > Sprite::SIZE_PIXELS as f32 * 0.6 {
        get_cached_texture(egui, "atlas", || atlas().clone())
    } else {
        get_cached_texture(egui, "half atlas", || canvas::downsample(atlas()))
    };
    let atlas_size = vec2(atlas().width() as f32, atlas().height() as f32);
    let corner = Vec2::from(sprite.atlas_position().map(|pixel| pixel as f32)) / atlas_size;
    Image::new(SizedTexture::new(handle.id(), Vec2::splat(size))).uv(Rect::from_min_size(
        corner.to_pos2(),
        Vec2::splat(Sprite::SIZE_PIXELS as f32) / atlas_size,
    ))
}

pub fn load_logo(egui: &Context, height: f32) -> Image<'static> {
    let handle = get_cached_texture(egui, "logo", || {
        let logo = image::load_from_memory(include_bytes!("../../assets/title.png"))
            .expect("the logo is a PNG")
            .into_rgba8();
        if egui.pixels_per_point() < 1.5 { canvas::downsample(&logo) } else { logo }
    });
    Image::new(SizedTexture::new(handle.id(), vec2(height * handle.aspect_ratio(), height)))
}

/// Paints `sprites` along the bottom of `ui`, if they fit.
pub fn paint_sprite_row(ui: &Ui, sprites: &[Sprite], faces_left: bool) {
    let area = ui.available_rect_before_wrap().intersect(ui.clip_rect());
    let size = (area.width() / sprites.len() as f32).min(Sprite::SIZE_PIXELS as f32 * 1.2);
    if area.height() < size {
        return;
    }
    for (index, &sprite) in sprites.iter().enumerate() {
        let offset = (index as f32 + 0.5 - sprites.len() as f32 / 2.0) * size;
        let direction = if faces_left { -1.0 } else { 1.0 };
        let image = load_icon(ui.ctx(), sprite, size);
        let uv = image.image_options().uv;
        let flipped_uv = Rect::from_center_size(uv.center(), uv.size() * vec2(direction, 1.0));
        let centre = area.center_bottom() + vec2(direction * offset, -size / 2.0 - 4.0);
        image.uv(flipped_uv).paint_at(ui, Rect::from_center_size(centre, Vec2::splat(size)));
    }
}

/// Shows a row for each item. Only the visible rows are laid out.
pub fn show_rows<T>(ui: &mut Ui, items: &[T], mut show_row: impl FnMut(&mut Ui, &T)) {
    let height = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
    let (id, list) = ui.allocate_space(vec2(0.0, height * items.len() as f32));
    for index in get_visible_range(ui.clip_rect().y_range(), list.top(), height, items.len()) {
        let corner = list.min + vec2(0.0, height * index as f32);
        let row = Rect::from_min_size(corner, vec2(ui.available_width(), height));
        let mut row = ui.new_child(UiBuilder::new().id(id.with(index)).max_rect(row));
        row.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        show_row(&mut row, &items[index]);
    }
}

/// The indices of the cells that overlap `view`, among `count` cells of `size` from `start`.
pub fn get_visible_range(view: Rangef, start: f32, size: f32, count: usize) -> Range<usize> {
    let to_index = |edge: f32| (edge - start) / size;
    to_index(view.min) as usize..count.min(to_index(view.max).ceil() as usize)
}

pub fn show_heading(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).heading().color(theme::ACCENT))
}

/// The name of a group of controls.
pub fn show_caption(ui: &mut Ui, text: &str) {
    ui.add_space(3.0);
    ui.label(RichText::new(text).color(theme::ACCENT));
}

/// The button of a screen's main action.
pub fn create_primary_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).color(theme::BACKGROUND)).fill(theme::ACCENT)
}

/// A diagnostic with its position, its source line and its hint.
pub fn show_diagnostic(ui: &mut Ui, diagnostic: &Diagnostic) -> Response {
    let colour = if diagnostic.is_error() { theme::ERROR } else { theme::ACCENT };
    let group = ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
        ui.colored_label(colour, diagnostic.redact_for_sharing(false).format_headline());
        if let Some(line) = diagnostic.source_line() {
            ui.label(RichText::new(text::truncate(line.trim().to_owned(), 120)).code());
        }
        for detail in [&diagnostic.note, &diagnostic.hint].into_iter().flatten() {
            ui.label(RichText::new(detail).small().weak());
        }
        show_traceback(ui, diagnostic);
    });
    group.response
}

/// The calls that led to a fault, the innermost first.
fn show_traceback(ui: &mut Ui, diagnostic: &Diagnostic) {
    /// A fault is also shown over the board, which a deep stack must not cover.
    const MAX_FRAMES: usize = 8;
    let mut frames = diagnostic.redact_for_sharing(true).format_traceback();
    if frames.len() > MAX_FRAMES {
        frames.splice(MAX_FRAMES / 2..=frames.len() - MAX_FRAMES / 2, ["…".to_owned()]);
    }
    if !frames.is_empty() {
        let text = format!("traceback:\n  {}", frames.join("\n  "));
        ui.add(egui::Label::new(RichText::new(text::escape_controls(&text)).small().weak()).wrap());
    }
}

pub fn show_diagnostics(ui: &mut Ui, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        show_diagnostic(ui, diagnostic);
    }
}

/// Shows a modal dialog. Returns true if `add_contents` does, or if the user dismissed the dialog.
pub fn show_dialog(
    egui: &Context,
    title: &str,
    add_contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    show_modal(egui, title, 430.0, |ui| {
        show_heading(ui, title);
        ui.add_space(4.0);
        add_contents(ui)
    })
}

/// As [`show_dialog`], without a heading. What does not fit the window's height scrolls.
pub fn show_modal(
    egui: &Context,
    id_salt: &str,
    width: f32,
    add_contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let max_height = egui.content_rect().height() - 50.0;
    let modal = Modal::new(Id::new(id_salt)).frame(theme::card_frame().inner_margin(16));
    let response = modal.show(egui, |ui| {
        ui.set_width(width);
        let scroll_area = ScrollArea::vertical().min_scrolled_height(max_height);
        scroll_area.max_height(max_height).show(ui, add_contents).inner
    });
    response.inner || response.should_close()
}

/// Shows a label of a fixed width, and `add_contents` to its right.
pub fn show_labelled_row<T>(
    ui: &mut Ui,
    label: &str,
    add_contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    const LABEL_SIZE: Vec2 = vec2(62.0, 24.0);
    let row = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(LABEL_SIZE, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_SIZE.x);
            ui.weak(label);
        });
        add_contents(ui)
    });
    row.inner
}

/// A child of `ui` that is centred and at most `max_width` wide.
pub fn create_centred_column(ui: &mut Ui, max_width: f32) -> Ui {
    let margin = (ui.available_width() - max_width).max(0.0) / 2.0;
    ui.new_child(UiBuilder::new().max_rect(ui.max_rect().shrink2(vec2(margin, 0.0))))
}

/// An ID that no other widget has had.
pub fn create_unique_id() -> Id {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    Id::new(("unique", NEXT.fetch_add(1, Ordering::Relaxed)))
}
