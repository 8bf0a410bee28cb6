//! Pre-order traversal of a plan. It does not enter nested plans or the filters of related rows.

use super::{Aggregate, Condition, Expr, QueryPlan};

/// Writes the shared and the mutable traversal from one definition.
macro_rules! define_traversal {
    ($visit:ident, $iter:ident, $($lifetime:lifetime)?, $($mutability:tt)?) => {
        impl Expr {
            pub fn $visit<$($lifetime)?>(
                &$($lifetime)? $($mutability)? self,
                visitor: &mut dyn FnMut(&$($lifetime)? $($mutability)? Expr),
            ) {
                visitor(self);
                match self {
                    Self::Arithmetic(left, _, right) => {
                        left.$visit(visitor);
                        right.$visit(visitor);
                    }
                    Self::Call(_, arguments) => arguments.$iter().for_each(|argument| argument.$visit(visitor)),
                    Self::Case(branches, default) => {
                        for (condition, value) in branches {
                            condition.$visit(visitor);
                            value.$visit(visitor);
                        }
                        default.$iter().for_each(|default| default.$visit(visitor));
                    }
                    Self::Truncate(inner, _) | Self::Part(inner, _) | Self::Window(inner, _) => inner.$visit(visitor),
                    Self::Elapsed(elapsed) => {
                        elapsed.start.$visit(visitor);
                        elapsed.end.$visit(visitor);
                    }
                    Self::Aggregate(aggregate) => {
                        aggregate.argument.$iter().for_each(|argument| argument.$visit(visitor));
                        aggregate.filters.$iter().for_each(|filter| filter.$visit(visitor));
                    }
                    Self::Rollup(rollup) => {
                        rollup.measure.$visit(visitor);
                        rollup.per.$iter().for_each(|key| key.$visit(visitor));
                        rollup.having.$iter().for_each(|condition| condition.$visit(visitor));
                    }
                    Self::Column(_)
                    | Self::EventTime
                    | Self::Number(_)
                    | Self::Text(_)
                    | Self::Boolean(_)
                    | Self::Time(_)
                    | Self::Scalar(_) => {}
                }
            }
        }

        impl Condition {
            pub fn $visit<$($lifetime)?>(
                &$($lifetime)? $($mutability)? self,
                visitor: &mut dyn FnMut(&$($lifetime)? $($mutability)? Expr),
            ) {
                match self {
                    Self::All(parts) | Self::Any(parts) => parts.$iter().for_each(|part| part.$visit(visitor)),
                    Self::Not(inner) => inner.$visit(visitor),
                    Self::Compare(left, _, right) => {
                        left.$visit(visitor);
                        right.$visit(visitor);
                    }
                    Self::OneOf(expr, values) => {
                        expr.$visit(visitor);
                        values.$iter().for_each(|value| value.$visit(visitor));
                    }
                    Self::Like(expr, _) | Self::IsNull(expr) | Self::During(expr, _) | Self::In(expr, _) => {
                        expr.$visit(visitor)
                    }
                    Self::Exists(_) => {}
                }
            }
        }

        impl QueryPlan {
            pub fn $visit<$($lifetime)?>(
                &$($lifetime)? $($mutability)? self,
                visitor: &mut dyn FnMut(&$($lifetime)? $($mutability)? Expr),
            ) {
                for dimension in self.dimensions.$iter() {
                    dimension.keys.$iter().for_each(|key| key.$visit(visitor));
                    dimension.outputs.$iter().for_each(|output| output.expr.$visit(visitor));
                }
                self.measures.$iter().for_each(|measure| measure.expr.$visit(visitor));
                self.filters.$iter().chain(self.having.$iter()).for_each(|condition| condition.$visit(visitor));
                self.order.$iter().for_each(|key| key.expr.$visit(visitor));
            }
        }
    };
}

define_traversal!(visit, iter, 'a,);
define_traversal!(visit_mut, iter_mut,, mut);

impl Expr {
    pub fn contains(&self, predicate: impl Fn(&Expr) -> bool) -> bool {
        let mut is_found = false;
        self.visit(&mut |expr| is_found |= predicate(expr));
        is_found
    }

    pub fn has_aggregate(&self) -> bool {
        self.contains(|expr| matches!(expr, Self::Aggregate(_)))
    }

    pub fn update_aggregates(&mut self, mut update: impl FnMut(&mut Aggregate)) {
        self.visit_mut(&mut |expr| {
            if let Self::Aggregate(aggregate) = expr {
                update(aggregate);
            }
        });
    }
}

impl QueryPlan {
    pub fn list_aggregates(&self) -> Vec<&Aggregate> {
        let mut aggregates = Vec::new();
        self.visit(&mut |expr| {
            if let Expr::Aggregate(aggregate) = expr {
                aggregates.push(&**aggregate);
            }
        });
        aggregates
    }

    pub fn is_grouped(&self) -> bool {
        !self.list_aggregates().is_empty()
    }
}
