//! A trained model, and its file.
//!
//! The file is two parts, each framed as `rankbeat_core::model` describes: the one that a device
//! runs, which may be empty, and then the host's, in JSON.

use std::path::Path;

use crc::{CRC_32_ISCSI, Crc};
use rankbeat_core::model::features::can_be_scored;
use rankbeat_core::model::{self, MAGIC, MAX_ROWS, ModelError, VERSION};
use serde::{Deserialize, Serialize};

use super::figures::{pooled, verdict};
use super::pipeline::Fitted;
use super::sample::Sample;
use super::windows::{for_each_window, open_at};
use super::{Cohort, Input, LearnError, Pipeline, deploy};
use crate::Settings;
use crate::read::{self, Entry, Options, ReadError, Recording};

/// A classifier, with all that says what it may be applied to.
#[derive(Clone, Debug)]
pub struct Model {
    for_device: Vec<u8>,
    host: HostPart,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct HostPart {
    labels: Vec<String>,
    input: Input,
    /// Where a device can run the model, the host runs the same bytes, and this is not saved.
    fitted: Option<Fitted>,
}

/// What a model makes of one file.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    /// The likeliest label, if some window could be scored.
    pub label: Option<String>,
    /// Of two labels, above 0 is the second. Of more, this is the margin of the likeliest.
    pub score: Option<f32>,
    /// How many windows the score is the mean of.
    pub windows: usize,
    /// How many of those get that label by themselves. If many do not, the recording is mixed.
    pub agreeing_windows: usize,
    /// How many were too empty or had a fault.
    pub unscored_windows: usize,
}

impl Model {
    /// Fits `pipeline` to the whole cohort. Only [`evaluate`](super::evaluate) can say how good it is.
    pub fn train(cohort: &Cohort, pipeline: &Pipeline, seed: u64) -> Result<Self, LearnError> {
        cohort.require_subjects(2)?;
        let cohort = &*cohort.within_reach_of(pipeline);
        let fitted = pipeline.fit(
            cohort,
            &cohort.samples,
            &cohort.origins,
            &(0..cohort.samples.len()).collect::<Vec<_>>(),
            seed,
        )?;
        let content = if let Input::Recordings(settings) = cohort.input {
            deploy::quantised(&fitted, settings)
        } else {
            None
        };
        let labels = cohort.classes.iter().map(|class| class.label.clone()).collect();
        Ok(Self {
            for_device: framed(&content.unwrap_or_default()),
            host: HostPart { labels, input: cohort.input.clone(), fitted: Some(fitted) },
        })
    }

    /// The same model in double precision, as it was before it was made to fit a device.
    /// One that was read from a file has only the device's form.
    pub fn unquantised(&self) -> Option<Self> {
        self.host
            .fitted
            .is_some()
            .then(|| Self { for_device: framed(&[]), host: self.host.clone() })
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let fitted = self.host.fitted.clone().filter(|_| self.for_device().is_err());
        let json = serde_json::to_vec(&HostPart {
            fitted,
            labels: self.host.labels.clone(),
            input: self.host.input.clone(),
        });
        [self.for_device.clone(), framed(&json.expect("a model has only text keys"))].concat()
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let (for_device, rest) = model::split(bytes)?;
        let (host, _) = model::split(rest).map_err(|_| ModelError::Damaged)?;
        let json = host.get(12..host.len() - 4).unwrap_or_default();
        Ok(Self {
            for_device: for_device.to_vec(),
            host: serde_json::from_slice(json).map_err(|_| ModelError::Damaged)?,
        })
    }

    /// Reads a model's file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let name = path.as_ref().display().to_string();
        let bytes = std::fs::read(path).map_err(|cause| ReadError::of(&name, cause))?;
        Self::from_bytes(&bytes).map_err(|cause| ReadError::of(&name, cause.to_string()))
    }

    /// The labels of its classes, by their numbers.
    pub fn labels(&self) -> &[String] {
        &self.host.labels
    }

    /// The bytes that a device takes, and the settings that it must run under.
    pub fn for_device(&self) -> Result<(&[u8], Settings), ModelError> {
        Ok((&self.for_device, *model::Model::reopen(&self.for_device)?.settings()))
    }

    /// Opens a recording as the model must see it: rounded to its tick, and without beat labels.
    pub fn open_recording(&self, path: &Path, options: &Options) -> Result<Recording, LearnError> {
        open_at(self.for_device()?.1.tick, &Entry::at(path), options)
    }

    /// Scores a recording by the mean over its windows, or a saved diagram, or a point cloud.
    pub fn predict(&self, entry: &Entry, options: &Options) -> Result<Prediction, LearnError> {
        let (mut outputs, mut samples, mut unscored_windows) = (Vec::new(), Vec::new(), 0);
        let on_device = model::Model::reopen(&self.for_device).ok();
        match &self.host.input {
            Input::Clouds(recipe) => samples.push(Sample::of_cloud(entry, options, recipe)?),
            Input::Diagrams { degree, convention } => samples.push(Sample::of_diagram(
                entry,
                &read::diagram(&entry.path)?,
                *degree,
                convention,
            )?),
            Input::Recordings(settings) => {
                for_each_window(entry, options, *settings, |report, monitor| match on_device {
                    _ if !can_be_scored(report, settings) => unscored_windows += 1,
                    Some(model) => outputs.extend(
                        model
                            .outputs(report, monitor, &mut [0.0; MAX_ROWS])
                            .map(|each| each.iter().copied().map(f64::from).collect()),
                    ),
                    None => samples.push(Sample::of_window(report, monitor)),
                })?;
            }
        }
        if !samples.is_empty() {
            outputs = self
                .host
                .fitted
                .as_ref()
                .ok_or(ModelError::Damaged)?
                .outputs(&samples.iter().collect::<Vec<_>>())?;
        }
        let score = verdict(&pooled(&outputs));
        let label = score.and_then(|score| self.host.labels.get(usize::from(score.class)).cloned());
        let agrees = |outputs: &&Vec<f64>| {
            verdict(outputs).map(|own| own.class) == score.map(|score| score.class)
        };
        Ok(Prediction {
            label,
            agreeing_windows: outputs.iter().filter(agrees).count(),
            score: score.map(|score| score.value),
            windows: outputs.len(),
            unscored_windows,
        })
    }
}

fn framed(content: &[u8]) -> Vec<u8> {
    let mut bytes =
        [&MAGIC, &VERSION.to_le_bytes(), &(content.len() as u32 + 16).to_le_bytes(), content]
            .concat();
    bytes.extend(Crc::<u32>::new(&CRC_32_ISCSI).checksum(&bytes).to_le_bytes());
    bytes
}
