//! A personal baseline: the running mean rank function, and an alert on the distance from it.

use serde::{Deserialize, Serialize};

use super::{Storage, Topology};
use crate::Settings;
use crate::math::Math;

/// The mean weighs windows equally until it has this many, and then forgets slowly.
const MEMORY: u32 = 256;
/// At least this many intervals lie between the windows that it learns, however short the hop.
/// Closer ones would overlap almost wholly.
const SPACING: u32 = 128;
/// The alert is armed once the baseline has seen this many window lengths.
const WINDOWS_TO_ARM: u64 = 4;
/// The alert starts above the first multiple of the usual distance, and ends below the second.
const RAISE: f32 = 3.0;
const CLEAR: f32 = 2.0;
/// The largest rank is scaled to 30 bits, and differences to 15, so that their squares fit 32.
const MEAN_BITS: u32 = 30;
const DROPPED_BITS: u32 = 15;

/// How far a window is from the baseline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Departure {
    /// The L² distance of the rank functions on the grid. It is `None` until there is a baseline,
    /// and for a window that is not full or has a fault.
    pub distance_ms: Option<f32>,
    /// Whether the distance has become unusually large, and not yet come back.
    pub alert: bool,
}

/// What a baseline has learned, apart from its mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Experience {
    /// How many windows it has seen.
    pub windows: u32,
    /// Their running mean distance.
    pub usual_distance_ms: f32,
}

/// The mean rank function of the windows seen, in fixed point.
pub struct Baseline<S: Storage> {
    experience: Experience,
    alert: bool,
    /// Intervals since the last window that it learned.
    unlearned: u32,
    mean: S::PerCell<i32>,
}

impl<S: Storage> Baseline<S> {
    pub(super) const fn over_zeros(mean: S::PerCell<i32>) -> Self {
        Self {
            experience: Experience { windows: 0, usual_distance_ms: 0.0 },
            alert: false,
            unlearned: 0,
            mean,
        }
    }

    /// All that it takes to [`restore`](Self::restore) it under the same settings.
    pub fn saved(&self) -> (Experience, &[i32]) {
        (self.experience, self.mean.as_ref())
    }

    /// Takes back what was [`saved`](Self::saved). If `fill` fails, the baseline is empty.
    pub fn restore<E>(
        &mut self,
        experience: Experience,
        fill: impl FnOnce(&mut [i32]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.forget();
        fill(self.mean.as_mut()).inspect_err(|_| self.forget())?;
        self.experience = experience;
        Ok(())
    }

    /// Empties it.
    pub fn forget(&mut self) {
        (self.experience, self.alert, self.unlearned) = (Experience::default(), false, 0);
        self.mean.as_mut().fill(0);
    }

    /// For a window that must not be compared: the alert stays as it is.
    pub(super) fn pass(&self) -> Departure {
        Departure { distance_ms: None, alert: self.alert }
    }

    /// Measures the distance of the window, and then learns it.
    pub(super) fn compare<M: Math>(
        &mut self,
        topology: &Topology<S>,
        settings: &Settings,
        step_ms: f32,
    ) -> Departure {
        let Experience { windows, usual_distance_ms: usual } = self.experience;
        self.unlearned = self.unlearned.saturating_add(settings.hop.get());
        let learns = windows == 0 || self.unlearned >= SPACING;
        if learns {
            (self.experience.windows, self.unlearned) = (windows.saturating_add(1), 0);
        }
        let window = settings.window.get();
        let squares = if learns {
            let count = self.experience.windows.min(MEMORY);
            let weight = ((1 << DROPPED_BITS) + count / 2).checked_div(count).unwrap_or(0) as i32;
            self.squared_differences(topology, window, |mean, difference| {
                *mean = mean.wrapping_add(difference.wrapping_mul(weight));
            })
        } else {
            self.squared_differences(topology, window, |_, _| {})
        };
        if windows == 0 {
            return self.pass();
        }
        let unit = (1u32 << DROPPED_BITS) as f32 / (1u32 << scale(topology, window)) as f32;
        let distance = M::sqrt(squares as f32) * unit * step_ms;
        let seen = u64::from(windows) * u64::from(settings.hop.get().max(SPACING));
        let is_armed = windows >= 16 && seen >= WINDOWS_TO_ARM * topology.window().len() as u64;
        self.alert = is_armed && distance > usual * if self.alert { CLEAR } else { RAISE };
        // An episode must not teach the baseline that episodes are usual.
        if learns && !self.alert {
            self.experience.usual_distance_ms += (distance - usual) / windows.min(MEMORY) as f32;
        }
        Departure { distance_ms: Some(distance), alert: self.alert }
    }

    #[inline(never)]
    fn squared_differences(
        &mut self,
        topology: &Topology<S>,
        window: u32,
        learn: impl Fn(&mut i32, i32),
    ) -> u64 {
        let scale = scale(topology, window);
        let mut squares = 0;
        topology.zip_ranks(self.mean.as_mut(), |rank, mean| {
            let difference = ((rank as i32) << scale).wrapping_sub(*mean) >> DROPPED_BITS;
            learn(mean, difference);
            squares += u64::from(difference.wrapping_mul(difference) as u32);
        });
        squares
    }
}

/// The binary point of the mean. On a device for windows of up to 1,023, this is a constant.
#[inline(always)]
fn scale<S: Storage>(topology: &Topology<S>, window: u32) -> u32 {
    // No rank exceeds half the window, rounded up.
    let samples = topology.window().capacity().min(window as usize).max(1023);
    MEAN_BITS.saturating_sub(samples.ilog2() + 1)
}
