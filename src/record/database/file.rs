//! A database as bytes: a count and that many entries, bare or in one LZ4 frame.

use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use lz4_flex::frame::{BlockMode, BlockSize, FrameDecoder, FrameEncoder, FrameInfo};

use super::key::Key;
use super::record::Record;
use super::store::Database;
use crate::record::MAX_FILE_BYTES;
use crate::text;

const LZ4_SIGNATURE: &[u8] = b"\x04\x22\x4d\x18";

/// Whether a file begins as Rapfi's do. Yixin's have no signature.
pub(in crate::record) fn is_database(head: &[u8]) -> bool {
    head.starts_with(LZ4_SIGNATURE) || head.get(16..).is_some_and(|text| text.starts_with(b"charset=")) && head[4] == 3
}

impl Database {
    pub(crate) fn read(bytes: &[u8], chosen: Option<&'static Encoding>) -> Result<Self> {
        let (is_compressed, mut unpacked) = (bytes.starts_with(LZ4_SIGNATURE), Vec::new());
        if is_compressed {
            let read = FrameDecoder::new(bytes).take(MAX_FILE_BYTES).read_to_end(&mut unpacked);
            read.context("the database is damaged or cut off")?;
        }
        let mut rest = if is_compressed { &unpacked } else { bytes };
        let count =
            u32::from_le_bytes(rest.split_off(..4).context("the database is cut off at its start")?.try_into()?);
        let mut entries = Vec::new();
        for number in 1..=count {
            let cut_off = || format!("the database is cut off in record {number} of {count}");
            let key = field(&mut rest).with_context(cut_off)?;
            if !key.is_empty() {
                let key = Key::read(key).with_context(|| format!("the database is damaged in record {number}"))?;
                entries.push((key, Record::read(field(&mut rest).with_context(cut_off)?)));
            }
        }
        ensure!(rest.is_empty(), "the database is damaged: {} bytes follow its last record", rest.len());

        let mut database =
            Self { records: entries.into_iter().collect(), charset: None, encoding: UTF_8, is_compressed };
        database.charset = database.records.remove(&Key(Key::CHARSET.into()));
        let named = database
            .charset
            .as_ref()
            .and_then(|record| text::encoding_named(str::from_utf8(&record.text).ok()?.split('"').nth(1)?));
        database.encoding = chosen.or(named).unwrap_or_else(|| {
            let texts = database.records.values().filter(|record| !record.text.is_ascii());
            text::guess(
                &texts
                    .flat_map(|record| record.text.iter().chain(b"\n"))
                    .copied()
                    .take(text::SAMPLE_BYTES)
                    .collect::<Vec<_>>(),
            )
        });
        Ok(database)
    }

    /// Writes it in the form that it was read in.
    pub(crate) fn write(&self, out: &mut dyn Write) -> Result<()> {
        if !self.is_compressed {
            return self.write_bare(out);
        }
        let frame =
            FrameInfo::new().block_size(BlockSize::Max64KB).block_mode(BlockMode::Linked).content_checksum(true);
        let mut encoder = FrameEncoder::with_frame_info(frame, out);
        self.write_bare(&mut encoder)?;
        Ok(encoder.try_finish()?)
    }

    fn write_bare(&self, out: &mut dyn Write) -> Result<()> {
        out.write_all(&u32::try_from(self.records.len() + self.charset.iter().len())?.to_le_bytes())?;
        let charset = self.charset.iter().map(|record| (&Key::CHARSET[..], record));
        for (key, record) in charset.chain(self.records().map(|(key, record)| (&*key.0, record))) {
            for field in [key, &record.body()] {
                out.write_all(&u16::try_from(field.len())?.to_le_bytes())?;
                out.write_all(field)?;
            }
        }
        Ok(())
    }
}

/// A length in two bytes, and that many more.
fn field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u16::from_le_bytes(rest.split_off(..2)?.try_into().ok()?);
    rest.split_off(..length.into())
}
