//! Periods, comparisons between them, and measures that run along time.

use rowcall_schema::ColumnRole;

use super::builder::Builder;
use super::ratios::{add_filters, create_percentage};
use crate::analysis::cue::{Cue, Keyword, Link};
use crate::analysis::term::Term;
use crate::analysis::{PeriodKind, PeriodMention};
use crate::calendar::{Period, TimeUnit};
use crate::plan::{ColumnRef, Comparison, Condition, Expr, Function, Operator, Output, Window};

impl Builder<'_, '_> {
    pub fn read_periods(&mut self) -> Option<()> {
        let mut periods = self.list_periods();
        let is_change = self.find_keyword(&[Keyword::Growth]).is_some();
        if let ([(index, PeriodMention { kind: PeriodKind::Range(first, last), .. })], true) =
            (&periods[..], is_change && self.find_grain().is_none())
        {
            periods = [*last, *first].map(|period| (*index, PeriodMention { period, ..periods[0].1 })).into();
        }
        let earlier = self
            .find_period_filter()
            .filter(|_| periods.len() == 1 && (is_change || self.find_keyword(&[Keyword::Versus]).is_some()));
        if let Some((position, period)) = earlier {
            self.plan.filters.remove(position);
            periods.insert(0, (periods[0].0, PeriodMention { period, kind: PeriodKind::Plain, ..periods[0].1 }));
        }
        let reference = periods
            .first()
            .map(|(_, mention)| mention.period)
            .filter(|_| periods.len() > 1)
            .or(self.find_period_filter().map(|(_, period)| period));
        for (_, mention) in &mut periods {
            if let (PeriodKind::Shifted(unit, count), Some(reference)) = (mention.kind, reference) {
                let is_to_date = unit == TimeUnit::Year && reference.contains(self.analysis.today.into());
                let end =
                    if is_to_date { Some(TimeUnit::Day.add(self.analysis.today.into(), 1)) } else { reference.end };
                mention.period = Period { end, ..reference }.shift(unit, -count);
            }
        }
        let events: Vec<_> = periods.iter().map(|(index, _)| self.find_event(*index, periods.len() == 1)).collect();
        let are_separate = periods.len() > 1
            && events
                .iter()
                .flatten()
                .map(|event| self.get_time(*event))
                .collect::<std::collections::BTreeSet<_>>()
                .len()
                > 1;
        let is_bounded_twice = matches!(periods[..], [(_, first), (_, second)] if first.period.end.is_none() && second.period.start.is_none());
        periods.iter().for_each(|(index, _)| self.consume(*index));
        if are_separate {
            for ((_, mention), event) in periods.iter().zip(events) {
                let time = self.bind_event(event?)?;
                self.plan.filters.push(Condition::During(Expr::Column(time), mention.period));
            }
            return Some(());
        }
        let has_time_dimension = self
            .plan
            .dimensions
            .iter()
            .flat_map(|own| &own.outputs)
            .any(|output| output.expr.contains(|expr| *expr == Expr::EventTime));
        let first_event = || {
            self.list_unused().into_iter().find(|index| self.get_time(*index).is_some()).filter(|_| has_time_dimension)
        };
        if let Some(event) = events.into_iter().flatten().next().or_else(first_event) {
            let is_state = self.schema.profile(self.get_time(event)?).null_share > 0.0;
            // "Cancelled orders in May" were cancelled in May, or else placed then.
            if self
                .chooser
                .decide(1.5 * self.compute_range_cost(self.get_time(event)?), if is_state { 0.6 } else { 1.2 })
            {
                self.named_time = Some(self.bind_event(event)?);
            }
        }
        if !periods.is_empty()
            && let Some((position, _)) = self.find_period_filter()
        {
            self.plan.filters.remove(position);
        }
        match periods[..] {
            [] => {}
            [(_, only)] => self.plan.filters.push(Condition::During(Expr::EventTime, only.period)),
            [(_, first), (_, second)] if is_bounded_twice => {
                self.plan.filters.push(Condition::During(
                    Expr::EventTime,
                    Period { start: first.period.start, end: second.period.end },
                ));
            }
            _ => self.compare_periods(&periods)?,
        }
        Some(())
    }

