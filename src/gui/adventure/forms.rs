//! The forms for a room and for an item.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Button, ComboBox, DragValue, TextEdit, Ui};

use crate::adventure::draft::{Description, Draft, Exit, InitialLocation, Item, Room};
use crate::gui::widgets::show_labelled_row;
use crate::gui::{theme, widgets};

const OPPOSITE_DIRECTIONS: [[&str; 2]; 5] =
    [["north", "south"], ["east", "west"], ["up", "down"], ["in", "out"], ["left", "right"]];

pub fn format_room_name(room: &Room) -> String {
    if room.name.is_empty() { format!("Room {}", room.id) } else { room.name.clone() }
}

pub fn show_room_menu(ui: &mut Ui, salt: impl Hash + Debug, rooms: &[Room], id: &mut i64) {
    let selected_text =
        rooms.iter().find(|room| room.id == *id).map_or("no room".into(), format_room_name);
    ComboBox::from_id_salt(salt).selected_text(selected_text).show_ui(ui, |ui| {
        ui.set_min_width(200.0);
        widgets::show_rows(ui, rooms, |ui, room| {
            _ = ui.selectable_value(id, room.id, format_room_name(room))
        });
    });
}

/// A list of items, each of which a click removes, and a menu that adds one.
fn show_item_list(ui: &mut Ui, label: &str, items: &[Item], ids: &mut Vec<i64>) {
    ui.horizontal_wrapped(|ui| {
        ui.weak(label);
        ids.retain(|id| {
            let name =
                items.iter().find(|item| item.id == *id).map_or("no item", |item| &item.name);
            !ui.small_button(format!("{name} ×")).clicked()
        });
        ui.add_enabled_ui(items.iter().any(|item| !ids.contains(&item.id)), |ui| {
            ui.menu_button("Add…", |ui| {
                egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                    let clicked_items: Vec<_> = items
                        .iter()
                        .filter(|item| !ids.contains(&item.id) && ui.button(&item.name).clicked())
                        .collect();
                    ids.extend(clicked_items.into_iter().map(|item| item.id));
                });
            });
        });
    });
}

fn show_text_area(ui: &mut Ui, text: &mut String) {
    ui.add(TextEdit::multiline(text).desired_rows(2).desired_width(f32::INFINITY));
}

pub fn show_room_form(ui: &mut Ui, draft: &mut Draft, index: usize) {
    let mut room = draft.rooms[index].clone();
    show_labelled_row(ui, "Name", |ui| {
        ui.add(TextEdit::singleline(&mut room.name).hint_text("for the map"))
    });
    show_labelled_row(ui, "Points", |ui| {
        ui.add(DragValue::new(&mut room.points)).on_hover_text("For the first visit")
    });
    show_item_list(ui, "Treasures that score here", &draft.items, &mut room.to_drop);

    widgets::show_caption(ui, "Descriptions: the first whose items are present is shown");
    let can_remove = room.descs.len() > 1;
    room.descs.retain_mut(|description| {
        let is_kept = theme::card_frame().fill(theme::PANEL).inner_margin(8).show(ui, |ui| {
            show_text_area(ui, &mut description.desc);
            show_item_list(ui, "Needs present", &draft.items, &mut description.itemids);
            for (label, ids) in [
                ("Needs in the room", &mut description.room_items),
                ("Needs carried", &mut description.inv_items),
            ] {
                if !ids.is_empty() {
                    show_item_list(ui, label, &draft.items, ids);
                }
            }
            !(can_remove && ui.small_button("Remove this description").clicked())
        });
        is_kept.inner
    });
    if ui.button("Add a description").clicked() {
        room.descs.insert(0, Description::default());
    }

    widgets::show_caption(ui, "Exits");
    let (mut return_exit, mut exit_index, id) = (None, 0, room.id);
    room.exits.retain_mut(|exit| {
        exit_index += 1;
        let is_kept = theme::card_frame().fill(theme::PANEL).inner_margin(8).show(ui, |ui| {
            ui.take_available_width();
            let is_removed = ui.horizontal_wrapped(|ui| {
                ui.add(
                    TextEdit::singleline(&mut exit.direction)
                        .hint_text("direction")
                        .desired_width(90.0),
                );
                ui.weak("leads to");
                show_room_menu(ui, exit_index, &draft.rooms, &mut exit.room);
                let target =
                    draft.rooms.iter().position(|other| other.id == exit.room && other.id != id);
                let lacks_return = target
                    .filter(|&target| draft.rooms[target].exits.iter().all(|back| back.room != id));
                if lacks_return.is_some() && ui.small_button("Add a return exit").clicked() {
                    return_exit = lacks_return.map(|target| {
                        (
                            target,
                            Exit {
                                direction: get_opposite_direction(&exit.direction).into(),
                                room: id,
                                to_unlock: Vec::new(),
                            },
                        )
                    });
                }
                ui.small_button("Remove").clicked()
            });
            show_item_list(ui, "Keys", &draft.items, &mut exit.to_unlock);
            !is_removed.inner
        });
        is_kept.inner
    });
    if ui.button("Add an exit").clicked() {
        let is_free =
            |direction: &&&str| room.exits.iter().all(|exit| exit.direction != **direction);
        let direction =
            OPPOSITE_DIRECTIONS.iter().flatten().find(is_free).unwrap_or(&"").to_string();
        let other =
            draft.rooms.iter().rev().find(|other| other.id != id).map_or(id, |other| other.id);
        room.exits.push(Exit { direction, room: other, to_unlock: Vec::new() });
    }
    draft.rooms[index] = room;
    return_exit.into_iter().for_each(|(target, exit)| draft.rooms[target].exits.push(exit));
    ui.separator();
    if ui.add_enabled(draft.rooms.len() > 1, Button::new("Remove this room")).clicked() {
        draft.remove_room(id);
    }
}

fn get_opposite_direction(direction: &str) -> &'static str {
    let find_in_pair = |pair: &[&'static str; 2]| {
        pair.iter()
            .position(|known| known.eq_ignore_ascii_case(direction))
            .map(|index| pair[1 - index])
    };
    OPPOSITE_DIRECTIONS.iter().find_map(find_in_pair).unwrap_or("back")
}

pub fn show_item_form(ui: &mut Ui, draft: &mut Draft, index: usize) {
    let item = &mut draft.items[index];
    let id = item.id;
    show_labelled_row(ui, "Name", |ui| ui.add(TextEdit::singleline(&mut item.name)));
    show_labelled_row(ui, "Points", |ui| {
        ui.add(DragValue::new(&mut item.points))
            .on_hover_text("While it is in a room where it is a treasure")
    });
    widgets::show_caption(ui, "Description");
    show_text_area(ui, &mut item.desc);

    let rooms =
        draft.rooms.iter().map(|room| (InitialLocation::Room(room.id), format_room_name(room)));
    let locations: Vec<_> = [
        (InitialLocation::Carried, "the inventory".into()),
        (InitialLocation::Nowhere, "nowhere".into()),
    ]
    .into_iter()
    .chain(rooms)
    .collect();
    let current = draft.get_initial_location(id);
    let mut location_index =
        locations.iter().position(|(location, _)| *location == current).unwrap_or(1);
    if show_labelled_row(ui, "Starts in", |ui| {
        ComboBox::from_id_salt("location").show_index(
            ui,
            &mut location_index,
            locations.len(),
            |index| locations[index].1.clone(),
        )
    })
    .changed()
    {
        draft.set_initial_location(id, locations[location_index].0);
    }
    ui.separator();
    if ui.button("Remove this item").clicked() {
        draft.remove_item(id);
    }
}
