//! A look-up in large RenLib files, with its time and its peak memory: `cargo bench --bench library`.

use std::io::{BufWriter, Write};

use divan::counter::BytesCount;
use divan::{AllocProfiler, Bencher};
use tempfile::NamedTempFile;
use tengen::book::Book;
use tengen::record::ReadOptions;
use tengen::{Position, Rule, Size};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const DEPTH: usize = 14;
const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;

fn main() {
    divan::main();
}

/// Writes a move and a subtree of this many nodes in all. Each ply has a row of the board, so no point comes twice.
fn write_tree(out: &mut impl Write, ply: usize, column: u64, nodes: u64, flags: u8) {
    let point = 16 * ply as u8 + column as u8 + 1;
    out.write_all(&[point, if nodes == 1 { flags | IS_LEAF } else { flags }]).unwrap();
    let children = (nodes - 1).min(if ply + 1 == DEPTH { 15 } else { 5 });
    for child in 0..children {
        let flags = if child + 1 < children { HAS_SIBLING } else { 0 };
        write_tree(out, ply + 1, (3 * child + ply as u64) % 15, (nodes - 1 + child) / children, flags);
    }
}

/// Bare moves are the worst case, since they make the most nodes. The position lies deep, so few nodes are passed over.
#[divan::bench(args = [30, 300], sample_count = 3, sample_size = 1)]
fn look_up(bencher: Bencher, megabytes: u64) {
    let file = NamedTempFile::new().unwrap();
    let mut out = BufWriter::new(file.as_file());
    out.write_all(&[&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10]].concat()).unwrap();
    write_tree(&mut out, 0, 7, megabytes * 500_000, 0);
    out.flush().unwrap();
    bencher.counter(BytesCount::new(megabytes * 1_000_000)).bench(|| {
        let book = Book::open(file.path(), ReadOptions::default()).unwrap();
        let leaf = Position::from_moves(Rule::Freestyle, Size::default(), "h15 a14 b13 c12 d11 e10 f9 g8 h7 i6");
        assert!(book.look_up(&leaf.unwrap()).is_some());
    });
}
