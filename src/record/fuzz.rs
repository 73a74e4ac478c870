//! A mutation fuzzer for each reader. It is a quick seeded test, unless `TENGEN_FUZZ_SECONDS` gives it a time.

use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use encoding_rs::{GBK, SHIFT_JIS, UTF_8, UTF_16LE};

use super::format::FileKind;
use super::read::read_as;
use super::{Format, Game, ReadOptions, Writer, move_string, read};
use crate::book::Book;
use crate::game::{Color, Rule};
use crate::random::Random;

const QUICK_INPUTS: u64 = 500;
const MAX_INPUT_BYTES: usize = 32 << 10;
/// No input takes a hundredth of this, so only a hang reaches it.
const HANG: Duration = Duration::from_secs(60);

const WORDS: [&[u8]; 30] = [
    b"(",
    b")",
    b"(;",
    b";B[hh]",
    b"W[]",
    b"AB[aa:oo]",
    b"AE[hh]",
    b"PL[W]",
    b"SZ[22:5]",
    b"LB[hh:",
    b"\\",
    b"]",
    b"\r\n",
    b",",
    b"-",
    b"--",
    b"/",
    b"255",
    b"-9223372036854775808",
    b"99999999999999999999",
    b"\xff\xfe",
    b"\xef\xbb\xbf",
    b"\x00\x00",
    b"\x1b[2J",
    b"\xe8\x8a\xb1",
    b"<game>",
    b"</game>",
    b"<move>",
    b"&#x1b;",
    b"?mvs=",
];

fn mutate(bytes: &mut Vec<u8>, donor: &[u8], random: &mut Random) {
    let at = random.below(bytes.len() + 1);
    let longest = 1 << random.below(7);
    let end = (at + 1 + random.below(longest)).min(bytes.len());
    let from = random.below(donor.len());
    let (range, new) = match random.below(16) {
        0..=2 => (at..end.min(at + 1), vec![random.next_u64() as u8]),
        3..=5 => (at..end.min(at + 1), vec![donor[from]]),
        6 | 7 => (at..end.min(at + 1), bytes.get(at).map(|byte| byte ^ (1 << random.below(8))).into_iter().collect()),
        8 | 9 => (at..end, Vec::new()),
        10 | 11 => (at..at, WORDS[random.below(WORDS.len())].to_vec()),
        12 | 13 => (at..at, donor[from..].iter().take(longest).copied().collect()),
        14 => {
            let most = 1 << random.below(15);
            (at..at, bytes[at..end].repeat(random.below(most)))
        }
        _ => (at..bytes.len(), Vec::new()),
    };
    bytes.splice(range, new);
    bytes.truncate(MAX_INPUT_BYTES);
}

fn last_board(game: &Game) -> (Vec<Option<Color>>, Color) {
    let position = game.position().unwrap();
    (game.size.points().map(|point| position.stone_at(point)).collect(), position.to_move())
}

/// Reads the bytes as `format` and as whatever they seem to be. What is read must survive writing in one format.
fn exercise(format: FileKind, bytes: &[u8], seed: u64) -> bool {
    let mut random = Random::new(seed);
    let options = ReadOptions {
        rule: (random.below(4) == 0).then_some(Rule::Renju),
        size: ["5", "20", "22x9"].get(random.below(24)).map(|size| size.parse().unwrap()),
        encoding: [GBK, SHIFT_JIS, UTF_16LE].get(random.below(48)).copied(),
        ..ReadOptions::default()
    };
    read(bytes, options).for_each(drop);
    if let Ok(mut book) = Book::read(bytes.into(), options) {
        let (start, point) = (book.start().clone(), book.start().size().centre());
        if book.add_line(&start, &[Some(point)]).and_then(|()| book.set_comment(&start, "new")).is_ok() {
            assert_eq!(book.look_up(&start).unwrap().comment.as_deref(), Some("new"));
        }
    }
    let entries = read_as(format, bytes, 0, options).into_iter().flatten();
    let mut accepted = false;
    for game in entries.filter_map(|entry| entry.game.ok()).take(4) {
        accepted = true;
        let targets = [
            (Format::Moves, FileKind::List),
            (Format::Psq, FileKind::Psq),
            (Format::Sgf, FileKind::Sgf),
            (Format::Lib, FileKind::Lib),
            (Format::Pos, FileKind::Pos),
        ];
        let (target, format) = targets[random.below(targets.len())];
        let (mut writer, mut written) = (Writer::new(target, Some(UTF_8)), Vec::new());
        if writer.add(game.clone(), &mut written).unwrap().is_err() {
            continue;
        }
        writer.finish(&mut written).unwrap();
        let options = ReadOptions { size: Some(game.size), ..ReadOptions::default() };
        let again = read_as(format, &written[..], 0, options).unwrap().next().unwrap().game.unwrap();
        // A library merges equal moves and has no empty variations, either of which can lengthen its main line.
        if target != Format::Lib || !game.tree.has_variations() {
            assert_eq!(last_board(&again), last_board(&game), "{target:?}");
            if game.plain_moves().is_some() {
                assert_eq!(move_string(&again).unwrap(), move_string(&game).unwrap(), "{target:?}");
            }
        }
        assert!(target != Format::Sgf || !written.contains(&0x1b), "an escape code was written");
    }
    accepted
}

