//! Libraries in each format against a plain model, which knows positions by their canonical form.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::{Book, MoveValue};
use crate::game::{Point, Position, Rule, Size, Symmetry};
use crate::random::Random;
use crate::record::{self, Format, Game, ReadOptions, Writer};
use crate::{Engine, Limits};

const FORMATS: [Format; 3] = [Format::Lib, Format::Sgf, Format::Db];

fn empty() -> Position {
    Position::new(Rule::Freestyle, Size::default())
}

fn form(position: &Position) -> Position {
    position.canonical().0
}

/// The positions of a game so near the centre that it often meets another, or a mirror image of one.
fn random_line(random: &mut Random) -> Vec<Position> {
    let mut points: Vec<_> =
        empty().empty_points().filter(|point| point.distance(Size::default().centre()) <= 1).collect();
    random.shuffle(&mut points);
    (0..=1 + random.below(5))
        .map(|count| Position::from_points(Rule::Freestyle, Size::default(), &points[..count]).unwrap())
        .collect()
}

fn turned(position: &Position, random: &mut Random) -> Position {
    let symmetry = Symmetry::all(position.size()).nth(random.below(8)).unwrap();
    position.mapped(|point| symmetry.apply(point, position.size()))
}

fn saved(book: &Book) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.write(&mut bytes).unwrap();
    bytes
}

fn read(bytes: Vec<u8>) -> Book {
    let book = Book::read(bytes, ReadOptions::default()).unwrap();
    assert!(book.faults().is_empty());
    book
}

#[derive(Default)]
struct Model {
    moves: HashSet<(Position, Position)>,
    comments: HashMap<Position, String>,
    /// By the positions before and after the point.
    labels: HashMap<(Position, Position), String>,
}

impl Model {
    fn add(&mut self, line: &[Position]) {
        self.moves.extend(line.windows(2).map(|pair| (form(&pair[0]), form(&pair[1]))));
    }

    fn positions(&self) -> HashSet<&Position> {
        self.moves.iter().flat_map(|(before, after)| [before, after]).collect()
    }

    /// A database has no links, so it knows every move into a position that it holds.
    fn check(&self, book: &Book, format: Format, random: &mut Random) {
        let held = self.positions();
        for &known in &held {
            let position = turned(known, random);
            let page = book.look_up(&position).unwrap_or_else(|| panic!("{format:?} lacks {position}"));
            let after = |point| form(&position.after(point).unwrap());
            let near = position.empty_points().filter(|point| point.distance(Size::default().centre()) <= 1);
            let is_known = |next: &Position| {
                self.moves.contains(&(known.clone(), next.clone())) || format == Format::Db && held.contains(next)
            };
            let expected: HashSet<_> = near.map(|point| after(Some(point))).filter(is_known).collect();
            assert_eq!(
                page.moves.iter().map(|each| after(each.point)).collect::<HashSet<_>>(),
                expected,
                "{format:?} {position}"
            );
            assert_eq!(page.comment.as_ref(), self.comments.get(known), "{format:?} {position}");
            let labels: HashMap<_, _> = page.labels.iter().map(|(&point, text)| (after(Some(point)), text)).collect();
            let expected =
                self.labels.iter().filter(|(pair, _)| pair.0 == *known).map(|(pair, text)| (pair.1.clone(), text));
            assert_eq!(labels, expected.collect(), "{format:?} {position}");
        }
    }
}

fn random_library(format: Format, merges: bool, random: &mut Random) -> (Book, Model) {
    let (mut model, mut writer, mut bytes) = (Model::default(), Writer::new(format, None), Vec::new());
    if merges {
        writer.merge_transpositions();
    }
    for _ in 0..12 {
        let line = random_line(random);
        model.add(&line);
        writer.add(Game::from_position(&line[line.len() - 1]), &mut bytes).unwrap().unwrap();
    }
    writer.flush_merged(&mut bytes).unwrap();
    writer.finish(&mut bytes).unwrap();
    (read(bytes), model)
}

