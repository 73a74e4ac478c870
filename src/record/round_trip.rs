//! Random games, written and read back.

use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8};

use super::tree::{Move, NodeId, Note, Setup};
use super::{Format, Game, ReadOptions, Writer, move_string, read};
use crate::game::{Color, Point, Rule, Size};
use crate::random::Random;

/// The second byte of 表 in Shift-JIS, and of 乗 in GBK, is a backslash.
const PIECES: [&str; 14] = ["a", "win", " ", "\n", "]", "[", "\\", ":", "(;", ")", "<b>", "花月", "表", "乗"];

fn text(random: &mut Random) -> String {
    let longest = 1 << random.below(7);
    (0..=random.below(longest)).map(|_| PIECES[random.below(PIECES.len())]).collect()
}

/// Grows alternating moves and passes below `node`, from the `free` points.
fn grow(game: &mut Game, node: NodeId, color: Color, free: &[Point], depth: usize, random: &mut Random) {
    let mut free = free.to_vec();
    let mut points: Vec<_> = (0..3).map(|_| Some(free.swap_remove(random.below(free.len())))).collect();
    for point in points.iter().flatten() {
        if random.below(5) == 0 {
            game.tree.annotate(node, Note::Label(*point), &text(random)).unwrap();
        }
    }
    if random.below(3) == 0 {
        game.tree.annotate(node, Note::Comment, &text(random)).unwrap();
    }
    if random.below(8) == 0 {
        game.tree.mark(node);
    }
    if random.below(12) == 0 {
        points[random.below(3)] = None;
    }
    let mut last = None;
    for &point in &points[..if depth == 0 { 0 } else { [0, 1, 1, 1, 1, 1, 2, 3][random.below(8)] }] {
        let child = game.tree.add_child(node, last);
        game.tree.set_move(child, Move { color, point });
        grow(game, child, !color, &free, depth - 1, random);
        last = Some(child);
    }
}

fn random_game(size: Size, random: &mut Random) -> Game {
    let mut game = Game::new(size);
    let free: Vec<_> = size.points().collect();
    grow(&mut game, NodeId::ROOT, Color::Black, &free, (free.len() / 3 - 1).min(12), random);
    game
}

fn random_size(random: &mut Random) -> Size {
    Size::new(5 + random.below(18) as u8, 5 + random.below(18) as u8).unwrap()
}

/// All that the tree holds from `node` down.
fn describe(game: &Game, node: NodeId) -> String {
    let tree = &game.tree;
    let mut labels: Vec<_> = tree.labels(node).collect();
    labels.sort();
    let (setups, properties): (Vec<_>, Vec<_>) = (tree.setups(node).collect(), tree.properties(node).collect());
    let children: String = tree.children(node).map(|child| describe(game, child)).collect();
    format!(
        "({:?}{children})",
        (tree.move_at(node), tree.comment(node), tree.is_marked(node), labels, setups, properties)
    )
}

/// The game after a trip through a format, and what the writer said that it dropped.
fn through(target: Format, game: &Game, encoding: &'static Encoding) -> Option<(Game, Vec<&'static str>)> {
    let (mut writer, mut bytes) = (Writer::new(target, Some(encoding)), Vec::new());
    writer.add(game.clone(), &mut bytes).unwrap().ok()?;
    let dropped = writer.finish(&mut bytes).unwrap();
    let size = (target == Format::Moves).then_some(game.size);
    let options =
        ReadOptions { size, encoding: Some(encoding).filter(|&encoding| encoding != UTF_8), ..ReadOptions::default() };
    let entry = match target {
        // Without its extension, a short `.pos` can pass for text.
        Format::Pos => super::pos::read(&bytes),
        _ => read(&bytes[..], options).next().unwrap().game,
    };
    Some((entry.unwrap(), dropped))
}

#[test]
fn sgf_keeps_everything_on_every_board() {
    let random = &mut Random::new(1);
    for _ in 0..300 {
        let mut game = random_game(random_size(random), random);
        game.rule = Rule::ALL.get(random.below(6)).copied();
        game.tree.set_property(NodeId::ROOT, "PB", &text(random)).unwrap();
        game.tree.sort_notes();
        let (again, dropped) = through(Format::Sgf, &game, UTF_8).unwrap();
        assert_eq!(describe(&again, NodeId::ROOT), describe(&game, NodeId::ROOT));
        assert_eq!((again.size, again.rule, dropped), (game.size, game.rule, Vec::new()));
    }
}

#[test]
fn set_up_stones_survive_sgf_and_the_text_form() {
    let random = &mut Random::new(2);
    for _ in 0..100 {
        let mut game = Game::new(random_size(random));
        let points: Vec<_> = game.size.points().collect();
        for _ in 0..=random.below(6) {
            let corners = [(); 2].map(|()| points[random.below(points.len())]);
            game.tree.set_up(NodeId::ROOT, Setup::Stones(Color::BOTH.get(random.below(3)).copied(), corners));
        }
        game.tree.set_up(NodeId::ROOT, Setup::ToMove(Color::BOTH[random.below(2)]));
        for target in [Format::Sgf, Format::Moves] {
            let again = through(target, &game, UTF_8).unwrap().0.position().unwrap();
            assert_eq!(again.to_string(), game.position().unwrap().to_string());
        }
    }
}

#[test]
fn variations_comments_and_labels_survive_sgf_to_lib_and_back() {
    let random = &mut Random::new(3);
    for encoding in [UTF_8, GBK, SHIFT_JIS].repeat(100) {
        let game = random_game(Size::default(), random);
        let (from_sgf, _) = through(Format::Sgf, &game, UTF_8).unwrap();
        let (from_lib, dropped) = through(Format::Lib, &from_sgf, encoding).unwrap();
        let (again, _) = through(Format::Sgf, &from_lib, UTF_8).unwrap();
        assert_eq!(describe(&again, NodeId::ROOT), describe(&game, NodeId::ROOT));
        assert_eq!(dropped, [""; 0]);
    }
}

#[test]
fn formats_without_variations_keep_the_main_line_and_own_up_to_the_rest() {
    let random = &mut Random::new(4);
    for target in [Format::Moves, Format::Psq, Format::Pos].repeat(200) {
        let size = if target == Format::Pos { Size::default() } else { random_size(random) };
        let game = random_game(size, random);
        let moves = move_string(&game).unwrap();
        let Some((again, dropped)) = through(target, &game, UTF_8) else {
            assert!(target == Format::Psq && moves.contains("--"), "{target:?} refused {moves}");
            continue;
        };
        assert_eq!((move_string(&again).unwrap(), again.size), (moves, size));
        let is_same = describe(&again, NodeId::ROOT) == describe(&game, NodeId::ROOT);
        assert_eq!(dropped.iter().all(|&loss| loss == "the board's size"), is_same);
    }
}
