//! From SQL to its shape. What a shape cannot say is left out, and counted.

use rowcall_schema::{Format, words};
use rowcall_sql::resolve::{Binding, Resolution, column_parts};
use rowcall_sql::{ColumnId, ResolvedQuery, syntax, walk};
use sqlparser::ast::{
    BinaryOperator, DuplicateTreatment, Expr, FunctionArguments, GroupByExpr, InTarget, JoinOperator, LimitClause,
    OrderByKind, OrderBySort, Query, Select, SelectItem, SetExpr, SetOperator, UnaryOperator,
};

use super::context::{Formula, SearchContext, Tables};
use super::{Aggregation, Comparand, Comparison, Connective, Operand, Order, Predicate, QueryShape, Term};

struct Lifter<'a, 'k> {
    context: &'a mut SearchContext<'k>,
    names: Resolution,
    shape: QueryShape,
    /// The tables of the main query and of the second.
    from: [Tables; 2],
    losses: usize,
}

impl SearchContext<'_> {
    /// Also gives how many parts of the query the shape lacks.
    pub(super) fn lift(&mut self, sql: &str) -> Option<(QueryShape, usize)> {
        let schema = self.schema;
        let ResolvedQuery { query, names } = ResolvedQuery::parse(&schema.catalog, schema.dialect(), sql).ok()?;
        let losses = usize::from(query.with.is_some());
        let mut lifter =
            Lifter { context: self, names, shape: QueryShape::default(), from: Default::default(), losses };
        lifter.query(&query)?;
        let Lifter { mut shape, from: [main, second], mut losses, .. } = lifter;

        let is_known = |table: &_| self.tables.contains_key(table);
        shape.also_from = main.into_iter().filter(is_known).collect();
        if shape.connective == Connective::Without {
            let first = self.main_from(&shape).map(|joined| joined.tables[0]);
            let distance = |table: &_| schema.joins.path(*table, first.as_slice()).map_or(0, |way| way.len());
            shape.absent = second.into_iter().filter(is_known).max_by_key(distance);
        }
        if !self.normalize(&mut shape) {
            losses += 1;
        }
        for column in [false, true].into_iter().flat_map(|side| shape.terms(side)).filter_map(Term::column) {
            if !self.likely.contains(&column) {
                self.likely.push(column);
            }
        }
        Some((shape, losses))
    }
}

impl Lifter<'_, '_> {
    fn query(&mut self, query: &Query) -> Option<()> {
        let select = match &*query.body {
            SetExpr::SetOperation { left, op, right, .. } => {
                let (left, right) = (plain(left)?, plain(right)?);
                self.select(left, false);
                let connective = match op {
                    SetOperator::Union => Connective::Any,
                    SetOperator::Intersect => Connective::Both,
                    _ => Connective::Without,
                };
                self.pair(connective);
                self.rows(right, connective != Connective::Any);
                left
            }
            body => {
                self.select(plain(body)?, false);
                plain(body)?
            }
        };
        self.order(query, select);
        Some(())
    }

    fn select(&mut self, select: &Select, is_apart: bool) {
        for item in &select.projection {
            let term = walk::item_expr(item).map_or(Some(Term::ALL_COLUMNS), |expr| self.term(expr, select));
            self.losses += usize::from(term.is_none());
            self.shape.shown.extend(term);
        }
        self.shape.is_distinct = select.distinct.is_some();
        self.rows(select, is_apart);
    }

    /// Everything of a SELECT but its list.
    fn rows(&mut self, select: &Select, is_apart: bool) {
        let sources = self.names.scope_of(select).map_or(&[][..], |scope| &self.names.scopes[scope].sources);
        let tables: Tables = sources.iter().filter_map(|source| source.table).collect();
        let repeats = tables.iter().enumerate().filter(|(index, table)| tables[..*index].contains(table)).count();
        self.losses += sources.len() - tables.len() + repeats;
        let joins = select.from.iter().flat_map(|tables| &tables.joins);
        let is_inner = |operator: &JoinOperator| matches!(operator, JoinOperator::Join(_) | JoinOperator::Inner(_));
        self.losses += joins.filter(|join| !is_inner(&join.join_operator)).count();
        self.from[usize::from(is_apart)].extend(tables);

        let written = [&select.selection, &select.having].map(|clause| walk::conjuncts(clause.as_ref()));
        for condition in walk::on_conditions(select).iter().chain(written.iter().flatten()) {
            if self.condition(condition, select, is_apart).is_none() {
                self.losses += 1;
            }
        }
        if let GroupByExpr::Expressions(keys, _) = &select.group_by
            && let Some(key) = keys.first()
        {
            let column = self.term(key, select).and_then(Term::column);
            self.losses += usize::from(column.is_none());
            self.shape.group = self.shape.group.or(column);
        }
    }

