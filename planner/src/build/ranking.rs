//! Superlatives and orders.

use rowcall_schema::TimeRole;

use super::builder::{Builder, DimensionKind};
use crate::analysis::cue::{Cue, Implied, Keyword, Link};
use crate::analysis::term::Term;
use crate::plan::{DatePart, Expr, Limit, SortKey, Window};

/// For "top customers", which names no number.
const DEFAULT_LIMIT: u64 = 10;

#[derive(Debug, Clone, Copy)]
pub(super) struct Ranking {
    /// The superlative's item.
    pub index: usize,
    pub is_highest: bool,
    pub implies: Option<Implied>,
    pub count: Option<u64>,
    pub offset: u64,
    pub subject: Option<usize>,
}

impl Builder<'_, '_> {
    /// A superlative ranks a subject, or else stays for the measures as a maximum or a minimum.
    pub fn read_ranking(&mut self) -> Option<()> {
        let superlatives: Vec<_> = self
            .list_unused()
            .into_iter()
            .filter(|index| matches!(self.get_cue(*index), Some(Cue::Superlative { .. })))
            .collect();
        let (Some(&index), Some(&last)) = (superlatives.first(), superlatives.last()) else { return Some(()) };
        let (
            Some(Cue::Superlative { is_highest: first_is_highest, implies: first_implies }),
            Some(Cue::Superlative { is_highest, implies }),
        ) = (self.get_cue(index), self.get_cue(last))
        else {
            return None;
        };
        let mut numbers = self.get_next(index).into_iter().chain(self.list_before(index));
        let number =
            numbers.find(|other| self.get_number(*other).is_some_and(|count| count >= 1.0 && count.fract() == 0.0));
        drop(numbers);
        let names_people = self.get_next(number.filter(|number| *number > last).unwrap_or(last)).is_some_and(|next| {
            self.is_plural(next) && self.get_entity(next).is_some_and(|table| self.is_person(table))
        });
        let is_pair = index != last && self.has_link(last, &[Link::And]);
        let mut options = self.list_subjects(index);
        let has_owner = self.get_next(index).is_some_and(|next| self.get_quantity(next).is_some());
        let is_afterthought = self.list_after(last).all(|later| Some(later) == number)
            && self.has_link(index, &[Link::And])
            && number.is_some();
        let is_asked_who = self.mentions(&[Keyword::Who]) || self.base.is_some() || is_afterthought;
        options.push((
            None,
            if is_pair || is_afterthought {
                -0.5
            } else if names_people && number.is_some() {
                1.2
            } else if number.is_some() && !is_asked_who {
                0.8
            } else if has_owner || is_asked_who {
                0.15
            } else {
                0.5
            },
        ));
        let subject = self.chooser.choose(options)?;
        if subject.is_none() && number.is_none() && (is_pair || !is_asked_who) {
            return Some(());
        }
        let count = number.and_then(|number| self.get_number(number)).map(|count| count as u64);
        let ordinal = self.get_previous(index).and_then(|previous| {
            if let Term::Ordinal(ordinal) = self.get_term(previous)? { Some((previous, *ordinal)) } else { None }
        });
        // "Top 5 slowest" ranks by its second word, and "worst" by whatever that says.
        let is_highest =
            if index != last && implies.is_none() && first_implies.is_some() { first_is_highest } else { is_highest };
        let offset = ordinal.map_or(0, |(_, ordinal)| u64::from(ordinal.saturating_sub(1)));
        self.ranking =
            Some(Ranking { index: last, is_highest, implies: implies.or(first_implies), count, offset, subject });
        [index, last]
            .into_iter()
            .chain(number)
            .chain(ordinal.map(|(item, _)| item))
            .for_each(|item| self.consume(item));
        Some(())
    }

    fn list_subjects(&self, index: usize) -> Vec<(Option<usize>, f32)> {
        let is_breakdown = |other: usize| {
            let previous = self.list_before(other).find(|previous| !self.is_modifier(*previous));
            previous.is_some_and(|previous| self.is_keyword(previous, &[Keyword::By, Keyword::Per, Keyword::Each]))
        };
        let candidates = || {
            self.list_unused().into_iter().filter(|other| {
                self.can_be_dimension(*other) && !is_breakdown(*other) && self.items[*other].thresholds.is_empty()
            })
        };
        let mut options = Vec::new();
        for (rank, before) in candidates().filter(|other| *other < index).enumerate() {
            let is_owned_attribute = self.get_attribute(before).is_some()
                && self
                    .list_after(before)
                    .any(|later| self.has_link(later, &[Link::Of]) && self.get_entity(later).is_some());
            options.push((Some(before), 0.3 * rank.min(1) as f32 + if is_owned_attribute { 0.4 } else { 0.0 }));
        }
        let has_before = !options.is_empty();
        let is_attributive = self.get_previous(index).is_none_or(|previous| self.get_entity(previous).is_none())
            && self.has_link(index, &[Link::Of]);
        for (rank, after) in candidates().filter(|other| *other > index).take(2).enumerate() {
            let is_past_measure = (index..after).any(|between| self.get_quantity(between).is_some())
                && !self.items[after].links.is_empty();
            let cost = if has_before && !is_attributive || self.mentions(&[Keyword::Who]) && !self.is_plural(after) {
                0.5
            } else {
                0.0
            };
            options.push((Some(after), cost + 0.4 * rank as f32 + if is_past_measure { 0.4 } else { 0.0 }));
        }
        options
    }

