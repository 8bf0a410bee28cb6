//! From a shape to SQL.

use rowcall_sql::{ColumnId, TableId};

use super::context::{Joined, SearchContext};
use super::{Aggregation, Comparand, Comparison, Connective, Operand, Predicate, QueryShape, Term};

/// One SELECT's tables, which decide whether its columns need qualifying.
struct SqlWriter<'a, 'k> {
    context: &'a SearchContext<'k>,
    from: &'a Joined<'a>,
}

impl SearchContext<'_> {
    pub(super) fn render(&self, shape: &QueryShape) -> Option<String> {
        let from = self.main_from(shape)?;
        let main = SqlWriter { context: self, from: &from };
        let (apart, own): (Vec<&Predicate>, Vec<_>) = shape.predicates.iter().partition(|predicate| predicate.is_apart);
        let mut conditions = main.conditions(shape, &own);
        let mut second_query = String::new();
        if matches!(shape.connective, Connective::Both | Connective::Without) {
            let second_from = self.second_from(shape, &from)?;
            let second = SqlWriter { context: self, from: &second_from };
            let is_without = shape.connective == Connective::Without;
            match self.identity(shape, &from, &second_from) {
                Some(key) => {
                    let (own_key, inner) = (main.column(key), second.keys_of(shape, key, &apart)?);
                    conditions[0].push(format!("{own_key} {}IN ({inner})", if is_without { "NOT " } else { "" }));
                }
                None => {
                    let mut tables = second_from.tables.clone();
                    tables.extend(shape.shown.iter().flat_map(|term| self.columns_of(*term)).map(|id| id.table));
                    let whole = self.join(tables)?;
                    let second = SqlWriter { context: self, from: &whole };
                    let select = second.select(&second.list(&shape.shown), shape, second.conditions(shape, &apart));
                    second_query = format!(" {} {select}", if is_without { "EXCEPT" } else { "INTERSECT" });
                }
            }
        }
        let mut tail = String::new();
        if let Some(order) = shape.order {
            let is_sparse = |column: &ColumnId| self.schema.profile(*column).null_share > 0.0;
            // Engines differ on which end NULL sorts to, and it is never the answer.
            if order.limit.is_some()
                && order.term.total.is_none()
                && order.term.column().as_ref().is_some_and(is_sparse)
            {
                conditions[0].push(format!("{} IS NOT NULL", main.term(order.term)));
            }
            tail = format!(" ORDER BY {}{}", main.term(order.term), if order.is_descending { " DESC" } else { "" });
            tail.extend(order.limit.map(|limit| format!(" LIMIT {limit}")));
        }
        let list = format!("{}{}", if shape.is_distinct { "DISTINCT " } else { "" }, main.list(&shape.shown));
        Some(format!("{}{second_query}{tail}", main.select(&list, shape, conditions)))
    }

    /// The key by which the two queries' rows are matched, or none where the shown values themselves are.
    fn identity(&self, shape: &QueryShape, main: &Joined, second: &Joined) -> Option<ColumnId> {
        let (first, schema) = (main.tables[0], self.schema);
        let is_a_set =
            shape.order.is_none() && shape.shown.iter().all(|term| term.total.is_none() && term.column().is_some());
        let referred =
            second.keys.iter().find(|key| key.to() == first && key.pairs.len() == 1).map(|key| key.pairs[0].1);
        match (is_a_set, shape.connective) {
            (true, Connective::Without) => referred,
            (true, _) => None,
            (false, _) => referred.or(schema.catalog.primary_key(first).first().copied()).or(shape.bare_shown().next()),
        }
    }

    pub(super) fn term_sql(&self, term: Term, column: &dyn Fn(ColumnId) -> String) -> String {
        let operand = match term.of {
            Operand::Rows => "*".into(),
            Operand::Column(id) => column(id),
            Operand::Formula(formula) => self.formulas[formula].sql.clone(),
        };
        match term.total {
            None => operand,
            Some(Aggregation::CountDistinct) => format!("COUNT(DISTINCT {operand})"),
            Some(total) => format!("{}({operand})", total.name().to_uppercase()),
        }
    }

    /// `overall` writes the subquery for a total over the table.
    pub(super) fn predicate_sql(
        &self,
        predicate: &Predicate,
        column: &dyn Fn(ColumnId) -> String,
        overall: &dyn Fn(Aggregation) -> String,
    ) -> String {
        let (term, dialect) = (self.term_sql(predicate.term, column), self.schema.dialect());
        let holds_text = predicate.term.total.is_none()
            && predicate.term.column().is_some_and(|id| self.schema.profile(id).holds_text());
        let value = |constant: usize| {
            let constant = &self.constants[constant];
            let is_text = !constant.is_sql
                || holds_text
                    && predicate.comparison == Comparison::Equal
                    && constant.text.parse::<f64>().is_ok()
                    && !matches!(predicate.comparand, Comparand::Range(..));
            let stored = predicate.term.column().and_then(|id| constant.stored_in(id));
            if is_text { dialect.literal(stored.unwrap_or(&constant.text)).to_string() } else { constant.text.clone() }
        };
        let like = |keyword: &str, before: &str, constant: usize, after: &str| {
            format!(
                "{term} {keyword} {}",
                dialect.literal(&format!("{before}{}{after}", self.constants[constant].text))
            )
        };
        match (predicate.comparand, predicate.comparison) {
            (Comparand::Nothing, _) => term.clone(),
            (Comparand::Range(low, high), _) => format!("{term} BETWEEN {} AND {}", value(low), value(high)),
            (Comparand::Overall(total), comparison) => format!("{term} {} ({})", comparison.name(), overall(total)),
            (Comparand::Constant(constant), Comparison::Contains) => like("LIKE", "%", constant, "%"),
            (Comparand::Constant(constant), Comparison::StartsWith) => like("LIKE", "", constant, "%"),
            (Comparand::Constant(constant), Comparison::EndsWith) => like("LIKE", "%", constant, ""),
            (Comparand::Constant(constant), Comparison::Lacks) => like("NOT LIKE", "%", constant, "%"),
            (Comparand::Constant(constant), comparison) => format!("{term} {} {}", comparison.name(), value(constant)),
        }
    }
}

