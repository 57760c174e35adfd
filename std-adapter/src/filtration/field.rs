//! The integers modulo a prime.

use super::FiltrationError;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field(u32);

impl Field {
    pub fn new(modulus: u32) -> Result<Self, FiltrationError> {
        let is_prime =
            modulus >= 2 && (2..=modulus.isqrt()).all(|divisor| !modulus.is_multiple_of(divisor));
        is_prime.then_some(Self(modulus)).ok_or(FiltrationError::Modulus(modulus))
    }

    /// `sum + a · b`
    #[inline]
    pub fn add_product(self, sum: u32, a: u32, b: u32) -> u32 {
        if self.0 == 2 {
            sum ^ a & b
        } else {
            ((u64::from(sum) + u64::from(a) * u64::from(b)) % u64::from(self.0)) as u32
        }
    }

    /// `(−1)^exponent`
    #[inline]
    pub fn sign(self, exponent: usize) -> u32 {
        if exponent.is_multiple_of(2) { 1 } else { self.0 - 1 }
    }

    /// `−1 / value`, by Fermat's little theorem.
    pub fn negative_inverse(self, value: u32) -> u32 {
        let exponent = self.0 - 2;
        let step = |power, bit: u32| {
            self.add_product(
                0,
                self.add_product(0, power, power),
                if exponent >> bit & 1 == 1 { value } else { 1 },
            )
        };
        self.0 - (0..u32::BITS - exponent.leading_zeros()).rev().fold(1, step)
    }
}
