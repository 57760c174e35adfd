//! Logs of Bluetooth Heart Rate Measurement packets, in hexadecimal.

use std::collections::VecDeque;

use rankbeat_core::bluetooth::Measurement;

use crate::read::Unit;
use crate::read::recording::{Event, Found};
use crate::read::table::Table;
use crate::{Beat, Tick};

pub(super) fn column(table: &Table) -> Option<usize> {
    let column = table.names().iter().position(|name| name.is(&["hex", "packet", "payload"]))?;
    Measurement::decode(&bytes(table.sample.first()?.cell(column))?).is_ok().then_some(column)
}

pub(super) fn read(mut table: Table, column: usize) -> Found {
    let mut waiting = VecDeque::<Event>::new();
    Found::new("Bluetooth packets", Unit::Ticks(Tick::BLUETOOTH), move || {
        while waiting.is_empty() && table.advance()? {
            let packet = bytes(table.row.cell(column)).ok_or_else(|| {
                table.error("the packet is not hexadecimal; correct or remove it")
            })?;
            let (measurement, intervals) =
                Measurement::decode(&packet).map_err(|cause| table.error(cause.to_string()))?;
            waiting.extend(intervals.map(|ticks| -> Event {
                let is_flagged = matches!(measurement.beat(ticks), Beat::Flagged(_));
                (
                    if is_flagged { Beat::Flagged } else { Beat::Interval },
                    Tick::BLUETOOTH.to_ms(ticks.into()),
                )
            }));
        }
        Ok(waiting.pop_front())
    })
}

fn bytes(cell: &str) -> Option<Vec<u8>> {
    let digits = cell.replace("0x", "").replace([' ', '-', ':'], "");
    (0..digits.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok())
        .collect()
}
