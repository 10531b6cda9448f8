//! Caches that are bounded by the bytes that they hold.

use std::hash::Hash;

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

pub trait Weighed {
    fn bytes(&self) -> u64;
}

impl<T: Weighed> Weighed for std::sync::Arc<T> {
    fn bytes(&self) -> u64 {
        T::bytes(self)
    }
}

impl Weighed for bytes::Bytes {
    fn bytes(&self) -> u64 {
        self.len() as u64
    }
}

#[derive(Clone)]
pub struct BySize;

impl<K, T: Weighed> Weighter<K, T> for BySize {
    fn weight(&self, _: &K, value: &T) -> u64 {
        value.bytes()
    }
}

pub fn by_size<K: Eq + Hash, T: Weighed + Clone>(bytes: u64) -> Cache<K, T, BySize> {
    // With more shards, each would be too small for the largest archive.
    let options = OptionsBuilder::new()
        .shards(2)
        .estimated_items_capacity(1024)
        .weight_capacity(bytes)
        .build();
    let options = options.expect("both capacities are given");
    Cache::with_options(options, BySize, DefaultHashBuilder::default(), DefaultLifecycle::default())
}
