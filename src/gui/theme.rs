//! Colours, fonts and widget styles.

use egui::style::{Selection, WidgetVisuals};
use egui::{Color32, Context, CornerRadius, FontId, Frame, Margin, Stroke, TextStyle, Theme, vec2};
use egui_code_editor::ColorTheme;

use crate::render::Colour;

pub const BACKGROUND: Color32 = Color32::from_rgb(22, 16, 13);
pub const PANEL: Color32 = Color32::from_rgb(38, 28, 22);
pub const SURFACE: Color32 = Color32::from_rgb(53, 39, 30);
pub const BORDER: Color32 = Color32::from_rgb(104, 78, 52);
pub const TEXT: Color32 = Color32::from_rgb(244, 230, 203);
pub const WEAK_TEXT: Color32 = Color32::from_rgb(190, 170, 142);
pub const ACCENT: Color32 = Color32::from_rgb(255, 203, 77);
pub const ERROR: Color32 = Color32::from_rgb(255, 138, 120);
pub const SUCCESS: Color32 = Color32::from_rgb(150, 224, 120);

pub const CODE: ColorTheme = ColorTheme {
    name: "WozCraft",
    dark: true,
    bg: "16100d",
    cursor: "ffcb4d",
    selection: "68502c",
    comments: "9a8870",
    functions: "8cc4ff",
    keywords: "ffab57",
    literals: "f4e6cb",
    numerics: "e6a8f0",
    punctuation: "d2bf9f",
    strs: "a8dc82",
    types: "ffcb4d",
    special: "e6a8f0",
};

pub fn to_color32([red, green, blue, alpha]: Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn install(egui: &Context) {
    egui.set_theme(Theme::Dark);
    egui.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.5)),
            (TextStyle::Button, FontId::proportional(14.5)),
            (TextStyle::Heading, FontId::proportional(21.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]
        .into();
        style.spacing.item_spacing = vec2(7.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.combo_height = 420.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        let widget = |fill, border, text| WidgetVisuals {
            bg_fill: fill,
            weak_bg_fill: fill,
            bg_stroke: Stroke::new(1.0, border),
            fg_stroke: Stroke::new(1.2, text),
            corner_radius: CornerRadius::same(4),
            expansion: 0.0,
        };
        visuals.widgets.noninteractive = widget(PANEL, Color32::from_rgb(74, 56, 40), TEXT);
        visuals.widgets.inactive = widget(Color32::from_rgb(78, 57, 41), BORDER, TEXT);
        visuals.widgets.hovered = widget(Color32::from_rgb(104, 76, 50), ACCENT, Color32::WHITE);
        visuals.widgets.active = widget(Color32::from_rgb(130, 94, 52), ACCENT, Color32::WHITE);
        visuals.widgets.open = visuals.widgets.hovered;
        visuals.selection = Selection {
            bg_fill: Color32::from_rgb(134, 92, 26),
            stroke: Stroke::new(1.2, Color32::WHITE),
        };
        (visuals.panel_fill, visuals.window_fill) = (PANEL, SURFACE);
        (visuals.extreme_bg_color, visuals.code_bg_color, visuals.faint_bg_color) =
            (BACKGROUND, BACKGROUND, Color32::from_white_alpha(5));
        (visuals.error_fg_color, visuals.warn_fg_color, visuals.hyperlink_color) =
            (ERROR, ACCENT, ACCENT);
        visuals.weak_text_color = Some(WEAK_TEXT);
        visuals.window_stroke = Stroke::new(1.0, BORDER);
        visuals.text_cursor.stroke.color = ACCENT;
        // A blinking cursor would keep an idle window drawing.
        visuals.text_cursor.blink = false;
    });
}

/// The frame of one group of controls.
pub fn card_frame() -> Frame {
    Frame::new().fill(SURFACE).stroke(Stroke::new(1.0, BORDER)).corner_radius(8).inner_margin(12)
}

/// A dark frame that keeps text readable over the board.
pub fn overlay_frame() -> Frame {
    Frame::new()
        .fill(BACKGROUND.gamma_multiply(0.92))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(9, 6))
}

pub fn panel_frame() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(10, 7))
}
