use pack_format::{Gain, Level, Location, Manifest, PackFile};

use super::Change;

pub fn compare(old: &Manifest, new: &Manifest, changes: &mut Vec<Change>) {
    let (old_reach, new_reach) = (old.reach(), new.reach());
    for gain in new_reach.gains_over(&old_reach) {
        let (code, breaks) = match gain.slot {
            Some(slot) => (
                "connection_host_added",
                format!("owners of `{slot}` connections, who must approve the host"),
            ),
            None => ("host_added", "everyone who approved the list of hosts".to_owned()),
        };
        changes.push(
            Change::new(Level::Major, code, format!("it {gain}"), new.locate(gain))
                .breaking(breaks),
        );
    }
    for Gain { slot, host } in old_reach.gains_over(&new_reach) {
        let (code, from) = match slot {
            Some(slot) => ("connection_host_removed", format!(" from the connection `{slot}`")),
            None => ("host_removed", String::new()),
        };
        let message =
            format!("it removes the host {host}{from}; adding it back will take a major version");
        changes.push(Change::new(
            Level::Minor,
            code,
            message,
            Location::of(PackFile::Manifest).at("hosts"),
        ));
    }
}
