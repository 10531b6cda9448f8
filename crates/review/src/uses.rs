//! What only a pack's contents can say of its hosts.

use std::collections::BTreeMap;

use pack_format::{HostPattern, Name, Pack};

use crate::HostRow;

pub struct HostUses(BTreeMap<HostPattern, HostUse>);

struct HostUse {
    reason: Option<String>,
    actions: Vec<Name>,
}

impl HostUses {
    pub fn of(pack: &Pack) -> Self {
        // Of a host that is declared twice, the first reason stands.
        let declared = pack.manifest.hosts.iter().rev();
        let mut uses = BTreeMap::from_iter(declared.map(|it| {
            (it.host.clone(), HostUse { reason: it.reason.clone(), actions: Vec::new() })
        }));
        for name in pack.names() {
            let destinations = pack_check::destinations(pack, name);
            let reached = uses.iter_mut().filter(|(host, _)| destinations.include(host));
            reached.for_each(|(_, it)| it.actions.push(name.clone()));
        }
        Self(uses)
    }

    pub fn complete(&self, mut rows: Vec<HostRow>) -> Vec<HostRow> {
        for row in &mut rows {
            let found = self.0.get(&row.host);
            row.reason = found.and_then(|it| it.reason.clone());
            row.actions = Some(found.map(|it| it.actions.clone()).unwrap_or_default());
        }
        rows
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let of_host = |HostUse { reason, actions }: &HostUse| {
            let names = actions.iter().map(|name| size_of::<Name>() + name.as_str().len());
            size_of::<HostUse>() + reason.as_ref().map_or(0, String::len) + names.sum::<usize>()
        };
        size_of::<Self>() + self.0.values().map(of_host).sum::<usize>()
    }
}
