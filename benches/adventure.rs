//! The figures in `docs/adventures.md`: `cargo bench --no-default-features --bench adventure`.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use wozcraft::adventure::draft::{Draft, Exit};
use wozcraft::adventure::{
    Adventure, Game, MemorySaveStore, Parsing, SOLO_PLAYER, Source, Verdict, World, check, solve,
};
use xxhash_rust::xxh3::xxh3_64;

/// A number below `bound` that depends only on `seed`.
fn hash_to_range(seed: [usize; 3], bound: usize) -> usize {
    (xxh3_64(format!("{seed:?}").as_bytes()) % bound as u64) as usize
}

/// A random tree of rooms with as many items. Every item is a treasure, and each but the first is
/// the key to a room. It lies in an earlier room and belongs in its own or an earlier one, so the
/// game can be won, but only by giving up the keys in a good order.
fn generate_dungeon(size: usize, seed: usize) -> Source {
    let mut draft = Draft::default();
    for id in 0..size {
        let earlier = |purpose| hash_to_range([seed, id, purpose], id.max(1));
        let key = draft.add_item(earlier(0) as i64);
        draft.items[id].points = 5;
        draft.items[id].desc = "A thing of some worth, and a key besides.".into();
        if id > 0 {
            let (room, parent) = (draft.add_room(), id - 1 - earlier(1).min(id - 1) % 8);
            let entrance = Exit { direction: format!("door {id}"), room, to_unlock: vec![key] };
            let back = Exit { direction: "back".into(), room: parent as i64, to_unlock: vec![] };
            draft.rooms[parent].exits.push(entrance);
            draft.rooms[id].exits.push(back);
        }
        draft.rooms[id].points = 1;
        draft.rooms[id].descs[0].desc = "Wet stone, old bones and a draught. ".repeat(5);
        draft.rooms[hash_to_range([seed, id, 2], id + 1)].to_drop.push(key);
    }
    draft.to_source("dungeon.json")
}

/// A corridor of locations. Each has an artefact, which an action uses to open the next.
fn generate_corridor(size: usize) -> [Source; 2] {
    let (mut locations, mut paths, mut actions) = (String::new(), String::new(), String::new());
    for id in 0..size {
        let next = (id + 1) % size;
        locations += &format!(
            "subgraph cluster{id} {{ place{id} [description = \"A stretch of corridor\"]; \
             subgraph artefacts {{ key{id} [description = \"A key\"]; }} }}\n"
        );
        paths += &format!("place{next} -> place{id};\n");
        actions += &format!(
            "<action><triggers><keyphrase>turn</keyphrase></triggers>\
             <subjects><entity>key{id}</entity><entity>place{id}</entity></subjects>\
             <consumed><entity>key{id}</entity></consumed>\
             <produced><entity>place{next}</entity></produced>\
             <narration>Click.</narration></action>\n"
        );
    }
    let entities =
        format!("digraph {{ subgraph locations {{ {locations} }} subgraph paths {{ {paths} }} }}");
    [
        Source::new("a.dot", &entities),
        Source::new("a.xml", &format!("<actions>{actions}</actions>")),
    ]
}

fn load_world(sources: &[Source]) -> Arc<World> {
    Adventure::load(sources).expect("the generated adventure loads").world
}

fn measure_time<T>(job: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(job());
    start.elapsed()
}

fn print_times(label: &str, times: impl IntoIterator<Item = Duration>) {
    let mut times: Vec<Duration> = times.into_iter().collect();
    times.sort();
    let (count, get_percentile) =
        (times.len(), |percentile: usize| times[(times.len() - 1) * percentile / 100]);
    println!(
        "{label:<48} median {:>9.2?}  99% {:>9.2?}  max {:>9.2?}  of {count}",
        get_percentile(50),
        get_percentile(99),
        get_percentile(100)
    );
}

