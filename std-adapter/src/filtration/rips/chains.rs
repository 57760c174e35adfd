//! Linear combinations of the classes of one degree, which are numbered in order of birth.
//!
//! A class that has died equals a combination of older ones. Combinations are brought up to date
//! when they are used.

use crate::filtration::field::Field;
use crate::filtration::sum::Sum;

/// A multiple of a stored combination.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chain {
    id: u32,
    factor: u32,
}

impl Chain {
    pub const ZERO: Self = Self { id: 0, factor: 0 };
}

/// A class and its coefficient.
type Term = (u32, u32);

pub(super) struct Chains {
    field: Field,
    /// Each from its youngest class down. The first is empty.
    stored: Vec<Box<[Term]>>,
    terms: usize,
    /// What each class equals, if it has died.
    fates: Vec<Option<Chain>>,
    sum: Sum,
}

impl Chains {
    pub fn new(field: Field) -> Self {
        Self {
            field,
            stored: vec![[].into()],
            terms: 0,
            fates: Vec::new(),
            sum: Sum::new(0, field),
        }
    }

    pub fn bytes(&self) -> usize {
        48 * self.stored.len() + 8 * self.terms + 32 * self.fates.len()
    }

    /// How many classes have been born.
    pub fn classes(&self) -> usize {
        self.fates.len()
    }

    pub fn is_alive(&self, class: usize) -> bool {
        self.fates[class].is_none()
    }

    pub fn new_class(&mut self) -> Chain {
        self.fates.push(None);
        self.sum.lengthen();
        self.store(vec![(self.fates.len() as u32 - 1, 1)])
    }

    /// The sum of `parts`, each times (−1) to its exponent.
    #[inline]
    pub fn sum(&mut self, parts: &[(Chain, usize)]) -> Chain {
        let mut only = Chain::ZERO;
        for &(chain, exponent) in parts.iter().filter(|(chain, _)| chain.factor != 0) {
            if only.factor != 0 && only.id != chain.id {
                return self.mixed_sum(parts);
            }
            only = Chain {
                id: chain.id,
                factor: self.field.add_product(
                    only.factor,
                    chain.factor,
                    self.field.sign(exponent),
                ),
            };
        }
        only
    }

    fn mixed_sum(&mut self, parts: &[(Chain, usize)]) -> Chain {
        parts.iter().for_each(|&(chain, _)| self.refresh(chain));
        parts.iter().for_each(|&(chain, exponent)| self.add(chain, self.field.sign(exponent)));
        let terms = self.take_sum();
        // Sharing a combination spares later sums the work.
        let same = parts
            .iter()
            .find(|(chain, _)| *self.stored[chain.id as usize] == *terms)
            .map(|(chain, _)| chain.id);
        same.map_or_else(|| self.store(terms), |id| Chain { id, factor: u32::from(id != 0) })
    }

    /// The youngest living class in `chain`.
    pub fn youngest(&mut self, chain: Chain) -> Option<usize> {
        self.refresh(chain);
        self.stored[chain.id as usize]
            .first()
            .filter(|_| chain.factor != 0)
            .map(|&(class, _)| class as usize)
    }

    /// The coefficient of a living class in `chain`.
    pub fn coefficient(&mut self, chain: Chain, class: usize) -> u32 {
        self.refresh(chain);
        let term = self.stored[chain.id as usize].iter().find(|term| term.0 as usize == class);
        term.map_or(0, |term| self.field.add_product(0, term.1, chain.factor))
    }

    /// Sets `boundary` to zero, by the death of its [`youngest`](Self::youngest) class.
    pub fn kill(&mut self, boundary: Chain) {
        if let [(class, coefficient), ref older @ ..] = *self.stored[boundary.id as usize] {
            let older = self.store(older.to_vec());
            self.fates[class as usize] = Some(Chain {
                factor: older.factor * self.field.negative_inverse(coefficient),
                ..older
            });
        }
    }

    fn refresh(&mut self, Chain { id, .. }: Chain) {
        if self.stored[id as usize].iter().any(|&(class, _)| self.fates[class as usize].is_some()) {
            self.add(Chain { id, factor: 1 }, 1);
            let terms = self.take_sum();
            self.terms = self.terms + terms.len() - self.stored[id as usize].len();
            self.stored[id as usize] = terms.into();
        }
    }

    fn add(&mut self, chain: Chain, factor: u32) {
        let factor = self.field.add_product(0, chain.factor, factor);
        if factor != 0 {
            self.sum.add(&self.stored[chain.id as usize], factor);
        }
    }

    fn take_sum(&mut self) -> Vec<Term> {
        let mut terms = Vec::new();
        while let Some((class, coefficient)) = self.sum.pop() {
            match self.fates[class as usize] {
                Some(fate) => self.add(fate, coefficient),
                None => terms.push((class, coefficient)),
            }
        }
        terms
    }

    fn store(&mut self, terms: Vec<Term>) -> Chain {
        if terms.is_empty() {
            return Chain::ZERO;
        }
        self.terms += terms.len();
        self.stored.push(terms.into());
        Chain { id: self.stored.len() as u32 - 1, factor: 1 }
    }
}
