//! Rank invariants, and what is read from them.

use std::io::{self, Cursor, Write};

use npyz::{AutoSerialize, WriterBuilder};
use serde_json::Value;
use zip::write::SimpleFileOptions;

use super::records::{Format, Record, Records, record};
use crate::bifiltration::{RankInvariant, Rectangle};

pub(crate) const INVARIANT_KEY: &str = "rankbeat_rank_invariant";
pub(crate) const INVARIANT_VERSION: u32 = 1;

fn npy<T: AutoSerialize>(shape: &[usize], values: &[T]) -> io::Result<Vec<u8>> {
    let (mut bytes, shape) =
        (Vec::new(), shape.iter().map(|&length| length as u64).collect::<Vec<_>>());
    let mut writer =
        npyz::WriteOptions::new().default_dtype().shape(&shape).writer(&mut bytes).begin_nd()?;
    values.iter().try_for_each(|value| writer.push(value))?;
    writer.finish().map(|()| bytes)
}

/// Writes NumPy's `.npz`, with the arrays `levels`, `radii`, `rank` and `dim`.
pub fn rank_invariant(mut out: impl Write, invariant: &RankInvariant) -> io::Result<()> {
    let [levels, radii] = invariant.axes().each_ref().map(|axis| axis.values());
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (key, bytes) in [
        (INVARIANT_KEY, npy(&[], &[INVARIANT_VERSION])?),
        ("dim", npy(&[], &[invariant.degree() as u32])?),
        ("levels", npy(&[levels.len()], levels)?),
        ("radii", npy(&[radii.len()], radii)?),
        (
            "rank",
            npy(
                &[levels.len(), radii.len()].repeat(2),
                &invariant.ranks().iter().map(|&rank| rank as i32).collect::<Vec<_>>(),
            )?,
        ),
    ] {
        archive.start_file(
            format!("{key}.npy"),
            SimpleFileOptions::default().large_file(bytes.len() >= 1 << 31),
        )?;
        archive.write_all(&bytes)?;
    }
    out.write_all(archive.finish()?.get_ref())
}

/// What to show of a rank invariant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The ranks that are not 0.
    Ranks,
    /// The Betti number at each cell.
    Hilbert,
    /// The rectangles.
    SignedBarcode,
    /// So many layers of the landscape at each cell.
    Landscape(u32),
}

/// Writes a view as rows.
pub fn view(
    out: impl Write,
    invariant: &RankInvariant,
    view: View,
    format: Format,
) -> io::Result<()> {
    let [levels, radii] = invariant.axes().each_ref().map(|axis| axis.values());
    let at = |[level, radius]: [usize; 2]| {
        record([("level", levels[level].into()), ("radius", radii[radius].into())])
    };
    let cells =
        (0..levels.len()).flat_map(|level| (0..radii.len()).map(move |radius| [level, radius]));
    let rectangle = |Rectangle { birth, death, multiplicity }: Rectangle| {
        let [to_level, to_radius] = death.map(|end| format.death(end));
        record([
            ("level", birth[0].into()),
            ("radius", birth[1].into()),
            ("to_level", to_level),
            ("to_radius", to_radius),
            ("multiplicity", multiplicity.into()),
        ])
    };
    let rows: Box<dyn Iterator<Item = Record>> = match view {
        View::Hilbert => {
            Box::new(cells.map(|cell| at(cell).and([("betti", invariant.rank(cell, cell).into())])))
        }
        View::SignedBarcode => Box::new(invariant.signed_barcode().into_iter().map(rectangle)),
        View::Ranks => {
            Box::new(invariant.pairs().filter(|&(from, to)| invariant.rank(from, to) > 0).map(
                |(from, to)| {
                    at(from).and([
                        ("to_level", levels[to[0]].into()),
                        ("to_radius", radii[to[1]].into()),
                        ("rank", invariant.rank(from, to).into()),
                    ])
                },
            ))
        }
        View::Landscape(layers) => {
            let layers: Vec<_> = (1..=layers).map(|layer| invariant.landscape(layer)).collect();
            Box::new(cells.map(move |cell| {
                at(cell).and((1..).zip(&layers).map(|(layer, heights): (u32, _)| {
                    (format!("layer_{layer}"), Value::from(heights[cell[0]][cell[1]]))
                }))
            }))
        }
    };
    let mut records = Records::new(out, format);
    rows.into_iter().try_for_each(|row| records.push(&row))?;
    records.finish()
}
