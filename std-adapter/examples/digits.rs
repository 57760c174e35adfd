//! Reads handwritten digits from the order in which sweeps in eight directions meet their ink.
//!
//! Pass a CSV file with 28 × 28 grey values and the digit in each row. Every fifth row is a test.

use std::error::Error;
use std::f64::consts::TAU;

use rankbeat::diagram::Essential;
use rankbeat::filtration::cubical;
use rankbeat::learn::classify::{kernel_matrix, svm};
use rankbeat::learn::{Kernel, Matrix};
use rankbeat::read;
use rankbeat::vector::Image;
use rankbeat::{Direction, Grid};

const SIDE: usize = 28;
const END: f64 = 28.0;

/// The persistence images of components and loops in each direction, as a vector of length 1.
fn features(pixels: &[f64]) -> Result<Vec<f64>, Box<dyn Error>> {
    let grid = Grid::new(0.0, END, 9)?;
    let (image, mut features) =
        (Image { births: grid, lengths: grid, bandwidth: 1.5, power: 0.5 }, Vec::new());
    for (sin, cos) in (0..8).map(|eighth| (f64::from(eighth) / 8.0 * TAU).sin_cos()) {
        let time = |place: usize| {
            14.0 + sin * ((place / SIDE) as f64 - 13.5) + cos * ((place % SIDE) as f64 - 13.5)
        };
        let swept: Vec<_> = (0..SIDE * SIDE)
            .map(|place| if pixels[place] > 100.0 { time(place).min(END) } else { END })
            .collect();
        let diagram = cubical(&swept, &[SIDE, SIDE], Direction::Sublevel)?;
        for degree in 0..2 {
            features
                .extend(image.of(&Essential::CapAt(END).apply(diagram.degree(degree)))?.concat());
        }
    }
    let length = features.iter().map(|value| value * value).sum::<f64>().sqrt();
    Ok(features.iter().map(|value| value / length).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("pass a file of digits")?;
    let table = read::array(path, &Default::default())?.values;
    let (mut vectors, mut digits) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    for (number, row) in table.chunks_exact(SIDE * SIDE + 1).enumerate() {
        vectors[usize::from(number % 5 == 0)].extend(features(row)?);
        digits[usize::from(number % 5 == 0)].push(row[SIDE * SIDE] as usize);
    }
    let [known, unseen] = vectors.map(|values| Matrix::from_vec(1024, values.len() / 1024, values));
    let [gram, across] = [&known, &unseen]
        .map(|other| kernel_matrix(Kernel::Gaussian { gamma: 1.0 }, &known, other));
    let mut scores = Matrix::zeros(10, digits[1].len());
    for digit in 0..10 {
        let is_it: Vec<_> = digits[0].iter().map(|&other| other == digit).collect();
        let (weights, bias) = svm(&gram, &is_it, &vec![10.0; is_it.len()]);
        scores
            .row_mut(digit)
            .copy_from(&(Matrix::from_vec(1, weights.len(), weights) * &across).add_scalar(bias));
    }
    let right = scores
        .column_iter()
        .zip(&digits[1])
        .filter(|(scores, digit)| scores.argmax().0 == **digit)
        .count();
    println!("{right} of {} are right, after learning from {}", digits[1].len(), digits[0].len());
    Ok(())
}
