//! The checker against damaged proofs, and against the definition that it takes shortcuts through.

use super::*;
use crate::board::tests::random_positions;
use crate::game::Symmetry;
use crate::game::{Color, Position, Rule, Size};
use crate::limits::Limits;
use crate::random::Random;
use crate::solve::Solver;

pub(crate) fn parsed(text: &str) -> Proof {
    Proof::read(text.as_bytes()).unwrap()
}

/// The solver's proof, if it finds one within these nodes.
pub(crate) fn solved(position: &Position, in_a_row: u8, nodes: u64) -> Option<String> {
    let mut solver = Solver::new(Variant { in_a_row, ..position.into() });
    solver.set_hash_bytes(1 << 20);
    let mut text = Vec::new();
    solver.solve(position, &Limits::nodes(nodes)).unwrap().write_proof(&mut text).ok()?;
    Some(String::from_utf8(text).unwrap())
}

pub(crate) fn proof_of(rule: Rule, moves: &str) -> String {
    solved(&Position::from_moves(rule, Size::default(), moves).unwrap(), 5, 1_000_000).unwrap()
}

/// `valid`, or why not.
fn judge(text: &str) -> String {
    let checked = Proof::read(text.as_bytes()).and_then(|proof| proof.verify());
    checked.map_or_else(|error| format!("{error:#}"), |_| "valid".to_owned())
}

/// Judges lines that are divided by semicolons, on 15x15.
fn judge_under(rule: &str, body: &str) -> String {
    judge(&format!("tengen-proof 1\nrule {rule}\nsize 15\nin-a-row 5\n{}\nend\n", body.replace("; ", "\n")))
}

const FOUR_THEN_OPEN_FOUR: &str = "1 k11; 2 k6; 3 k7 k6:1 *:2; 4 l8; 5 k8 l8:3 *:4; black-wins h8i8j8k9k10/g8/b 5";
const OPEN_FOUR: &str = "1 g8; 2 l8; 3 k8 l8:1 *:2";
const DOUBLE_THREE: &str = "1 g8; 2 l8; 3 k8 l8:1 *:2; 4 j7; 5 j12; 6 j11 j12:4 *:5; 7 j8 g8:6 k8:6 l8:6 *:3";

#[test]
fn a_dropped_defence_is_named() {
    assert_eq!(judge_under("freestyle", FOUR_THEN_OPEN_FOUR), "valid");
    let damaged = FOUR_THEN_OPEN_FOUR.replace(" l8:3", "");
    assert_eq!(judge_under("freestyle", &damaged), "node 4, after k8 l8: black's move l8 is on a taken point");
    let damaged = FOUR_THEN_OPEN_FOUR.replace(" *:4", "");
    assert_eq!(judge_under("freestyle", &damaged), "node 5, after k8: black has not won, and a pass has no answer");
}

#[test]
fn a_counter_four_is_found_however_far_away() {
    let against = |white: &str| judge_under("freestyle", &format!("{DOUBLE_THREE}; black-wins h8i8j9j10/{white}/b 7"));
    assert_eq!(against("a1b1"), "valid");
    assert_eq!(against("a1b1c1"), "node 3, after j8 d1 k8 e1: white has won");
    // Here it is the forced block that makes the four.
    let blocked = FOUR_THEN_OPEN_FOUR.replace("/g8/", "/g8l5l6l7/");
    assert_eq!(judge_under("freestyle", &blocked), "node 3, after k8 l8 k7 l4: white has won");
}

#[test]
fn black_may_not_foul_and_need_not_be_answered_where_it_would() {
    let double_three = format!("{DOUBLE_THREE}; black-wins h8i8j9j10//b 7");
    assert_eq!(judge_under("standard", &double_three), "valid");
    assert_eq!(judge_under("renju", &double_three), "node 7, at the start: black's move j8 is forbidden: double-three");

    let trap = "1 j8; 2 i7 *:1; white-wins e3h8i8j9j10/f4g5h6/w 2";
    assert_eq!(judge_under("renju", trap), "valid");
    assert_eq!(judge_under("freestyle", trap), "node 1, after i7 j8: white's move j8 is on a taken point");
}

#[test]
fn a_five_that_also_makes_two_threes_costs_no_more_to_check_than_another() {
    let moves = |extra: &str| {
        let body = format!("{OPEN_FOUR}; black-wins h8i8j8{extra}//b 3").replace("; ", "\n");
        parsed(&format!("tengen-proof 1\nrule renju\nsize 15\nin-a-row 5\n{body}\nend")).verify().unwrap()
    };
    assert_eq!(moves("l9l10m9n10"), moves(""));
}

