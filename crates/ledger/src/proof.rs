//! Proofs that an entry is in a tree, and that one tree begins with another (RFC 6962, section 2.1).

use pack_format::Result;
use serde::{Deserialize, Serialize};

use crate::tree::{Hash, TileHashes, node_hash};

/// A tree, as a checkpoint describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Head {
    pub size: u64,
    pub root: Hash,
}

/// The proof that the tree of `new` entries begins with its first `old`.
pub fn consistency(tiles: &impl TileHashes, old: u64, new: u64) -> Result<Vec<Hash>> {
    let (mut proof, mut range) = (Vec::new(), 0..new);
    while range.start < old && old < range.end {
        let split = range.start + (1 << (range.end - range.start - 1).ilog2());
        let (left, right) = (range.start..split, split..range.end);
        let sibling;
        (range, sibling) = if old <= split { (left, right) } else { (right, left) };
        proof.push(tiles.root_of(sibling)?);
    }
    // The checker already has the old root, which is this subtree if it starts at zero.
    if range.start > 0 {
        proof.push(tiles.root_of(range)?);
    }
    proof.reverse();
    Ok(proof)
}

/// Whether `proof` shows that `new` begins with `old`. Nothing is proved about an empty tree.
pub fn shows_consistency(proof: &[Hash], old: Head, new: Head) -> bool {
    if old.size == 0 || old.size >= new.size {
        return old.size > 0 && old == new && proof.is_empty();
    }
    let (seed, path) = match proof.split_first() {
        Some((seed, path)) if !old.size.is_power_of_two() => (*seed, path),
        _ => (old.root, proof),
    };
    let height = old.size.trailing_zeros();
    climb(seed, (old.size - 1) >> height, (new.size - 1) >> height, path)
        == Some((old.root, new.root))
}

/// Goes up from node `index` of a level whose last node is `last`. Gives the root of the tree that
/// ends with that node, and the root of the whole tree, unless `path` has the wrong length.
fn climb(node: Hash, mut index: u64, mut last: u64, path: &[Hash]) -> Option<(Hash, Hash)> {
    let (mut prefix, mut whole, mut path) = (node, node, path.iter());
    while last > 0 {
        if index % 2 == 1 {
            let left = path.next()?;
            (prefix, whole) = (node_hash(left, &prefix), node_hash(left, &whole));
        } else if index < last {
            whole = node_hash(&whole, path.next()?);
        }
        (index, last) = (index / 2, last / 2);
    }
    path.next().is_none().then_some((prefix, whole))
}
