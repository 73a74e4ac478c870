//! Lines in, commands out.

use anyhow::{Result, bail, ensure};

use super::command::{
    Command, parse_columns_and_rows, parse_point, parse_rectangle, parse_size, parse_stone, parse_value,
};
use super::lines::{InputLine, MAX_LINE};
use super::settings::Key;
use super::verb::{DialectVerb, Verb};
use crate::game::{Error, Size};

/// No board holds more stones, so no list needs more memory.
const MAX_ENTRIES: usize = Size::MAX_AREA;

/// The commands in a stream of lines. Those that mean nothing to the engine are left out.
pub(super) struct Parser<L> {
    pub(super) lines: L,
    /// The command that cut a list short, which is still to be read.
    pub(super) held: Option<InputLine>,
    is_dialect: bool,
}

impl<L: Iterator<Item = InputLine>> Parser<L> {
    pub fn new(lines: L) -> Self {
        Self { lines, held: None, is_dialect: false }
    }

    fn parse(&mut self, line: &InputLine) -> Result<Option<Command>> {
        let (word, rest) = split_word(&line.text);
        let verb = Verb::named(word);
        // These may go unanswered, even when they are too long.
        if !matches!(verb, Some(Verb::Info | Verb::Dialect(DialectVerb::Ignored(_) | DialectVerb::Database(_)))) {
            refuse_if_cut(line)?;
        }
        let Some(verb) = verb else { return Ok(Some(Command::Unknown(Error::excerpt(word)))) };
        Ok(Some(match verb {
            Verb::Restart | Verb::Begin | Verb::About if !rest.is_empty() => bail!("{word} takes no argument"),
            Verb::Start if self.is_dialect => Command::StartOver(parse_columns_and_rows(rest)?),
            Verb::Start => Command::Start(parse_size(rest)?),
            Verb::RectStart => Command::Start(parse_rectangle(rest)?),
            Verb::Restart => Command::Restart,
            Verb::Begin => Command::Begin,
            Verb::Turn => Command::Turn(parse_point(rest)?),
            Verb::Board => Command::Board(self.list(word, rest, parse_stone)?),
            Verb::Swap2Board => Command::Swap2Board(self.list(word, rest, parse_point)?),
            Verb::TakeBack => Command::TakeBack(parse_point(rest)?),
            Verb::Play => Command::Play(parse_point(rest)?),
            Verb::Info => {
                let (key, text) = split_word(rest);
                let value = if line.is_cut { Err(Error::excerpt(text)) } else { parse_value(text) };
                return Ok(Key::named(key).map(|key| Command::Info(key, value)));
            }
            Verb::About => Command::About,
            Verb::Help => Command::Help,
            Verb::End => Command::End,
            Verb::Dialect(verb) => {
                self.is_dialect |= verb == DialectVerb::ShowInfo;
                return self.parse_dialect(verb, line, word, rest);
            }
        }))
    }

    /// The entries up to `DONE`. A faulty list is still read to its end, so that it gets one answer.
    pub(super) fn list<T>(&mut self, name: &str, rest: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let mut entries = Vec::new();
        let mut fault = (!rest.is_empty()).then(|| format!("{name} takes its stones on the following lines"));
        while let Some(line) = self.held.take().or_else(|| self.lines.next()) {
            if line.text.eq_ignore_ascii_case("DONE") {
                return fault.map_or(Ok(entries), |fault| bail!(fault));
            }
            if Verb::named(split_word(&line.text).0).is_some() {
                self.held = Some(line);
                break;
            }
            if fault.is_none() {
                match refuse_if_cut(&line).and_then(|()| parse(&line.text)) {
                    Ok(_) if entries.len() == MAX_ENTRIES => fault = Some("more stones than any board holds".into()),
                    Ok(entry) => entries.push(entry),
                    Err(cause) => fault = Some(format!("stone {}: {cause}", entries.len() + 1)),
                }
            }
        }
        bail!(fault.unwrap_or_else(|| format!("{name} must end with a line DONE")))
    }
}