    /// With each missing year taken from another period of the question or of the last one.
    fn list_periods(&self) -> Vec<(usize, PeriodMention)> {
        let mentions = self.list_unused().into_iter().filter_map(|index| {
            if let Term::Period(mention) = self.get_term(index)? { Some((index, *mention)) } else { None }
        });
        let mut periods: Vec<_> = mentions.collect();
        let stated = periods
            .iter()
            .rfind(|(_, mention)| {
                !mention.is_year_assumed
                    && matches!(mention.kind, PeriodKind::Plain)
                    && (!mention.is_relative || mention.period.find_unit() == Some(TimeUnit::Year))
            })
            .map(|(_, mention)| mention.period);
        let year = stated
            .or(self.find_period_filter().map(|(_, period)| period))
            .and_then(|period| period.start)
            .map(|start| start.year());
        // "Last year" beside "March" is where March is, and no second period.
        if let [(_, first), (_, second)] = periods[..]
            && first.is_year_assumed != second.is_year_assumed
            && !self.mentions(&[Keyword::Versus, Keyword::Growth])
            && stated.and_then(Period::find_unit) == Some(TimeUnit::Year)
        {
            let assumed = if first.is_year_assumed { first } else { second };
            periods.iter_mut().for_each(|(_, mention)| *mention = assumed);
        }
        for (_, mention) in &mut periods {
            *mention = year.or_else(|| self.find_latest_year(mention)).map_or(*mention, |year| mention.with_year(year));
            if let PeriodKind::Trailing(unit, count) = mention.kind
                && self.find_grain() == Some(unit)
                && unit > TimeUnit::Day
            {
                let end = unit.truncate(self.analysis.today.into());
                mention.period = Period::new(unit.add(end, -count), end);
            }
        }
        periods
    }

