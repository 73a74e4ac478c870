//! What a build without the feature `database` does instead: it says so once.

use std::io::Write;

use anyhow::Result;

use super::command::DatabaseCommand;
use crate::engine::Analysis;
use crate::game::Position;
use crate::limits::Limits;
use crate::protocol::reply::Reply;
use crate::protocol::session::Session;
use crate::protocol::settings::Key;

impl<W: Write> Session<W> {
    pub(in crate::protocol) fn switch_database(&mut self) -> Result<()> {
        if self.settings.limit(Key::UseDatabase).is_some() && !std::mem::replace(&mut self.database.is_told, true) {
            self.output.send(Reply::Message("this build of tengen has no database"));
        }
        Ok(())
    }

    pub(in crate::protocol) fn obey_database(&mut self, _: Result<DatabaseCommand, String>) -> Result<()> {
        Ok(())
    }

    pub(in crate::protocol) fn close_database(&mut self) -> Result<()> {
        Ok(())
    }

    pub(in crate::protocol) fn recall(&self, _: &Position, _: &mut Limits) -> Option<()> {
        None
    }

    pub(in crate::protocol) fn remember(&mut self, _: &Position, _: Option<()>, analysis: Analysis) -> Analysis {
        analysis
    }
}