    /// One for a singular subject.
    pub fn create_limit(&self, ranking: &Ranking) -> Limit {
        let is_plural = ranking.subject.is_some_and(|subject| self.is_plural(subject))
            || ranking.subject.is_none() && self.is_plural(ranking.index);
        let earlier = self
            .base
            .and_then(|base| base.limit.as_ref())
            .filter(|_| ranking.subject.is_none())
            .map(|limit| limit.count);
        let count = ranking.count.or(earlier).unwrap_or(if is_plural { DEFAULT_LIMIT } else { 1 });
        let sources = self.dimension_sources.iter().enumerate();
        let has_subject = self.dimension_sources.iter().any(|source| source.kind == DimensionKind::Subject);
        let partition = sources
            .filter(|(_, source)| has_subject && source.kind != DimensionKind::Subject)
            .map(|(index, _)| index)
            .collect();
        Limit { count, offset: ranking.offset, partition }
    }

    /// The direction that the question states, if any.
    pub fn take_direction(&mut self) -> Option<bool> {
        let descending = self.take_keyword(&[Keyword::Descending]).map(|_| true);
        descending.or_else(|| self.take_keyword(&[Keyword::Ascending]).map(|_| false))
    }

    /// Time goes forward, and anything else from its largest measure down.
    pub fn apply_order(&mut self) -> Option<()> {
        let (direction, is_sorted) = (self.take_direction(), self.take_keyword(&[Keyword::Sort]).is_some());
        if self.plan.dimensions.is_empty() {
            return self.ranking.is_none().then_some(());
        }
        let after = self
            .ranking
            .map(|ranking| ranking.index)
            .and_then(|index| self.measure_items.iter().position(|item| *item > index));
        let is_derived = self.plan.measures.len() > self.measure_items.len();
        let measure = if is_derived { self.plan.measures.last() } else { self.plan.measures.get(after.unwrap_or(0)) }?
            .expr
            .clone();
        let has_window = self.plan.measures.iter().any(|own| {
            own.expr.contains(|expr| matches!(expr, Expr::Window(_, Window::RunningTotal | Window::MovingAverage(_))))
        });
        let is_sequence =
            |expr: &Expr| matches!(expr, Expr::Truncate(..) | Expr::Part(..) | Expr::Case(..) | Expr::Arithmetic(..));
        let get_key = |dimension: &crate::plan::Dimension| {
            let ordinal = dimension.keys.first().filter(|key| is_sequence(key));
            ordinal
                .or(dimension.outputs.first().map(|output| &output.expr))
                .cloned()
                .filter(|key| !matches!(key, Expr::Part(_, DatePart::WeekdayName)))
        };
        let keys: Vec<_> = self.plan.dimensions.iter().filter_map(get_key).collect();
        let ascending = |expr: &Expr| SortKey { expr: expr.clone(), is_descending: false };
        if let Some(ranking) = self.ranking {
            self.plan.limit = Some(self.create_limit(&ranking));
            self.plan.order = vec![SortKey { expr: measure, is_descending: ranking.is_highest }];
        } else if direction.is_some() || is_sorted && !has_window {
            self.plan.order = vec![SortKey { expr: measure, is_descending: direction.unwrap_or(true) }];
        } else if self.plan.limit.is_some() {
            self.plan.order.iter_mut().take(1).for_each(|key| key.expr = measure.clone());
        } else if keys.iter().any(is_sequence) {
            self.plan.order = keys.iter().map(ascending).collect();
        } else {
            self.plan.order = keys[..keys.len().saturating_sub(1)].iter().map(ascending).collect();
            self.plan.order.push(SortKey { expr: measure, is_descending: true });
        }
        Some(())
    }

    /// What "latest" or "oldest" sorts the root's rows by, and whether downwards.
    pub fn choose_time_order(&mut self, ranking: &Ranking) -> Option<(Expr, bool)> {
        let is_age = ranking.implies == Some(Implied::Age);
        let named = self.list_unused().into_iter().find_map(|index| Some((index, self.get_time(index)?)));
        let is_birth = |column: &&rowcall_sql::ColumnId| {
            is_age && self.schema.get_column_semantics(**column).as_time() == Some(TimeRole::Birth)
        };
        let birth = self.schema.get_table_semantics(self.root).times.iter().find(is_birth);
        let column = match (named, birth) {
            (Some((index, column)), _) => {
                self.consume(index);
                column.into()
            }
            (None, Some(column)) => (*column).into(),
            (None, None) => self.choose_time(self.root, true)?,
        };
        Some((Expr::Column(column), ranking.is_highest != is_age))
    }
}