    fn order(&mut self, query: &Query, select: &Select) {
        let limit = match &query.limit_clause {
            Some(LimitClause::LimitOffset { limit: Some(limit), offset: None, .. }) => limit.to_string().parse().ok(),
            _ => None,
        };
        let keys = match query.order_by.as_ref().map(|by| &by.kind) {
            Some(OrderByKind::Expressions(keys)) => &keys[..],
            _ => &[],
        };
        let order = keys.first().and_then(|key| {
            let is_descending = matches!(key.options.sort, Some(OrderBySort::Desc));
            Some(Order { term: self.term(&key.expr, select)?, is_descending, limit })
        });
        let has_lost_limit = query.limit_clause.is_some() && order.and(limit).is_none();
        self.losses += keys.len() - usize::from(order.is_some()) + usize::from(has_lost_limit);
        self.losses += usize::from(order.is_some() && self.shape.order.is_some());
        self.shape.order = order.or(self.shape.order);
    }

    fn pair(&mut self, connective: Connective) {
        self.losses += usize::from(![Connective::All, connective].contains(&self.shape.connective));
        self.shape.connective = connective;
    }

    fn condition(&mut self, condition: &Expr, select: &Select, is_apart: bool) -> Option<()> {
        match condition {
            Expr::Nested(inner) => self.condition(inner, select, is_apart),
            Expr::BinaryOp { left, op: op @ (BinaryOperator::Or | BinaryOperator::And), right } => {
                if *op == BinaryOperator::Or {
                    self.pair(Connective::Any);
                }
                self.condition(left, select, is_apart).and(self.condition(right, select, is_apart))
            }
            Expr::Exists { subquery, negated } => self.subquery(subquery, *negated, is_apart),
            Expr::In { target: InTarget::Subquery(subquery), negated, .. } => {
                self.subquery(subquery, *negated, is_apart)
            }
            Expr::In { expr, target: InTarget::List(items), negated, .. } => {
                if items.len() > 1 && !negated {
                    self.pair(Connective::Any);
                }
                let comparison = if *negated { Comparison::Unequal } else { Comparison::Equal };
                items.iter().try_for_each(|item| self.compare(expr, comparison, &[item], select, is_apart))
            }
            Expr::Between { expr, negated: false, low, high } => {
                self.compare(expr, Comparison::Equal, &[low, high], select, is_apart)
            }
            Expr::Like { negated, expr, pattern, .. } | Expr::ILike { negated, expr, pattern, .. } => {
                let text = self.text_of(pattern)?;
                let comparison = match (*negated, text.starts_with('%'), text.ends_with('%')) {
                    (true, ..) => Comparison::Lacks,
                    (_, true, true) => Comparison::Contains,
                    (_, false, true) => Comparison::StartsWith,
                    (_, true, false) => Comparison::EndsWith,
                    (_, false, false) => Comparison::Equal,
                };
                let inner = self.context.schema.dialect().literal(text.trim_matches('%'));
                self.compare(expr, comparison, &[&inner], select, is_apart)
            }
            Expr::BinaryOp { left, op, right } if comparison_of(op).is_some() => match &**right {
                Expr::Subquery(subquery) => self.against_subquery(left, comparison_of(op)?, subquery, select, is_apart),
                _ if self.column(left).zip(self.column(right)).is_some_and(|(a, b)| a.table != b.table) => Some(()),
                _ if self.column(right).is_some() => self.whole_condition(condition, is_apart),
                _ => self.compare(left, comparison_of(op)?, &[right], select, is_apart),
            },
            _ => self.whole_condition(condition, is_apart),
        }
    }

    fn whole_condition(&mut self, condition: &Expr, is_apart: bool) -> Option<()> {
        let term = Term { total: None, of: self.formula(condition)? };
        self.shape.predicates.push(Predicate {
            term,
            comparison: Comparison::Equal,
            comparand: Comparand::Nothing,
            is_apart,
        });
        Some(())
    }

