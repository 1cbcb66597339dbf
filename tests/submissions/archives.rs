//! Unusual, corrupt and oversized archives.

use tar::EntryType;
use wozcraft::engine::Game;
use wozcraft::games::war::War;
use wozcraft::team::Class;

use crate::fixtures::*;
use crate::support::assert_contains;

#[track_caller]
fn assert_rejected(name: &str, bytes: Vec<u8>, reason: &str) {
    assert_contains(&find_archive_error(name, bytes).expect("the archive is rejected"), reason);
}

#[test]
fn every_path_style_loads() {
    let prefixes = ["", "./", "ann\\src\\", "/home/ann/", "../../ann/", "C:\\ann\\", "a//b/./"];
    for prefix in prefixes {
        assert_eq!(find_archive_error("a.zip", build_zip(&build_team(prefix))), None, "{prefix}");
    }
}

#[test]
fn the_format_comes_from_the_contents() {
    let tar = build_tar(&build_team("ann/"), &[]);
    assert_eq!(find_archive_error("a.TAR.GZ", compress_gzip(&tar)), None);
    assert_eq!(find_archive_error("a.tar.gz", tar.clone()), None);
    assert_eq!(find_archive_error("a.zip", tar), None);
    assert_rejected("a.zip", b"Rar!\x1a\x07".into(), "unsupported format RAR");
    assert_rejected("a.zip", b"<html>".into(), "not zip, gzip or tar data");
}

#[test]
fn a_cp437_name_is_decoded() {
    let archive = build_zip(&[build_team("Jos#/"), build_team("bo/")].concat());
    let archive = replace_bytes(archive, b"Jos#", b"Jos\x82");
    let workspace = write_files("", &[build_file("class.zip", archive)]);
    Results::run_tournament(&workspace, "class.zip")
        .assert_playing_teams(&["José", "bo"])
        .assert_commands_reproduce_games(&workspace);
}

#[test]
fn corruption_never_loads_other_code_or_panics() {
    let files = build_team("ann/");
    let archives =
        [("a.zip", build_zip(&files)), ("a.tgz", compress_gzip(&build_tar(&files, &[])))];
    for (name, archive) in archives {
        for index in 0..archive.len() {
            assert_rejected(name, archive[..index].to_vec(), name);
            let mut corrupt = archive.clone();
            corrupt[index] ^= 0x55;
            let class = Class::from_files("upload", build_file(name, corrupt), War::ROLES);
            let directories = class.submissions.iter().flat_map(|it| &it.directory);
            for source in directories.flat_map(|it| it.read_files()).flat_map(|(_, it)| it) {
                assert_eq!(&*source.text, IDLE, "{name}, byte {index}");
            }
        }
    }
}

#[test]
fn an_encrypted_file_is_named() {
    let mut archive = build_zip(&build_team(""));
    for index in Vec::from_iter(memchr::memmem::find_iter(&archive, b"PK\x01\x02")) {
        // Bit 0 of a central header's flags means encrypted.
        archive[index + 8] |= 1;
    }
    assert_rejected("a.zip", archive, "a.zip/peon.lua: cannot be read: it is encrypted");
}

#[test]
fn duplicate_entries_must_agree() {
    for (contents, is_rejected) in [(IDLE, false), ("return 1", true)] {
        let files = [build_team(""), build_file("peon.lu#", contents)].concat();
        let zip = replace_bytes(build_zip(&files), b"peon.lu#", b"peon.lua");
        let tar = build_tar(&[build_team(""), build_file("peon.lua", contents)].concat(), &[]);
        for error in [find_archive_error("a.zip", zip), find_archive_error("a.tar", tar)] {
            assert_eq!(error.is_some_and(|it| it.contains("more than once")), is_rejected);
        }
    }
}

#[test]
fn a_link_entry_must_stay_inside_its_submission() {
    let files = [build_team("bo/"), build_team("ann/")[..2].to_vec()].concat();
    let cases = [
        (EntryType::Symlink, "peon.lua", None),
        (EntryType::Link, "ann/peon.lua", None),
        (EntryType::Symlink, "../bo/soldier.lua", Some("outside the submission")),
        (EntryType::Symlink, "/etc/hostname", Some("outside the submission")),
        (EntryType::Symlink, "soldier.lua", Some("loop")),
        (EntryType::Symlink, "absent.lua", Some("broken symbolic link")),
        (EntryType::Link, "etc/hostname", Some("outside the archive")),
        (EntryType::Fifo, "unused", Some("not a regular file")),
    ];
    for (entry_type, target, expected) in cases {
        let archive = build_tar(&files, &[(entry_type, "ann/soldier.lua", target)]);
        let class = Class::from_files("upload", build_file("class.tar", archive), War::ROLES);
        let soldier = class.submissions[0].directory.as_ref().unwrap().read_source("soldier");
        match expected {
            None => assert_eq!(&*soldier.unwrap().text, IDLE),
            Some(reason) => assert_contains(&soldier.unwrap_err().message, reason),
        }
    }
}

#[test]
fn large_unrelated_files_are_skipped() {
    let files = [
        build_file("video.mp4", vec![0; 20 << 20]),
        build_file("data.lua", vec![b' '; 2 << 20]),
        build_team(""),
    ];
    assert_eq!(find_archive_error("a.zip", build_zip(&files.concat())), None);
    assert_eq!(find_archive_error("a.tar", build_tar(&files.concat(), &[])), None);
}

#[test]
fn each_limit_is_named() {
    let mut files = build_team("");
    files[1].1 = vec![b' '; 2 << 20];
    assert_rejected("a.zip", build_zip(&files), "peon.lua: is larger than the limit of 1 MiB");
    assert_rejected("a.zip", build_zip(&build_team(&"d/".repeat(40))), "path depth limit of 32");

    let wrap = |archive, _| build_zip(&build_file("inner.zip", archive));
    let nested = (0..4).fold(build_zip(&build_team("")), wrap);
    assert_rejected("a.zip", nested, "limit of 4 nested archives");

    let build_header = |entry_type, size| {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(entry_type);
        header.set_size(size);
        header.set_cksum();
        [header.as_bytes(), &vec![b'a'; 2 << 20][..]].concat()
    };
    assert_rejected("a.tar", build_header(EntryType::Regular, 1 << 40), "2048 MiB of unpacked");
    assert_rejected("a.tar", build_header(EntryType::GNULongName, 1 << 30), "headers exceed");

    let deep_path = |index| format!("{index}/{}x", "d/".repeat(30));
    let files = Vec::from_iter((0..7_000).map(|index| (deep_path(index), Vec::new())));
    assert_rejected("a.tar", build_tar(&files, &[]), "limit of 200000 entries");
}
