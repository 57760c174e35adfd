//! Cross-validation by subject.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::cohort::fair_share;
use super::figures::{Scored, has_one_label_each};
use super::folds::{Split, relabelled};
use super::sample::{Origin, Sample};
use super::{ClassCounts, Cohort, Figures, LearnError, Pipeline, Splitting};

/// Exact comparisons of all pairs are made of at most about this many windows.
const MOST_COMPARED: usize = 1000;

/// How a pipeline is tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Protocol {
    /// The training and test sets.
    pub splitting: Splitting,
    /// The same seed gives the same result, on any number of threads.
    pub seed: u64,
    /// How often to repeat all with shuffled labels, for a p-value.
    pub permutations: usize,
    /// Score each window, even where each subject has one label.
    pub per_window: bool,
}

impl Default for Protocol {
    /// Ten times five folds.
    fn default() -> Self {
        Self {
            splitting: Splitting::Folds { folds: 5, repeats: 10 },
            seed: 0,
            permutations: 0,
            per_window: false,
        }
    }
}

/// How a pipeline does on subjects that it has not seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// The pipeline's figures.
    pub figures: Figures,
    /// Those of its [baseline](Pipeline::baseline), on the same folds and windows.
    pub baseline: Figures,
    /// Whether the windows of each subject were pooled into one score.
    pub is_by_subject: bool,
    /// How often shuffled labels reach the same AUC.
    pub p_value: Option<f64>,
    /// What was used, and what got no score.
    pub classes: Vec<ClassCounts>,
}

/// Fits and tests `pipeline` and its baseline on every split. `progress` hears how many fits are
/// done, and of how many.
pub fn evaluate(
    cohort: &Cohort,
    pipeline: &Pipeline,
    protocol: &Protocol,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Evaluation, LearnError> {
    let Protocol { seed, permutations, .. } = *protocol;
    let cohort = &*cohort.within_reach_of(pipeline);
    let (trial, done) = (Trial::new(cohort, pipeline, protocol)?, AtomicUsize::new(0));
    let fitted = |splits: usize| {
        progress(
            done.fetch_add(1, Ordering::Relaxed) + 1,
            splits.saturating_mul(permutations.saturating_add(2)),
        );
    };
    let figures = trial.run(pipeline, &cohort.origins, fitted)?;
    let baseline = trial.run(&pipeline.baseline(&cohort.input), &cohort.origins, fitted)?;
    let mut as_good = 0;
    for round in 1..=permutations as u64 {
        let by_chance =
            trial.run(pipeline, &relabelled(&cohort.origins, seed.wrapping_add(round)), fitted)?;
        as_good += usize::from(by_chance.auc.mean >= figures.auc.mean);
    }
    let p_value = (permutations > 0).then(|| (as_good + 1) as f64 / (permutations + 1) as f64);
    Ok(Evaluation {
        figures,
        baseline,
        is_by_subject: trial.is_by_subject,
        p_value,
        classes: cohort.classes.clone(),
    })
}

/// The figures that [`evaluate`] gives for `pipeline`, without the baseline or a p-value. It suits
/// a comparison of many pipelines, which share one baseline.
pub fn cross_validate(
    cohort: &Cohort,
    pipeline: &Pipeline,
    protocol: &Protocol,
) -> Result<Figures, LearnError> {
    let cohort = &*cohort.within_reach_of(pipeline);
    Trial::new(cohort, pipeline, protocol)?.run(pipeline, &cohort.origins, |_| ())
}

/// What the runs of one evaluation share.
struct Trial<'a> {
    cohort: &'a Cohort,
    samples: Cow<'a, [Sample]>,
    protocol: &'a Protocol,
    is_by_subject: bool,
}

impl<'a> Trial<'a> {
    fn new(
        cohort: &'a Cohort,
        pipeline: &Pipeline,
        protocol: &'a Protocol,
    ) -> Result<Self, LearnError> {
        if !protocol.splitting.is_valid() {
            return Err("there must be at least 2 folds or a test share between 0 and 1, and 1 to 10,000 repeats".into());
        }
        cohort.require_subjects(protocol.splitting.fewest_subjects())?;
        let is_by_subject = !protocol.per_window && has_one_label_each(&cohort.origins);
        Ok(Self { cohort, samples: pipeline.prepare(&cohort.samples)?, protocol, is_by_subject })
    }

    /// `fitted` hears of each fit, with the number of splits.
    fn run(
        &self,
        pipeline: &Pipeline,
        origins: &[Origin],
        fitted: impl Fn(usize) + Sync,
    ) -> Result<Figures, LearnError> {
        let (Self { cohort, samples, .. }, seed) = (self, self.protocol.seed);
        let splits = self.protocol.splitting.splits(origins, seed);
        let try_one = |(number, split): (usize, &Split)| {
            let rule = pipeline.fit(
                cohort,
                samples,
                origins,
                &split.train,
                seed.wrapping_add(number as u64),
            )?;
            let tested: Vec<&Sample> = split.test.iter().map(|&place| &samples[place]).collect();
            let outputs = rule.outputs(&tested)?;
            fitted(splits.len());
            Ok(Scored::of(
                outputs,
                split.test.iter().map(|&place| origins[place]),
                self.is_by_subject,
            ))
        };
        let usable = splits
            .par_iter()
            .enumerate()
            .filter(|(_, split)| split.trains_every_class(origins, cohort.classes.len()));
        let sets: Vec<_> = usable.map(try_one).collect::<Result<_, LearnError>>()?;
        Figures::of(&sets).ok_or_else(|| {
            LearnError::from("no test set has two classes; add subjects, or take fewer --folds")
        })
    }
}

impl Cohort {
    /// Itself, or thinned if `pipeline` would compare too many pairs.
    pub(super) fn within_reach_of(&self, pipeline: &Pipeline) -> Cow<'_, Self> {
        if !pipeline.is_pairwise() || self.samples.len() <= MOST_COMPARED {
            return Cow::Borrowed(self);
        }
        Cow::Owned(self.thinned(fair_share(
            &self.origins,
            &(0..self.samples.len()).collect::<Vec<_>>(),
            MOST_COMPARED,
        )))
    }
}
