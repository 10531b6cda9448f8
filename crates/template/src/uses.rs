//! What an expression reads and calls, found without running it.

use cel::IdedExpr;
use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, operators};

use crate::language::{self, NAMESPACES, TYPES};

#[derive(Debug, Default)]
pub struct Uses<'a> {
    /// Every read of a variable that the expression does not bind itself.
    pub reads: Vec<Read<'a>>,
    /// The calls that match no function, by name or by number of arguments.
    pub unknown_calls: Vec<UnknownCall>,
    bound: Vec<&'a str>,
}

/// A variable, and the members of it that an expression names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Read<'a> {
    /// `inputs.?body` reads `["inputs", "body"]`.
    pub path: Vec<&'a str>,
    /// How much of the path must be there. The rest is optional, or is only tested for.
    pub assumed: usize,
}

#[derive(Debug)]
pub struct UnknownCall {
    pub name: String,
    pub is_method: bool,
    pub arguments: usize,
}

pub(crate) fn read_of(node: &IdedExpr) -> Option<Read<'_>> {
    use operators::{IN, INDEX, OPT_INDEX, OPT_SELECT};
    let (operand, member, is_assumed) = match &node.expr {
        Expr::Ident(name) => return Some(Read { path: vec![name], assumed: 1 }),
        Expr::Select(select) => (&*select.operand, select.field.as_str(), !select.test),
        Expr::Call(call) => match (call.func_name.as_str(), &call.args[..]) {
            (INDEX, [operand, member]) => (operand, text_of(member)?, true),
            (OPT_INDEX | OPT_SELECT, [operand, member]) | (IN, [member, operand]) => {
                (operand, text_of(member)?, false)
            }
            _ => return None,
        },
        _ => return None,
    };
    let mut read = read_of(operand)?;
    // After one optional step, CEL takes every later one as optional.
    read.assumed += usize::from(is_assumed && read.assumed == read.path.len());
    read.path.push(member);
    Some(read)
}

fn text_of(node: &IdedExpr) -> Option<&str> {
    match &node.expr {
        Expr::Literal(LiteralValue::String(text)) => Some(text.inner()),
        _ => None,
    }
}

impl<'a> Uses<'a> {
    pub(crate) fn of(root: &'a IdedExpr) -> Self {
        let mut uses = Self::default();
        uses.visit(root);
        uses
    }

    fn visit(&mut self, node: &'a IdedExpr) {
        if let Some(read) = read_of(node) {
            if !self.bound.contains(&read.path[0]) && !TYPES.contains(&read.path[0]) {
                self.reads.push(read);
            }
            return;
        }
        match &node.expr {
            Expr::Select(select) => self.visit(&select.operand),
            Expr::Call(call) => self.visit_call(call),
            Expr::List(list) => list.elements.iter().for_each(|node| self.visit(node)),
            Expr::Map(map) => map.entries.iter().for_each(|entry| self.visit_entry(&entry.expr)),
            Expr::Struct(it) => it.entries.iter().for_each(|entry| self.visit_entry(&entry.expr)),
            Expr::Comprehension(each) => self.visit_comprehension(each),
            Expr::Ident(_) | Expr::Literal(_) | Expr::Unspecified => {}
        }
    }

    fn visit_call(&mut self, CallExpr { func_name, target, args }: &'a CallExpr) {
        let (name, target) = match target.as_deref() {
            Some(IdedExpr { expr: Expr::Ident(space), .. })
                if NAMESPACES.contains(&space.as_str())
                    && !self.bound.contains(&space.as_str()) =>
            {
                (format!("{space}.{func_name}"), None)
            }
            target => (func_name.clone(), target),
        };
        let (is_method, arguments) = (target.is_some(), args.len());
        let is_operator = !name.starts_with(char::is_alphabetic);
        if !is_operator
            && !language::has_function(&name, is_method, arguments + usize::from(is_method))
        {
            self.unknown_calls.push(UnknownCall { name, is_method, arguments });
        }
        target.into_iter().chain(args).for_each(|node| self.visit(node));
    }

    fn visit_comprehension(&mut self, each: &'a ComprehensionExpr) {
        self.visit(&each.iter_range);
        self.visit(&each.accu_init);
        let outer = self.bound.len();
        let variables = [&each.iter_var, &each.accu_var].into_iter().chain(&each.iter_var2);
        self.bound.extend(variables.map(String::as_str));
        [&each.loop_cond, &each.loop_step, &each.result].into_iter().for_each(|it| self.visit(it));
        self.bound.truncate(outer);
    }

    fn visit_entry(&mut self, entry: &'a EntryExpr) {
        match entry {
            EntryExpr::StructField(field) => self.visit(&field.value),
            EntryExpr::MapEntry(it) => {
                [&it.key, &it.value].into_iter().for_each(|it| self.visit(it))
            }
        }
    }
}
