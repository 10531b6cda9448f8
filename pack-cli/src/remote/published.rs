//! What the registry has of a pack, for choosing its next version.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use pack_check::bump::{self, Bump, Published};
use pack_format::{Level, Pack, Reach, Result, Version};
use pack_ledger::{History, Release};

use super::Remote;

impl Remote {
    /// The least version of `pack` that is enough for its changes and that is free.
    pub fn next_version(&self, pack: &Pack, history: &History, unclear: Level) -> Result<Bump> {
        bump::next(pack, &Releases { remote: self, history, read: RefCell::default() }, unclear)
    }
}

struct Releases<'a> {
    remote: &'a Remote,
    history: &'a History,
    read: RefCell<HashMap<Version, Rc<Pack>>>,
}

impl Releases<'_> {
    fn pack_of(&self, release: Option<&Release>) -> Result<Option<Rc<Pack>>> {
        let Some(release) = release else { return Ok(None) };
        let mut read = self.read.borrow_mut();
        if !read.contains_key(&release.version) {
            read.insert(release.version.clone(), self.remote.verifier.inspect(release)?.1.into());
        }
        Ok(read.get(&release.version).cloned())
    }
}

impl Published for Releases<'_> {
    fn release(&self, version: &Version) -> Result<Option<Rc<Pack>>> {
        self.pack_of(self.history.get(version))
    }

    fn baseline(&self, version: &Version) -> Result<Option<Rc<Pack>>> {
        self.pack_of(self.history.baseline(version))
    }

    fn line_start(&self, major: u64) -> Option<(&Version, &Reach)> {
        self.history.ceiling(major).map(|first| (&first.version, &*first.reach))
    }

    fn is_taken(&self, version: &Version) -> bool {
        self.history.get(version).is_some()
    }

    fn newest(&self) -> Option<&Version> {
        self.history.releases().rfind(|it| it.can_be_baseline()).map(|release| &release.version)
    }
}
