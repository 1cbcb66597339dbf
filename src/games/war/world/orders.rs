//! The end of step 6: messages are delivered, and interrupted waits end.

use bevy_ecs::prelude::*;

use super::components::{Activity, Identity, Mailbox, Position};
use super::intents::Intents;
use super::resources;
use super::work::ConstructionParams;
use crate::games::war::{ActionResult, Event};

pub fn deliver_messages(
    mut intents: ResMut<Intents>,
    mut construction: ConstructionParams,
    mut units: Query<(&Identity, &Position, &mut Activity, &mut Mailbox)>,
) -> Result {
    let tick = construction.clock.0;
    let Intents { messages, alerted, .. } = &mut *intents;
    for (unit, message) in messages.drain(..) {
        let Some(entity) = resources::find_entity(&construction.races.0[unit.side].units, unit.id)
        else {
            continue;
        };
        let (_, &Position(square), mut activity, mut mailbox) = units.get_mut(entity)?;
        if activity.is_working && mailbox.order.as_ref() != Some(&message) {
            construction.cancel_construction(&activity, square)?;
            activity.finish(ActionResult::Interrupted, tick);
            construction.buffers.events.push(Event::Interrupted { unit });
        }
        (mailbox.order, mailbox.fresh) = (Some(message), true);
        alerted.push(entity);
    }
    for entity in alerted.drain(..) {
        if let Ok((&Identity(unit), _, mut activity, _)) = units.get_mut(entity)
            && activity.is_waiting(tick)
        {
            activity.finish(ActionResult::Interrupted, tick);
            construction.buffers.events.push(Event::Interrupted { unit });
        }
    }
    Ok(())
}
