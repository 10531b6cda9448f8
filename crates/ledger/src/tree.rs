//! The Merkle tree of RFC 6962.

use std::ops::Range;

use pack_format::Result;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::proof::Head;
use crate::tile;

/// The hash of a leaf or of a subtree.
pub type Hash = pack_format::Digest;

pub fn leaf_hash(entry: &[u8]) -> Hash {
    pack_format::Digest(Sha256::new().chain_update([0]).chain_update(entry).finalize().into())
}

pub fn node_hash(left: &Hash, right: &Hash) -> Hash {
    let hasher = Sha256::new().chain_update([1]).chain_update(left.0).chain_update(right.0);
    pack_format::Digest(hasher.finalize().into())
}

/// The roots of a tree's largest complete subtrees, left to right: all that growing it needs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frontier {
    size: u64,
    peaks: Vec<Hash>,
}

impl Frontier {
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Appends a complete subtree of `2^height` leaves. The size must be a multiple of that.
    pub fn push(&mut self, mut hash: Hash, height: u32) {
        let merges = (self.size >> height).trailing_ones() as usize;
        for left in self.peaks.split_off(self.peaks.len().saturating_sub(merges)).iter().rev() {
            hash = node_hash(left, &hash);
        }
        self.peaks.push(hash);
        self.size += 1 << height;
    }

    pub fn root(&self) -> Hash {
        let root = self.peaks.iter().rev().copied().reduce(|right, left| node_hash(&left, &right));
        root.unwrap_or_else(|| Hash::of(b""))
    }

    pub fn head(&self) -> Head {
        Head { size: self.size, root: self.root() }
    }

    /// Whether this tree's last leaves, after its last complete subtree of their size, are `tail`'s.
    pub fn ends_with(&self, tail: &Frontier) -> bool {
        self.peaks.ends_with(&tail.peaks)
    }
}

impl FromIterator<Hash> for Frontier {
    fn from_iter<I: IntoIterator<Item = Hash>>(leaves: I) -> Self {
        let mut frontier = Self::default();
        leaves.into_iter().for_each(|leaf| frontier.push(leaf, 0));
        frontier
    }
}

/// The hashes that a log's tiles hold.
pub trait TileHashes {
    /// Hashes `range` of `level`, where each is the root of `256^level` entries. The range lies in
    /// one tile.
    fn hashes(&self, level: u32, range: Range<u64>) -> Result<Vec<Hash>>;

    /// The root of the subtree over the entries `range`.
    fn root_of(&self, range: Range<u64>) -> Result<Hash> {
        self.frontier_of(range).map(|frontier| frontier.root())
    }

    fn frontier_of(&self, range: Range<u64>) -> Result<Frontier> {
        let mut frontier = Frontier::default();
        for level in (0..u64::BITS / tile::HEIGHT).rev() {
            let height = level * tile::HEIGHT;
            let position = range.start + frontier.size();
            let (first, count) = (position >> height, (range.end - position) >> height);
            if count > 0 {
                self.hashes(level, first..first + count)?
                    .into_iter()
                    .for_each(|hash| frontier.push(hash, height));
            }
        }
        Ok(frontier)
    }
}
