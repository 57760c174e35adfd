//! A classifier that has been fitted.

use nalgebra::DVector;
use serde::{Deserialize, Serialize};

use super::{Classifier, band_depth, kernel_matrix, modified_band_depth, sparse_svm, svm, vote};
use crate::Barcode;
use crate::diagram::Essential;
use crate::learn::sample::{Origin, Sample};
use crate::learn::{Kernel, LearnError, Matrix};
use crate::metric::Metric;

/// Samples, and a column of features for each.
pub(in crate::learn) struct Batch<'a> {
    pub values: Matrix,
    pub samples: Vec<&'a Sample>,
}

impl Batch<'_> {
    pub(super) fn select(&self, places: &[usize]) -> Self {
        Self {
            values: self.values.select_columns(places),
            samples: places.iter().map(|&place| self.samples[place]).collect(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::learn) enum Rule {
    /// A row of weights for each output.
    Linear {
        weights: Matrix,
        biases: DVector<f64>,
    },
    /// A column for each support vector in both matrices.
    Kernel {
        kernel: Kernel,
        vectors: Matrix,
        weights: Matrix,
        biases: DVector<f64>,
    },
    Neighbours {
        count: usize,
        classes: usize,
        voters: Vec<(usize, f64)>,
        among: Among,
    },
    /// The samples of each class.
    Depth {
        is_modified: bool,
        classes: Vec<Matrix>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::learn) enum Among {
    Features(Matrix),
    Barcodes(Metric, Vec<Barcode>),
    /// Positions in a cohort whose distances are known.
    #[serde(skip)]
    Cohort(Vec<usize>),
}

/// What every fit to some of the same samples shares.
pub(super) struct Training<'a> {
    classifier: Classifier,
    batch: &'a Batch<'a>,
    origins: &'a [Origin],
    weights: &'a [f64],
    classes: usize,
    gram: Matrix,
}

impl<'a> Training<'a> {
    pub fn new(
        classifier: Classifier,
        batch: &'a Batch<'a>,
        origins: &'a [Origin],
        weights: &'a [f64],
        classes: usize,
    ) -> Self {
        let gram = match classifier {
            Classifier::Svm { kernel, .. } => kernel_matrix(kernel, &batch.values, &batch.values),
            _ => Matrix::zeros(0, 0),
        };
        Self { classifier, batch, origins, weights, classes, gram }
    }

    pub fn fit(&self, places: &[usize], parameter: f64) -> Rule {
        let class = |&place: &usize| self.origins[place].class;
        match self.classifier {
            Classifier::Svm { kernel, .. } => {
                let (weights, biases) = self.against_the_rest(places, parameter, |signs, costs| {
                    svm(&self.gram, signs, costs)
                });
                let used: Vec<_> = (0..weights.ncols())
                    .filter(|&place| weights.column(place).amax() > 0.0)
                    .collect();
                let (vectors, weights) =
                    (self.batch.values.select_columns(&used), weights.select_columns(&used));
                match kernel {
                    Kernel::Linear => {
                        Rule::Linear { weights: weights * vectors.transpose(), biases }
                    }
                    _ => Rule::Kernel { kernel, vectors, weights, biases },
                }
            }
            Classifier::SparseSvm { .. } => {
                let (weights, biases) = self.against_the_rest(places, parameter, |signs, costs| {
                    sparse_svm(&self.batch.values, signs, costs)
                });
                Rule::Linear { weights, biases }
            }
            Classifier::Neighbours { metric, .. } => {
                let samples = || places.iter().map(|&place| self.batch.samples[place]);
                let in_cohort: Option<Vec<_>> =
                    samples().map(|sample| Some(sample.distances.as_ref()?.0)).collect();
                let among = match (metric, in_cohort) {
                    (None, _) => Among::Features(self.batch.values.select_columns(places)),
                    (_, Some(positions)) => Among::Cohort(positions),
                    (Some(metric), _) => Among::Barcodes(
                        metric,
                        samples().map(|sample| Essential::Drop.apply(&sample.barcode)).collect(),
                    ),
                };
                let voters =
                    places.iter().map(|place| (class(place), self.weights[*place])).collect();
                Rule::Neighbours { count: parameter as usize, classes: self.classes, voters, among }
            }
            Classifier::BandDepth | Classifier::ModifiedBandDepth => {
                let members = |wanted| {
                    places
                        .iter()
                        .copied()
                        .filter(|place| class(place) == wanted)
                        .collect::<Vec<_>>()
                };
                let classes = (0..self.classes)
                    .map(|class| self.batch.values.select_columns(&members(class)))
                    .collect();
                Rule::Depth {
                    is_modified: self.classifier == Classifier::ModifiedBandDepth,
                    classes,
                }
            }
        }
    }

    /// Samples that are not at `places` get a cost of 0, and so have no say.
    fn against_the_rest(
        &self,
        places: &[usize],
        cost: f64,
        solve: impl Fn(&[bool], &[f64]) -> (Vec<f64>, f64),
    ) -> (Matrix, DVector<f64>) {
        let mut costs = vec![0.0; self.origins.len()];
        let solve_for = |class| {
            let signs: Vec<_> = self.origins.iter().map(|origin| origin.class == class).collect();
            // The other classes together count as much as one.
            let share =
                |place: usize| if signs[place] { 1.0 } else { 1.0 / (self.classes - 1) as f64 };
            places
                .iter()
                .for_each(|&place| costs[place] = cost * self.weights[place] * share(place));
            solve(&signs, &costs)
        };
        let (rows, biases): (Vec<_>, Vec<_>) =
            (usize::from(self.classes == 2)..self.classes).map(solve_for).unzip();
        (Matrix::from_row_slice(rows.len(), rows[0].len(), &rows.concat()), biases.into())
    }
}

impl Rule {
    pub fn outputs(&self, batch: &Batch) -> Result<Vec<Vec<f64>>, LearnError> {
        let with = |sums: Matrix, biases: &DVector<f64>| {
            sums.column_iter().map(|column| (column + biases).as_slice().to_vec()).collect()
        };
        let contrast = |of_class: Vec<f64>| {
            if let [first, second] = of_class[..] { vec![second - first] } else { of_class }
        };
        Ok(match self {
            Self::Linear { weights, biases } => with(weights * &batch.values, biases),
            Self::Kernel { kernel, vectors, weights, biases } => {
                with(weights * kernel_matrix(*kernel, vectors, &batch.values), biases)
            }
            Self::Neighbours { count, classes, voters, among } => among
                .distances(batch)?
                .iter()
                .map(|distances| contrast(vote(distances, voters, *count, *classes)))
                .collect(),
            Self::Depth { is_modified, classes } => {
                let depth = if *is_modified { modified_band_depth } else { band_depth };
                let depths: Vec<_> =
                    classes.iter().map(|members| depth(members, &batch.values)).collect();
                (0..batch.samples.len())
                    .map(|place| contrast(depths.iter().map(|of_class| of_class[place]).collect()))
                    .collect()
            }
        })
    }
}

impl Among {
    /// For each sample, numbers that order as its distances to the voters do.
    fn distances(&self, batch: &Batch) -> Result<Vec<Vec<f64>>, LearnError> {
        let of_each = |distances: &dyn Fn(&Sample) -> Result<Vec<f64>, LearnError>| {
            batch.samples.iter().map(|sample| distances(sample)).collect()
        };
        match self {
            Self::Features(voters) => Ok(super::svm::squared_distances(voters, &batch.values)
                .column_iter()
                .map(|column| column.as_slice().to_vec())
                .collect()),
            Self::Cohort(positions) => of_each(&|sample| {
                Ok(sample
                    .distances
                    .iter()
                    .flat_map(|(_, row)| positions.iter().map(|&place| row[place]))
                    .collect())
            }),
            Self::Barcodes(metric, voters) => of_each(&|sample| {
                let barcode = Essential::Drop.apply(&sample.barcode);
                voters.iter().map(|voter| Ok(metric.distance(voter, &barcode)?)).collect()
            }),
        }
    }
}
