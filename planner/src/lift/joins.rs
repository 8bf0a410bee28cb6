//! From FROM, ON and WHERE to a join tree and the filters on its rows.

use rowcall_sql::resolve::{Binding, ScopeId};
use rowcall_sql::{ColumnId, syntax, walk};
use sqlparser::ast::{BinaryOperator, Expr as Sql, JoinConstraint, JoinOperator, Select, TableFactor};

use super::expr::Environment;
use super::sources::{Edge, JoinTree, Source, create_reference};
use super::term::strip_parentheses;
use super::{LiftError, Lifter, Result, ensure, reject};
use crate::plan::{Comparison, Condition, Expr};

/// A column of the source with this index.
pub type SourceColumn = (usize, ColumnId);

/// Conjuncts, with those that equate the columns of two sources set apart.
#[derive(Default)]
struct Conjuncts {
    equalities: Vec<[SourceColumn; 2]>,
    others: Vec<Sql>,
}

impl<'a> Lifter<'a> {
    pub(super) fn find_source_column(&self, sql: &Sql, scope: ScopeId) -> Option<SourceColumn> {
        match self.names.column(strip_parentheses(sql))?.binding {
            Binding::Column { scope: own_scope, source, origin } if own_scope == scope => Some((source, origin?)),
            _ => None,
        }
    }

    fn add_conjuncts(&self, conjuncts: &mut Conjuncts, conditions: Vec<Sql>, scope: ScopeId) {
        for condition in conditions {
            let sides = match strip_parentheses(&condition) {
                Sql::BinaryOp { left, op: BinaryOperator::Eq, right } => {
                    self.find_source_column(left, scope).zip(self.find_source_column(right, scope))
                }
                _ => None,
            };
            match sides {
                Some((left, right)) if left.0 != right.0 => conjuncts.equalities.push([left, right]),
                _ => conjuncts.others.push(condition),
            }
        }
    }
}

