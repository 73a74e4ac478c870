//! `tengen review`, run as a user runs it.
#![cfg(feature = "cli")]

mod command;

use std::fs;
use std::process::Command;

use command::{Run, records, tengen};
use serde_json::{Value, json};

/// Each side makes an open three and then misses its win, at moves 3 and 4. Black is the first to notice.
const BLUNDERS: &str = "(;GM[4]SZ[15]PB[</script><img src=x>]PW[Ann & Bo]AB[bb][cb]AW[ll][ml]PL[B]\
    ;B[db];W[kl];B[ah];W[oa];B[eb];W[fb];B[ab])";

fn review(options: &[&str], input: &str) -> Run {
    tengen(&[&["review", "--nodes", "2000"], options].concat(), input)
}

fn has_mark(record: &Value, mark: &str) -> bool {
    record["marks"].as_array().unwrap().contains(&json!(mark))
}

fn numbers_marked(records: &[Value], mark: &str) -> Value {
    records.iter().filter(|record| has_mark(record, mark)).map(|record| record["number"].clone()).collect()
}

#[test]
fn mistakes_missed_wins_and_the_losing_move_are_marked() {
    let records = records(&review(&["--json"], BLUNDERS));
    let moves: Value = records.iter().map(|record| record["move"].clone()).collect();
    assert_eq!(moves, json!(["d14", "k4", "a8", "o15", "e14", "f14", "a14"]));
    assert_eq!(numbers_marked(&records, "missed-win"), json!([3, 4]));
    assert_eq!(numbers_marked(&records, "losing-move"), json!([4]));
    assert!(has_mark(&records[2], "mistake"));
    assert_eq!(json!([records[2]["best"], records[2]["win_in"]]), json!(["e14", 3]));
    let to_five: Value = records[3..].iter().map(|record| record["played"]["win_in"].clone()).collect();
    assert_eq!(to_five, json!([-4, 3, -2, 1]));

    let text = review(&[], BLUNDERS).out;
    assert!(text.contains("white lost at move 4, o15; better was ") && !text.contains('\x1b'), "{text}");
}

#[test]
fn a_move_is_worth_what_the_next_position_turned_out_to_be_worth() {
    let records = records(&review(&["--json"], "h8i9i8g8j8k8j7h9j9g9"));
    for pair in records.windows(2) {
        let rate = |record: &Value| record["win_rate"].as_f64().unwrap();
        let (best, played) = (rate(&pair[0]), rate(&pair[0]["played"]));
        assert!((played + rate(&pair[1]) - 1.0).abs() < 0.002, "{pair:?}");
        assert!((best - played - pair[0]["loss"].as_f64().unwrap()).abs() < 0.002, "{pair:?}");
    }
    assert_eq!(records.len(), 10);
}

#[test]
fn a_forbidden_move_loses_and_a_pass_is_judged() {
    let records = records(&review(&["--json", "--rule", "renju"], "h8--i8a3g9a5g10a7g8"));
    assert_eq!((&records[1]["move"], &records[8]["played"]["win_in"]), (&json!("pass"), &json!(-1)));
    assert!(has_mark(&records[8], "losing-move") && records[8]["best"] != "g8");
}

#[test]
fn moves_after_the_end_are_left_out_with_a_note() {
    let run = review(&["--json"], "h8a1i8a2j8a3k8a4l8a5");
    assert_eq!((run.status, records(&run).len()), (0, 9));
    assert!(run.err.contains("ends at move 9 of 10"), "{}", run.err);
}

#[test]
fn each_game_of_a_list_is_reviewed_and_a_bad_one_is_named() {
    let run = review(&["--json"], "h8\nempty\nh8i9");
    let games: Value = records(&run).iter().map(|record| record["game"].clone()).collect();
    assert_eq!((run.status, games), (1, json!([1, null, 3, 3])));
    assert!(run.out.contains("there is no move to review"));
}

#[test]
fn the_page_stands_alone_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.html");
    assert_eq!(review(&["--html", path.to_str().unwrap()], BLUNDERS).status, 0);
    let page = fs::read_to_string(path).unwrap();
    assert!(["<img", "<link", "://", "@import"].iter().all(|text| !page.contains(text)));
    let data = page.split(r#"id="review">"#).nth(1).unwrap().split("</script").next().unwrap();
    assert_eq!(serde_json::from_str::<Value>(data).unwrap()["players"], json!(["</script><img src=x>", "Ann & Bo"]));
}

#[test]
fn a_page_that_cannot_be_written_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game.sgf");
    fs::write(&game, BLUNDERS).unwrap();
    for (page, status) in [(game.clone(), 2), (folder.path().join("no/game.html"), 1), (folder.path().into(), 1)] {
        let run = review(&[game.to_str().unwrap(), "--html", page.to_str().unwrap()], "");
        assert_eq!((run.status, run.out.as_str()), (status, ""), "{}", run.err);
    }
    assert_eq!(fs::read_to_string(game).unwrap(), BLUNDERS);
}

