//! One standard form for shapes that mean the same.

use rowcall_sql::{ColumnId, TableId};

use super::context::SearchContext;
use super::{Aggregation, Comparand, Comparison, Connective, Predicate, QueryShape, Term};

const MAX_SHOWN: usize = 8;
const MAX_PREDICATES: usize = 5;
const MAX_TABLES: usize = 5;

impl SearchContext<'_> {
    /// Brings a shape to its one standard form, and says whether it can be written as a query.
    pub(super) fn normalize(&self, shape: &mut QueryShape) -> bool {
        self.normalize_predicates(shape);
        shape.shown.sort_unstable_by_key(|term| (self.find_index(*term), *term));
        shape.shown.dedup();
        let shows_totals = shape.shown.iter().any(|term| self.is_total(*term));
        let first_bare = shape.bare_shown().next();
        let has_totals = [false, true].into_iter().flat_map(|side| shape.terms(side)).any(|term| self.is_total(term));
        shape.is_distinct |= !has_totals && shape.group.is_some() && shape.group == first_bare;
        shape.group = shape.group.or(first_bare).filter(|_| has_totals);
        shape.is_distinct &= !has_totals
            && !matches!(shape.connective, Connective::Both)
            && shape.order.is_none_or(|order| order.limit != Some(1));

        let mut wanted = self.read_by(shape, false);
        let mut spare = std::mem::take(&mut shape.also_from);
        spare.sort_unstable();
        spare.dedup();
        // The fewest further tables that still bring the same ones in.
        let size =
            |tables: &[TableId]| self.join(wanted.iter().chain(tables).copied().collect()).map(|all| all.tables.len());
        let whole = size(&spare);
        for index in (0..spare.len()).rev() {
            let mut fewer = spare.clone();
            fewer.remove(index);
            if size(&fewer) == whole && whole.is_some() {
                spare = fewer;
            }
        }
        wanted.extend_from_slice(&spare);
        shape.also_from = spare;
        let Some(from) = self.join(wanted) else { return false };
        shape.group = shape.group.map(|group| self.standard_group(shape, group, &from.tables));

        if matches!(shape.connective, Connective::Both | Connective::Without) {
            let absent = shape.absent.take();
            let Some(second) = self.second_from(shape, &from) else { return false };
            shape.absent = absent.filter(|table| !second.tables.contains(table));
            if self.second_from(shape, &from).is_none()
                || shape.absent.is_none() && !shape.predicates.iter().any(|predicate| predicate.is_apart)
            {
                return false;
            }
        }
        let lone_total = has_totals && shape.group.is_none();
        let ranks_totals =
            shape.order.is_some() || shape.predicates.iter().any(|predicate| self.is_total(predicate.term));
        let sorts_one_row = shows_totals
            && shape.order.is_some_and(|order| {
                !self.is_total(order.term)
                    && Some(order.term) != shape.group.map(Term::bare)
                    && !shape.shown.contains(&order.term)
            });
        (1..=MAX_SHOWN).contains(&shape.shown.len())
            && shape.predicates.len() <= MAX_PREDICATES
            && from.tables.len() <= MAX_TABLES
            && !(lone_total && ranks_totals)
            && !sorts_one_row
            && (shape.shown.len() == 1 || !shape.shown.contains(&Term::ALL_COLUMNS))
    }

    /// Where the question asks for it, so that results come in that order.
    fn find_index(&self, term: Term) -> (u32, Option<usize>) {
        let cues: &[&str] = match term.total {
            None => &[],
            Some(Aggregation::Count | Aggregation::CountDistinct) => &["many", "number", "count"],
            Some(Aggregation::Sum) => &["total", "sum"],
            Some(Aggregation::Average) => &["AVERAGE"],
            Some(Aggregation::Minimum) => &["minimum", "LOW"],
            Some(Aggregation::Maximum) => &["maximum", "HIGH"],
        };
        let cue = term.total.and_then(|_| self.words.iter().position(|word| cues.contains(&&*word.plain)));
        let named = self.columns_of(term).map(|column| self.columns[&column].words()).find(|words| *words != 0);
        // A breakdown's key comes first, wherever it is named.
        let after_columns = if term.total.is_some() { u128::BITS } else { 0 };
        (after_columns + named.map_or(cue.unwrap_or(0) as u32, u128::trailing_zeros), cue)
    }

    fn normalize_predicates(&self, shape: &mut QueryShape) {
        let compares_with_overall = shape.compares_with_overall();
        let has_second = matches!(shape.connective, Connective::Both | Connective::Without)
            || compares_with_overall && shape.connective == Connective::All;
        for predicate in &mut shape.predicates {
            predicate.is_apart &= has_second && !matches!(predicate.comparand, Comparand::Overall(_));
        }
        shape.predicates.sort_unstable();
        shape.predicates.dedup_by_key(|predicate| Predicate { is_apart: false, ..*predicate });
        // The question's spelling of a value and the model's are one test.
        let stored = |predicate: &Predicate| match (predicate.comparand, predicate.comparison) {
            (Comparand::Constant(index), Comparison::Equal) => {
                let constant = &self.constants[index];
                Some((predicate.term, constant.stored_in(predicate.term.column()?).unwrap_or(&constant.text)))
            }
            _ => None,
        };
        for index in (1..shape.predicates.len()).rev() {
            let value = stored(&shape.predicates[index]);
            if value.is_some() && shape.predicates[..index].iter().any(|earlier| stored(earlier) == value) {
                shape.predicates.remove(index);
            }
        }
        let apart = shape.predicates.iter().filter(|predicate| predicate.is_apart).count();
        let of_groups = shape.predicates.iter().filter(|predicate| self.is_total(predicate.term)).count();
        match shape.connective {
            // A choice is between two tests of rows, or two of groups.
            Connective::Any if of_groups.max(shape.predicates.len() - of_groups) < 2 => {
                shape.connective = Connective::All
            }
            Connective::Both if apart == 0 || apart == shape.predicates.len() => {
                shape.connective = Connective::All;
                shape.predicates.iter_mut().for_each(|predicate| predicate.is_apart = false);
            }
            // Either side could be the second, so the first test decides.
            Connective::Both if shape.predicates[0].is_apart => {
                shape.predicates.iter_mut().for_each(|predicate| predicate.is_apart ^= true)
            }
            _ => {}
        }
        shape.absent = shape.absent.filter(|_| shape.connective == Connective::Without);
    }

    /// A reference, the key that it refers to, and a name that only one row has all make the same groups.
    fn standard_group(&self, shape: &QueryShape, group: ColumnId, from: &[TableId]) -> ColumnId {
        let schema = self.schema;
        let is_shown = |column: ColumnId| shape.bare_shown().any(|shown| shown == column);
        if let Some(key) = schema.joins.referred(group).filter(|key| from.contains(&key.table) && !is_shown(group)) {
            return key;
        }
        match schema.catalog.primary_key(group.table)[..] {
            [key] if from.len() > 1 && is_shown(group) && schema.profile(group).is_unique => key,
            _ => group,
        }
    }
}