impl SqlWriter<'_, '_> {
    fn column(&self, column: ColumnId) -> String {
        let (schema, naming) = (self.context.schema, &self.context.display_names);
        let (name, own) = (naming.column(schema, column), &schema.catalog[column.table].name);
        let table =
            || naming.tables.get(&column.table).cloned().unwrap_or_else(|| schema.dialect().ident(own).to_string());
        if self.from.tables.len() == 1 { name } else { format!("{}.{name}", table()) }
    }

    fn term(&self, term: Term) -> String {
        self.context.term_sql(term, &|column| self.column(column))
    }

    fn list(&self, terms: &[Term]) -> String {
        terms.iter().map(|term| self.term(*term)).collect::<Vec<_>>().join(", ")
    }

    /// For WHERE, and for HAVING.
    fn conditions(&self, shape: &QueryShape, predicates: &[&Predicate]) -> [Vec<String>; 2] {
        let written = |predicate: &&&Predicate| {
            let overall =
                |total| self.overall(shape, Term { total: Some(total), ..predicate.term }).unwrap_or_default();
            self.context.predicate_sql(predicate, &|column| self.column(column), &overall)
        };
        [false, true].map(|are_totals| {
            let own: Vec<_> =
                predicates.iter().filter(|predicate| self.context.is_total(predicate.term) == are_totals).collect();
            if shape.connective != Connective::Any || own.len() < 2 {
                return own.iter().map(written).collect();
            }
            // "In Oslo or Bergen, since 2020": where one column is tested twice, the choice is between those tests.
            let is_twin = |predicate: &&&Predicate| own.iter().filter(|other| other.term == predicate.term).count() > 1;
            let has_twins = own.iter().any(is_twin);
            let (choices, rest): (Vec<&&Predicate>, Vec<_>) =
                own.iter().partition(|predicate| !has_twins || is_twin(predicate));
            let choices = choices.iter().map(written).collect::<Vec<_>>().join(" OR ");
            [format!("({choices})")].into_iter().chain(rest.iter().map(written)).collect()
        })
    }