fn measure_large_world(format: &str, sources: &[Source]) {
    let size: usize = sources.iter().map(|source| source.text.len()).sum();
    let loads = (0..30).map(|_| measure_time(|| load_world(sources)));
    print_times(&format!("{format}: load 1,000 rooms and items ({} KiB)", size >> 10), loads);
    print_times(&format!("{format}: check them"), (0..5).map(|_| measure_time(|| check(sources))));
    let world = load_world(sources);
    let mut walkthrough = Vec::new();
    let solve_time = measure_time(|| walkthrough = solve(&world, 2).walkthrough);
    print_times(&format!("{format}: solve them with --effort 2"), [solve_time]);
    let mut game = Game::new(world, Parsing::Lenient, MemorySaveStore::default());
    let mut time_command = |line: &str| measure_time(|| game.execute_line(SOLO_PLAYER, line));
    let (first, second) = walkthrough.split_at(walkthrough.len() / 2);
    let mut commands: Vec<Duration> = first.iter().map(|line| time_command(line)).collect();
    for line in ["invetnory", "inventory"] {
        print_times(
            &format!("{format}: `{line}`, half way through"),
            (0..200).map(|_| time_command(line)),
        );
    }
    let last = &first[first.len() - 1];
    let undos = (0..200).map(|_| (time_command("undo"), time_command(last)).0);
    print_times(&format!("{format}: `undo` after {} turns", first.len()), undos);
    commands.extend(second.iter().map(|line| time_command(line)));
    print_times(&format!("{format}: each command of the walkthrough"), commands);
    print_times(
        &format!("{format}: `map`, with every room seen"),
        (0..200).map(|_| time_command("map")),
    );
    assert!(game.get_status(SOLO_PLAYER).is_some_and(|status| status.won));
}

fn measure_solver() {
    let times = (0..50).map(|seed| {
        let world = load_world(&[generate_dungeon(100, seed)]);
        measure_time(|| assert_eq!(solve(&world, 1).verdict, Verdict::Won, "seed {seed}"))
    });
    print_times("JSON: solve 100 rooms and items, 99 locks", times);
}

fn measure_server() {
    const COMMAND_COUNT: usize = 100;
    let mut command = Command::new(env!("CARGO_BIN_EXE_wozcraft"));
    command.args(["adventure", "serve", "silent-tower", "--port", "0"]).stdout(Stdio::piped());
    let mut server = command.spawn().expect("the server starts");
    let banner = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let send_command = |name: &str, line: &str| {
        let mut stream = TcpStream::connect(banner.trim_start_matches("Listening on ")).unwrap();
        stream.write_all(format!("{name}: {line}\n").as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).map(|_| reply).unwrap()
    };
    let client = |name: String| {
        let lines = ["goto barn", "goto farm"].into_iter().cycle().take(COMMAND_COUNT);
        let times: Vec<Duration> =
            lines.map(|line| measure_time(|| send_command(&name, line))).collect();
        (times, send_command(&name, "turns").contains(&format!(" {COMMAND_COUNT} turns")))
    };
    let start = Instant::now();
    let (times, has_all_turns): (Vec<_>, Vec<bool>) = thread::scope(|scope| {
        let names = (1..=100).map(|n| format!("{}{}", "a".repeat(n / 10 + 1), "b".repeat(n % 10)));
        let clients: Vec<_> = names.map(|name| scope.spawn(|| client(name))).collect();
        clients.into_iter().map(|client| client.join().unwrap()).unzip()
    });
    let elapsed = start.elapsed();
    server.kill().and_then(|()| server.wait()).expect("the server stops");
    print_times("server: a command, 100 clients at once", times.concat());
    let incomplete_count = has_all_turns.iter().filter(|&&has_all| !has_all).count();
    println!("server: all answered in {elapsed:.2?}; {incomplete_count} clients lost a command");
}

fn main() {
    measure_large_world("JSON", &[generate_dungeon(1000, 0)]);
    measure_large_world("STAG", &generate_corridor(1000));
    measure_solver();
    measure_server();
}