    fn compare(
        &mut self,
        left: &Expr,
        comparison: Comparison,
        with: &[&Expr],
        select: &Select,
        is_apart: bool,
    ) -> Option<()> {
        let term = self.term(left, select)?;
        let taken: Vec<_> =
            self.shape.predicates.iter().flat_map(|predicate| predicate.comparand.constants()).collect();
        let mut constant = |expr: &Expr| {
            let text = self.text_of(expr);
            let reads_a_row = walk::any_expr(expr, |inner| column_parts(inner).is_some() || is_a_subquery(inner));
            let (is_sql, text) = (text.is_none(), text.or_else(|| (!reads_a_row).then(|| expr.to_string()))?);
            Some(self.context.constant_for(&text, is_sql, term.column(), &taken))
        };
        let comparand = match with {
            [low, high] => Comparand::Range(constant(low)?, constant(high)?),
            _ => Comparand::Constant(constant(with[0])?),
        };
        self.shape.predicates.push(Predicate { term, comparison, comparand, is_apart });
        Some(())
    }

    /// `IN` and `EXISTS` are joins by another name. A second one over the same rows asks for both.
    fn subquery(&mut self, subquery: &Query, is_negated: bool, is_apart: bool) -> Option<()> {
        let before = self.shape.predicates.len();
        if is_negated {
            self.pair(Connective::Without);
        }
        if let SetExpr::SetOperation { left, op: SetOperator::Intersect, right, .. } = &*subquery.body {
            self.pair(Connective::Both);
            self.rows(plain(left)?, false);
            self.rows(plain(right)?, true);
            return Some(());
        }
        let select = plain(&subquery.body)?;
        self.rows(select, is_apart || is_negated);
        self.order(subquery, select);
        let (earlier, new) = self.shape.predicates.split_at_mut(before);
        let is_rival = |predicate: &Predicate| {
            earlier.iter().any(|other| other.term == predicate.term && other.comparand != predicate.comparand)
        };
        if !is_negated && self.shape.connective == Connective::All && new.iter().any(is_rival) {
            new.iter_mut().for_each(|predicate| predicate.is_apart = true);
            self.pair(Connective::Both);
        }
        Some(())
    }

    fn against_subquery(
        &mut self,
        left: &Expr,
        comparison: Comparison,
        subquery: &Query,
        select: &Select,
        is_apart: bool,
    ) -> Option<()> {
        let (term, inner) = (self.term(left, select)?, plain(&subquery.body)?);
        let picked = self.term(walk::item_expr(inner.projection.first()?)?, inner)?;
        match (picked.total, comparison) {
            (None, Comparison::Equal | Comparison::Unequal) => {
                self.subquery(subquery, comparison == Comparison::Unequal, is_apart)
            }
            (Some(total @ (Aggregation::Minimum | Aggregation::Maximum)), Comparison::Equal) if !is_apart => {
                self.shape.order = Some(Order { term, is_descending: total == Aggregation::Maximum, limit: Some(1) });
                self.rows(inner, false);
                Some(())
            }
            (Some(total), _) if picked.of == term.of && term.total.is_none() && term.column().is_some() => {
                self.shape.predicates.push(Predicate {
                    term,
                    comparison,
                    comparand: Comparand::Overall(total),
                    is_apart,
                });
                self.rows(inner, true);
                Some(())
            }
            _ => None,
        }
    }

    fn term(&mut self, expr: &Expr, select: &Select) -> Option<Term> {
        if let Some(column) = self.column(expr) {
            return Some(Term::bare(column));
        }
        let by_alias = |item: &&SelectItem| match (item, self.names.column(expr)) {
            (SelectItem::ExprWithAlias { alias, .. }, Some(used)) => {
                used.binding == Binding::Alias && alias.value.eq_ignore_ascii_case(&used.name.value)
            }
            _ => false,
        };
        let by_position = || select.projection.get(expr.to_string().parse::<usize>().ok()?.checked_sub(1)?);
        if let Some(meant) = select.projection.iter().find(by_alias).or_else(by_position).and_then(walk::item_expr) {
            return if meant == expr {
                None
            } else {
                self.term(meant, &Select { projection: Vec::new(), ..select.clone() })
            };
        }
        let call = match expr {
            Expr::Nested(inner) => return self.term(inner, select),
            // The repairer puts back what makes a number of stored text.
            Expr::Cast { expr: inner, .. } if self.number_as_text(inner).is_some() => {
                return self.number_as_text(inner).map(Term::bare);
            }
            Expr::Function(call) if walk::is_aggregate(expr) && call.filter.is_none() => call,
            _ => return Some(Term { total: None, of: self.formula(expr)? }),
        };
        let is_distinct = matches!(&call.args, FunctionArguments::List(list) if list.duplicate_treatment == Some(DuplicateTreatment::Distinct));
        let of = match syntax::arguments(call).first() {
            None | Some(Expr::Value(_)) => Operand::Rows,
            Some(argument) => self.term(argument, select).filter(|inner| inner.total.is_none())?.of,
        };
        let total = match (syntax::function_name(call).as_str(), of) {
            ("count", Operand::Column(_)) if !is_distinct => return Some(Term::COUNT),
            ("count", _) if is_distinct => Aggregation::CountDistinct,
            ("count", _) => Aggregation::Count,
            ("sum", _) => Aggregation::Sum,
            ("avg", _) => Aggregation::Average,
            ("min", _) => Aggregation::Minimum,
            ("max", _) => Aggregation::Maximum,
            _ => return Some(Term { total: None, of: self.formula(expr)? }),
        };
        Some(Term { total: Some(total), of }).filter(|term| of != Operand::Rows || *term == Term::COUNT)
    }

