//! `tengen book`, `prepare`, `puzzles` and `play --book`, as a player uses them.
#![cfg(feature = "cli")]

mod command;

use std::fs;

use command::{GAMES, Run, end, records, tengen};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Runs a command line, in which `@` stands for the folder.
fn run(folder: &TempDir, line: &str, input: &str) -> Run {
    let words: Vec<_> =
        line.split(' ').map(|word| word.replace('@', &format!("{}/", folder.path().display()))).collect();
    tengen(&words.iter().map(String::as_str).collect::<Vec<_>>(), input)
}

fn json_of(folder: &TempDir, line: &str) -> Value {
    let run = run(folder, &format!("{line} --json"), "");
    assert_eq!(run.status, 0, "{line}: {}", run.err);
    records(&run).remove(0)
}

fn column(page: &Value, key: &str) -> Value {
    page["moves"].as_array().unwrap().iter().map(|known| known[key].clone()).collect()
}

#[test]
fn a_library_is_started_edited_and_answered_in_the_orientation_asked() {
    for file in ["@a.lib", "@a.sgf", "@a.db"] {
        let folder = &TempDir::new().unwrap();
        json_of(folder, &format!("book {file} h8h9j10 --add i9g7 --add g9 --label i9=妙 --comment 花月"));
        json_of(folder, &format!("book {file} h8h9j10i9 --comment=-sharp"));
        let page = json_of(folder, &format!("book {file} f6h7h8"));
        assert_eq!(page["comment"], "花月", "{file}");
        let columns = ["move", "label", "comment", "nodes"].map(|key| column(&page, key));
        assert_eq!(json!(columns), json!([["g7", "i7"], ["妙", null], ["-sharp", null], [2, 1]]), "{file}");
        let text = run(folder, &format!("book {file} h8h9j10"), "").out;
        assert!(text.contains("  9 . . . . . . * O * . .") && text.contains("\ni9    妙   "), "{text}");

        assert_eq!(column(&json_of(folder, &format!("book {file} h8h9j10 --delete i9")), "move"), json!(["g9"]));
        assert_eq!(json_of(folder, &format!("book {file} h8h9j10i9g7"))["found"], false);
    }
}

#[test]
fn a_database_shows_values_for_the_mover_and_marks_on_every_equal_point() {
    let page = json_of(&TempDir::new().unwrap(), "book bare.db h8");
    assert_eq!(page["record"], json!({"label": "w", "value": -29966, "depth": 20, "bound": 3, "shown": "w35"}));
    assert_eq!(
        (&page["comment"], &page["labels"]["i8"], &page["labels"]["i9"]),
        (&json!("天元"), &json!("A"), &json!("最强"))
    );
    assert_eq!(column(&page, "value"), json!(["27%", "27%", "27%", "27%", "L*", "L*", "L*", "L*"]));
}

#[test]
fn a_refused_edit_leaves_the_file_alone() {
    let folder = &TempDir::new().unwrap();
    let read = |name| fs::read(format!("{GAMES}/{name}")).unwrap();
    let cut = |name| read(name)[..read(name).len() - 6].to_vec();
    for (name, bytes, edit, cause) in [
        ("cut.lib", cut("tree.lib"), "--add a1", "cut off"),
        ("cut.db", cut("bare.db"), "--grow", "cut off"),
        ("cut.sgf", cut("gbk.sgf"), "--comment a", "line 1"),
        ("gbk.sgf", read("gbk.sgf"), "--add a1 --comment 한", "has no '한'"),
        ("tree.lib", read("tree.lib"), "--add a1 --add h8h8", "h8 is already taken"),
        ("tree.lib", read("tree.lib"), "a1a2 --comment a", "does not hold"),
        ("judge.psq", read("judge.psq"), "--add a1", "convert this one first"),
    ] {
        fs::write(folder.path().join(name), &bytes).unwrap();
        let run = run(folder, &format!("book @{name} {edit}"), "");
        assert!(run.status == 1 && run.err.contains(cause), "{name}: {}", run.err);
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes);
    }
    for line in ["book @cut.lib", "convert @cut.lib -o @cut.lib", "prepare kagetsu --opening-rule rif -o @cut.lib"] {
        let run = run(folder, line, "");
        assert!(run.status == 1 && run.err.contains("cut off"), "{line}: {}", run.err);
    }
    assert_eq!(fs::read(folder.path().join("cut.lib")).unwrap(), cut("tree.lib"));
}

