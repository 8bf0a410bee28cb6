//! Reads phrases such as "last quarter" and "since March 2025" as half-open periods.

use jiff::civil::{Date, DateTime};

use super::cue::{Cue, PeriodWord};
use super::tokens::{Token, TokenKind};
use super::vocabulary::{Entry, VOCABULARY};
use crate::calendar::{Period, TimeUnit};

const YEARS: std::ops::RangeInclusive<i64> = 1900..=2100;
const MAX_UNIT_COUNT: i64 = 10_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PeriodMention {
    pub period: Period,
    pub kind: PeriodKind,
    /// Whether it would be another period on another day.
    pub is_relative: bool,
    /// No year was given, and the latest that has begun was assumed.
    pub is_year_assumed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PeriodKind {
    Plain,
    /// So many units back from today.
    Trailing(TimeUnit, i64),
    /// "From May to June", which a question about change reads as two periods.
    Range(Period, Period),
    /// "The same period last year" or "the month before": another period of the question, this many units earlier.
    Shifted(TimeUnit, i64),
    /// "30 days ago", which a comparison makes a bound.
    Ago(TimeUnit, i64),
}

/// A position in the tokens. Each reader gives the position after what it read.
#[derive(Clone, Copy)]
struct Reader<'a> {
    tokens: &'a [Token],
    today: Date,
}

type Parsed<'a, T> = Option<(Reader<'a>, T)>;

/// The longest period that starts `tokens`, with its length.
pub(super) fn read_period(tokens: &[Token], today: Date) -> Option<(usize, PeriodMention)> {
    let reader = Reader { tokens, today };
    let readings = [reader.read_bounded(), reader.read_range(), reader.read_point()];
    let (rest, mention) = readings.into_iter().flatten().min_by_key(|(rest, _)| rest.tokens.len())?;
    Some((tokens.len() - rest.tokens.len(), mention))
}

impl PeriodMention {
    fn absolute(period: Period) -> Self {
        Self { period, kind: PeriodKind::Plain, is_relative: false, is_year_assumed: false }
    }

    fn relative(period: Period) -> Self {
        Self { is_relative: true, ..Self::absolute(period) }
    }

    /// Moves a period whose year was assumed into `year`.
    #[must_use]
    pub fn with_year(self, year: i16) -> Self {
        let Some(bound) = self.period.start.or(self.period.end).filter(|_| self.is_year_assumed) else { return self };
        let offset = i64::from(year - bound.year());
        let shift = |period: Period| period.shift(TimeUnit::Year, offset);
        let kind = match self.kind {
            PeriodKind::Range(first, last) => PeriodKind::Range(shift(first), shift(last)),
            other => other,
        };
        Self { period: shift(self.period), kind, is_year_assumed: false, ..self }
    }
}

impl<'a> Reader<'a> {
    fn advance(self, count: usize) -> Self {
        Self { tokens: &self.tokens[count..], ..self }
    }