    fn overall(&self, shape: &QueryShape, total: Term) -> Option<String> {
        let apart: Vec<_> = shape
            .predicates
            .iter()
            .filter(|predicate| predicate.is_apart && shape.connective == Connective::All)
            .collect();
        let columns = total
            .column()
            .into_iter()
            .chain(apart.iter().flat_map(|predicate| self.context.columns_of(predicate.term)));
        let from = self.context.join(columns.map(|column| column.table).collect())?;
        let inner = SqlWriter { context: self.context, from: &from };
        Some(inner.select(&inner.term(total), &QueryShape::default(), inner.conditions(&QueryShape::default(), &apart)))
    }

    /// The values of `key` that pass the tests. Its own table is left out where a reference to it will do.
    fn keys_of(&self, shape: &QueryShape, key: ColumnId, predicates: &[&Predicate]) -> Option<String> {
        let reads_own_table = predicates
            .iter()
            .flat_map(|predicate| self.context.columns_of(predicate.term))
            .any(|id| id.table == key.table);
        let references: Vec<_> =
            self.from.keys.iter().filter(|join| join.to() == key.table || join.from() == key.table).collect();
        let (key, tables) = match references[..] {
            [only] if !reads_own_table && only.pairs == [(only.pairs[0].0, key)] => {
                (only.pairs[0].0, &self.from.tables[1..])
            }
            _ => (key, &self.from.tables[..]),
        };
        let from = self.context.join(tables.into())?;
        let inner = SqlWriter { context: self.context, from: &from };
        let conditions = inner.conditions(shape, predicates);
        let group = (!conditions[1].is_empty()).then_some(key);
        Some(inner.select(&inner.column(key), &QueryShape { group, ..QueryShape::default() }, conditions))
    }

    fn select(&self, list: &str, shape: &QueryShape, [early, late]: [Vec<String>; 2]) -> String {
        let table = |id: TableId| self.context.display_names.table(self.context.schema, id);
        let mut sql = format!("SELECT {list} FROM {}", table(self.from.tables[0]));
        for (id, key) in self.from.tables[1..].iter().zip(&self.from.keys) {
            let pairs: Vec<_> = key
                .pairs
                .iter()
                .map(|&(a, b)| if a.table == *id { (b, a) } else { (a, b) })
                .map(|(old, new)| format!("{} = {}", self.column(old), self.column(new)))
                .collect();
            sql += &format!(" JOIN {} ON {}", table(*id), pairs.join(" AND "));
        }
        let clause = |keyword: &str, conditions: Vec<String>| match &conditions[..] {
            [] => String::new(),
            [only]
                if shape.connective == Connective::Any
                    && only.starts_with('(')
                    && only.contains(" OR ")
                    && only.ends_with(')') =>
            {
                format!(" {keyword} {}", &only[1..only.len() - 1])
            }
            _ => format!(" {keyword} {}", conditions.join(" AND ")),
        };
        let has_totals = !late.is_empty() || shape.terms(false).any(|term| self.context.is_total(term));
        sql += &clause("WHERE", early);
        if let Some(group) = shape.group.filter(|group| has_totals && self.from.tables.contains(&group.table)) {
            let is_implied = |column: &ColumnId| *column == group || self.context.schema.catalog[group].in_primary_key;
            let keys = [group].into_iter().chain(shape.bare_shown().filter(|column| !is_implied(column)));
            sql += &format!(" GROUP BY {}", keys.map(|key| self.column(key)).collect::<Vec<_>>().join(", "));
        }
        sql + &clause("HAVING", late)
    }
}
