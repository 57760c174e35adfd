//! From the entries of a manifest to samples.

use std::collections::BTreeMap;

use rankbeat_core::clean::Rules;
use rankbeat_core::model::features::can_be_scored;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cohort::{Part, ordered_labels};
use super::sample::Sample;
use super::windows::{for_each_window, is_coarser};
use super::{Cohort, LearnError};
use crate::bifiltration::Recipe;
use crate::diagram::Convention;
use crate::read::{self, Entry, Options, Recording, Source};
use crate::{Diagram, Settings, Tick};

/// What samples are made of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// The windows that a monitor sees under these settings.
    Recordings(Settings),
    /// The rank invariants of point clouds.
    Clouds(Recipe),
    /// One degree of saved diagrams.
    Diagrams {
        /// The homology degree.
        degree: usize,
        /// What their values mean.
        convention: Convention,
    },
}

/// How to turn entries into a [`Cohort`].
#[derive(Clone, Debug, Default)]
pub struct Loading {
    /// How to read recordings. Without a tick, it is the coarsest of theirs.
    pub options: Options,
    /// The window, cleaning and grid.
    pub settings: Settings,
    /// Read saved diagrams, whatever their header looks like.
    pub are_diagrams: bool,
    /// Their degree, if they have several.
    pub degree: Option<usize>,
    /// Read point clouds, whatever they look like.
    pub are_clouds: bool,
    /// How a point cloud becomes a rank invariant.
    pub recipe: Recipe,
    /// The positive class. By default it is the one that is not called healthy, control or the like.
    pub positive: Option<String>,
    /// Take each entry without a subject for a person of its own.
    pub one_file_per_subject: bool,
    /// How many subjects each class must have.
    pub fewest_subjects: usize,
}