#[test]
fn a_position_is_found_under_any_symmetry_and_order_merged_or_not() {
    let random = &mut Random::new(1);
    for (round, format) in FORMATS.repeat(10).into_iter().enumerate() {
        let (book, model) = random_library(format, round % 2 == 0, random);
        model.check(&book, format, random);
        assert_eq!(book.look_up(&empty().after(Some(Point::new(0, 0))).unwrap()), None);
        if round % 2 == 0 && format != Format::Db {
            let nodes: u64 = book.look_up(&empty()).unwrap().moves.iter().map(|known| known.nodes).sum();
            assert_eq!(nodes, model.moves.len() as u64);
        }
    }
}

#[test]
fn edits_agree_with_the_model_and_survive_saving() {
    let random = &mut Random::new(2);
    for format in FORMATS.repeat(8) {
        let (mut book, mut model) = random_library(format, false, random);
        for round in 0..15 {
            let line = random_line(random);
            let moves: Vec<_> = line[1..].iter().map(Position::last_move).collect();
            book.add_line(&empty(), &moves).unwrap();
            model.add(&line);
            let index = random.below(moves.len());
            let (position, text) = (&line[index], format!("表]{round}"));
            book.set_comment(&turned(position, random), &text).unwrap();
            model.comments.insert(form(position), text.clone());
            let pair = (form(position), form(&line[index + 1]));
            if let Entry::Vacant(entry) = model.labels.entry(pair) {
                book.set_label(position, moves[index].unwrap(), &text).unwrap();
                entry.insert(text);
            }
        }
        model.check(&read(saved(&book)), format, random);
    }
}

