//! One CEL expression.

use std::sync::OnceLock;

use cel::IdedExpr;

use crate::run::Program;
use crate::uses::{self, Read, Uses};
use crate::{Evaluated, Failure, MAX_EXPRESSION_BYTES, Scope, SyntaxError, language, plain};

#[derive(Debug)]
pub struct Expression {
    tree: IdedExpr,
    /// Made when it is first needed, which lint never does.
    program: OnceLock<Box<Program>>,
}

impl Expression {
    pub(crate) fn parse(source: &str) -> Result<Self, SyntaxError> {
        match source.len() {
            0 => Err(SyntaxError::Empty),
            1..=MAX_EXPRESSION_BYTES => {
                let tree = plain::parse(source).map_or_else(|| language::parse(source), Ok)?;
                Ok(Self { tree, program: OnceLock::new() })
            }
            _ => Err(SyntaxError::TooLong),
        }
    }

    pub fn evaluate<'a>(&self, scope: &Scope<'a>) -> Result<Evaluated<'a>, Failure> {
        self.program().run(&self.tree, scope)
    }

    fn program(&self) -> &Program {
        self.program.get_or_init(|| Program::of(&self.tree).into())
    }

    /// What the expression reads, if that is all it does.
    pub fn as_read(&self) -> Option<Read<'_>> {
        uses::read_of(&self.tree)
    }

    /// The variables that it reads and the functions that it calls.
    pub fn uses(&self) -> Uses<'_> {
        Uses::of(&self.tree)
    }
}
