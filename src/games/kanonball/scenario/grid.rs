//! A floor written as rows of letters, from which nodes and links are generated.

use serde::Deserialize;
use strum::VariantArray;

use crate::engine::Direction;
use crate::scenario::ron_file::{Raw, RonFile, get_source_text};

use super::floor::COST;

const MAX_SIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Tile {
    Node,
    Wall,
    Pillar,
}

impl Tile {
    pub fn letter(self) -> char {
        ['.', '#', 'O'][self as usize]
    }
}

#[derive(Deserialize)]
#[serde(rename = "grid", deny_unknown_fields)]
struct RawGrid<'t> {
    #[serde(borrow)]
    rows: Vec<&'t str>,
    straight: Option<Raw<'t>>,
    diagonal: Option<Raw<'t>>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Grid {
    pub rows: Vec<Vec<Tile>>,
    pub straight: u16,
    pub diagonal: u16,
}

/// 0-based coordinates from the top left.
pub type Cell = [i16; 2];

impl Grid {
    pub(super) fn read<'t>(file: &mut RonFile<'t>, raw: Raw<'t>) -> Option<Self> {
        let RawGrid { rows, straight, diagonal } = file.parse_value(raw)?;
        let (width, height) = (rows.first().map_or(0, |row| row.chars().count()), rows.len());
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            let message =
                format!("width and height must be from 1 to {MAX_SIDE}, got {width} by {height}");
            file.report(get_source_text(raw), message);
            return None;
        }
        let [straight, diagonal] = [(straight, 20), (diagonal, 28)].map(|(raw, default_cost)| {
            let Some(raw) = raw else { return Some(default_cost) };
            let cost = COST
                .validate_value(file.parse_value(raw)?)
                .map_err(|error| file.report(get_source_text(raw), error));
            cost.ok().map(|cost| cost as u16)
        });
        let rows: Vec<_> = rows.iter().map(|row| read_row(file, row, width)).collect();
        let rows = rows.into_iter().collect::<Option<_>>()?;
        Some(Self { rows, straight: straight?, diagonal: diagonal? })
    }

    pub fn size(&self) -> Cell {
        [self.rows[0].len(), self.rows.len()].map(|side| side as i16)
    }

    /// Cells outside the grid are walls.
    pub fn tile(&self, [x, y]: Cell) -> Tile {
        let tile = self.rows.get(y as usize).and_then(|row| row.get(x as usize));
        tile.copied().unwrap_or(Tile::Wall)
    }

    pub fn nodes(&self) -> impl Iterator<Item = Cell> {
        let [width, height] = self.size();
        let cells = (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]));
        cells.filter(|&cell| self.tile(cell) == Tile::Node)
    }

    /// The node name of a cell, as in a spreadsheet: `a1` at the top left, and `aa1` after `z1`.
    pub fn name([x, y]: Cell) -> String {
        let letter = |index: i16| char::from(b'a' + index as u8);
        let prefix = (x >= 26).then(|| letter(x / 26 - 1));
        format!("{}{}{}", String::from_iter(prefix), letter(x % 26), y + 1)
    }

    /// Yields each link once. A diagonal link may pass one obstacle, but not between two.
    pub(super) fn links(&self) -> impl Iterator<Item = ([Cell; 2], u16, Direction)> {
        use Direction::{E, S, Se, Sw};
        self.nodes().flat_map(move |[x, y]| {
            [E, Se, S, Sw].into_iter().filter_map(move |direction| {
                let [dx, dy] = direction.offset();
                let is_node = |dx, dy| self.tile([x + dx, y + dy]) == Tile::Node;
                let cost = if dx * dy == 0 { self.straight } else { self.diagonal };
                (is_node(dx, dy) && (is_node(dx, 0) || is_node(0, dy))).then_some((
                    [[x, y], [x + dx, y + dy]],
                    cost,
                    direction,
                ))
            })
        })
    }
}

fn read_row(file: &mut RonFile, row: &str, width: usize) -> Option<Vec<Tile>> {
    let length = row.chars().count();
    if length != width {
        file.report(row, format!("row has {length} squares, expected {width} as in row 1"));
        return None;
    }
    let tiles = row.char_indices().map(|(offset, letter)| {
        Tile::VARIANTS.iter().copied().find(|tile| tile.letter() == letter).or_else(|| {
            let hint = "use . for a node, # for a wall and O for a pillar";
            let message = format!("unknown letter {letter:?}");
            file.report_with_hint(
                &row[offset..offset + letter.len_utf8()],
                message,
                Some(hint.into()),
            );
            None
        })
    });
    tiles.collect()
}
