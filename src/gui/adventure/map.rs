//! The map of the visited rooms.

use egui::{Align, FontId, Rect, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::adventure::map::{Layout, Tile};
use crate::common::text;
use crate::gui::theme;

const CELL_SIZE: Vec2 = vec2(118.0, 70.0);
const ROOM_SIZE: Vec2 = vec2(98.0, 46.0);

/// With `has_moved`, it scrolls to the player.
pub fn show_map(ui: &mut Ui, layout: &Layout, has_moved: bool) {
    let get_offset = |tile: &Tile| vec2(tile.cell.0 as f32, tile.cell.1 as f32) * CELL_SIZE;
    let bounds = layout.tiles.iter().fold(Rect::NOTHING, |bounds, tile| {
        bounds.union(Rect::from_center_size(get_offset(tile).to_pos2(), CELL_SIZE))
    });
    let available_size = ui.available_size();
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let (area, _) = ui.allocate_exact_size(
            bounds.size().max(available_size - Vec2::splat(4.0)),
            Sense::hover(),
        );
        let get_rect = |tile: &Tile| {
            Rect::from_center_size(
                area.center() - bounds.center().to_vec2() + get_offset(tile),
                ROOM_SIZE,
            )
        };
        for tile in &layout.tiles {
            for link in &tile.links {
                let Some(to) = link.to else { continue };
                let ends = [get_rect(tile).center(), get_rect(&layout.tiles[to]).center()];
                let line = if link.is_locked {
                    Shape::dashed_line(&ends, Stroke::new(2.0, theme::ERROR), 4.0, 4.0)
                } else {
                    vec![Shape::line_segment(ends, (2.0, theme::BORDER))]
                };
                ui.painter().extend(line);
            }
        }
        for (index, tile) in
            layout.tiles.iter().enumerate().filter(|(_, tile)| ui.is_rect_visible(get_rect(tile)))
        {
            let (rect, colour) = (
                get_rect(tile),
                if index == layout.current_tile_index { theme::ACCENT } else { theme::BORDER },
            );
            ui.painter().rect(rect, 6, theme::SURFACE, (2.0, colour), StrokeKind::Inside);
            let name = ui.painter().layout(
                text::truncate(tile.name.clone(), 34),
                FontId::proportional(12.5),
                theme::TEXT,
                ROOM_SIZE.x - 10.0,
            );
            ui.painter().galley(rect.center() - name.size() / 2.0, name, theme::TEXT);
            let unexplored_exits: Vec<_> = tile
                .links
                .iter()
                .filter(|link| link.to.is_none())
                .map(|link| link.name.as_str())
                .collect();
            if !unexplored_exits.is_empty() {
                ui.painter().circle_filled(rect.right_top(), 5.0, theme::SUCCESS);
                ui.interact(rect, ui.id().with(index), Sense::hover())
                    .on_hover_text(format!("Unexplored exits: {}", unexplored_exits.join(", ")));
            }
        }
        if has_moved {
            ui.scroll_to_rect(
                get_rect(&layout.tiles[layout.current_tile_index]),
                Some(Align::Center),
            );
        }
    });
}
