//! Pictures of functions of barcodes.

use super::figure::{Figure, Ink, Marks, Numerals, with_unit};
use crate::diagram::ComparisonError;
use crate::metric::Metric;
use crate::rank::{Envelope, Measure, SampledRank};
use crate::vector::Landscape;
use crate::{Barcode, Grid};

/// The top layers of a landscape.
pub fn landscape(landscape: &Landscape, layers: usize, unit: Option<&str>) -> Figure {
    let figure = Figure::new("Landscape", with_unit("level", unit), with_unit("height", unit));
    landscape.layers().take(layers).enumerate().fold(figure, |figure, (layer, corners)| {
        figure.with(
            Marks::Lines(vec![corners]),
            Ink::Series(layer),
            if layer < 6 { format!("layer {}", layer + 1) } else { String::new() },
        )
    })
}

/// A rank function and its envelope along the pairs of levels that lie `gap` apart.
pub fn envelope(envelope: Envelope, grid: Grid, gap: f64, unit: Option<&str>) -> Figure {
    let gap = envelope.barcode.direction().sign() * gap;
    let line = |rank: &dyn Fn(f64, f64) -> Option<usize>| {
        // A hair more keeps rounding from closing a gap of just twice the error.
        let points =
            grid.levels().filter_map(|x| Some([x, rank(x, x + gap * (1.0 + 1e-9))? as f64]));
        Marks::Lines(vec![points.collect()])
    };
    Figure::new(
        &format!("Rank function under an error of {}", envelope.error),
        with_unit("x", unit),
        format!("bars from x to x {gap:+}"),
    )
    .with(line(&|x, y| envelope.most(x, y)), Ink::Series(1), "at most")
    .with(line(&|x, y| Some(envelope.barcode.rank(x, y))), Ink::Series(0), "measured")
    .with(line(&|x, y| Some(envelope.least(x, y))), Ink::Series(2), "at least")
}

/// How the Lᵖ distance on ever finer grids over `domain` nears the exact one.
pub fn convergence(
    a: &Barcode,
    b: &Barcode,
    p: f64,
    domain: [f64; 2],
) -> Result<Figure, ComparisonError> {
    let exact = Metric::Rank { p, measure: Measure { domain: Some(domain), ..Measure::AREA } }
        .distance(a, b)?;
    let on_grid = |step: i32| {
        let levels = 2f64.powf(f64::from(step) / 3.0).round();
        let grid = Grid::new(domain[0], domain[1], levels as usize)
            .map_err(|_| ComparisonError::Measure)?;
        Ok([levels.log10(), SampledRank::of(a, grid).distance(&SampledRank::of(b, grid), p)?])
    };
    let points: Vec<_> = (9..=33).map(on_grid).collect::<Result<_, ComparisonError>>()?;
    let level = [&points[0], &points[points.len() - 1]].map(|point| [point[0], exact]);
    let mut figure = Figure::new("The distance on a grid", "levels", format!("L{p} distance"))
        .with(Marks::Lines(vec![level.into()]), Ink::Series(1), "exact")
        .with(Marks::Points(points), Ink::Series(0), "on the grid");
    figure.axes[0].numerals = Numerals::PowersOfTen;
    Ok(figure)
}