#[test]
fn a_deleted_line_leaves_the_file_as_it_was_before_the_line_was_added() {
    let random = &mut Random::new(3);
    let fixture = |name| std::fs::read(format!("{}/tests/games/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut files = ["tree.lib", "gbk.sgf", "shift-jis.sgf"].map(fixture).to_vec();
    files.extend([Format::Lib, Format::Db].map(|format| saved(&random_library(format, false, random).0)));
    for bytes in files {
        let mut book = read(bytes.clone());
        assert_eq!(saved(&book), bytes);
        let (start, corner) = (book.start().clone(), Point::new(0, 1));
        let before = book.look_up(&start);
        book.add_line(&start, &[Some(corner), Some(Point::new(1, 1))]).unwrap();
        book.set_label(&start, corner, "表").unwrap();
        assert_eq!(book.look_up(&start).unwrap().labels[&corner], "表");
        book.delete(&start.after(Some(corner)).unwrap()).unwrap();
        assert_eq!(book.look_up(&start), before);
        // SGF needs brackets and a semicolon around a line once it has a sibling.
        let without_brackets =
            |bytes: &[u8]| bytes.iter().copied().filter(|byte| !b"(;)\n".contains(byte)).collect::<Vec<_>>();
        assert_eq!(without_brackets(&saved(&book)), without_brackets(&bytes), "{}", saved(&book).escape_ascii());
    }
}

#[test]
fn no_cut_off_library_can_be_edited() {
    for format in FORMATS {
        let bytes = saved(&random_library(format, true, &mut Random::new(4)).0);
        // Until its first line has ended, a RenLib file looks like one of those that set no flags.
        // Every record of a database comes before LZ4's end mark.
        let (first, spare) = match format {
            Format::Lib => (34, 0),
            Format::Db => (1, 8),
            _ => (1, bytes.len() - bytes.trim_ascii_end().len()),
        };
        for length in first..bytes.len() - spare {
            let edited = Book::read(bytes[..length].into(), ReadOptions::default())
                .and_then(|mut book| book.set_comment(&empty(), "a"));
            assert!(edited.is_err(), "{format:?} cut to {length} of {}", bytes.len());
        }
    }
}

#[test]
fn growing_backs_values_up_and_carries_on_from_the_file() {
    let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 a1 h9 o15 c3 g8").unwrap();
    for format in FORMATS {
        let (mut book, mut sizes) = (Book::new(format, ReadOptions::default()).unwrap(), Vec::new());
        let opening = Position::from_moves(Rule::Freestyle, Size::default(), "h8 i9 j6").unwrap();
        for _ in 0..2 {
            book.grow(&mut Engine::new(), &opening, &Limits::nodes(10_000)).unwrap();
            book = read(saved(&book));
            let moves = book.look_up(&opening).unwrap().moves;
            sizes.push(moves.iter().map(|known| known.nodes).sum::<u64>());
            for known in moves.iter().filter(|known| known.nodes > 1) {
                let replies = book.look_up(&opening.after(known.point).unwrap()).unwrap().moves;
                let best = replies.iter().map(|reply| reply.value.unwrap().win_rate()).fold(0.0, f64::max);
                assert!((known.value.unwrap().win_rate() + best - 1.0).abs() < 0.02, "{format:?}");
            }
        }
        assert!(10 < sizes[0] && sizes[0] < sizes[1], "{format:?} {sizes:?}");

        let three = position.after(Some("h10".parse().unwrap())).unwrap().after(Some("a15".parse().unwrap())).unwrap();
        book.grow(&mut Engine::new(), &three, &Limits::nodes(10_000)).unwrap();
        assert_eq!(read(saved(&book)).look_up(&three).unwrap().moves[0].value, Some(MoveValue::Win(Some(3))));
    }
}

#[test]
fn a_tree_keeps_its_comments_labels_and_values_through_a_database() {
    let sgf = "(;SZ[15];B[hh];W[hg]C[two\nlines]LB[ig:A 60%][aa:far];B[ig])";
    let converted = |bytes: &[u8], format| {
        let (games, mut out) =
            (record::read(bytes, ReadOptions::default()).map(|entry| entry.game.unwrap()), Vec::new());
        record::write(games, format, &mut out).unwrap();
        out
    };
    let database = converted(sgf.as_bytes(), Format::Db);
    assert_eq!(converted(&database, Format::Db), database);
    let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 h9").unwrap();
    let page = read(converted(&database, Format::Sgf)).look_up(&position).unwrap();
    assert_eq!((page.comment.as_deref(), page.moves[0].label.as_deref()), (Some("two\nlines"), Some("A 60%")));
    assert!(page.labels.values().any(|label| label == "far"));
}

#[test]
fn a_deletion_keeps_all_that_another_order_of_moves_leads_to() {
    let random = &mut Random::new(5);
    for format in FORMATS.repeat(20) {
        let (mut book, mut model) = random_library(format, true, random);
        let mut held: Vec<_> =
            model.positions().into_iter().filter(|position| position.stones().count() == 2).cloned().collect();
        held.sort_by_key(Position::to_string);
        book.delete(&held[0]).unwrap();
        model.moves.retain(|(_, after)| *after != held[0]);
        for _ in 0..6 {
            let reached: HashSet<_> = model.moves.iter().map(|(_, after)| after.clone()).chain([empty()]).collect();
            model.moves.retain(|(before, _)| reached.contains(before));
        }
        let book = read(saved(&book));
        assert!(model.positions().into_iter().all(|position| book.look_up(position).is_some()), "{format:?}");
        if format != Format::Db {
            model.check(&book, format, random);
        }
    }
}

#[test]
fn a_game_under_another_rule_is_left_alone_and_so_is_a_result() {
    let sgf = "(;RU[freestyle]C[free];B[hh])(;RU[renju]C[renju]LB[hh:W9];B[hh])";
    let mut book = Book::read(sgf.into(), ReadOptions { rule: Some(Rule::Renju), ..ReadOptions::default() }).unwrap();
    let (start, centre) = (book.start().clone(), Size::default().centre());
    book.change(&[(start.clone(), super::change::Change::Value(centre, MoveValue::Estimate(5), 9))]).unwrap();
    let page = book.look_up(&start).unwrap();
    assert_eq!((page.comment.as_deref(), page.moves[0].value), (Some("renju"), Some(MoveValue::Win(Some(9)))));
    book.delete(&start.after(Some(centre)).unwrap()).unwrap();
    assert_eq!(saved(&book), b"(;RU[freestyle]C[free];B[hh])(;RU[renju]C[renju])");
}
