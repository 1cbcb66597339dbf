//! The reply to `map`: a drawing of the rooms around the player, then where each exit leads.

use std::collections::BTreeMap;

use super::{Cell, Layout, Link, Tile};
use crate::adventure::state::View;

/// The maximum distance from the player that is drawn: five cells across fit 80 columns.
const MAX_DISTANCE: Cell = (2, 3);
const LABEL_WIDTH: usize = 12;
const GAP_WIDTH: usize = 2;

pub fn render_text(view: View) -> String {
    let layout = Layout::new(view);
    let mut text = draw_grid(&layout).join("\n") + "\n";
    for (index, tile) in layout.tiles.iter().enumerate() {
        text.extend([
            "\n",
            &tile.name,
            if index == layout.current_tile_index { " (you are here)" } else { "" },
        ]);
        text += if tile.links.is_empty() { ": no way out" } else { ": " };
        for (index, link) in tile.links.iter().enumerate() {
            text += if index > 0 { ", " } else { "" };
            text.extend(describe_link(&layout, link));
        }
    }
    text
}

fn describe_link<'l>(layout: &'l Layout, link: &'l Link) -> [&'l str; 4] {
    let lock = if link.is_locked { " (locked)" } else { "" };
    match link.to.map(|tile| &layout.tiles[tile].name) {
        Some(room) if *room != link.name => [&link.name, " to ", room, lock],
        None if !link.is_locked => [&link.name, " (unexplored)", "", ""],
        _ => [&link.name, lock, "", ""],
    }
}

fn draw_grid(layout: &Layout) -> Vec<String> {
    let center = layout.tiles[layout.current_tile_index].cell;
    let is_near = |(x, y): Cell| {
        (x - center.0).abs() <= MAX_DISTANCE.0 && (y - center.1).abs() <= MAX_DISTANCE.1
    };
    let tiles = layout.tiles.iter().filter(|tile| is_near(tile.cell));
    let visible_tiles: BTreeMap<Cell, &Tile> = tiles.map(|tile| (tile.cell, tile)).collect();
    let leads_to = |from: Cell, to: Cell| {
        let mut destinations =
            visible_tiles.get(&from).into_iter().flat_map(|it| &it.links).flat_map(|it| it.to);
        destinations.any(|tile| layout.tiles[tile].cell == to)
    };
    let are_connected = |one, other| leads_to(one, other) || leads_to(other, one);
    let compute_extent = |axis: fn(&Cell) -> i32| {
        let list_coordinates = || visible_tiles.keys().map(axis);
        list_coordinates().min().unwrap_or(0)..=list_coordinates().max().unwrap_or(0)
    };
    let mut lines = Vec::new();
    for y in compute_extent(|cell| cell.1) {
        let (mut room_row, mut connector_row) = (String::new(), String::new());
        for x in compute_extent(|cell| cell.0) {
            let (open, close) = if (x, y) == center { ('*', '*') } else { ('[', ']') };
            room_row += &match visible_tiles.get(&(x, y)) {
                Some(tile) => format!("{open}{:^LABEL_WIDTH$.LABEL_WIDTH$}{close}", tile.name),
                None => " ".repeat(LABEL_WIDTH + 2),
            };
            room_row +=
                &(if are_connected((x, y), (x + 1, y)) { "-" } else { " " }).repeat(GAP_WIDTH);
            let connector = if are_connected((x, y), (x, y + 1)) { "|" } else { "" };
            connector_row += &format!("{connector:^0$}", LABEL_WIDTH + 2 + GAP_WIDTH);
        }
        lines.extend([room_row, connector_row].map(|line| line.trim_end().to_owned()));
    }
    lines.pop();
    lines
}
