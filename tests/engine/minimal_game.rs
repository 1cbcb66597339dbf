//! A game that implements only `Simulation`, played by controllers that are not Lua.

use std::sync::Arc;

use bevy_tasks::block_on;
use wozcraft::engine::{
    Controller, InputLog, MatchLoop, NoPendingRequest, ObjectId, Outcome, Reason, Request, Side,
    Simulation,
};

const MAX_ADDEND: u32 = 3;

/// Each side has two agents, of roles 0 and 1, that add to its total. The first to the target wins.
struct Race {
    target: u32,
    totals: [u32; 2],
}

impl Simulation for Race {
    type ResolvedScenario = u32;
    type Observation = u32;
    type Command = u32;
    type Event = (Side, u32);

    fn new(target: Arc<u32>, _seed: u64) -> Self {
        Self { target: *target, totals: [0; 2] }
    }

    fn observe(&self, side: Side, requests: &mut Vec<Request<u32>>) {
        let observation = self.totals[side];
        requests.extend([(10, 0), (11, 1)].map(|(agent, role)| Request {
            agent,
            role,
            observation,
        }));
    }

    fn step(
        &mut self,
        responses: [&mut Vec<Option<u32>>; 2],
        events: &mut Vec<(Side, u32)>,
    ) -> Option<Outcome> {
        for side in Side::BOTH {
            for &addend in responses[side].iter().flatten().filter(|&&it| it <= MAX_ADDEND) {
                self.totals[side] += addend;
                events.push((side, addend));
            }
        }
        let has_ended = self.totals.iter().any(|&total| total >= self.target);
        has_ended.then(|| Outcome::from_scores(self.totals, Reason::Elimination))
    }
}

fn start<C: Controller<Race> + 'static>(controllers: [C; 2]) -> MatchLoop<Race, C> {
    MatchLoop::with_controllers(Arc::new(10), 0, controllers)
}

fn add_always(addend: u32) -> impl Controller<Race> {
    move |_: &Request<u32>| Some(addend)
}

#[test]
fn closures_play_a_match_to_its_outcome() {
    let mut race = start([1, 2].map(add_always));
    assert_eq!(block_on(race.finish()).winner, Some(Side::Second));
    assert_eq!(
        (race.tick_count(), race.decision_counts(), race.simulation().totals),
        (3, [6, 6], [6, 12])
    );
    assert!(race.observe(Side::First).is_none());
}

#[test]
fn the_second_controller_of_a_pair_answers_the_roles_that_the_first_skips() {
    let create_pair = || (|request: &Request<u32>| (request.role == 1).then_some(3), add_always(1));
    let mut race = start([create_pair(), create_pair()]);
    block_on(race.tick());
    assert_eq!(race.events()[..2], [(Side::First, 1), (Side::First, 3)]);
}

#[test]
fn external_inputs_reproduce_a_match_from_an_input_log() {
    let mut race = start([1, 1].map(add_always));
    let mut log = InputLog::default();
    while race.outcome().is_none() {
        let tick = race.tick_count();
        if tick % 2 == 1 {
            let batch = race.observe(Side::Second).unwrap();
            assert_eq!(batch.submit(12, 3), Err(NoPendingRequest { agent: 12, tick }));
            batch.submit(11, 3).unwrap();
        }
        block_on(race.tick());
        race.external_inputs().iter().for_each(|&(agent, addend)| log.insert(tick, agent, addend));
    }
    let agent = ObjectId { side: Side::Second, id: 11 };
    assert_eq!(Vec::from_iter(log.iter()), [(1, agent, &3), (3, agent, &3)]);

    let hash_with = |log: InputLog<u32>| {
        let mut replayed = start([(log.clone(), add_always(1)), (log, add_always(1))]);
        block_on(replayed.finish());
        replayed.hash()
    };
    assert_eq!(hash_with(log), race.hash());
    assert_ne!(hash_with(InputLog::default()), race.hash());
}