    fn read_entry<T>(self, select: impl Fn(Entry) -> Option<T>) -> Parsed<'a, T> {
        let matches =
            VOCABULARY.match_phrases(self.tokens).filter_map(|(length, entry)| Some((length, select(entry)?)));
        matches.max_by_key(|(length, _)| *length).map(|(length, value)| (self.advance(length), value))
    }

    fn read_word(self, word: PeriodWord) -> Option<Self> {
        self.read_entry(|entry| (entry == Entry::PeriodWord(word)).then_some(())).map(|(rest, ())| rest)
    }

    fn skip(self, word: PeriodWord) -> Self {
        self.read_word(word).map_or(self, |rest| rest.skip(word))
    }

    fn read_token<T>(self, select: impl Fn(&Token) -> Option<T>) -> Parsed<'a, T> {
        select(self.tokens.first()?).map(|value| (self.advance(1), value))
    }

    fn read_unit(self) -> Parsed<'a, TimeUnit> {
        let select = |entry| if let Entry::Cue(Cue::Unit(unit)) = entry { Some(unit) } else { None };
        self.read_entry(select).filter(|(_, unit)| *unit >= TimeUnit::Hour)
    }

    fn read_count(self) -> Parsed<'a, i64> {
        self.read_token(|token| token.as_integer().filter(|count| (1..=MAX_UNIT_COUNT).contains(count)))
    }

    fn get_tomorrow(self) -> DateTime {
        TimeUnit::Day.add(self.today.into(), 1)
    }

    /// "Since", "before", "after" and "until".
    fn read_bounded(self) -> Parsed<'a, PeriodMention> {
        let bound_words = [PeriodWord::Since, PeriodWord::After, PeriodWord::Before, PeriodWord::Until];
        let bounded = bound_words.into_iter().find_map(|word| {
            let (rest, point) = self.read_word(word)?.skip(PeriodWord::Article).read_bound()?;
            Some((rest, word, point))
        });
        let (rest, word, point) = bounded.or_else(|| {
            let (rest, point) = self.skip(PeriodWord::RangeStart).read_point()?;
            Some((rest.read_word(PeriodWord::Onwards)?, PeriodWord::Since, point))
        })?;
        let Period { start, end } = point.period;
        let period = match word {
            PeriodWord::Since => Period { start, end: None },
            PeriodWord::After => Period { start: end, end: None },
            PeriodWord::Before => Period { start: None, end: start },
            _ => Period { start: None, end },
        };
        Some((rest, PeriodMention { period, kind: PeriodKind::Plain, ..point }))
    }

    /// A point, or the start or end of one.
    fn read_bound(self) -> Parsed<'a, PeriodMention> {
        let Some(rest) = self.read_word(PeriodWord::StartOf).or(self.read_word(PeriodWord::EndOf)) else {
            return self.read_point();
        };
        let rest = rest.skip(PeriodWord::Article);
        rest.read_point().or_else(|| {
            let (rest, unit) = rest.read_unit()?;
            Some((rest, PeriodMention::relative(Period::of_unit(unit, self.today, 0))))
        })
    }

    fn read_range(self) -> Parsed<'a, PeriodMention> {
        let opened = self.read_word(PeriodWord::RangeStart);
        let (rest, mut first) = opened.unwrap_or(self).read_bound()?;
        // "May and June" are two periods, and "between May and June" one.
        if opened.is_none() && rest.tokens.first()?.text == "and" {
            return None;
        }
        let rest = rest.read_word(PeriodWord::RangeEnd).or_else(|| {
            let is_hyphenated =
                self.tokens[self.tokens.len() - rest.tokens.len() - 1].span.end + 1 == rest.tokens.first()?.span.start;
            (is_hyphenated && first.is_year_assumed && first.period.find_unit() == Some(TimeUnit::Month))
                .then_some(rest)
        })?;
        let (rest, mut last) = rest.read_bound().or_else(|| {
            let (rest, day) = rest.read_day()?;
            let date = first.period.start?.date().with().day(day).build().ok()?;
            let (rest, year) = rest.read_year().map_or((rest, None), |(rest, (year, _))| (rest, Some(year)));
            let last = PeriodMention { period: Period::of_unit(TimeUnit::Day, date, 0), ..first };
            Some((rest, year.map_or(last, |year| last.with_year(year))))
        })?;
        if first.is_year_assumed {
            let year = last.period.start?.year();
            let is_wrapped = first.with_year(year).period.start > last.period.start;
            first = first.with_year(year - i16::from(is_wrapped));
        } else if last.is_year_assumed {
            last = last.with_year(first.period.start?.year());
        }
        let (start, end) = (first.period.start.min(last.period.start), last.period.end.max(first.period.end));
        let kind = PeriodKind::Range(first.period, last.period);
        Some((rest, PeriodMention { period: Period { start, end }, kind, ..last }))
    }

    fn read_point(self) -> Parsed<'a, PeriodMention> {
        let readings = [self.read_literal(), self.read_part_of_year(), self.read_relative(), self.read_shifted()];
        let (rest, mut mention) = readings.into_iter().flatten().min_by_key(|(rest, _)| rest.tokens.len())?;
        let Some(rest) = rest.read_word(PeriodWord::ToDate) else { return Some((rest, mention)) };
        mention.period.end = mention.period.end.min(Some(self.get_tomorrow()));
        Some((rest, mention))
    }

    fn read_literal(self) -> Parsed<'a, PeriodMention> {
        let literal = self.read_token(|token| match token.kind {
            TokenKind::Date(date) => Some(Period::of_unit(TimeUnit::Day, date, 0)),
            TokenKind::Month(date) => Some(Period::of_unit(TimeUnit::Month, date, 0)),
            TokenKind::DateTime(time) => Some(Period::new(time, TimeUnit::Second.add(time, 1))),
            _ => None,
        });
        literal.map(|(rest, period)| (rest, PeriodMention::absolute(period))).or_else(|| {
            let (rest, year) = self.read_year_number()?;
            // "2025 Q3".
            let narrowed = rest.read_unit_of_year().filter(|(_, (unit, _))| *unit >= TimeUnit::Quarter);
            let (rest, (unit, index)) = narrowed.unwrap_or((rest, (TimeUnit::Year, 0)));
            Some((rest, PeriodMention::absolute(Period::of_unit(unit, Date::new(year, 1, 1).ok()?, index))))
        })
    }

    fn read_year_number(self) -> Parsed<'a, i16> {
        let prefixed = self.read_word(PeriodWord::Fiscal);
        prefixed.unwrap_or(self).read_token(|token| match token.as_integer()? {
            year if YEARS.contains(&year) && token.text.len() == 4 => Some(year as i16),
            year @ 0..100 if prefixed.is_some() => Some(2000 + year as i16),
            _ => None,
        })
    }

    /// The year after a month or a quarter, and whether it is relative.
    fn read_year(self) -> Parsed<'a, (i16, bool)> {
        let rest = self.skip(PeriodWord::Article);
        rest.read_year_number().map(|(rest, year)| (rest, (year, false))).or_else(|| {
            let (rest, mention) = rest.read_relative()?;
            let start = mention.period.start.filter(|_| mention.period.find_unit() == Some(TimeUnit::Year))?;
            Some((rest, (start.year(), true)))
        })
    }

    fn read_day(self) -> Parsed<'a, i8> {
        self.read_token(|token| match token.kind {
            TokenKind::Ordinal(day) => Some(i64::from(day)),
            _ => token.as_integer(),
        })
        .and_then(|(rest, day)| (1..=31).contains(&day).then_some((rest, day as i8)))
    }

    /// A month, a quarter or a half, with its index in the year from 0.
    fn read_unit_of_year(self) -> Parsed<'a, (TimeUnit, i64)> {
        let month =
            |entry| if let Entry::Month(month) = entry { Some((TimeUnit::Month, i64::from(month) - 1)) } else { None };
        let lettered = |word, unit| {
            let (rest, number) = self.read_word(word)?.read_count()?;
            Some((rest, (unit, number - 1)))
        };
        let counted = || {
            let (rest, ordinal) = self.read_token(|token| match token.kind {
                TokenKind::Ordinal(ordinal) => Some(i64::from(ordinal)),
                _ => None,
            })?;
            let (rest, unit) =
                rest.read_unit().filter(|(_, unit)| matches!(unit, TimeUnit::Quarter | TimeUnit::Half))?;
            Some((rest, (unit, ordinal - 1)))
        };
        let found = (self.read_entry(month))
            .or_else(|| lettered(PeriodWord::Quarter, TimeUnit::Quarter))
            .or_else(|| lettered(PeriodWord::Half, TimeUnit::Half))
            .or_else(counted);
        found.filter(|(_, (unit, index))| (0..12).contains(&(index * unit.month_count().unwrap_or(1))))
    }

    /// "March", "15 March 2025", "Q2 last year", "last December".
    fn read_part_of_year(self) -> Parsed<'a, PeriodMention> {
        let (previous, current) = (self.read_word(PeriodWord::Previous), self.read_word(PeriodWord::Current));
        let start = previous.or(current).unwrap_or(self);
        let day_first = start.read_day().and_then(|(rest, day)| {
            let (rest, (unit, index)) = rest.skip(PeriodWord::Article).read_unit_of_year()?;
            (unit == TimeUnit::Month).then_some((rest, (unit, index), Some(day)))
        });
        let (rest, (unit, index), day) = day_first.or_else(|| {
            let (rest, part) = start.read_unit_of_year()?;
            let day = rest.read_day().filter(|_| part.0 == TimeUnit::Month);
            Some(day.map_or((rest, part, None), |(rest, day)| (rest, part, Some(day))))
        })?;
        let in_year = |year: i16| {
            let period = Period::of_unit(unit, Date::new(year, 1, 1).ok()?, index);
            let Some(day) = day else { return Some(period) };
            Some(Period::of_unit(TimeUnit::Day, period.start?.date().with().day(day).build().ok()?, 0))
        };
        let short_year = || {
            rest.read_token(|token| token.as_integer().filter(|year| (20..40).contains(year) && unit > TimeUnit::Month))
        };
        let of_the_year = || {
            rest.skip(PeriodWord::Article)
                .read_unit()
                .filter(|(after, unit)| *unit == TimeUnit::Year && after.tokens.len() + 1 < rest.tokens.len())
        };
        let year = (rest.read_year())
            .or_else(|| short_year().map(|(rest, year)| (rest, (2000 + year as i16, false))))
            .or_else(|| of_the_year().map(|(rest, _)| (rest, (self.today.year(), true))));
        if let Some((rest, (year, is_relative))) = year {
            return Some((rest, PeriodMention { is_relative, ..PeriodMention::absolute(in_year(year)?) }));
        }
        let (this_year, now) = (in_year(self.today.year())?, Some(DateTime::from(self.today)));
        let is_last_year = if previous.is_some() {
            this_year.end > now
        } else {
            current.is_none() && this_year.start.map(|start| TimeUnit::Month.truncate(start)) > now
        };
        let mention = PeriodMention::relative(in_year(self.today.year() - i16::from(is_last_year))?);
        Some((rest, PeriodMention { is_year_assumed: previous.or(current).is_none(), ..mention }))
    }

    fn read_relative(self) -> Parsed<'a, PeriodMention> {
        let of_unit = |unit, offset| PeriodMention::relative(Period::of_unit(unit, self.today, offset));
        let days = [(PeriodWord::Today, 0), (PeriodWord::Yesterday, -1), (PeriodWord::Tomorrow, 1)];
        if let Some((rest, offset)) = days.into_iter().find_map(|(word, offset)| Some((self.read_word(word)?, offset)))
        {
            return Some((rest, of_unit(TimeUnit::Day, offset)));
        }
        if let Some((rest, unit)) = self.read_unit() {
            let to_date = rest.read_word(PeriodWord::ToDate).map(|_| (rest, of_unit(unit, 0)));
            return to_date.or_else(|| Some((rest.read_word(PeriodWord::BeforeLast)?, of_unit(unit, -2))));
        }
        let count = self.read_count().or_else(|| self.read_token(|token| (token.text == "a").then_some(1)));
        if let Some((rest, count)) = count {
            let (rest, unit) = rest.read_unit()?;
            let mention = PeriodMention { kind: PeriodKind::Ago(unit, count), ..of_unit(unit, -count) };
            return Some((rest.read_word(PeriodWord::Ago)?, mention));
        }
        let words = [PeriodWord::Current, PeriodWord::Previous, PeriodWord::Trailing, PeriodWord::Next];
        let (rest, word) = words.into_iter().find_map(|word| Some((self.read_word(word)?, word)))?;
        let (rest, count) = rest.read_count().map_or((rest, None), |(rest, count)| (rest, Some(count)));
        let is_whole = rest.read_word(PeriodWord::Whole).is_some();
        let (rest, unit) = rest.skip(PeriodWord::Whole).read_unit()?;
        let mention = match (word, count) {
            (PeriodWord::Current, _) => of_unit(unit, 0),
            (PeriodWord::Previous, None) => of_unit(unit, -1),
            (PeriodWord::Next, None) => of_unit(unit, 1),
            (PeriodWord::Next, Some(count)) => {
                PeriodMention::relative(Period::new(self.today.into(), unit.add(self.get_tomorrow(), count)))
            }
            (_, count) => {
                let (count, current_start) = (count.unwrap_or(1), unit.truncate(self.today.into()));
                let period = match is_whole || unit == TimeUnit::Quarter {
                    true => Period::new(unit.add(current_start, -count), current_start),
                    false => Period::new(unit.add(self.today.into(), -count), self.get_tomorrow()),
                };
                PeriodMention { kind: PeriodKind::Trailing(unit, count), ..PeriodMention::relative(period) }
            }
        };
        Some((rest, mention))
    }

    /// "The same period last year", "the month before". By itself, each is the previous unit.
    fn read_shifted(self) -> Parsed<'a, PeriodMention> {
        let (rest, unit, count) = match self.read_word(PeriodWord::SamePeriod) {
            Some(rest) => {
                let year_earlier = || Some((rest.read_shifted()?.0, (self.today.year() - 1, true)));
                let (rest, (year, _)) = rest.read_year().or_else(year_earlier).or_else(|| {
                    let (rest, mention) = rest.read_relative()?;
                    Some((rest, (mention.period.start?.year(), true)))
                })?;
                (rest, TimeUnit::Year, i64::from(self.today.year() - year))
            }
            None => {
                let (rest, unit) = self
                    .read_token(|token| (token.text == "a").then_some(()))
                    .map_or(self, |(rest, ())| rest)
                    .read_unit()?;
                self.tokens.iter().take(2).any(|token| token.text == unit.name()).then_some(())?;
                let rest = rest.read_word(PeriodWord::Earlier).filter(|rest| rest.read_point().is_none())?;
                (rest, unit, 1)
            }
        };
        let mention = PeriodMention::relative(Period::of_unit(unit, self.today, -count));
        Some((rest, PeriodMention { kind: PeriodKind::Shifted(unit, count), ..mention }))
    }
}