#[test]
fn games_are_counted_under_any_symmetry_for_the_side_to_move() {
    let folder = &TempDir::new().unwrap();
    let games = "(;PB[Ann]RE[B+R];B[hh];W[hg];B[ig])(;RE[0];B[hh];W[ih];B[ig])(;RE[W+];B[hh];W[hi];B[aa])(;B[aa])(;SZ[9];B[ee])";
    fs::write(folder.path().join("games.sgf"), games).unwrap();
    let page = json_of(folder, "book @a.lib h8h9 --add i9 --games @games.sgf");
    assert_eq!(json!(["games", "score", "nodes"].map(|key| column(&page, key))), json!([[2, 1], [0.75, 0.0], [1, 0]]));
    assert_eq!((page["games"].as_array().unwrap().len(), &page["games"][0]["black"]), (3, &json!("Ann")));
    assert_eq!(json_of(folder, "book @games.sgf h8h9")["games"][2]["result"], "W+");
}

#[test]
fn a_proof_is_browsed_and_drilled_to_the_five() {
    let folder = &TempDir::new().unwrap();
    let best = json_of(folder, "solve h8a1i9b1h9o15 --proof @win.proof")["best"].clone();
    let page = json_of(folder, "book @win.proof");
    assert_eq!(json!([column(&page, "move"), column(&page, "proved")]), json!([[best], [true]]));
    let moves = "o1 o3 o5 o7 o9 o11 m1 k1 i1".replace(' ', "\n");
    let game = run(folder, "play --book @win.proof --as white --level 1", &moves);
    assert!(game.out.contains("black has won") && game.out.contains(", from the library"), "{}", game.out);
}

#[test]
fn a_drill_follows_the_library_and_says_when_the_player_leaves_it() {
    let folder = &TempDir::new().unwrap();
    json_of(folder, "book @a.lib h8h9 --add i9a1 --label i9=A --comment Direct");
    let game = run(folder, "play --book @a.lib --nodes 100", "h8\nhint\nb2\nundo\ng9\n");
    for said in [
        "plays h9, from the library\nDirect",
        "the library has i9",
        "b2 leaves the library, which has i9 (A)",
        "library ends here",
    ] {
        assert!(game.out.contains(said), "{said}: {}", game.out);
    }
    assert_eq!(end(&game), "h8h9g9o1");
}

#[test]
fn an_opening_table_has_each_distinct_fourth_move_and_is_a_library_too() {
    let folder = &TempDir::new().unwrap();
    let table = json_of(folder, "prepare kansei --opening-rule soosorv-8 --size 9 --nodes 60000 -o @table.sgf");
    let fourths = table["fourths"].as_array().unwrap();
    assert_eq!((fourths.len(), table["offers"].as_array().unwrap().len(), &table["rule"]), (42, 8, &json!("renju")));
    for fourth in fourths {
        let rates: Vec<_> =
            fourth["fifths"].as_array().unwrap().iter().map(|fifth| fifth["win_rate"].as_f64().unwrap()).collect();
        assert!(rates.len() == 8 && rates.is_sorted_by(|a, b| a >= b), "{fourth}");
        assert_eq!(
            (&fourth["offers"][7]["win_rate"], &fourth["offers"][7]["swap"]),
            (&json!(rates[7]), &json!(rates[7] < 0.5))
        );
    }
    let page = json_of(folder, &format!("book @table.sgf {}", table["position"].as_str().unwrap()));
    assert_eq!(column(&page, "nodes"), json!(vec![9; 42]));
    let text = run(folder, "prepare h8h9i9g7 --opening-rule rif --nodes 3000", "").out;
    assert!(text.starts_with("Kagetsu") && text.contains("\ng7 "), "{text}");
    assert!(run(folder, "prepare kagetsu --opening-rule swap2", "").err.contains("no fifth moves on offer"));
}

#[test]
fn a_puzzle_has_one_winning_move_and_comes_once() {
    let folder = &TempDir::new().unwrap();
    // White's four-three is the only win, since Black has two open threes.
    let position = "c12d12e12e8m12m13m11/f8g8h8i10i11o1/w";
    let found = run(folder, &format!("puzzles {position} {position} h8i9 --nodes 20000 --json"), "");
    let puzzles = records(&found);
    assert_eq!(puzzles.len(), 1, "{}", found.out);
    assert_eq!(json!(["best", "by", "plies"].map(|key| &puzzles[0][key])), json!(["i8", "vcf", 5]));
    let list = run(folder, &format!("puzzles {position} --nodes 20000"), "").out;
    assert_eq!(records(&run(folder, "solve --by vcf --all --json", &list))[0]["winning_moves"], json!(["i8"]));
}
