//! Decides whether what a registry offers is an advance, a rollback or a fork. Nothing here does I/O.

use pack_ledger::Roots;

/// How offered root statements relate to those that are held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RootsOrder {
    Same,
    Newer,
    Older,
    Forked,
}

pub fn compare_roots(held: &Roots, offered: &Roots) -> RootsOrder {
    match (offered.extends(held), held.extends(offered)) {
        (true, true) => RootsOrder::Same,
        (true, false) => RootsOrder::Newer,
        (false, true) => RootsOrder::Older,
        (false, false) => RootsOrder::Forked,
    }
}

/// An offered checkpoint, compared with the one that is held.
#[derive(Clone, Copy)]
pub struct Offer {
    pub held_size: u64,
    pub offered_size: u64,
    /// Whether the held entries begin with the offered tree. A larger tree is checked as it is fetched.
    pub is_prefix: bool,
    pub has_newer_roots: bool,
    pub has_later_time: bool,
    pub is_cache_damaged: bool,
}

#[derive(Debug, PartialEq)]
pub enum Decision {
    RecordFork,
    /// Keep the view, and report that the registry is behind.
    IgnoreRollback,
    KeepView,
    RenewCheckpoint,
    FetchNewEntries,
    FetchAllEntries,
}

pub fn decide_sync(offer: Offer) -> Decision {
    match offer {
        _ if offer.offered_size <= offer.held_size && !offer.is_prefix => Decision::RecordFork,
        _ if offer.offered_size < offer.held_size => Decision::IgnoreRollback,
        Offer { is_cache_damaged: true, .. } => Decision::FetchAllEntries,
        _ if offer.offered_size > offer.held_size => Decision::FetchNewEntries,
        // A new root is an entry too, so with no new entry the checkpoint lags behind the roots.
        Offer { has_newer_roots: true, .. } => Decision::IgnoreRollback,
        Offer { has_later_time: true, .. } => Decision::RenewCheckpoint,
        _ => Decision::KeepView,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_offer_gets_its_decision() {
        let same = Offer {
            held_size: 5,
            offered_size: 5,
            is_prefix: true,
            has_newer_roots: false,
            has_later_time: false,
            is_cache_damaged: false,
        };
        for (offer, expected) in [
            (same, Decision::KeepView),
            (Offer { has_later_time: true, ..same }, Decision::RenewCheckpoint),
            (
                Offer { has_later_time: true, has_newer_roots: true, ..same },
                Decision::IgnoreRollback,
            ),
            (Offer { offered_size: 6, is_prefix: false, ..same }, Decision::FetchNewEntries),
            (Offer { is_cache_damaged: true, ..same }, Decision::FetchAllEntries),
            (Offer { offered_size: 4, is_cache_damaged: true, ..same }, Decision::IgnoreRollback),
            (Offer { offered_size: 4, is_prefix: false, ..same }, Decision::RecordFork),
            (Offer { is_prefix: false, is_cache_damaged: true, ..same }, Decision::RecordFork),
        ] {
            assert_eq!(decide_sync(offer), expected);
        }
    }
}