    /// "In June", of data that ends years ago, is the last June that the data has.
    fn find_latest_year(&self, mention: &PeriodMention) -> Option<i16> {
        let (column, _) = self
            .list_times(self.root)
            .into_iter()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|_| mention.is_year_assumed)?;
        let latest: jiff::civil::Date = self.schema.profile(column).range.as_ref()?[1].get(..10)?.parse().ok()?;
        let start = mention.period.start?;
        let is_stale = TimeUnit::Year.add(latest.into(), 1) < self.analysis.today.into()
            && self.schema.table_profile(column.table).sampled_rows > 300
            && self.schema.table_profile(column.table).is_complete;
        is_stale.then(|| latest.year() - i16::from((start.month(), start.day()) > (latest.month(), latest.day())))
    }

    pub fn find_period_filter(&self) -> Option<(usize, Period)> {
        let to_period = |(position, filter): (usize, &Condition)| {
            if let Condition::During(Expr::EventTime, period) = filter { Some((position, *period)) } else { None }
        };
        self.plan.filters.iter().enumerate().find_map(to_period)
    }

    /// The named time that a period is about: the nearest before it.
    fn find_event(&self, period: usize, may_follow: bool) -> Option<usize> {
        let after = self.list_after(period).filter(|_| may_follow);
        self.list_before(period).chain(after).find(|index| self.get_time(*index).is_some())
    }

    fn bind_event(&mut self, index: usize) -> Option<ColumnRef> {
        let column = self.get_time(index)?;
        self.consume(index);
        let reference = self.bind_column(self.root, column, index)?;
        let has_period = self.items.iter().any(|item| matches!(*item.term, Term::Period(_)));
        if !has_period && self.schema.profile(column).null_share > 0.0 {
            self.plan.filters.push(Condition::IsNull(Expr::Column(reference.clone())).negate());
        }
        Some(reference)
    }

    fn compare_periods(&mut self, periods: &[(usize, PeriodMention)]) -> Option<()> {
        let mut distinct: Vec<_> = periods.iter().map(|(index, mention)| (*index, mention.period)).collect();
        distinct.dedup_by_key(|(_, period)| *period);
        let during = |period: Period| Condition::During(Expr::EventTime, period);
        let is_compared =
            self.mentions(&[Keyword::Versus, Keyword::Growth]) || !self.has_link(periods[1].0, &[Link::Or]);
        let has_grain = self.find_grain().is_some();
        if let [(_, only)] = distinct[..] {
            self.plan.filters.push(during(only));
            return Some(());
        }
        self.plan.filters.push(Condition::Any(distinct.iter().map(|(_, period)| during(*period)).collect()));
        if !self.plan.is_grouped() || !is_compared || has_grain {
            return Some(());
        }
        let measures = std::mem::take(&mut self.plan.measures);
        let create_output = |measure: &Output, (index, period): &(usize, Period)| Output {
            expr: add_filters(measure.expr.clone(), &[during(*period)]),
            label: format!(
                "{} {}",
                measure.label,
                if distinct[0].0 == distinct[1].0 {
                    period.start.map(|start| start.strftime("%Y %m %d").to_string()).unwrap_or_default()
                } else {
                    self.get_label(*index)
                }
            ),
        };
        self.plan.measures =
            measures.iter().flat_map(|measure| distinct.iter().map(|period| create_output(measure, period))).collect();
        self.measure_items = vec![*self.measure_items.first()?; self.plan.measures.len()];
        let is_change = self.take_keyword(&[Keyword::Growth]).is_some();
        while self.take_keyword(&[Keyword::Versus]).is_some() {}
        if let [(_, first), (_, second)] = distinct[..]
            && (is_change || self.mentions(&[Keyword::Versus]))
        {
            let [later, earlier] = if first.start > second.start { [0, 1] } else { [1, 0] }
                .map(|position| self.plan.measures[position].expr.clone());
            self.add_change(later, earlier);
        }
        self.list_unused()
            .into_iter()
            .filter(|index| matches!(self.get_cue(*index), Some(Cue::GrowthOver(_))))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|index| self.consume(index));
        Some(())
    }

    /// The last measure is the one that a ranking sorts by.
    fn add_change(&mut self, current: Expr, previous: Expr) {
        let is_relative = self.take_keyword(&[Keyword::Share, Keyword::Rate]).is_some() || self.ranking.is_none();
        let or_zero = |value: &Expr| {
            if self.plan.dimensions.is_empty() || self.find_grain().is_some() {
                value.clone()
            } else {
                Expr::Call(Function::Coalesce, vec![value.clone(), Expr::number(0)])
            }
        };
        let change = or_zero(&current).combine(Operator::Subtract, or_zero(&previous));
        let percent = Output { expr: create_percentage(change.clone(), previous), label: "change percent".into() };
        let change = Output { expr: change, label: "change".into() };
        self.plan.measures.extend(if is_relative { [change, percent] } else { [percent, change] });
    }

    pub fn read_windows(&mut self) -> Option<()> {
        let (Some(measure), period) = (self.plan.measures.first().cloned(), self.find_period_filter()) else {
            return Some(());
        };
        if let Some(index) = self.take_keyword(&[Keyword::RunningTotal]) {
            let is_short = period
                .and_then(|(_, period)| period.end.zip(period.start))
                .is_some_and(|(end, start)| end <= TimeUnit::Month.add(start, 1));
            if self.plan.dimensions.is_empty() {
                self.add_grain(if is_short { TimeUnit::Day } else { TimeUnit::Month }, index);
            }
            self.plan.measures.push(Output {
                expr: Expr::Window(Box::new(measure.expr), Window::RunningTotal),
                label: format!("cumulative {}", measure.label),
            });
        } else if let Some((index, width, unit)) = self.moving_average {
            if self.find_grain().is_none() {
                self.add_grain(unit.unwrap_or(TimeUnit::Month), index);
            }
            self.plan.measures.push(Output {
                expr: Expr::Window(Box::new(measure.expr), Window::MovingAverage(width)),
                label: "moving average".into(),
            });
        } else {
            self.read_growth(measure, period.map(|(_, period)| period))?;
        }
        Some(())
    }

    /// "7 day moving average". It is read early, since its words would otherwise be taken one by one.
    pub fn read_moving_average(&mut self) -> Option<()> {
        let index = self.find_keyword(&[Keyword::MovingAverage])?;
        let number = self
            .list_before(index)
            .take(2)
            .chain(self.list_after(index).take(3))
            .find(|other| self.get_number(*other).is_some())?;
        let unit = self
            .get_next(number)
            .and_then(|next| if let Cue::Unit(unit) = self.get_cue(next)? { Some((next, unit)) } else { None });
        self.moving_average = Some((index, self.get_number(number)? as u32, unit.map(|(_, unit)| unit)));
        let average = self.list_after(index).take(3).find(|next| self.is_keyword(*next, &[Keyword::Average]));
        [index, number]
            .into_iter()
            .chain(unit.map(|(item, _)| item))
            .chain(average)
            .for_each(|item| self.consume(item));
        Some(())
    }

    fn read_growth(&mut self, measure: Output, period: Option<Period>) -> Option<()> {
        let over = self.list_unused().into_iter().find_map(|index| {
            if let Cue::GrowthOver(unit) = self.get_cue(index)? { Some((index, unit)) } else { None }
        });
        let Some(index) = self.take_keyword(&[Keyword::Growth]).or(over.map(|(index, _)| index)) else {
            return Some(());
        };
        over.into_iter().for_each(|(index, _)| self.consume(index));
        let own_unit = period.and_then(Period::find_unit);
        let unit = over.map(|(_, unit)| unit).or(self.find_grain()).or(own_unit).unwrap_or(TimeUnit::Year);
        let is_one_comparison = period
            .and_then(|period| period.start.zip(period.end))
            .is_some_and(|(start, end)| end <= unit.add(start, 1));
        if self.find_grain().is_none() && !is_one_comparison {
            self.add_grain(unit, index);
        }
        let mut previous = measure.expr.clone();
        previous.update_aggregates(|aggregate| aggregate.shift = Some((unit, 1)));
        self.plan.measures.push(Output { expr: previous.clone(), label: format!("previous {}", unit.name()) });
        self.add_change(measure.expr, previous);
        Some(())
    }

    /// Says which column dates each aggregate's rows, if the plan has a period or a grain.
    pub fn bind_times(&mut self) -> Option<()> {
        let (mut is_needed, mut accepts_year) = (false, true);
        self.plan.visit(&mut |expr| {
            is_needed |= *expr == Expr::EventTime;
            accepts_year &= !matches!(
                expr,
                Expr::Part(..)
                    | Expr::Truncate(
                        _,
                        TimeUnit::Second
                            | TimeUnit::Minute
                            | TimeUnit::Hour
                            | TimeUnit::Day
                            | TimeUnit::Week
                            | TimeUnit::Month
                            | TimeUnit::Quarter
                            | TimeUnit::Half
                    )
            );
        });
        if !is_needed {
            return Some(());
        }
        let is_whole_years = |period: Period| {
            period.start.into_iter().chain(period.end).all(|bound| TimeUnit::Year.truncate(bound) == bound)
        };
        accepts_year &= self.find_period_filter().is_some_and(|(_, period)| is_whole_years(period))
            || self.find_period_filter().is_none() && self.find_grain().is_some();
        let mut tables: Vec<_> =
            self.plan.list_aggregates().iter().filter(|own| own.time.is_none()).map(|own| own.table).collect();
        tables.extend((!self.plan.is_grouped()).then_some(self.root));
        tables.sort_unstable();
        tables.dedup();
        for table in tables {
            let named = self
                .named_time
                .clone()
                .filter(|time| table == self.root || self.paths.is_parent(table, time.column.table));
            let time = named.or_else(|| self.choose_time(table, accepts_year))?;
            if self.schema.get_column_semantics(time.column).role == ColumnRole::Year {
                self.use_year_column(&time);
                continue;
            }
            let needs_hour =
                self.plan.outputs().any(|output| matches!(output.expr, Expr::Part(_, crate::plan::DatePart::Hour)));
            (!needs_hour || self.schema.get_time_storage(time.column)?.has_time_of_day).then_some(())?;
            self.plan.time = self.plan.time.take().or_else(|| (!self.plan.is_grouped()).then(|| time.clone()));
            self.plan.visit_mut(&mut |expr| {
                if let Expr::Aggregate(aggregate) = expr
                    && aggregate.table == table
                {
                    aggregate.time.get_or_insert_with(|| time.clone());
                }
            });
        }
        Some(())
    }

    fn use_year_column(&mut self, year: &ColumnRef) {
        if let Some((position, period)) = self.find_period_filter() {
            let compare = |comparison, bound: jiff::civil::DateTime| {
                Condition::Compare(Expr::Column(year.clone()), comparison, Expr::number(bound.year()))
            };
            self.plan.filters[position] = match period.start.filter(|_| period.find_unit().is_some()) {
                Some(only) => compare(Comparison::Equal, only),
                None => Condition::All(
                    period
                        .start
                        .map(|start| compare(Comparison::GreaterOrEqual, start))
                        .into_iter()
                        .chain(period.end.map(|end| compare(Comparison::Less, end)))
                        .collect(),
                ),
            };
        }
        self.plan.visit_mut(&mut |expr| {
            if matches!(expr, Expr::Truncate(inner, _) if **inner == Expr::EventTime) {
                *expr = Expr::Column(year.clone());
            }
        });
    }
}