impl Loading {
    /// Checks all that can be checked at once, and then reads the files on all cores.
    pub fn load(
        &self,
        entries: &[Entry],
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Cohort, LearnError> {
        let mut parts = self.parts(entries)?;
        let are_diagrams =
            self.are_diagrams || entries.first().is_some_and(|entry| read::is_diagram(&entry.path));
        let is_cloud = |entry: &Entry| {
            entry.options(&self.options) == Options::default() && read::is_cloud(&entry.path)
        };
        let input = if are_diagrams {
            self.fill_with_diagrams(entries, &mut parts)?
        } else if self.are_clouds || entries.first().is_some_and(is_cloud) {
            self.fill_with_clouds(entries, &mut parts, progress)?
        } else {
            self.fill_with_windows(entries, &mut parts, progress)?
        };
        let cohort = Cohort::of_parts(input, parts, self.positive.as_deref())?;
        cohort.require_subjects(self.fewest_subjects).map(|()| cohort)
    }

    /// A label and a subject for each entry.
    fn parts(&self, entries: &[Entry]) -> Result<Vec<Part>, LearnError> {
        let (mut parts, mut owners) = (Vec::new(), BTreeMap::new());
        for entry in entries {
            let name = entry
                .row
                .as_ref()
                .map_or(entry.file.clone(), |row| format!("{} row {row}", entry.file));
            let label = entry.label.clone().ok_or_else(|| LearnError::NoLabel(name.clone()))?;
            let subject =
                entry.subject.clone().or_else(|| self.one_file_per_subject.then(|| name.clone()));
            let subject = subject.ok_or_else(|| LearnError::NoSubject(name.clone()))?;
            let file =
                (entry.path.canonicalize().unwrap_or_else(|_| entry.path.clone()), &entry.row);
            if owners
                .insert(file, subject.to_lowercase())
                .is_some_and(|other| other != subject.to_lowercase())
            {
                return Err(LearnError::Twice(name));
            }
            parts.push(Part { label, subject, samples: Vec::new(), unscored: 0 });
        }
        for label in ordered_labels(parts.iter().map(|part| &part.label), self.positive.as_deref())?
        {
            let subjects: std::collections::BTreeSet<_> =
                parts.iter().filter(|part| part.label == label).map(|part| &part.subject).collect();
            if subjects.len() < self.fewest_subjects {
                return Err(LearnError::FewSubjects {
                    label,
                    found: subjects.len(),
                    needed: self.fewest_subjects,
                });
            }
        }
        Ok(parts)
    }

    fn fill_with_diagrams(
        &self,
        entries: &[Entry],
        parts: &mut [Part],
    ) -> Result<Input, LearnError> {
        let diagrams: Vec<_> =
            entries.iter().map(|entry| read::diagram(&entry.path)).collect::<Result<_, _>>()?;
        let degree = self
            .degree
            .map_or_else(|| Diagram::sole_degree(&diagrams), Ok)
            .map_err(|cause| LearnError::Impossible(cause.to_string()))?;
        let convention = diagrams[0].convention().clone();
        for ((diagram, part), entry) in diagrams.iter().zip(parts).zip(entries) {
            part.samples.push(Sample::of_diagram(entry, diagram, degree, &convention)?);
        }
        Ok(Input::Diagrams { degree, convention })
    }

    fn fill_with_clouds(
        &self,
        entries: &[Entry],
        parts: &mut [Part],
        progress: impl Fn(usize, usize),
    ) -> Result<Input, LearnError> {
        entries.iter().try_for_each(|entry| Source::open(&entry.path).map(drop))?;
        for (done, (entry, part)) in entries.iter().zip(parts).enumerate() {
            progress(done, entries.len());
            part.samples.push(Sample::of_cloud(entry, &self.options, &self.recipe)?);
        }
        Ok(Input::Clouds(self.recipe.clone()))
    }

    fn fill_with_windows(
        &self,
        entries: &[Entry],
        parts: &mut [Part],
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Input, LearnError> {
        // A classifier could learn that one class was stored with a finer clock.
        let mut tick = self.options.tick;
        for entry in entries {
            let own = Recording::open(&entry.path, &entry.options(&self.options))?.own_tick();
            tick = tick.filter(|&tick| !is_coarser(own, tick)).or(Some(own));
        }
        let settings = Settings { tick: tick.unwrap_or(Tick::MILLISECOND), ..self.settings };
        let done = std::sync::atomic::AtomicUsize::new(0);
        let fill = |(entry, part): (_, &mut Part)| {
            let mut irregular = 0;
            for_each_window(
                entry,
                &self.options,
                settings,
                |report, monitor| match can_be_scored(report, &settings) {
                    true => part.samples.push(Sample::of_window(report, monitor)),
                    false => {
                        part.unscored += 1;
                        irregular +=
                            usize::from(report.quality.rejected.saturating_mul(9) > report.samples);
                    }
                },
            )?;
            progress(done.fetch_add(1, std::sync::atomic::Ordering::Relaxed) + 1, entries.len());
            Ok(irregular)
        };
        let rejected: Vec<_> =
            entries.par_iter().zip(&mut *parts).map(fill).collect::<Result<_, LearnError>>()?;
        let mut tallies = BTreeMap::<_, [usize; 3]>::new();
        for (part, rejected) in parts.iter().zip(rejected) {
            let [scored, unscored, by_cleaning] = tallies.entry(&part.label).or_default();
            (*scored, *unscored, *by_cleaning) =
                (*scored + part.samples.len(), *unscored + part.unscored, *by_cleaning + rejected);
        }
        match tallies.into_iter().find(|(_, [scored, unscored, _])| unscored > scored) {
            Some((label, [_, unscored, by_cleaning]))
                if 2 * by_cleaning > unscored && settings.cleaning.rules == Rules::Adaptive =>
            {
                Err(LearnError::CleanedAway(label.clone()))
            }
            Some((label, _)) => Err(LearnError::FewBeats(label.clone())),
            None => Ok(Input::Recordings(settings)),
        }
    }
}
