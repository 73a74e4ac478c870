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
        succeed(Path::new("."), &format!("openings --rule renju --size 20x12 --count 40 --nodes 200 --seed {seed}"))
    };
    let text = book(1);
    assert!(text == book(1) && text != book(2));
    let read = |line| Position::from_moves(Rule::Renju, "20x12".parse().unwrap(), line).unwrap();
    let openings: Vec<_> = text.lines().map(read).collect();
    assert_eq!(openings.iter().filter(|opening| opening.outcome().is_none()).count(), 40);
    assert!(openings.iter().flat_map(Position::stones).any(|(point, _)| point.x == 0 || point.y == 0));
}

#[test]
fn a_killed_run_carries_on_to_the_same_shard() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, play) = (folder.path(), "selfplay --seed 3 --nodes 100 --games 5");
    succeed(folder, &format!("{play} whole"));
    let whole = fs::read(folder.join("whole")).unwrap();
    fs::write(folder.join("killed"), &whole[..whole.len() / 2]).unwrap();
    succeed(folder, &format!("{play} --jobs 3 killed"));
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
    let log =
        String::from_utf8(lab(folder, "train games more --epochs 4 --rate 0.01 --batch 2 -o weights", &[]).stderr)
            .unwrap();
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

#[test]
fn a_network_grows_to_the_sizes_asked_for_and_other_sizes_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, "selfplay --seed 1 --nodes 30 --games 3 --size 9 games");
    succeed(folder, "train games --epochs 1 --channels 32 --line-channels 0 --width 32 --depth 0 -o small");
    let grown = lab(folder, "train games --epochs 1 --from small --channels 64 --depth 2 -o large", &[]);
    let log = String::from_utf8(grown.stderr).unwrap();
    assert!(log.contains("64 channels, 0 line channels, width 32, depth 2 on 3 games"), "{log}");
    assert!(
        lab(folder, "selfplay --seed 2 --nodes 30 --games 1 more", &[("TENGEN_WEIGHTS", "large")]).status.success()
    );
    assert_refused(lab(folder, "train games --width 40 -o odd", &[]), "the width is 40, but must be a multiple of 32");
}

#[test]
fn some_games_start_from_the_first_players_losses() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let game = |winner| {
        let game = serde_json::json!({
            "black": "first", "black_ms": 0, "white_ms": 0, "ending": "time", "game": 1, "version": 1,
            "rule": "freestyle", "size": "15x15", "opening": "a1", "moves": "a1o15b1n15", "winner": winner,
        });
        game.to_string()
    };
    let shard = |name: &str, games: String| {
        fs::write(folder.join("match"), games).unwrap();
        succeed(folder, &format!("selfplay --seed 1 --nodes 30 --games 24 --variations 0 --losses match {name}"));
        fs::read(folder.join(name)).unwrap()
    };
    let has_the_start = |shard: Vec<u8>| shard.windows(4).any(|points| points == [0, 0, 14, 14]);
    assert!(has_the_start(shard("lost", game("second"))) && !has_the_start(shard("won", game("first"))));
    fs::write(folder.join("match"), &game("second")[..40]).unwrap();
    assert_refused(lab(folder, "selfplay --seed 1 --losses match other", &[]), "not a whole game of a saved match");
}

#[test]
fn the_loop_carries_on_after_a_kill_to_the_same_weights() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let learn = "learn --rule freestyle,renju --size 9 --games 8 --nodes 40 --gate-games 4 --gate-nodes 30 --seed 5";
    let whole = succeed(folder, &format!("{learn} --generations 2 whole"));
    assert!(whole.lines().count() == 2 && whole.contains("generation 2: "), "{whole}");

    // As a kill in the second generation's games leaves it.
    succeed(folder, &format!("{learn} --generations 1 killed"));
    let shard = fs::read(folder.join("whole/0002-freestyle-9x9.shard")).unwrap();
    fs::write(folder.join("killed/0002-freestyle-9x9.shard"), &shard[..shard.len() / 2]).unwrap();
    assert!(whole.ends_with(&succeed(folder, &format!("{learn} --generations 2 killed"))));
    for file in ["0002.bin", "best.bin", "generations.json"] {
        assert!(
            fs::read(folder.join("whole").join(file)).unwrap() == fs::read(folder.join("killed").join(file)).unwrap()
        );
    }
    let best = (0..=2).rfind(|number| *number == 0 || whole.contains(&format!("generation {number}: kept"))).unwrap();
    assert!(
        fs::read(folder.join("whole/best.bin")).unwrap()
            == fs::read(folder.join(format!("whole/000{best}.bin"))).unwrap()
    );
    assert_refused(lab(folder, &format!("{learn} ."), &[]), "it holds other files");
}
