//! A bifiltration as RIVET's input describes it.

use super::{AxisChoice, By, Explicit, FunctionRips, RankInvariant, Recipe};
use crate::filtration::FiltrationError;
use crate::space::{Distances, Points, Space};

/// What a file for RIVET holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Rivet {
    pub(crate) data: RivetData,
    pub(crate) function: Option<Vec<f64>>,
    pub(crate) are_reversed: [bool; 2],
    pub(crate) longest: Option<f64>,
    /// Its degree and its numbers of bins.
    pub recipe: Recipe,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RivetData {
    Points(Vec<Vec<f64>>),
    Metric(Vec<Vec<f64>>),
    Simplices(Explicit),
}

impl Rivet {
    /// Its rank invariant. The levels are by its own function, if it has one and `by` is `None`.
    pub fn rank_invariant(
        &self,
        by: Option<By>,
        recipe: &Recipe,
    ) -> Result<RankInvariant, FiltrationError> {
        let mut recipe = Recipe { by: by.unwrap_or(By::Degree), ..recipe.clone() };
        if let (Some(longest), AxisChoice::Fitted(_)) = (self.longest, &recipe.axes[1]) {
            recipe.axes[1] = AxisChoice::Given(recipe.axes[1].over([0.0, longest])?);
        }
        let function = self.function.as_deref().filter(|_| by.is_none());
        match &self.data {
            RivetData::Simplices(simplices) => recipe.of(simplices, self.are_reversed),
            RivetData::Points(rows) if by.is_some() => rows
                .check()
                .map_err(Into::into)
                .and_then(|()| recipe.of_cloud(&rows.concat(), rows[0].len())),
            RivetData::Points(rows) => rows.check().map_err(Into::into).and_then(|()| {
                self.on(&Points::new(&rows.concat(), rows[0].len())?, function, &recipe)
            }),
            RivetData::Metric(rows)
                if rows.len() > 1 && rows.iter().all(|row| row.len() == rows.len()) =>
            {
                self.on(&Distances::full(&rows.concat())?, function, &recipe)
            }
            RivetData::Metric(rows) => {
                self.on(&Distances::upper(&rows.concat())?, function, &recipe)
            }
        }
    }

    fn on(
        &self,
        space: &impl Space,
        function: Option<&[f64]>,
        recipe: &Recipe,
    ) -> Result<RankInvariant, FiltrationError> {
        match function {
            Some(values) => recipe.of(&FunctionRips(space, values), self.are_reversed),
            None => recipe.by.on_space(space, |bifiltration, is_reversed| {
                recipe.of(bifiltration, [is_reversed, false])
            }),
        }
    }
}