/// White has kept a1, the worse of two offers, and lets Black lose by it.
const OFFERS: &str = "(;PB[Ann]PW[Bo]TGOPENING[1; rif; h8 h9 i9; swap; g7; offer i8 a1; keep a1]RU[renju]RE[W+R]\
    ;B[hh];W[hg];B[ig];W[gi];B[ao];W[ii])";

#[test]
fn the_opening_is_judged_by_its_rule_and_the_player_who_decided_is_blamed() {
    let records = records(&review(&["--json"], OFFERS));
    let column = |key: &str| records.iter().map(|record| record[key].clone()).collect::<Value>();
    assert_eq!(column("role"), json!(["opening", "opening", "balance", "move", "kept", "move"]));
    assert_eq!(column("player"), json!(["Bo", "Bo", "Bo", "Bo", "Bo", "Bo"]));
    assert_eq!(json!([records[3]["choices"][0]["choice"], records[3]["choices"][0]["player"]]), json!(["swap", "Ann"]));
    let offer = &records[4]["choices"][0];
    assert_eq!(json!([offer["choice"], offer["decided_by"], records[4]["marks"]]), json!(["offer a1 i8", "black", []]));
    assert!(has_mark(offer, "mistake"), "{offer}");

    let kind = records_of_kept(&OFFERS.replace("keep a1", "keep i8").replace("B[ao]", "B[ih]"));
    assert_eq!(json!([kind["decided_by"], kind["best"]]), json!(["white", "a1"]));
    assert!(has_mark(&kind, "mistake"), "{kind}");
}

fn records_of_kept(game: &str) -> Value {
    records(&review(&["--json"], game)).remove(4)
}

#[test]
fn a_fifth_move_from_unrecorded_offers_is_nobodys_error() {
    let kept = records_of_kept("(;RU[Soosyrv-8];B[hh];W[hg];B[ig];W[gi];B[ao];W[ii])");
    assert_eq!(json!([kept["role"], kept["marks"], kept["loss"]]), json!(["kept", [], 0.0]));
}

#[test]
fn a_recorded_result_is_told() {
    assert!(review(&[], OFFERS).out.lines().next().unwrap().ends_with("white has won by resignation"));
}

#[test]
fn a_collection_gets_pages_totals_and_an_annotated_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let games = format!("{OFFERS}(;PB[Bo]PW[Ann];B[hh];W[aa];B[ih];W[ab];B[jh];W[oo];B[kh];W[lh];B[gh])");
    let run = review(&["--json", "--totals", "--html", &path("game.html"), "--annotate", &path("all.sgf")], &games);
    let records = records(&run);
    assert_eq!((run.status, records.len()), (0, 6 + 9 + 2), "{}", run.err);
    assert_eq!(json!(["player", "games", "wins", "losses"].map(|key| &records[16][key])), json!(["Bo", 2, 2, 0]));
    assert!(["game.html", "game-2.html"].iter().all(|name| folder.path().join(name).exists()));

    let annotated = fs::read_to_string(path("all.sgf")).unwrap();
    assert!(annotated.contains("white (Ann): inaccuracies") && annotated.contains("\nbetter was "), "{annotated}");
    let main_lines = |file: &str| tengen(&["convert", "--to", "moves"], file).out;
    assert_eq!(main_lines(&annotated), main_lines(&games));
    assert!(review(&["--annotate", &path("all.lib")], &games).out.ends_with("%  Bo\n"));
    assert!(tengen(&["convert", &path("all.lib"), "--to", "sgf"], "").out.contains("better was "));
}

#[test]
#[ignore = "needs Chromium, on PATH or named by CHROMIUM"]
fn the_page_obeys_keys_and_clicks_in_a_browser() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.html");
    let game = BLUNDERS.replace("AB[bb]", "AB[fh][gh][hi][hj][bb]").replace("AW[ll]", "AW[ao][co][eo][go][ll]");
    review(&["--rule", "renju", "--html", path.to_str().unwrap()], &game);
    let driver = format!("<script>{}</script>", include_str!("fixtures/drive-review.js"));
    fs::write(&path, fs::read_to_string(&path).unwrap() + &driver).unwrap();

    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--dump-dom"]);
    browser.args(["--disable-background-networking", "--disable-component-update"]);
    // Chromium has no sandbox for root.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&path.metadata().unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", folder.path().join("profile").display())).arg(&path);
    let dom = String::from_utf8(browser.output().unwrap().stdout).unwrap();
    let seen = dom.split(r#"<pre id="seen">"#).nth(1).unwrap().split("</pre>").next().unwrap();
    let expected = [
        "name: &lt;/script&gt;&lt;img src=x&gt;",
        "Home: Start, 12 stones",
        "ArrowRight: 1. d14, 13 stones",
        "End: 7. a14, 19 stones",
        "ArrowRight: 7. a14, 19 stones",
        "ArrowLeft: 6. f14, 18 stones",
        "graph: 3. a8, 15 stones",
        "forbidden: h8",
        "better: e14",
        "line: e14",
        "ArrowDown: 4. o15, 16 stones",
        "list: 2. k4, 14 stones",
    ];
    assert_eq!(seen.lines().collect::<Vec<_>>(), expected);
}