fn fuzz(format: FileKind, fixtures: &[&str]) {
    let fixture = |name| fs::read(format!("{}/tests/games/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut corpus: Vec<_> = fixtures.iter().map(fixture).collect();
    let seconds = env::var("TENGEN_FUZZ_SECONDS").ok().map(|seconds| seconds.parse().unwrap());
    let current = Arc::new(Mutex::new(Vec::new()));
    let (progress, watchdog) = sync_channel(1);
    let shared = Arc::clone(&current);
    let worker = thread::spawn(move || {
        let (mut random, start, originals) = (Random::new(format as u64), Instant::now(), corpus.len());
        let (mut tried, mut accepted, mut most_memory) = (0, 0, 0);
        while seconds.map_or(tried < QUICK_INPUTS, |seconds| start.elapsed().as_secs() < seconds) {
            let parents = if random.below(2) == 0 { originals } else { corpus.len() };
            let mut bytes = corpus[random.below(parents)].clone();
            for _ in 0..=random.below(4) {
                mutate(&mut bytes, &corpus[random.below(originals)], &mut random);
            }
            if format == FileKind::Pos && random.below(2) == 0 && !bytes.is_empty() {
                bytes[0] = (bytes.len() - 1) as u8;
            }
            shared.lock().unwrap().clone_from(&bytes);
            let mut is_game = false;
            let memory = allocation_counter::measure(|| is_game = exercise(format, &bytes, tried)).bytes_max;
            assert!(memory < (1 << 20) + 400 * bytes.len() as u64, "{memory} bytes were allocated");
            (tried, accepted, most_memory) = (tried + 1, accepted + u64::from(is_game), most_memory.max(memory));
            // Mutants that still read breed further, which takes the search far from the fixtures.
            if is_game && bytes.len() < 2048 {
                if corpus.len() == 1000 {
                    corpus.swap_remove(originals + random.below(1000 - originals));
                }
                corpus.push(bytes);
            }
            if tried % 64 == 0 {
                progress.try_send(()).ok();
            }
        }
        println!("{format:?}: {tried} inputs, {accepted} read as games, at most {most_memory} bytes in use");
        assert!(0 < accepted && accepted < tried, "the mutants must be both good and bad");
    });
    let ending = std::iter::repeat_with(|| watchdog.recv_timeout(HANG)).find_map(Result::err);
    let is_sound = ending == Some(RecvTimeoutError::Disconnected) && worker.join().is_ok();
    assert!(is_sound, "a panic or a hang on b\"{}\"", current.lock().unwrap().escape_ascii());
}

macro_rules! fuzz_tests {
    ($($name:ident: $format:ident $fixtures:expr;)*) => {$(
        #[test]
        fn $name() {
            fuzz(FileKind::$format, &$fixtures);
        }
    )*};
}

fuzz_tests! {
    no_db_breaks_its_reader: Db ["bare.db"];
    no_lib_breaks_its_reader: Lib ["tree.lib"];
    no_list_breaks_its_reader: List ["positions.txt", "offsets.txt"];
    no_pos_breaks_its_reader: Pos ["line.pos"];
    no_psq_breaks_its_reader: Psq ["judge.psq"];
    no_rec_breaks_its_reader: Rec ["early.rec"];
    no_rif_breaks_its_reader: Rif ["database.rif"];
    no_sav_breaks_its_reader: Sav ["board.sav"];
    no_sgf_breaks_its_reader: Sgf ["study.sgf", "gbk.sgf", "shift-jis.sgf"];
}
