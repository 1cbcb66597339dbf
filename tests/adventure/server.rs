//! `adventure serve` and `connect`, on loopback.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::thread;

use crate::support::{Server, build_command, build_json_adventure, build_room, read_stdout};

/// Sends `request` as the course's client does, and returns the whole response.
fn send_request(server: &Server, request: impl AsRef<[u8]>) -> String {
    let mut stream = TcpStream::connect(server.address).unwrap();
    stream.write_all(request.as_ref()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn replies_are_framed_exactly_and_only_loopback_is_served() {
    let server = Server::start(&["silent-tower"]);
    assert!(server.address.ip().is_loopback());
    assert_eq!(send_request(&server, "Ann-Marie O'Neil: get pie\n"), "Taken: pie.\n\u{4}\n");
    assert!(send_request(&server, "bob:look\r\n").contains("Also here: Ann-Marie O'Neil"));
    for (request, error) in [
        (&b"look\n"[..], "Send your name"),
        (b"R2D2: look\n", "A name is letters"),
        (b"\x1b[2J: look\n", "A name is letters"),
        (b"\xff\x04: look\n", "A name is letters"),
        (b"bob: undo\n", "A shared game"),
        (b"bob: save x\n", "A shared game"),
    ] {
        assert!(send_request(&server, request).starts_with(error), "{error}");
    }
}

#[test]
fn replies_escape_the_terminator_and_control_characters() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("a.json");
    let sources =
        build_json_adventure(&[build_room("a\n\u{4}\n\u{1b}[2J\u{9b}\r", 0, &[], &[])], &[]);
    std::fs::write(&file, &sources[0].text).unwrap();
    let reply = send_request(&Server::start(&[file.to_str().unwrap()]), "Ann: look\n");
    let text = reply.strip_suffix("\n\u{4}\n").unwrap();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

#[test]
fn idle_slow_and_oversized_clients_do_not_block_others() {
    let server = Server::start(&["silent-tower"]);
    let connect = || TcpStream::connect(server.address).unwrap();
    let mut idle_clients: Vec<TcpStream> = (0..600).map(|_| connect()).collect();
    let mut slow = connect();
    slow.write_all(b"Ann: get").unwrap();
    assert!(send_request(&server, vec![b'a'; 1 << 20]).starts_with("Send one whole line"));
    assert!(send_request(&server, "Bob: look\n").contains("mutton pie"));
    assert_eq!(idle_clients[0].read(&mut [0; 1]).unwrap(), 0, "the oldest connection is closed");

    slow.write_all(b" pie").unwrap();
    slow.shutdown(Shutdown::Write).unwrap();
    slow.read_to_end(&mut Vec::new()).unwrap();
    assert!(send_request(&server, "Ann: inv\n").contains("nothing"), "a partial line was executed");
}

#[test]
fn a_hundred_clients_at_once_lose_no_command() {
    let server = &Server::start(&["silent-tower"]);
    let successful_count = thread::scope(|scope| {
        let clients = ('a'..='j').flat_map(|x| ('a'..='j').map(move |y| format!("{x}{y}")));
        let clients = clients.map(|name| {
            scope.spawn(move || {
                let send_line = |line| send_request(server, format!("{name}: {line}\n"));
                let got_pie = send_line("get pie").starts_with("Taken");
                for line in ["goto barn", "goto farm", "goto square"] {
                    send_line(line);
                }
                let turns = format!("You have taken {} turns.\n\u{4}\n", 3 + u8::from(got_pie));
                assert_eq!(send_line("turns"), turns);
                got_pie
            })
        });
        let clients: Vec<_> = clients.collect();
        clients.into_iter().map(|client| client.join().unwrap()).filter(|&got| got).count()
    });
    assert_eq!(successful_count, 1);
}

#[test]
fn connect_plays_until_its_input_ends() {
    let server = Server::start(&["silent-tower"]);
    let port = server.address.port().to_string();
    let mut connect = build_command(Path::new("."), &["connect", "Ann", "--port", &port]);
    assert!(read_stdout(connect.write_stdin("get pie\n")).ends_with("Taken: pie.\n\n"));
    build_command(Path::new("."), &["connect", "R2D2", "--port", &port]).assert().code(2);
}

#[test]
fn names_in_any_script_are_accepted_and_normalized() {
    let server = Server::start(&["silent-tower"]);
    for (name, equivalent) in [
        ("O’Neil", "o'neil"),
        ("Renée", "RENE\u{301}E"),
        ("Nguyễn", "Nguye\u{302}\u{303}n"),
        ("लक्ष्मी \u{95b}ैदी", "लक्ष्मी \u{91c}\u{93c}ैदी"),
        ("ประยุทธ์ จันทร์โอชา ณ อยุธยา", "ประยุทธ์\u{a0}จันทร์โอชา ณ อยุธยา"),
        ("한", "\u{1112}\u{1161}\u{11ab}"),
        ("علی\u{200c}رضا", "علیرضا"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("ジョン・スミス", "シ\u{3099}ョン・スミス"),
        ("Gal·la Jr.", "gal·la jr."),
    ] {
        assert!(
            send_request(&server, format!("{name}: goto barn\n")).starts_with("barn:"),
            "{name}"
        );
        assert!(
            send_request(&server, format!("{equivalent}: turns\n")).contains("1 turn."),
            "{name}"
        );
    }
    assert!(send_request(&server, "Renee: turns\n").contains("0 turns"));
    for name in ["A\tB", "A\u{85}B", "A\u{202e}B", "A\u{2028}B", "\u{301}’", &"é".repeat(65)] {
        assert!(
            send_request(&server, format!("{name}: look\n")).starts_with("A name is"),
            "{name:?}"
        );
    }
}
