//! A grid in milliseconds, prepared for samples in ticks.

use super::{Grid, Levels, Locate};
use crate::{Buffer, CapacityError, Tick};

/// The binary point of [`TickLevels::slope`].
const SLOPE_BITS: u32 = 16;
/// Levels are cut off this far from zero, which keeps their differences within 32 bits.
const FARTHEST: i32 = 1 << 29;

/// A [`Grid`] in milliseconds that places `u16` ticks exactly, with no division and no floating
/// point.
///
/// ```
/// use rankbeat_core::rank::{Grid, Locate, TickLevels};
/// use rankbeat_core::Tick;
///
/// let levels = TickLevels::new(Grid::new(750.0, 850.0, 3)?, Tick::per_second(128)?, [0; 3])?;
/// assert_eq!(levels.levels_before(102), 1); // 796.9 ms
/// assert_eq!(levels.levels_before(103), 2); // 804.7 ms
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TickLevels<B> {
    /// The first tick above the lowest level.
    start: i32,
    /// How many ticks from `start` on are not above the highest level.
    width: u32,
    /// Levels per tick, low enough that a guess made with it is never too high.
    slope: u32,
    count: usize,
    /// The last tick at or below each level.
    floors: B,
}

impl<B: Buffer<i32>> TickLevels<B> {
    /// Prepares `grid`. The buffer needs an item per level.
    pub fn new(grid: Grid, tick: Tick, buffer: B) -> Result<Self, CapacityError> {
        CapacityError::unless_fits(grid.count(), buffer.as_ref().len())?;
        let mut levels = Self::unset(buffer);
        levels.set_grid(grid, tick);
        Ok(levels)
    }

    /// No levels at all.
    pub(crate) const fn unset(floors: B) -> Self {
        Self { start: 0, width: 0, slope: 0, count: 0, floors }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.floors.as_ref().len()
    }

    pub(crate) fn set_grid(&mut self, grid: Grid, tick: Tick) {
        self.set_floors(grid.count(), |index| {
            let level = grid.level(index);
            let nearest = (tick.count_in_ms(level) + 0.5) as i32;
            // Settle rounding by the comparison that a diagram in milliseconds would get.
            let is_above = u64::try_from(nearest).is_ok_and(|ticks| tick.to_ms(ticks) > level);
            nearest.saturating_sub(is_above.into()).clamp(-FARTHEST, FARTHEST)
        });
    }

    /// Takes `count` ascending levels, given by the last tick at or below each.
    pub(crate) fn set_floors(&mut self, count: usize, floor: impl Fn(usize) -> i32) {
        let floors = self.floors.as_mut().get_mut(..count).unwrap_or_default();
        floors.iter_mut().enumerate().for_each(|(index, slot)| *slot = floor(index));
        (self.count, self.width) = (floors.len(), 0);
        let (Some(&lowest), Some(&highest)) = (floors.first(), floors.last()) else { return };
        self.start = lowest + 1;
        self.width = highest.abs_diff(lowest);
        self.slope = ((count as u32 - 1) << SLOPE_BITS).checked_div(self.width).unwrap_or(0);
        for (index, floor) in floors.iter().enumerate() {
            // A sample on this floor has at most `index` levels before it.
            let offset = floor.abs_diff(lowest).saturating_sub(1);
            let most = ((index as u32) << SLOPE_BITS).saturating_sub(1);
            if offset * self.slope > most {
                self.slope = most.checked_div(offset).unwrap_or(0);
            }
        }
    }
}

impl<B> Levels for TickLevels<B> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.count
    }
}

impl<B: Buffer<i32>> Locate<u16> for TickLevels<B> {
    #[inline(always)]
    fn levels_before(&self, ticks: u16) -> usize {
        let ticks = i32::from(ticks);
        let offset = ticks - self.start;
        if offset as u32 >= self.width {
            return if offset < 0 { 0 } else { self.count };
        }
        let mut before = ((offset as u32 * self.slope) >> SLOPE_BITS) as usize + 1;
        while self.floors.as_ref().get(before).is_some_and(|&floor| floor < ticks) {
            before += 1;
        }
        before
    }
}