#[cfg(feature = "records")]
#[test]
fn a_proof_reads_the_same_however_an_editor_saves_it() {
    let proof = proof_of(Rule::Renju, "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1");
    let marked = format!("\u{feff}{proof}");
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [proof.replace('\n', "\r").into(), marked.replace('\n', "\r\n").into(), utf16] {
        assert_eq!(
            Proof::read(crate::text::transcoded(&bytes[..], None)).unwrap().verify().unwrap(),
            parsed(&proof).verify().unwrap()
        );
    }
}

#[test]
fn a_row_wins_only_as_the_rule_says() {
    let six = |side: &str, stones: &str| format!("1 h8; {side}-wins {stones} 1");
    let (black, white) = (six("black", "e8f8g8i8j8//b"), six("white", "/e8f8g8i8j8/w"));
    assert_eq!([judge_under("freestyle", &black), judge_under("renju", &white)], ["valid"; 2]);
    assert!(judge_under("standard", &black).ends_with("black has not won, and a pass has no answer"));
    assert!(judge_under("renju", &black).ends_with("h8 is forbidden: overline"));

    // Under caro rules, the far end of a four is a defence too.
    let four = "1 h8; 2 - h8:1 *:1; black-wins d8e8f8g8/c8/w 2".replace(" h8:1", "");
    assert!(judge_under("caro", &four).contains("after h8"));
    let open = format!("{OPEN_FOUR}; black-wins h8i8j8/g8/b 3").replace("l8:1", "");
    assert!(judge_under("caro", &open).starts_with("node 2, after k8 "));
    let two_fours = "1 h8; 2 m8; 3 - h8:2 *:1; black-wins d8e8f8g8m4m5m6m7/c8/w 3";
    assert_eq!(judge_under("freestyle", two_fours), "valid");
    assert_eq!(judge_under("caro", two_fours), "node 1, after i8 h8: black has not won, and a pass has no answer");
}

#[test]
fn a_mirror_must_be_one() {
    let body = |stones: &str| format!("1 f8; 2 l8; 3 - l8:1 f8=l8 *:2; black-wins {stones}/w 3");
    let centred = body("g8h8i8j8/").replace("l8", "k8");
    assert!(judge_under("freestyle", &centred).ends_with("f8 is no mirror image of k8"));
    let on_even_board = format!("tengen-proof 1\nrule freestyle\nsize 16x15\nin-a-row 5\n{centred}\nend");
    assert_eq!(judge(&on_even_board.replace("; ", "\n")), "valid");
    assert!(judge_under("freestyle", &centred.replace("k8:1 ", "")).ends_with("which has no node"));
}

#[test]
fn a_draw_needs_every_row_paired() {
    let proof = solved(&Position::new(Rule::Freestyle, Size::parse_mnk("3").unwrap()), 3, 100_000).unwrap();
    assert_eq!(judge(&proof), "valid");
    let pair = proof.split_ascii_whitespace().find(|word| word.contains('+')).unwrap();
    assert!(judge(&proof.replacen(pair, "", 1)).contains("no pair keeps"));
    assert!(judge(&proof.replacen(pair, &format!("{pair} {pair}"), 1)).contains("is answered twice"));
    assert!(judge(&proof.replace("draw //b", "draw /a1b1/w")).starts_with("node"));
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let proof = proof_of(Rule::Renju, "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1");
    assert_eq!(judge(proof.trim_end()), "valid");
    assert!((0..proof.len() - 1).all(|length| judge(&proof[..length]) != "valid"));
}

#[test]
fn a_malformed_file_is_refused_with_its_line() {
    for (body, message) in [
        ("1 h8 *:1", "line 5: '1' is not the number of an earlier node"),
        ("2 h8", "line 5: the next node must have the number 1"),
        ("1 h8; 2 h9 h7", "line 6: 'h7' is not an answer such as h8:12"),
        ("1 h8; black-wins h8 1", "line 6: 'h8' is not a position such as h8i9/h9/w"),
        ("1 h8", "line 6: a proof makes one claim, not 0"),
        ("1 a6; black-wins a1a2a3a4a5//b 1", "the game is over already: black has won"),
    ] {
        assert_eq!(judge_under("freestyle", body), message);
    }
    assert_eq!(judge("tengen-proof 3"), "line 1: the format has version 3, and this program reads up to 2");
}

