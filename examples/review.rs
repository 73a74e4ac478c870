//! Lists the errors in each game of a file: `cargo run --example review -- tests/games/judge.psq`.

use anyhow::Context;
use tengen::record::{self, ReadOptions};
use tengen::review::review;
use tengen::{Engine, Limits, Point};

fn main() -> anyhow::Result<()> {
    let path = std::env::args_os().nth(1).context("name a game file")?;
    let name = |point: Option<Point>| point.map_or("pass".into(), |point| point.to_string());
    for entry in record::open(path.as_ref(), ReadOptions::default()) {
        let review = review(entry.game?, &mut Engine::new(), &Limits::nodes(10_000))?;
        println!("a game of {} moves", review.verdicts.len());
        for (number, verdict) in (1..).zip(&review.verdicts).filter(|(_, verdict)| !verdict.judgement.marks.is_empty())
        {
            let (played, best) = (name(verdict.turn.point), name(verdict.best.moves[0]));
            println!("{number}. {played}: {:?}, and {best} was best", verdict.judgement.marks);
        }
    }
    Ok(())
}
