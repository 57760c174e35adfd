//! Heartbeats as text: a column of a table, a row of one, or a section of a report.

mod clock;
mod columns;
mod meaning;
mod packets;
mod rows;
mod sections;

use std::collections::VecDeque;

use clock::Clock;
use meaning::{Meaning, Series};
pub(super) use rows::ids as row_ids;

use super::{Event, Found};
use crate::Beat;
use crate::read::table::{Content, Lines, Table};
use crate::read::{Options, ReadError, Source};

pub(super) fn read(source: Source, options: &Options) -> Result<Found, ReadError> {
    let mut lines = Lines::new(source);
    lines
        .look_ahead(|lines| lines.sample().next().is_some_and(|line| !sections::is_start(line)))?;
    if let Some(section) = sections::find(&mut lines)? {
        return section.read(lines, options);
    }
    let table = Table::of_numbers(lines, Content::Heartbeats, options.decimal)?;
    if let Some(column) = packets::column(&table).filter(|_| options.column.is_none()) {
        Ok(packets::read(table, column))
    } else if options.row.is_some() || options.column.is_none() && rows::are_series(&table) {
        rows::read(table, options)
    } else {
        Ok(columns::plan(&table, options)?.run(table))
    }
}

/// How the rows of a table become events.
struct Plan {
    layout: String,
    width: usize,
    column: usize,
    meaning: Meaning,
    clock: Option<Clock>,
    /// Columns, each with the truth value that marks a row as invalid.
    flags: Vec<(usize, bool)>,
    /// A column that says whose each row is.
    subject: Option<usize>,
    /// A cell that starts so ends the data.
    end_mark: Option<char>,
}

impl Plan {
    fn run(self, mut table: Table) -> Found {
        let Self { layout, width, column, meaning, mut clock, flags, subject, end_mark } = self;
        let (mut series, mut waiting) = (Series::new(meaning), VecDeque::<Event>::new());
        let (mut follows_empty_cell, mut owner) = (false, None);
        Found::new(layout, meaning.unit, move || {
            while waiting.is_empty() && table.advance()? {
                if end_mark.is_some_and(|mark| table.row.cell(0).starts_with(mark)) {
                    break;
                }
                table.check_width(width)?;
                if let Some(name) =
                    subject.map(|column| table.row.cell(column)).filter(|name| !name.is_empty())
                    && owner.get_or_insert_with(|| name.to_owned()) != name
                {
                    return Err(table.error(
                        "another subject starts here; give each a file, or a row, of its own",
                    ));
                }
                if table.row.cell(column).is_empty() {
                    follows_empty_cell = true;
                    continue;
                }
                let ms = series.push(table.number(column)?).map_err(|cause| table.error(cause))?;
                let Some(ms) = ms else { continue };
                let gap = clock.as_mut().and_then(|clock| clock.gap_before(&table, ms));
                let gap = gap.or(std::mem::take(&mut follows_empty_cell).then_some(0.0));
                waiting.extend(gap.map(|ms| -> Event { (Beat::Gap, ms) }));
                let is_flagged =
                    flags.iter().any(|&(column, bad)| truth(table.row.cell(column)) == Some(bad));
                waiting.push_back((if is_flagged { Beat::Flagged } else { Beat::Interval }, ms));
            }
            Ok(waiting.pop_front())
        })
    }
}

fn truth(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "1" | "1.0" | "1,0" | "true" | "yes" | "wahr" | "vrai" | "flagged" => Some(true),
        "0" | "0.0" | "0,0" | "false" | "no" | "falsch" | "faux" => Some(false),
        _ => None,
    }
}
