//! Which columns a part of a plan reads, and which of their rows it cannot do without.

use crate::plan::{ColumnRef, Condition, Expr, Function};

#[derive(Clone, Copy)]
pub enum Node<'p> {
    Expr(&'p Expr),
    Condition(&'p Condition),
}

#[derive(Clone, Copy)]
pub struct Reference<'p> {
    pub column: &'p ColumnRef,
    /// Whether it is tested for NULL, which may be a test for a missing row.
    pub is_null_tested: bool,
}

impl<'p> Node<'p> {
    /// Pre-order, entering a node only if `visitor` returns true. It does not enter aggregates or nested plans.
    pub fn walk(self, visitor: &mut dyn FnMut(Node<'p>) -> bool) {
        if visitor(self) {
            self.list_children().into_iter().for_each(|child| child.walk(visitor));
        }
    }

    pub fn list_children(self) -> Vec<Self> {
        match self {
            Self::Expr(Expr::Arithmetic(left, _, right)) => vec![Self::Expr(left), Self::Expr(right)],
            Self::Expr(Expr::Call(_, arguments)) => arguments.iter().map(Self::Expr).collect(),
            Self::Expr(Expr::Case(branches, default)) => {
                let branches = branches.iter().flat_map(|(test, value)| [Self::Condition(test), Self::Expr(value)]);
                branches.chain(default.as_deref().map(Self::Expr)).collect()
            }
            Self::Expr(Expr::Truncate(inner, _) | Expr::Part(inner, _) | Expr::Window(inner, _)) => {
                vec![Self::Expr(inner)]
            }
            Self::Expr(Expr::Elapsed(elapsed)) => vec![Self::Expr(&elapsed.start), Self::Expr(&elapsed.end)],
            Self::Condition(Condition::All(parts) | Condition::Any(parts)) => {
                parts.iter().map(Self::Condition).collect()
            }
            Self::Condition(Condition::Not(inner)) => vec![Self::Condition(inner)],
            Self::Condition(Condition::Compare(left, _, right)) => vec![Self::Expr(left), Self::Expr(right)],
            Self::Condition(Condition::OneOf(expr, values)) => {
                [expr].into_iter().chain(values).map(Self::Expr).collect()
            }
            Self::Condition(
                Condition::Like(expr, _)
                | Condition::IsNull(expr)
                | Condition::During(expr, _)
                | Condition::In(expr, _),
            ) => vec![Self::Expr(expr)],
            Self::Expr(_) | Self::Condition(Condition::Exists(_)) => Vec::new(),
        }
    }

    pub fn contains(self, predicate: impl Fn(&Expr) -> bool) -> bool {
        let mut is_found = false;
        self.walk(&mut |node| {
            is_found |= matches!(node, Self::Expr(expr) if predicate(expr));
            !is_found
        });
        is_found
    }

    pub fn uses_event_time(self) -> bool {
        self.contains(|expr| *expr == Expr::EventTime)
    }

    pub fn list_references(self) -> Vec<Reference<'p>> {
        let mut references = Vec::new();
        self.walk(&mut |node| {
            let (column, is_null_tested) = match node {
                Self::Expr(Expr::Column(column)) => (column, false),
                Self::Condition(Condition::Exists(related)) => (&related.outer, false),
                Self::Condition(Condition::IsNull(Expr::Column(column))) => (column, true),
                _ => return true,
            };
            references.push(Reference { column, is_null_tested });
            false
        });
        references
    }

    /// The columns and event times that it reads outside aggregates and outside the expressions in `keys`.
    pub fn list_free_columns(self, keys: &[Expr]) -> Vec<Expr> {
        let mut columns = Vec::new();
        self.walk(&mut |node| {
            match node {
                Self::Expr(expr) if keys.contains(expr) => return false,
                Self::Expr(expr @ (Expr::Column(_) | Expr::EventTime)) => columns.push(expr.clone()),
                Self::Condition(Condition::Exists(related)) => columns.push(Expr::Column(related.outer.clone())),
                _ => {}
            }
            true
        });
        columns.retain(|column| !keys.contains(column));
        columns
    }
}

pub fn list_references<'p>(
    exprs: impl IntoIterator<Item = &'p Expr>,
    conditions: impl IntoIterator<Item = &'p Condition>,
) -> Vec<Reference<'p>> {
    let nodes = exprs.into_iter().map(Node::Expr).chain(conditions.into_iter().map(Node::Condition));
    nodes.flat_map(Node::list_references).collect()
}

pub fn list_conjuncts(conditions: &[Condition]) -> Vec<&Condition> {
    fn flatten(condition: &Condition) -> Vec<&Condition> {
        if let Condition::All(parts) = condition { list_conjuncts(parts) } else { vec![condition] }
    }
    conditions.iter().flat_map(flatten).collect()
}

pub fn extend_unique<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

/// Whether `expr` is NULL whenever the columns that satisfy `is_null` are.
pub fn propagates_null(expr: &Expr, is_null: &dyn Fn(&ColumnRef) -> bool) -> bool {
    match expr {
        Expr::Column(column) => is_null(column),
        Expr::Call(Function::Coalesce, arguments) => {
            arguments.iter().all(|argument| propagates_null(argument, is_null))
        }
        Expr::Case(..) | Expr::Window(..) => false,
        _ => {
            let children = Node::Expr(expr).list_children();
            children.iter().any(|child| matches!(child, Node::Expr(child) if propagates_null(child, is_null)))
        }
    }
}

/// Whether `condition` cannot hold while the columns that satisfy `is_null` are NULL.
pub fn rejects_null(condition: &Condition, is_null: &dyn Fn(&ColumnRef) -> bool) -> bool {
    cannot_yield(condition, true, is_null)
}

fn cannot_yield(condition: &Condition, truth: bool, is_null: &dyn Fn(&ColumnRef) -> bool) -> bool {
    let test = |part| cannot_yield(part, truth, is_null);
    match condition {
        Condition::All(parts) if truth => parts.iter().any(test),
        Condition::Any(parts) if !truth => parts.iter().any(test),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().all(test),
        Condition::Not(inner) => cannot_yield(inner, !truth, is_null),
        Condition::Compare(left, _, right) => propagates_null(left, is_null) || propagates_null(right, is_null),
        Condition::OneOf(expr, values) => (truth || !values.is_empty()) && propagates_null(expr, is_null),
        Condition::Like(expr, _) | Condition::During(expr, _) => propagates_null(expr, is_null),
        Condition::IsNull(expr) => !truth && propagates_null(expr, is_null),
        Condition::In(expr, _) => truth && propagates_null(expr, is_null),
        Condition::Exists(related) => truth && is_null(&related.outer),
    }
}