    /// A name that does not resolve is taken to be the likeliest column of that name.
    fn column(&self, expr: &Expr) -> Option<ColumnId> {
        let used = self.names.column(expr)?;
        let is_namesake =
            |id: &&ColumnId| self.context.schema.catalog[**id].name.eq_ignore_ascii_case(&used.name.value);
        let predict_sql = || self.context.likely.iter().find(is_namesake).copied();
        let is_lost =
            matches!(used.binding, Binding::Unknown | Binding::Ambiguous { .. }) && used.name.quote_style != Some('"');
        used.origin()
            .or_else(|| predict_sql().filter(|_| is_lost))
            .filter(|column| self.context.columns.contains_key(column))
    }

    fn number_as_text(&self, expr: &Expr) -> Option<ColumnId> {
        match expr {
            Expr::Function(call) if walk::calls(expr, &["nullif"]) => {
                self.number_as_text(syntax::arguments(call).first()?)
            }
            Expr::Trim { expr, .. } => self.number_as_text(expr),
            _ => self
                .column(expr)
                .filter(|column| self.context.schema.profile(*column).format == Some(Format::NumberAsText)),
        }
    }

    fn text_of(&self, expr: &Expr) -> Option<String> {
        let is_legacy_string = |used: &&rowcall_sql::resolve::ColumnUse| {
            used.binding == Binding::Unknown && used.name.quote_style == Some('"')
        };
        let legacy = || Some(self.names.column(expr).filter(is_legacy_string)?.name.value.clone());
        match expr {
            Expr::UnaryOp { op: UnaryOperator::Plus, expr } => self.text_of(expr),
            _ => self.context.schema.dialect().text_of(expr).or_else(legacy),
        }
    }

    fn formula(&mut self, expr: &Expr) -> Option<Operand> {
        let (schema, mut copy) = (self.context.schema, expr.clone());
        let (mut columns, mut span, mut is_sound) = (Vec::new(), 0, true);
        walk::each_expr(&mut copy, &mut |inner, _| match self.column(inner) {
            Some(column) => {
                let parts = [&schema.catalog[column.table].name, &schema.catalog[column].name];
                *inner = Expr::CompoundIdentifier(parts.map(|part| schema.dialect().ident(part)).into());
                columns.push(column);
            }
            None if matches!(inner, Expr::Value(_)) => {
                span |= self.context.words_like(&words::fold(&inner.to_string()))
            }
            None => is_sound &= column_parts(inner).is_none() && !is_a_subquery(inner),
        });
        let (sql, is_total) = (copy.to_string(), walk::any_expr(expr, walk::is_aggregate));
        if !is_sound || columns.is_empty() && !is_total {
            return None;
        }
        let formulas = &mut self.context.formulas;
        let known = formulas.iter().position(|known| known.sql == sql);
        Some(Operand::Formula(known.unwrap_or_else(|| {
            formulas.push(Formula { sql, columns, is_total, span });
            formulas.len() - 1
        })))
    }
}

fn plain(body: &SetExpr) -> Option<&Select> {
    match body {
        SetExpr::Select(select) => Some(select),
        SetExpr::Query(query) => plain(&query.body),
        _ => None,
    }
}

fn is_a_subquery(expr: &Expr) -> bool {
    matches!(expr, Expr::Subquery(_) | Expr::Exists { .. } | Expr::In { target: InTarget::Subquery(_), .. })
}

fn comparison_of(operator: &BinaryOperator) -> Option<Comparison> {
    Comparison::OF_NUMBERS.into_iter().find(|comparison| comparison.name() == operator.to_string())
}
