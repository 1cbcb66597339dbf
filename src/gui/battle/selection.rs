//! The selected object, and whose view of the board is shown.

use bevy::prelude::*;

use super::workshop::{Tab, TabCommand};
use super::{MatchReplaced, MatchRequest, init_battle_resource};
use crate::engine::{ObjectId, Side};

#[derive(Event, Clone, Copy)]
pub enum SelectionCommand {
    /// Also opens the inspector, unless the editor is open.
    Select(ObjectId),
    Clear,
    SetFollowing(bool),
    SetFogSide(Option<Side>),
}

#[derive(Resource, Default)]
pub struct Selection {
    object: Option<ObjectId>,
    is_following: bool,
    fog_side: Option<Side>,
}

impl Selection {
    pub fn object(&self) -> Option<ObjectId> {
        self.object
    }

    /// Whether the camera follows the selected object.
    pub fn is_following(&self) -> bool {
        self.is_following
    }

    /// What this side cannot see is dimmed.
    pub fn fog_side(&self) -> Option<Side> {
        self.fog_side
    }
}

pub fn plugin(app: &mut App) {
    init_battle_resource::<Selection>(app);
    app.add_observer(handle_command).add_observer(
        |event: On<MatchReplaced>, mut selection: ResMut<Selection>| {
            selection.object.take_if(|_| event.request == Some(MatchRequest::SwapSides));
        },
    );
}

fn handle_command(
    command: On<SelectionCommand>,
    mut selection: ResMut<Selection>,
    mut commands: Commands,
) {
    match *command {
        SelectionCommand::Select(object) => {
            selection.object = Some(object);
            commands.trigger(TabCommand::OpenUnlessEditing(Tab::Inspector));
        }
        SelectionCommand::Clear => selection.object = None,
        SelectionCommand::SetFollowing(is_following) => selection.is_following = is_following,
        SelectionCommand::SetFogSide(side) => selection.fog_side = side,
    }
}
