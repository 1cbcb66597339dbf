//! The displayed state of a match, built by applying its events. It keeps the last turn for
//! animation.

use serde::Serialize;

use super::{ActionKind, ActionResult, Event, Id, Scenario, State};

/// A side's cumulative statistics. The field names are keys of `match --json`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct SideStats {
    pub shots: u32,
    pub passes: u32,
    pub tackles: u32,
    /// The number of turns that ended with the side holding the ball.
    pub possession: u32,
    /// The number of actions whose precondition failed.
    pub refused: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub state: State,
    /// The state at the start of the last turn.
    pub previous_state: State,
    /// The events of the last turn.
    pub events: Vec<Event>,
    pub side_stats: [SideStats; 2],
}

impl Board {
    pub fn new(arena: &Scenario) -> Self {
        let state = State::new(arena);
        Self {
            previous_state: state.clone(),
            state,
            events: Vec::new(),
            side_stats: Default::default(),
        }
    }

    /// Applies one turn's `events`. Drops those that refer to a player or node that `arena` lacks.
    pub fn apply_events(&mut self, arena: &Scenario, events: &[Event]) {
        self.previous_state.clone_from(&self.state);
        self.state.decrement_down_turns();
        self.events.clear();
        for event in events {
            if self.state.apply(arena, event).is_some() {
                self.update_stats(arena, event);
                self.events.push(event.clone());
            }
        }
        if let Some(carrier) = self.state.ball.owner() {
            self.side_stats[arena[carrier].side].possession += 1;
        }
    }

    fn update_stats(&mut self, arena: &Scenario, event: &Event) {
        use ActionResult::{Intercepted, NoBall, NotAllowed, NotSeen, Ok, Protected, TooFar};
        let (&Event::Hit { player, .. } | &Event::Acted { player, .. }) = event else { return };
        let stats = &mut self.side_stats[arena[player].side];
        match event {
            Event::Hit { .. } => stats.tackles += 1,
            Event::Acted { action: ActionKind::Pass, result: Ok | Intercepted, .. } => {
                stats.passes += 1
            }
            Event::Acted {
                action: ActionKind::Throw,
                target: None,
                result: Ok | Intercepted,
                ..
            } => {
                stats.shots += 1;
            }
            Event::Acted { result: TooFar | NotSeen | NoBall | Protected | NotAllowed, .. } => {
                stats.refused += 1;
            }
            _ => {}
        }
    }

    /// The last turn's [`Event::Acted`] for player `id`, or `None` if the player was down.
    pub fn find_action_event(&self, id: Id) -> Option<&Event> {
        self.events
            .iter()
            .rfind(|event| matches!(event, Event::Acted { player, .. } if *player == id))
    }

    pub fn estimated_bytes(&self) -> usize {
        size_of::<Self>() + 2 * self.state.estimated_bytes() + size_of_val(&*self.events)
    }
}
