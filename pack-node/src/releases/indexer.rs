//! Brings each pack's newest release into search. Each archive loads by itself, so a slow one delays no other.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pack_catalog::Summary;
use pack_format::{Digest, Result};
use pack_service::blocking;
use pack_verifier::Release;
use tokio::task::JoinSet;

use super::ReleaseService;
use super::view::{PackState, View};

/// Search waits for the first index until no archive has arrived for this long.
const STALL_TIMEOUT: Duration = Duration::from_secs(1);
/// Later, the loads that end within this time are indexed together.
const BATCH_TIME: Duration = Duration::from_millis(100);

type Load = (Release, Result<Summary>);

impl ReleaseService {
    /// Runs until shutdown. A load that fails is started again after the next sync.
    pub(super) async fn run_indexer(self: &Arc<Self>) {
        let (mut loads, mut loading) = (JoinSet::new(), HashSet::new());
        let mut has_read_log = false;
        loop {
            let mut finished: Vec<Load> = Vec::new();
            tokio::select! {
                () = self.synced.notified() => has_read_log = self.start_loads(&mut loads, &mut loading),
                Some(load) = loads.join_next() => finished.extend(load),
            }
            let is_first = has_read_log && !self.get_view().is_indexed;
            let batch_end = Instant::now() + BATCH_TIME;
            loop {
                let deadline = if is_first { Instant::now() + STALL_TIMEOUT } else { batch_end };
                match tokio::time::timeout_at(deadline.into(), loads.join_next()).await {
                    Ok(Some(load)) => finished.extend(load),
                    Err(_) if is_first && self.loader.is_parsing() => {}
                    Ok(None) | Err(_) => break,
                }
            }
            if is_first || !finished.is_empty() {
                finished.iter().for_each(|(release, _)| _ = loading.remove(&release.digest));
                let service = self.clone();
                blocking(move || service.update_view(|view| apply_loads(view, finished, is_first)))
                    .await;
            }
        }
    }

    /// Returns whether the view had read the log.
    fn start_loads(&self, loads: &mut JoinSet<Load>, loading: &mut HashSet<Digest>) -> bool {
        let view = self.get_view();
        let unindexed = view.packs.values().filter_map(PackState::get_unindexed);
        for release in unindexed.filter(|release| loading.insert(release.digest)).cloned() {
            let loader = self.loader.clone();
            loads.spawn(async move {
                // No organisation's name has a space.
                let (namespace, digest) =
                    (format!("namespace {}", release.name.parts().0), release.digest);
                let summary = loader
                    .read(&release, &namespace, "search index", move |pack| {
                        Summary::of(&pack, digest)
                    })
                    .await;
                (release, summary)
            });
        }
        view.log_size.is_some()
    }
}

fn apply_loads(view: &mut View, loads: Vec<Load>, completes_first_index: bool) {
    view.is_indexed |= completes_first_index;
    for (release, summary) in loads {
        let is_still_newest = |pack: &&mut PackState| {
            pack.get_unindexed().is_some_and(|newest| newest.digest == release.digest)
        };
        let Some(pack) = view.packs.get_mut(&release.name).filter(is_still_newest) else {
            continue;
        };
        match summary {
            Ok(summary) => pack.indexed = Some((release.version.clone(), summary.into())),
            Err(error) if pack.failed.replace(release.digest) != Some(release.digest) => {
                tracing::warn!("cannot load {release} ({}): {:?}", error.code, error.message);
            }
            Err(_) => {}
        }
    }
}
