//! Saved rank invariants.

use std::io::{Cursor, Read};

use super::{Array, IntoSource, Problem, ReadError, Source, npy};
use crate::bifiltration::{Axis, RankInvariant};
use crate::write::{INVARIANT_KEY, INVARIANT_VERSION};

/// Whether a source is an archive, as a saved rank invariant is.
pub fn is_archive(source: &mut Source) -> Result<bool, ReadError> {
    Ok(source.peek()?.starts_with(b"PK\x03\x04"))
}

/// Reads what [`write::rank_invariant`](crate::write::rank_invariant) saved.
pub fn rank_invariant(source: impl IntoSource) -> Result<RankInvariant, ReadError> {
    let mut source = source.into_source()?;
    let (name, mut bytes) = (source.name.clone(), Vec::new());
    let error = |cause: String| {
        ReadError::of(
            &name,
            Problem::Format(format!(
                "{cause}; give an .npz file that `rankbeat rank-invariant` saved"
            )),
        )
    };
    source.bytes.read_to_end(&mut bytes).map_err(|cause| ReadError::of(&name, cause))?;
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| error(cause.to_string()))?;
    let mut array = |key: &str| {
        let (mut file, mut bytes) = (
            archive
                .by_name(&format!("{key}.npy"))
                .map_err(|cause| error(format!("{key}: {cause}")))?,
            Vec::new(),
        );
        file.read_to_end(&mut bytes).map_err(|cause| error(cause.to_string()))?;
        npy::read(Source::new(&name, Cursor::new(bytes)), false).map(|Array { values, .. }| values)
    };
    if array(INVARIANT_KEY)? != [f64::from(INVARIANT_VERSION)] {
        return Err(ReadError::of(
            &name,
            "the rank invariant is of a newer format; update rankbeat",
        ));
    }
    let degree = array("dim")?.first().map_or(0, |&degree| degree as usize);
    let [levels, radii] = [array("levels")?, array("radii")?]
        .map(|values| Axis::new(values).map_err(|cause| error(cause.to_string())));
    let ranks = array("rank")?.into_iter().map(|rank| rank as u32).collect();
    RankInvariant::new(degree, [levels?, radii?], ranks)
        .ok_or_else(|| error("the ranks do not fit the axes".into()))
}
