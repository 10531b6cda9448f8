//! A script imports the pack's other scripts, and nothing else.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Error, Module, Result};

use super::Host;
use crate::script::message::ToHost;

#[derive(Clone)]
pub struct Modules {
    host: Rc<Host>,
    /// By file name.
    sources: Rc<RefCell<HashMap<String, String>>>,
}

impl Modules {
    pub fn new(host: Rc<Host>, main_file: String, main_source: Option<String>) -> Self {
        let sources = HashMap::from_iter(main_source.map(|source| (main_file, source)));
        Self { host, sources: Rc::new(sources.into()) }
    }

    /// Returns `None` if the pack has no such file.
    fn fetch_source(&self, file: &str) -> Option<()> {
        if !self.sources.borrow().contains_key(file) {
            let source = self.host.request_text(ToHost::LoadModule(file.into()))?;
            self.sources.borrow_mut().insert(file.into(), source);
        }
        Some(())
    }
}

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        _: &Ctx<'js>,
        base: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        let file = name.strip_prefix("./").filter(|file| self.fetch_source(file).is_some());
        file.map(str::to_owned).ok_or_else(|| {
            Error::new_resolving_message(base, name, "it is not a script of this pack")
        })
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js>> {
        let source = self.sources.borrow().get(name).cloned();
        Module::declare(ctx.clone(), name, source.ok_or_else(|| Error::new_loading(name))?)
    }
}
