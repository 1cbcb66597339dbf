//! For the inspector: a command's trainings, orders and report, as the calls that a brain made.

use crate::common::text;
use crate::games::war::training_budget::TrainingBudget;
use crate::games::war::{
    Command, Message, Observation, PlayerCommand, PlayerObservation, Rules, TrainError, UnitKind,
};

const MAX_ORDERS: usize = 30;
const MAX_MESSAGE_BYTES: usize = 120;

pub fn list_side_effects(
    rules: &Rules,
    observation: &Observation,
    command: &Command,
) -> Vec<String> {
    match (observation, command) {
        (_, Command::Unit(unit)) => {
            unit.report.iter().map(|report| format!("report({})", format_message(report))).collect()
        }
        (Observation::Player(player), Command::Player(command)) => {
            let mut lines = describe_trainings(rules, player, &command.trainings);
            lines.extend(describe_orders(command));
            lines
        }
        (Observation::Unit(_), Command::Player(_)) => Vec::new(),
    }
}

fn format_message(message: &Message) -> String {
    text::truncate(message.to_string(), MAX_MESSAGE_BYTES)
}

fn describe_trainings(
    rules: &Rules,
    player: &PlayerObservation,
    kinds: &[UnitKind],
) -> Vec<String> {
    let mut budget = TrainingBudget::from_observation(rules, player);
    let mut idle_trainers = UnitKind::ALL
        .map(|kind| player.buildings[kind.trainer() as usize].iter().filter(|entry| !entry.busy));
    let (mut lines, mut error_counts) = (Vec::new(), [0_u32; TrainError::ALL.len()]);
    for &kind in kinds {
        match budget.reserve(rules, kind) {
            Ok(()) => {
                let trainer = idle_trainers[kind as usize].next();
                lines.extend(trainer.map(|trainer| format!("train, in building {}", trainer.id)));
            }
            Err(error) => error_counts[error as usize] += 1,
        }
    }
    let errors = TrainError::ALL.into_iter().zip(error_counts).filter(|&(_, count)| count > 0);
    lines.extend(errors.map(|(error, count)| {
        format!("train refused {}: {}", text::pluralize(count, "time"), error.name())
    }));
    lines
}

fn describe_orders(command: &PlayerCommand) -> impl Iterator<Item = String> {
    let orders = command.orders.iter().take(MAX_ORDERS);
    let omitted_count = command.orders.len().saturating_sub(MAX_ORDERS);
    let summary = (omitted_count > 0)
        .then(|| format!("and {}", text::pluralize(omitted_count, "other message")));
    orders.map(|(id, order)| format!("send({id}, {})", format_message(order))).chain(summary)
}
