//! Features, scaling, projection and classifier, described and then fitted.

use std::borrow::Cow;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::classify::{Batch, Rule};
use super::cohort::{evenly, fair_share};
use super::features::{Encoder, unfolded};
use super::sample::{Origin, Sample};
use super::transform::Transform;
use super::{ClassWeights, Classifier, Cohort, Feature, Input, Kernel, LearnError, Matrix, span};
use crate::Grid;
use crate::diagram::Essential;

/// Windows of one subject are much alike, so training takes an even share of each up to this total.
const MOST_TRAINING_SAMPLES: usize = 2000;
const MOST_LEVELS: usize = 256;

/// How to get from samples to scores.
#[derive(Clone, Debug, PartialEq)]
pub struct Pipeline {
    /// Each block is centred and scaled to the same variance.
    pub features: Vec<Feature>,
    /// The levels of the functions. By default they are fitted to the training samples.
    pub grid: Option<Grid>,
    /// How many levels to fit.
    pub levels: usize,
    /// What the classifier sees of the features.
    pub projection: Projection,
    /// The classifier.
    pub classifier: Classifier,
    /// How much each class counts.
    pub weights: ClassWeights,
}

/// A reduction of the features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Projection {
    /// None.
    None,
    /// So many principal components.
    Fpca(usize),
    /// The coarsest Haar wavelets of each function, so many each way.
    Haar(usize),
}

impl Default for Pipeline {
    /// The linear SVM on all that a device computes.
    fn default() -> Self {
        Self {
            features: vec![Feature::RootRank, Feature::Indices, Feature::TimeDomain],
            grid: None,
            levels: 32,
            projection: Projection::None,
            classifier: Classifier::Svm { kernel: Kernel::Linear, cost: None },
            weights: ClassWeights::Balanced,
        }
    }
}

/// The principal components of one rank function.
#[derive(Clone, Debug)]
pub struct Components {
    /// The levels, or `None` for those of the monitor.
    pub grid: Option<Grid>,
    /// Each with a row for each `x`, and its share of the variance.
    pub functions: Vec<(Vec<Vec<f64>>, f64)>,
}

impl Pipeline {
    /// The default for some input.
    pub fn for_input(input: &Input) -> Self {
        match input {
            Input::Recordings(_) => Self::default(),
            Input::Diagrams { .. } => {
                Self { features: vec![Feature::Rank, Feature::Indices], ..Self::default() }
            }
            Input::Clouds(_) => Self {
                features: vec![Feature::RankInvariant],
                classifier: Classifier::ModifiedBandDepth,
                ..Self::default()
            },
        }
    }

    /// The linear SVM on the time-domain figures, or else on the indices.
    pub fn baseline(&self, input: &Input) -> Self {
        let feature = if matches!(input, Input::Recordings(_)) {
            Feature::TimeDomain
        } else {
            Feature::Indices
        };
        Self { features: vec![feature], weights: self.weights.clone(), ..Self::default() }
    }

    /// The first `count` components of its first feature, which must be a rank function on a grid.
    pub fn components(&self, cohort: &Cohort, count: usize) -> Result<Components, LearnError> {
        use Feature::{CentredRank, Rank, RootRank, StandardRank};
        let Some(&feature @ (RootRank | Rank | CentredRank | StandardRank)) = self.features.first()
        else {
            return Err(
                "components can be drawn of a rank function on a grid; choose one with --features"
                    .into(),
            );
        };
        let alone =
            Self { features: vec![feature], projection: Projection::Fpca(count), ..self.clone() };
        let places = training_share(
            &cohort.origins,
            &(0..cohort.samples.len()).collect::<Vec<_>>(),
            MOST_TRAINING_SAMPLES,
        );
        let (transform, _) = Transform::fit(
            &alone,
            &places.iter().map(|&place| &cohort.samples[place]).collect::<Vec<_>>(),
        )?;
        let function = |(row, &share): (nalgebra::MatrixView1xX<'_, f64, _, _>, _)| {
            (unfolded(row.transpose().as_slice()), share)
        };
        let functions = transform
            .pca
            .iter()
            .flat_map(|pca| pca.components.row_iter().zip(&pca.explained).map(function))
            .collect();
        Ok(Components { grid: transform.encoders[0].grid(), functions })
    }

    fn check(&self) -> Result<(), LearnError> {
        let needs_levels = matches!(self.projection, Projection::Haar(_))
            || self.classifier.reads_each_value() && self.projection == Projection::None;
        if self.features.is_empty()
            || matches!(self.projection, Projection::Fpca(0) | Projection::Haar(0))
        {
            Err("there is nothing to learn from; give a feature, and at least one component".into())
        } else if self.grid.map_or(self.levels, |grid| grid.count()) > MOST_LEVELS {
            Err("a function can have at most 256 levels here; take fewer, or exact-rank".into())
        } else if self.features.contains(&Feature::RankInvariant)
            && (matches!(self.projection, Projection::Haar(_)) || self.is_pairwise())
        {
            Err("a rank invariant has no wavelets or barcode; leave out --haar, --metric and exact-rank".into())
        } else if self.features.contains(&Feature::ExactRank) && needs_levels {
            Err("wavelets, depths and the sparse SVM need a grid; take rank instead of exact-rank"
                .into())
        } else {
            self.classifier.check()
        }
    }

