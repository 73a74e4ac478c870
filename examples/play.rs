//! The engine plays a game of renju against itself, under the Soosorv-8 opening rule.

use tengen::opening::{Negotiation, OpeningRule, choose};
use tengen::{Engine, Limits, Outcome, Rule, Size};

fn main() -> anyhow::Result<()> {
    let (mut engine, limits) = (Engine::new(), Limits::nodes(5_000));
    let mut opening = Negotiation::new(OpeningRule::SOOSORV_8, Rule::Renju, Size::default())?;
    while opening.step().is_some() {
        println!("{} must {}", opening.actor(), opening.duty());
        opening.act(&choose(&mut engine, &opening, &limits, 1)?.action)?;
    }

    let mut position = opening.position().clone();
    while position.outcome().is_none() {
        if position.legal_moves().next().is_some() {
            position.play(engine.analyze(&position, &limits)?.best())?;
        } else {
            position.pass();
        }
    }
    match position.outcome().and_then(Outcome::winner) {
        Some(winner) => println!("{winner} wins: {position}"),
        None => println!("drawn: {position}"),
    }
    Ok(())
}
