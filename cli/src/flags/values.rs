//! Parsers of the values that several flags take.

use std::str::FromStr;

pub fn order(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&order| order >= 1.0).ok_or("give a number from 1 up, or inf")
}

pub fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|amount| (0.0..f64::INFINITY).contains(amount))
        .ok_or("give a finite number from 0 up")
}

/// So many numbers, with commas between.
pub fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let numbers =
        text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<f64>>>();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or(format!("give {N} numbers with commas between"))
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|value| (1e-90..1e90).contains(value))
        .ok_or("give a finite number above 0")
}

/// Two values with a colon between.
pub fn pair<T: FromStr>(text: &str) -> Option<[T; 2]> {
    let (first, second) = text.split_once(':')?;
    Some([first.parse().ok()?, second.parse().ok()?])
}
