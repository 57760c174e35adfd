use std::cmp::Reverse;
use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::*;
use rankbeat::signal::heap_window;
use rankbeat_core::rank::{Locate, cells};
use rankbeat_core::window::{Slot, Unordered};
use rankbeat_core::{Bar, FixedWindow, Grid, Observer, RankGrid, Sample, Window};
use rankbeat_tests::{naive, seeded};

#[derive(Clone, Copy, Debug)]
enum Step {
    /// An index into a palette of values.
    Push(usize),
    Drop,
    Clear,
}

const PALETTE: usize = 12;

/// Noise with many ties, plateaus, monotone runs, oscillations and runs of drops.
fn steps() -> impl Strategy<Value = Vec<Step>> {
    let pushes = |indices: Vec<usize>| indices.into_iter().map(Step::Push).collect::<Vec<_>>();
    let damped = || (0..PALETTE).map(|n| if n % 2 == 0 { n / 2 } else { PALETTE - 1 - n / 2 });
    let run = prop_oneof![
        8 => vec(0..PALETTE, 1..20).prop_map(pushes),
        3 => vec(4..7usize, 1..20).prop_map(pushes),
        2 => (0..PALETTE, 1..12usize).prop_map(|(index, length)| vec![Step::Push(index); length]),
        1 => Just(pushes((0..PALETTE).collect())),
        1 => Just(pushes((0..PALETTE).rev().collect())),
        1 => Just(pushes(damped().collect())),
        1 => Just(pushes(damped().rev().collect())),
        4 => (1..12usize).prop_map(|length| vec![Step::Drop; length]),
        1 => Just(vec![Step::Clear]),
    ];
    vec(run, 1..24).prop_map(|runs| runs.concat())
}

/// The diagram as told by the changes alone.
struct Ledger<T>(Vec<Bar<T>>);

impl<T: Copy + PartialOrd> Observer<T> for Ledger<T> {
    fn added(&mut self, bar: Bar<T>) {
        assert!(bar.death.is_none_or(|death| bar.birth < death), "an empty bar was added");
        self.0.push(bar);
    }

    fn removed(&mut self, bar: Bar<T>) {
        let index = self.0.iter().position(|known| *known == bar);
        self.0.swap_remove(index.expect("only a bar that was added is removed"));
    }
}

/// `levels` are those of `grid`, in the order of the filtration.
fn check<T: Sample + Debug>(capacity: usize, steps: &[Step], palette: [T; PALETTE], levels: [T; 4])
where
    Grid: Locate<T>,
{
    let grid = Grid::new(2.0, 8.0, 4).unwrap();
    let mut window = Window::<T, u16, _>::with_buffer(vec![Slot::EMPTY; capacity]).unwrap();
    let mut observers = (Ledger(Vec::new()), RankGrid::new(grid, [0u16; cells(4)]).unwrap());
    let mut model = Vec::new();
    for &step in steps {
        match step {
            Step::Push(index) => {
                window.push(palette[index], &mut observers).unwrap();
                model.push(palette[index]);
                model.drain(..model.len().saturating_sub(capacity));
            }
            Step::Drop => {
                let oldest = (!model.is_empty()).then(|| model.remove(0));
                assert_eq!(window.drop_oldest(&mut observers), oldest);
            }
            Step::Clear => {
                window.clear(&mut observers);
                model.clear();
            }
        }
        assert_eq!(window.samples().collect::<Vec<_>>(), model);
        assert_eq!(window.located_bars().collect::<Vec<_>>(), naive::located_bars(&model));
        assert_eq!(naive::sorted(window.bars()), naive::bars(&model));
        assert_eq!(naive::sorted(observers.0.0.clone()), naive::bars(&model));
        let table = observers.1.read_out([0u16; cells(4)]).unwrap();
        for (x, y) in (0..4).flat_map(|y| (0..=y).map(move |x| (x, y))) {
            let expected = Some(naive::rank(&model, levels[x], levels[y]));
            assert_eq!(observers.1.rank(x, y), expected);
            assert_eq!(table.get(x, y).map(usize::from), expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_step_equals_union_find(capacity in prop_oneof![1..5usize, 1..48usize], steps in steps()) {
        let unsigned = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, u16::MAX - 1, u16::MAX];
        check(capacity, &steps, unsigned, [2, 4, 6, 8]);
        check(capacity, &steps, unsigned.map(Reverse), [8, 6, 4, 2].map(Reverse));
        check(capacity, &steps, [i16::MIN, -1, 0, 2, 3, 4, 5, 6, 7, 8, 9, i16::MAX], [2, 4, 6, 8]);
        check(capacity, &steps, [i32::MIN, -1, 0, 2, 3, 4, 5, 6, 7, 8, 9, i32::MAX], [2, 4, 6, 8]);
        let infinity = f32::INFINITY;
        let floats = [-infinity, f32::MIN, -0.0, 0.0, 2.0, 2.5, 4.0, 4.0001, 7.9, 8.0, f32::MAX, infinity];
        check(capacity, &steps, floats, [2.0, 4.0, 6.0, 8.0]);
    }
}

#[test]
fn the_widest_windows_of_each_counter_wrap_around() {
    let values: Vec<u16> = (0..200_000u64)
        .map(|n| (n.wrapping_pow(3).wrapping_mul(0x9e37_79b9) >> 21) as u16)
        .collect();
    let mut narrow = Window::<u16, u16, _>::with_buffer(vec![Slot::EMPTY; 65_535]).unwrap();
    let mut wide = heap_window(70_000).unwrap();
    for &value in &values {
        narrow.push(value, &mut ()).unwrap();
        wide.push(value, &mut ()).unwrap();
    }
    assert_eq!(naive::sorted(narrow.bars()), naive::bars(&values[values.len() - 65_535..]));
    assert_eq!(naive::sorted(wide.bars()), naive::bars(&values[values.len() - 70_000..]));
}

#[test]
fn nan_is_refused_and_changes_nothing() {
    let mut window = FixedWindow::<f32, 1>::new();
    window.push(1.0, &mut ()).unwrap();
    assert_eq!(window.push(f32::NAN, &mut ()), Err(Unordered));
    assert!(window.bars().eq([Bar::essential(1.0)]));
}

#[test]
fn impossible_capacities_are_refused() {
    assert!(heap_window::<u16>(0).is_err());
    assert!(heap_window::<u16>(usize::MAX).is_err());
    assert!(Window::<u16, u16, _>::with_buffer(vec![Slot::EMPTY; 65_536]).is_err());
}
