//! The lab's way from openings through self-play to weights, run as a user runs it.
#![cfg(feature = "lab")]

mod lab_command;

use std::fs;
use std::path::Path;

use lab_command::{assert_refused, lab, succeed};
use tengen::{Position, Rule};

#[test]
fn openings_follow_the_seed_and_reach_the_edge() {
    let book = |seed| {
        succeed(Path::new("."), &format!("openings --rule renju --size 20x12 --count 12 --nodes 200 --seed {seed}"))
    };
    let text = book(1);
    assert!(text == book(1) && text != book(2));
    let read = |line| Position::from_moves(Rule::Renju, "20x12".parse().unwrap(), line).unwrap();
    let openings: Vec<_> = text.lines().map(read).collect();
    assert_eq!(openings.iter().filter(|opening| opening.outcome().is_none()).count(), 12);
    assert!(openings.iter().flat_map(Position::stones).any(|(point, _)| point.x == 0 || point.y == 0));
}

#[test]
fn a_killed_run_carries_on_to_the_same_shard() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, play) = (folder.path(), "selfplay --seed 3 --nodes 100 --games 5");
    succeed(folder, &format!("{play} whole"));
    let whole = fs::read(folder.join("whole")).unwrap();
    fs::write(folder.join("killed"), &whole[..whole.len() / 2]).unwrap();
    succeed(folder, &format!("{play} killed"));
    assert_eq!(fs::read(folder.join("killed")).unwrap(), whole);

    fs::write(folder.join("notes"), "These are not games, and must not be lost.").unwrap();
    assert_refused(lab(folder, &format!("{play} notes"), &[]), "not a self-play shard");
    assert_refused(lab(folder, "selfplay --seed 4 whole", &[]), "freestyle on 15x15 with seed 3");
    assert_eq!(fs::read(folder.join("whole")).unwrap(), whole);
    assert!(fs::read_to_string(folder.join("notes")).unwrap().ends_with("lost."));
}

#[test]
fn training_lowers_the_held_out_loss_and_its_weights_play() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "selfplay --seed 1 --nodes 30 --games 80 --size 9 games");
    succeed(folder, "selfplay --seed 2 --nodes 30 --games 5 --rule renju more");
    let log = String::from_utf8(lab(folder, "train games more --epochs 4 --rate 0.02 -o weights", &[]).stderr).unwrap();
    let held_out_policy =
        |line: &str| line.split_once("held out")?.1.split(", policy ").nth(1)?[..6].parse::<f64>().ok();
    let losses: Vec<f64> = log.lines().filter_map(held_out_policy).collect();
    assert!(losses.len() == 4 && losses[3] < losses[0], "{log}");

    let openings = |variables| lab(folder, "openings --count 3 --nodes 50", variables);
    let on_trial = openings(&[("TENGEN_WEIGHTS", "weights")]);
    assert!(on_trial.status.success() && on_trial.stdout != openings(&[]).stdout);
    assert_refused(openings(&[("TENGEN_WEIGHTS", "games")]), "not a file of weights");

    assert_refused(lab(folder, "train -o games more", &[]), "games holds games");
    assert_refused(lab(folder, "train games -o nowhere/weights", &[]), "its folder does not exist");
    assert_refused(lab(folder, "train games -o .", &[]), "cannot write .: it names a folder");
}
