//! Random numbers that a seed fixes for good.

use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

#[derive(Clone, Debug)]
pub(crate) struct SeededRng(ChaCha12Rng);

impl SeededRng {
    /// Starts from 256 bits of the system's randomness, so that every cube can come first.
    pub fn unseeded() -> Result<Self, getrandom::Error> {
        let mut key = [0; 32];
        getrandom::fill(&mut key)?;
        Ok(Self(ChaCha12Rng::from_seed(key)))
    }

    pub fn seeded(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha12Rng::from_seed(key))
    }

    /// Returns the generator with this number among those of the same key. They are independent.
    pub fn stream(&self, number: u64) -> Self {
        let mut rng = ChaCha12Rng::from_seed(self.0.get_seed());
        rng.set_stream(number);
        Self(rng)
    }

    /// Returns a number below `count`. A library's way of drawing may change; this one may not.
    pub fn below(&mut self, count: usize) -> usize {
        let count = count as u32;
        loop {
            let draw = self.0.next_u32();
            if draw < u32::MAX - u32::MAX % count {
                return (draw % count) as usize;
            }
        }
    }
}
