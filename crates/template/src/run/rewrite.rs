//! Rewrites an expression's tree, so that running it is bounded and gives the same result each time.
//!
//! The names that it adds start with `@`, which no source can spell.

use cel::IdedExpr;
use cel::common::ast::operators::{ADD, INDEX, OPT_INDEX, OPT_SELECT};
use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, ListExpr, LiteralValue};

use super::functions::{COPY, EACH, FORMAT, IN_TIME_ZONE, INDEXABLE, KEEP, MARK, REQUIRE_KEY};
use super::methods::{GUARDED, METHOD};
use super::path::Path;

const PATH_PREFIX: &str = "@path";

#[derive(Debug, Default)]
pub struct Rewritten {
    pub tree: IdedExpr,
    /// The reads that became the variables `@path0` and up.
    pub paths: Vec<Path>,
    bound: Vec<String>,
    checks_keys: bool,
}

pub fn path_number(name: &str) -> Option<usize> {
    name.strip_prefix(PATH_PREFIX)?.parse().ok()
}

fn node(expr: Expr) -> IdedExpr {
    IdedExpr { id: 0, expr }
}

fn call(name: &str, args: Vec<IdedExpr>) -> IdedExpr {
    node(Expr::Call(CallExpr { func_name: name.into(), target: None, args }))
}

fn wrap(name: &str, inner: &mut IdedExpr) {
    *inner = call(name, vec![std::mem::take(inner)]);
}

/// Counts only the step's result once the step is done.
fn keep(step: &mut IdedExpr) {
    *step = call(KEEP, vec![call(MARK, Vec::new()), std::mem::take(step)]);
}

/// After one optional step, CEL takes every later one as optional.
fn is_optional_chain(node: &IdedExpr) -> bool {
    match &node.expr {
        Expr::Select(select) => is_optional_chain(&select.operand),
        Expr::Call(call) if call.func_name == INDEX => {
            call.args.first().is_some_and(is_optional_chain)
        }
        Expr::Call(call) => [OPT_SELECT, OPT_INDEX].contains(&call.func_name.as_str()),
        _ => false,
    }
}

impl Rewritten {
    /// With `checks_keys`, it runs more slowly, and the error for a missing key lists the map's keys.
    pub fn of(tree: &IdedExpr, checks_keys: bool) -> Self {
        let (mut rewritten, mut tree) = (Self { checks_keys, ..Self::default() }, tree.clone());
        rewritten.visit(&mut tree);
        Self { tree, ..rewritten }
    }

    fn visit(&mut self, at: &mut IdedExpr) {
        if let Some(path) = Path::of(at, &self.bound) {
            let number =
                self.paths.iter().position(|known| *known == path).unwrap_or(self.paths.len());
            self.paths.extend((number == self.paths.len()).then_some(path));
            return *at = node(Expr::Ident(format!("{PATH_PREFIX}{number}")));
        }
        let is_optional = is_optional_chain(at);
        let builds = match &mut at.expr {
            Expr::Select(select) => {
                self.visit(&mut select.operand);
                if is_optional || select.test {
                    wrap(INDEXABLE, &mut select.operand);
                } else if self.checks_keys {
                    let key =
                        node(Expr::Literal(LiteralValue::String(select.field.clone().into())));
                    *select.operand =
                        call(REQUIRE_KEY, vec![std::mem::take(&mut *select.operand), key]);
                }
                is_optional
            }
            Expr::Call(call) => self.visit_call(call, is_optional),
            Expr::List(list) => {
                return list.elements.iter_mut().for_each(|it| self.visit_copied(it));
            }
            Expr::Map(map) => {
                for entry in &mut map.entries {
                    if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                        [&mut entry.key, &mut entry.value]
                            .into_iter()
                            .for_each(|it| self.visit_copied(it));
                    }
                }
                false
            }
            Expr::Comprehension(each) => self.visit_comprehension(each),
            Expr::Ident(_) | Expr::Literal(_) | Expr::Struct(_) | Expr::Unspecified => false,
        };
        if builds {
            keep(at);
        }
    }

    /// For a value that is about to be copied, and so is paid for first.
    fn visit_copied(&mut self, at: &mut IdedExpr) {
        self.visit(at);
        wrap(COPY, at);
    }

    /// Gives whether the call may build a large value.
    fn visit_call(&mut self, call: &mut CallExpr, is_optional: bool) -> bool {
        if call.func_name == ADD {
            // The library appends in place only where it finds `@result + […]` as the macros write it.
            let appends = matches!(&call.args[0].expr, Expr::Ident(name) if name.starts_with('@'));
            let visit = if appends { Self::visit } else { Self::visit_copied };
            call.args.iter_mut().for_each(|operand| visit(self, operand));
            return !appends;
        }
        call.target
            .iter_mut()
            .map(|it| &mut **it)
            .chain(&mut call.args)
            .for_each(|it| self.visit(it));
        if is_optional {
            wrap(INDEXABLE, &mut call.args[0]);
        } else if self.checks_keys
            && call.func_name == INDEX
            && matches!(call.args[1].expr, Expr::Literal(_))
        {
            call.args[0] = self::call(REQUIRE_KEY, call.args.clone());
        }
        let is_function = call.func_name.starts_with(char::is_alphabetic);
        if call.func_name.starts_with("get")
            && call.args.len() == 1
            && let Some(timestamp) = call.target.take()
        {
            // The library's time-zone database is outdated, so `time.getHours(zone)` gets a local time in its place.
            let arguments = vec![*timestamp, call.args.remove(0)];
            call.target = Some(Box::new(self::call(IN_TIME_ZONE, arguments)));
            call.args.push(node(Expr::Literal(LiteralValue::String("UTC".into()))));
        } else if GUARDED.contains(&call.func_name.as_str()) {
            let name = node(Expr::Literal(LiteralValue::String(call.func_name.clone().into())));
            call.args.splice(0..0, [name].into_iter().chain(call.target.take().map(|it| *it)));
            call.func_name = METHOD.into();
        } else if call.func_name == "format" && call.target.is_none() {
            call.args.iter_mut().for_each(|it| wrap(COPY, it));
            call.args = vec![node(Expr::List(ListExpr::new(std::mem::take(&mut call.args))))];
            call.func_name = FORMAT.into();
        }
        is_function || is_optional
    }

    fn visit_comprehension(&mut self, each: &mut ComprehensionExpr) -> bool {
        self.visit(&mut each.iter_range);
        wrap(EACH, &mut each.iter_range);
        self.visit_copied(&mut each.accu_init);
        let outer = self.bound.len();
        self.bound.extend([each.iter_var.clone(), each.accu_var.clone()]);
        [&mut each.loop_cond, &mut each.loop_step, &mut each.result]
            .into_iter()
            .for_each(|it| self.visit(it));
        self.bound.truncate(outer);
        true
    }
}