impl<L: Iterator<Item = InputLine>> Iterator for Parser<L> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        loop {
            let line = self.held.take().or_else(|| self.lines.next())?;
            match self.parse(&line) {
                Ok(None) => log::debug!("ignored: {}", line.text.escape_debug()),
                Ok(command) => return command,
                Err(cause) => return Some(Command::Malformed(cause.to_string())),
            }
        }
    }
}

pub(super) fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

pub(super) fn refuse_if_cut(line: &InputLine) -> Result<()> {
    ensure!(!line.is_cut, "the line '{}' is longer than {MAX_LINE} bytes", Error::excerpt(&line.text));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Point;
    use crate::protocol::command::Owner;
    use crate::protocol::lines::lines;
    use crate::random::Random;

    fn commands(input: impl AsRef<[u8]>) -> Vec<Command> {
        Parser::new(lines(input.as_ref())).collect()
    }

    fn malformed(cause: &str) -> Command {
        Command::Malformed(cause.into())
    }

    #[test]
    fn case_and_spacing_do_not_matter() {
        let expected = [
            Command::Start(Size::new(20, 6).unwrap()),
            Command::Info(Key::TimeoutTurn, Ok(50)),
            Command::Board(vec![(Point::new(1, 2), Owner::Mover), (Point::new(3, 4), Owner::Nobody)]),
        ];
        assert_eq!(commands("RECTSTART 20,6\nINFO timeout_turn 50\nBOARD\n1,2,1\n3,4,3\nDONE"), expected);
        assert_eq!(commands("rectstart  20 , 6\nInfo\tTIMEOUT_TURN  50\nboard\n 1, 2, 1\n3,4,3\ndone"), expected);
    }

    #[test]
    fn info_values_have_64_bits_and_may_be_negative_or_fractional() {
        for (text, value) in [("8589934592", 1 << 33), ("-40", -40), ("99.7", 99), ("99999999999999999999", i64::MAX)] {
            assert_eq!(commands(format!("INFO time_left {text}")), [Command::Info(Key::TimeLeft, Ok(value))]);
        }
        assert_eq!(commands("INFO time_left nan"), [Command::Info(Key::TimeLeft, Err("nan".into()))]);
    }

    #[test]
    fn unknown_info_keys_are_dropped_however_long() {
        assert_eq!(commands(format!("INFO\nINFO evaluate 3,4\nINFO folder {}", "a".repeat(2 * MAX_LINE))), []);
    }

    #[test]
    fn a_faulty_list_is_one_command_that_names_its_first_fault() {
        let cause = "stone 2: 'h8' is not a point of the board: write x,y, both from 0";
        assert_eq!(commands("SWAP2BOARD\n1,1\nh8\n2\nDONE\nEND"), [malformed(cause), Command::End]);
        let endless = format!("BOARD\n{}DONE", "1,1,1\n".repeat(MAX_ENTRIES + 1));
        assert_eq!(commands(endless), [malformed("more stones than any board holds")]);
    }

    #[test]
    fn a_list_without_done_swallows_no_command() {
        let refusal = malformed("BOARD must end with a line DONE");
        assert_eq!(commands("BOARD\n1,1,1\nEND"), [refusal.clone(), Command::End]);
        assert_eq!(commands("BOARD\n1,1,1"), [refusal]);
    }

    #[test]
    fn after_any_noise_the_next_command_is_read() {
        let pieces = "START|RECTSTART|TURN|BOARD|SWAP2BOARD|yxboard|yxnbest|yxforbid|yxsoosorvstep4|yxshowinfo|yxdeletedatabaseall|yxeditlabeldatabase|DONE|INFO|rule|7|22|-1|256|1e999|,|,| | |\t|\n|\n|\r|\u{e9}";
        let pieces: Vec<_> = pieces.split('|').collect();
        let mut random = Random::new(1);
        for _ in 0..3000 {
            let mut input = b"\n\n".to_vec();
            for _ in 0..random.below(60) {
                match random.below(10) {
                    0 => input.push(random.below(256) as u8),
                    _ => input.extend(pieces[random.below(pieces.len())].bytes()),
                }
            }
            input.extend(b"\nTURN 3,4");
            assert_eq!(commands(&input).last(), Some(&Command::Turn(Point::new(3, 4))), "{}", input.escape_ascii());
        }
    }
}
