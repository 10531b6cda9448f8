//! What a group of holders has taken from a pool.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Account {
    pub used: usize,
    /// The number of holders that have each amount above zero.
    holder_counts: BTreeMap<usize, usize>,
}

impl Account {
    pub fn get_largest(&self) -> usize {
        self.holder_counts.last_key_value().map_or(0, |(amount, _)| *amount)
    }

    /// Whether one holder can go from `old` to `new` within `limit`, with the largest holder still able to reach `headroom`.
    pub fn can_grow(&self, old: usize, new: usize, limit: usize, headroom: usize) -> bool {
        let largest = self.get_largest().max(new);
        self.used - old + new + headroom.saturating_sub(largest) <= limit
    }

    /// Records that one holder has gone from `old` to `new`.
    pub fn replace(&mut self, old: usize, new: usize) {
        self.used = self.used - old + new;
        if let Some(count) = self.holder_counts.get_mut(&old) {
            *count -= 1;
            if *count == 0 {
                self.holder_counts.remove(&old);
            }
        }
        if new > 0 {
            *self.holder_counts.entry(new).or_default() += 1;
        }
    }
}