/// The definition in `docs/proofs.md`, with no zones.
fn wins(proof: &Proof, position: &mut Position, id: NodeId, prover: Color) -> bool {
    let node = proof.nodes.get(id);
    let is_legal = |position: &Position, point, color| {
        position.is_empty_at(point) && (color == Color::White || position.foul_at(point).is_none())
    };
    let after = |position: &mut Position, point, color, test: &dyn Fn(&mut Position) -> bool| {
        position.place(point, color).unwrap();
        let result = test(position);
        position.take_back(point).unwrap();
        result
    };
    let answers_all = |position: &mut Position| {
        let Some(&Answer::Otherwise(otherwise)) = node.answers.last() else { return false };
        let replies: Vec<_> = position.empty_points().filter(|&point| is_legal(position, point, !prover)).collect();
        let node_for = |point| {
            node.answers.iter().find_map(|&answer| match answer {
                Answer::Node(at, next) if at == point => Some(next),
                _ => None,
            })
        };
        wins(proof, position, otherwise, prover)
            && replies.into_iter().all(|point| {
                node.answers.iter().any(|&answer| {
                    matches!(answer, Answer::Mirror(at, image)
                    if at == point && node_for(image).is_some() && Symmetry::equates(position, at, image))
                }) || after(position, point, !prover, &|position| {
                    !position.wins_through(point) && wins(proof, position, node_for(point).unwrap_or(otherwise), prover)
                })
            })
    };
    match node.play {
        None => answers_all(position),
        Some(point) => {
            is_legal(position, point, prover)
                && after(position, point, prover, &|position| position.wins_through(point) || answers_all(position))
        }
    }
}

#[test]
fn zones_change_no_verdict() {
    let (mut random, mut verdicts) = (Random::new(1), [0; 2]);
    let positions = random_positions(150, 8).filter(|position| position.stones().count() % 3 == 0);
    for position in positions
        .filter(|position| position.stones().count() + position.empty_points().count() == position.size().area())
    {
        let Some(text) = solved(&position, 5, 300).filter(|text| (10..30).contains(&text.lines().count())) else {
            continue;
        };
        let mut proof = parsed(&text);
        let Roots::Win(prover, root) = proof.roots else { continue };
        // Each further stone may open a hole.
        for _ in 0..6 {
            let is_valid = wins(&proof, &mut proof.position.clone(), root, prover);
            assert_eq!(proof.verify().is_ok(), is_valid, "{text}in {:?}", proof.position);
            verdicts[usize::from(is_valid)] += 1;
            let empty: Vec<_> = proof.position.empty_points().collect();
            let color = if random.below(4) == 0 { prover } else { !prover };
            proof.position.place(empty[random.below(empty.len())], color).unwrap();
            if !is_valid || proof.position.outcome().is_some() || text.contains('=') {
                break;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn mutated_text_never_panics() {
    let (proof, mut random) = (proof_of(Rule::Renju, "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1").into_bytes(), Random::new(2));
    let refused = (0..3000).filter(|_| {
        let mut bytes = proof.clone();
        for _ in 0..=random.below(3) {
            let at = random.below(bytes.len());
            bytes[at] = *b"0189ahkz:=+*-/ \n\xff".get(random.below(24)).unwrap_or(&bytes[random.below(proof.len())]);
        }
        Proof::read(&bytes[..]).and_then(|proof| proof.verify()).is_err()
    });
    assert!(refused.count() > 2000);
}

#[test]
fn offers_must_each_win_and_differ_by_more_than_a_mirror() {
    let verdict = |version: u32, nodes: &str, claim: &str| {
        let text =
            format!("tengen-proof {version}\nrule freestyle\nsize 15\nin-a-row 5\n{nodes}\nblack-wins {claim}\nend");
        Proof::read(text.as_bytes())
            .and_then(|proof| proof.verify())
            .map_or_else(|hole| format!("{hole:#}"), |_| "valid".into())
    };
    let (stones, fives) = ("f1g1h1i1a1a2a3a4//w", "1 e1\n2 j1\n3 a5\n4 - e1:3 *:1\n");
    assert_eq!(verdict(2, &format!("{fives}5 - j1:3 *:2"), &format!("{stones} 4 5")), "valid");
    assert!(
        verdict(1, &format!("{fives}5 - j1:3 *:2"), &format!("{stones} 4 5")).contains("neither a node nor a claim")
    );
    assert_eq!(
        verdict(2, &format!("{fives}5 - j1:1 *:2"), &format!("{stones} 4 5")),
        "after j1, the offer e1 repeats or mirrors e1"
    );
    assert!(verdict(2, &format!("{fives}5 - *:2"), &format!("{stones} 4 5")).contains("j1 is on a taken point"));
    assert!(verdict(2, &format!("{fives}5 - j1:3 *:2"), "f1g1h1i1a1a2a3a4//b 4 5").contains("white must be to move"));
    let (mirrored, ends) = ("a1a2a3a4o1o2o3o4//w 3 4", "1 a5\n2 o5\n3 - *:1\n4 - *:2");
    assert_eq!(verdict(2, ends, mirrored), "after h1, the offer o5 repeats or mirrors a5");
}