impl<'a> Environment<'a, '_> {
    /// `conditions` are the conjuncts of WHERE.
    pub fn lift_joins(self, conditions: Vec<Sql>) -> Result<(JoinTree<'a>, Vec<Condition>)> {
        let (lifter, scope) = (self.lifter, self.scope);
        let mut tree = JoinTree { schema: lifter.schema, sources: Vec::new(), edges: Vec::new() };
        let (mut inner, resolved) = (Conjuncts::default(), &lifter.names.scopes[scope].sources);
        for (index, (factor, operator)) in list_factors(self.select).enumerate() {
            let is_plain = matches!(factor, TableFactor::Table { args: None, sample: None, version: None, inheritance: None, partitions, alias, .. }
                if partitions.is_empty() && alias.as_ref().is_none_or(|alias| alias.columns.is_empty()));
            let table = resolved.get(index).and_then(|source| source.table).filter(|_| is_plain);
            let table = table.ok_or(LiftError::Unsupported("a join to a subquery or a function"))?;
            tree.sources.push(Source { table, anchor: None, conditions: Vec::new(), is_removed: false });
            match operator {
                None => {}
                Some(JoinOperator::Join(on) | JoinOperator::Inner(on) | JoinOperator::CrossJoin(on)) => {
                    self.add_constraint(&mut inner, on, &tree)?;
                }
                Some(JoinOperator::Left(on) | JoinOperator::LeftOuter(on)) => {
                    let mut own = Conjuncts::default();
                    self.add_constraint(&mut own, on, &tree)?;
                    let edge = (0..index).find_map(|other| find_edge(&tree, index, other, &own.equalities));
                    let edge = edge.ok_or(LiftError::Unsupported("a join that is not in the join graph"))?;
                    tree.edges.push(edge);
                    tree.sources[index].anchor = Some(edge.child.min(edge.parent));
                    tree.sources[index].conditions = self.lift_residual(own, &[edge])?;
                }
                Some(_) => return reject("a RIGHT, FULL or semi join"),
            }
        }
        ensure(!tree.sources.is_empty(), "no table")?;
        lifter.add_conjuncts(&mut inner, conditions, scope);
        let (outer_edge_count, mut filters) = (tree.edges.len(), Vec::new());
        for (first, second) in (0..tree.sources.len()).flat_map(|second| (0..second).map(move |first| (first, second)))
        {
            if tree.find_path(first, second).is_none()
                && let Some(edge) = find_edge(&tree, first, second, &inner.equalities)
            {
                tree.edges.push(edge);
                tree.make_inner(first, &mut filters);
                tree.make_inner(second, &mut filters);
            }
        }
        ensure(tree.edges.len() + 1 == tree.sources.len(), "a join that is not in the join graph")?;
        filters.extend(self.lift_residual(inner, &tree.edges[outer_edge_count..])?);
        Ok((tree, filters))
    }

    /// `constraint` joins the last source of `tree`.
    fn add_constraint(self, conjuncts: &mut Conjuncts, constraint: &JoinConstraint, tree: &JoinTree) -> Result<()> {
        match constraint {
            JoinConstraint::None => {}
            JoinConstraint::On(on) => self.lifter.add_conjuncts(conjuncts, walk::conjuncts(Some(on)), self.scope),
            JoinConstraint::Using(names) => {
                let last = tree.sources.len() - 1;
                for name in names {
                    let name = name.0.last().and_then(|part| part.as_ident()).map(syntax::name_of).unwrap_or_default();
                    let find = |index: usize| {
                        Some((index, tree.schema.catalog.find_column(tree.sources[index].table, &name)?))
                    };
                    let pair = (0..last).find_map(find).zip(find(last));
                    conjuncts.equalities.push(pair.ok_or(LiftError::Unsupported("an unknown column in USING"))?.into());
                }
            }
            _ => return reject("a NATURAL join"),
        }
        Ok(())
    }

    /// The conjuncts that `edges` do not imply.
    fn lift_residual(self, conjuncts: Conjuncts, edges: &[Edge]) -> Result<Vec<Condition>> {
        let implied: Vec<_> = edges.iter().flat_map(|edge| list_equalities(*edge)).collect();
        let residual = conjuncts.equalities.into_iter().filter(|[left, right]| !are_equated(&implied, *left, *right));
        let mut conditions = Vec::new();
        for pair in residual {
            let [left, right] = pair.map(|(source, column)| self.lifter.create_column_term(source, column));
            conditions.push(self.compare(left, Comparison::Equal, right)?);
        }
        for sql in &conjuncts.others {
            conditions.push(self.lift_row_condition(sql)?);
        }
        Ok(conditions)
    }
}

pub fn list_factors(select: &Select) -> impl Iterator<Item = (&TableFactor, Option<&JoinOperator>)> {
    select.from.iter().flat_map(|tables| {
        let joined = tables.joins.iter().map(|join| (&join.relation, Some(&join.join_operator)));
        std::iter::once((&tables.relation, None)).chain(joined)
    })
}

pub fn create_column(source: usize, column: ColumnId) -> Expr {
    Expr::Column(create_reference(source, column))
}

fn list_equalities(edge: Edge) -> Vec<[SourceColumn; 2]> {
    edge.join.pairs.iter().map(|(from, to)| [(edge.child, *from), (edge.parent, *to)]).collect()
}

fn find_edge<'a>(
    tree: &JoinTree<'a>,
    first: usize,
    second: usize,
    equalities: &[[SourceColumn; 2]],
) -> Option<Edge<'a>> {
    let joins = tree.schema.joins.between(tree.sources[first].table, tree.sources[second].table);
    let mut edges =
        joins.flat_map(|join| [(first, second), (second, first)].map(|(child, parent)| Edge { join, child, parent }));
    edges.find(|edge| list_equalities(*edge).into_iter().all(|[from, to]| are_equated(equalities, from, to)))
}

/// Directly or transitively.
fn are_equated(equalities: &[[SourceColumn; 2]], start: SourceColumn, end: SourceColumn) -> bool {
    let mut reached = vec![start];
    while let Some([left, right]) =
        equalities.iter().find(|[left, right]| reached.contains(left) != reached.contains(right))
    {
        reached.extend([*left, *right]);
    }
    reached.contains(&end)
}