    /// Whether it compares samples pair by pair, exactly.
    pub(super) fn is_pairwise(&self) -> bool {
        self.features.contains(&Feature::ExactRank) || self.classifier.metric().is_some()
    }

    /// The samples with all computed that no fold can change, because it needs no fitting.
    ///
    /// Functions are replaced by coordinates with the same inner products, where those are fewer
    /// and the classifier sees only inner products. That changes no result.
    pub(super) fn prepare<'a>(
        &self,
        samples: &'a [Sample],
    ) -> Result<Cow<'a, [Sample]>, LearnError> {
        self.check()?;
        let (all, mut prepared) = (samples.iter().collect::<Vec<_>>(), Cow::Borrowed(samples));
        let finite = || {
            samples.iter().map(|sample| Essential::Drop.apply(&sample.barcode)).collect::<Vec<_>>()
        };
        if let Some(metric) = self.classifier.metric() {
            let rows = metric.matrix(&finite(), |_, _| ())?.into_iter().enumerate();
            prepared
                .to_mut()
                .iter_mut()
                .zip(rows)
                .for_each(|(sample, (place, row))| sample.distances = Some((place, row.into())));
        }
        let can_rotate =
            !self.classifier.reads_each_value() && !matches!(self.projection, Projection::Haar(_));
        for &feature in self.features.iter().filter(|feature| feature.is_function()) {
            let is_known = samples.iter().all(|sample| sample.known(feature).is_some());
            let mut vectors = match feature {
                Feature::ExactRank => span::coordinates(&span::exact_gram(&finite())?),
                _ if feature == Feature::Image || !is_known && self.grid.is_none() => {
                    continue;
                }
                _ => {
                    let encoder = Encoder::fit(feature, &all, self.grid, self.levels)?;
                    let vectors: Vec<_> = all
                        .par_iter()
                        .map(|sample| encoder.encode(sample))
                        .collect::<Result<_, _>>()?;
                    if can_rotate && vectors.len() < vectors[0].len() {
                        let values =
                            Matrix::from_vec(vectors[0].len(), vectors.len(), vectors.concat());
                        span::coordinates(&(values.transpose() * &values))
                    } else if is_known {
                        continue;
                    } else {
                        vectors.into_iter().map(Cow::into_owned).collect()
                    }
                }
            };
            let length = vectors.iter().map(Vec::len).max().unwrap_or(0);
            for (sample, mut vector) in prepared.to_mut().iter_mut().zip(vectors.drain(..)) {
                vector.resize(length, 0.0);
                sample.known.push((feature, vector.into()));
            }
        }
        Ok(prepared)
    }

    /// Fits every step to the samples at `places`, and to nothing else.
    pub(super) fn fit(
        &self,
        cohort: &Cohort,
        samples: &[Sample],
        origins: &[Origin],
        places: &[usize],
        seed: u64,
    ) -> Result<Fitted, LearnError> {
        self.check()?;
        let places = training_share(
            origins,
            places,
            self.classifier.most_samples().unwrap_or(MOST_TRAINING_SAMPLES),
        );
        let (samples, origins): (Vec<_>, Vec<_>) =
            places.iter().map(|&place| (&samples[place], origins[place])).unzip();
        let (transform, values) = Transform::fit(self, &samples)?;
        let weights = self.weights.of(&origins, &cohort.classes)?;
        let rule = self.classifier.fit(
            &Batch { values, samples },
            &origins,
            &weights,
            cohort.classes.len(),
            seed,
        )?;
        Ok(Fitted { transform, rule })
    }
}

fn training_share(origins: &[Origin], places: &[usize], most: usize) -> Vec<usize> {
    evenly(origins, places, fair_share(origins, places, most))
}

/// A pipeline that has been fitted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fitted {
    pub transform: Transform,
    pub rule: Rule,
}

impl Fitted {
    /// For each sample, one output if there are two classes, and else one for each.
    pub fn outputs(&self, samples: &[&Sample]) -> Result<Vec<Vec<f64>>, LearnError> {
        let mut outputs = Vec::new();
        for samples in samples.chunks(256) {
            outputs.extend(self.rule.outputs(&Batch {
                values: self.transform.apply(samples)?,
                samples: samples.to_vec(),
            })?);
        }
        Ok(outputs)
    }
}
