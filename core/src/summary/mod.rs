//! A result in a sentence fit for a report. Each figure in it is a cell of the rows, or their number.

mod cells;

use rowcall_db::ResultSet;
use rowcall_planner::describe::{ColumnDescription, Interpretation, ResultRole, capitalize, join_phrases, pluralize};
use rowcall_sql::Value;

use cells::{format_cell, resolve_columns};

const MAX_NAMED_ROWS: usize = 3;
const MAX_NAMED_COLUMNS: usize = 4;
/// A label that starts with one of these needs "the".
const COMMON_NOUNS: [&str; 12] = [
    "number", "count", "total", "average", "median", "lowest", "highest", "earliest", "latest", "share", "fraction",
    "value",
];

type Row = Vec<Value>;

struct Summarizer<'a> {
    result: &'a ResultSet,
    columns: Vec<ColumnDescription>,
    /// Empty, or a phrase such as ` in Q2 2022`.
    period: String,
}

/// `declared` is what the plan, or else the SQL, says of each column.
pub(crate) fn summarize_result(
    result: &ResultSet,
    declared: &[ColumnDescription],
    interpretation: Option<&Interpretation>,
) -> String {
    if result.columns.is_empty() {
        return "The query gave no columns.".into();
    }
    let period = interpretation.and_then(|interpretation| interpretation.period.as_ref());
    let period = period.map(|period| format!(" {}", period.write_phrase())).unwrap_or_default();
    let summarizer = Summarizer { result, columns: resolve_columns(result, declared), period };
    let sentence = capitalize(&summarizer.write_sentence(interpretation));
    format!("{sentence}.{}", if result.truncated { " The result was cut off: there are more rows." } else { "" })
}

impl Summarizer<'_> {
    fn write_sentence(&self, interpretation: Option<&Interpretation>) -> String {
        let (rows, keys, measures) = (&self.result.rows[..], self.list_keys(), self.list_columns(ResultRole::Measure));
        let first_key = interpretation.and_then(|interpretation| interpretation.order.first());
        let sorted = first_key.and_then(|key| {
            Some((*measures.iter().find(|index| self.columns[**index].label == key.label)?, key.descending))
        });
        let measure = sorted.map(|(index, _)| index).or(measures.first().copied());
        let valued: Vec<_> = rows.iter().filter(|row| measure.is_some_and(|index| row[index] != Value::Null)).collect();
        let is_limited = interpretation.is_some_and(|interpretation| {
            interpretation.limit.as_ref().is_some_and(|limit| limit.offset == 0 && limit.within.is_empty())
        });
        let scope = if self.result.truncated { "in the rows shown, " } else { "" };
        match (rows, measure, sorted) {
            ([], ..) => format!("no rows match{}", self.period),
            (_, _, Some((index, is_descending))) if is_limited && !keys.is_empty() && rows[0][index] != Value::Null => {
                self.write_ranking(&valued, index, is_descending)
            }
            ([row], ..) if !self.result.truncated => self.write_row(row),
            (_, Some(index), _) if valued.len() > 1 && keys.is_empty() => {
                format!("{scope}{}", self.write_range(valued, index))
            }
            (_, Some(index), _) if valued.len() > 1 => match (keys == self.list_columns(ResultRole::Time), &keys[..]) {
                (true, &[time]) if let Some(text) = self.write_series(&valued, time, index) => format!("{scope}{text}"),
                _ => format!("{scope}{}", self.write_breakdown(valued, index, interpretation)),
            },
            _ => self.write_list(),
        }
    }

    fn write_row(&self, row: &Row) -> String {
        let measures = self.list_columns(ResultRole::Measure);
        let has_name = !measures.is_empty() && (1..=2).contains(&self.list_keys().len());
        let stated = if has_name { measures } else { (0..row.len()).collect() };
        let state = |(position, index): (usize, &usize)| {
            let period = if position == 0 { &*self.period } else { "" };
            format!("{}{period} {} {}", self.name_column(*index), self.choose_verb(*index), self.format(row, *index))
        };
        let facts = join_phrases(stated.iter().take(MAX_NAMED_COLUMNS).enumerate().map(state), "and");
        let rest = if stated.len() > MAX_NAMED_COLUMNS { ", with more in the table" } else { "" };
        if has_name { format!("for {}, {facts}{rest}", self.name_row(row)) } else { facts + rest }
    }

    fn write_ranking(&self, rows: &[&Row], measure: usize, is_descending: bool) -> String {
        let (first, label) = (rows[0], &self.columns[measure].label);
        let followers = rows[1..]
            .iter()
            .take(MAX_NAMED_ROWS - 1)
            .map(|row| format!("{} ({})", self.name_row(row), self.format(row, measure)));
        let followers = join_phrases(followers, "and");
        let is_tied = rows.get(1).is_some_and(|second| second[measure] == first[measure]);
        format!(
            "{} ranks {}{} by {label}{}, with {}{}{followers}",
            self.name_row(first),
            if is_tied { "joint " } else { "" },
            if is_descending { "highest" } else { "lowest" },
            self.period,
            self.format(first, measure),
            if followers.is_empty() { "" } else { ", followed by " },
        )
    }

    /// `None` unless each row has a time of its own.
    fn write_series(&self, rows: &[&Row], time: usize, measure: usize) -> Option<String> {
        let mut rows: Vec<_> = rows.iter().copied().filter(|row| row[time] != Value::Null).collect();
        rows.sort_by_cached_key(|row| row[time].to_string());
        let ([first, .., last], true) = (&rows[..], rows.windows(2).all(|pair| pair[0][time] != pair[1][time])) else {
            return None;
        };
        let get = |row: &Row| row[measure].as_f64().unwrap_or_default();
        let write_point = |row: &Row| {
            let label = self.name_row(row);
            format!("{} {} {label}", self.format(row, measure), if cells::is_day_label(&label) { "on" } else { "in" })
        };
        let verb = match get(last).total_cmp(&get(first)) {
            std::cmp::Ordering::Greater => "rose",
            std::cmp::Ordering::Less => "fell",
            std::cmp::Ordering::Equal => "went",
        };
        let peak = rows
            .iter()
            .rev()
            .max_by(|a, b| get(a).total_cmp(&get(b)))
            .filter(|peak| get(peak) > get(first).max(get(last)));
        let peak = peak.map(|row| format!(", with a peak of {}", write_point(row))).unwrap_or_default();
        Some(format!("{} {verb} from {} to {}{peak}", self.name_column(measure), write_point(first), write_point(last)))
    }

    fn write_breakdown(&self, rows: Vec<&Row>, measure: usize, interpretation: Option<&Interpretation>) -> String {
        let (rows, subject) = (sort_descending(rows, measure), self.write_subject(measure));
        let (highest, lowest, row_count) = (rows[0], rows[rows.len() - 1], self.result.rows.len());
        let groups = match interpretation.map(|interpretation| &interpretation.breakdowns[..]) {
            Some([only]) if only.split(' ').count() <= 2 => pluralize(only),
            _ => "rows".into(),
        };
        let across = if self.result.truncated {
            String::new()
        } else {
            format!("across {} {groups}, ", cells::format_count(row_count))
        };
        let write_end = |row: &Row| {
            let is_shared = rows.iter().filter(|other| other[measure] == row[measure]).count() > 1;
            format!(
                "{}{} ({})",
                self.name_row(row),
                if is_shared { " and others" } else { "" },
                self.format(row, measure)
            )
        };
        if highest[measure] == lowest[measure] {
            format!("{across}{subject} {} wherever it is given", self.format(highest, measure))
        } else if row_count == 2 {
            let [highest, lowest] =
                [highest, lowest].map(|row| format!("{} for {}", self.format(row, measure), self.name_row(row)));
            format!("{subject} {highest}, against {lowest}")
        } else {
            format!("{across}{subject} highest for {} and lowest for {}", write_end(highest), write_end(lowest))
        }
    }

    fn write_range(&self, rows: Vec<&Row>, measure: usize) -> String {
        let rows = sort_descending(rows, measure);
        let [highest, lowest] = [rows[0], rows[rows.len() - 1]].map(|row| self.format(row, measure));
        match highest == lowest {
            true => format!("{} {highest} wherever it is given", self.write_subject(measure)),
            false => format!("{} between {lowest} and {highest}", self.write_subject(measure)),
        }
    }

    fn write_list(&self) -> String {
        let rows = &self.result.rows;
        let named = join_phrases(rows.iter().take(MAX_NAMED_ROWS).map(|row| self.name_row(row)), "and");
        match (self.result.truncated, rows.len() > MAX_NAMED_ROWS) {
            (true, _) => format!("the rows begin with {named}"),
            (false, true) => {
                format!("there are {} rows{}, beginning with {named}", cells::format_count(rows.len()), self.period)
            }
            (false, false) => format!("there are {} rows{}: {named}", rows.len(), self.period),
        }
    }

    fn list_columns(&self, role: ResultRole) -> Vec<usize> {
        (0..self.columns.len()).filter(|index| self.columns[*index].role == role).collect()
    }

    fn list_keys(&self) -> Vec<usize> {
        (0..self.columns.len()).filter(|index| self.columns[*index].role != ResultRole::Measure).collect()
    }

    fn format(&self, row: &Row, index: usize) -> String {
        format_cell(&row[index], &self.columns[index])
    }

    /// By its text and times, or else by a number after its label, such as `order id 7`.
    fn name_row(&self, row: &Row) -> String {
        let keys = self.list_keys();
        let is_name = |index: &usize| {
            self.columns[*index].role == ResultRole::Time
                || self.result.rows.iter().any(|row| matches!(row[*index], Value::Text(_)))
        };
        let names: Vec<_> = keys.iter().copied().filter(is_name).take(2).collect();
        let name_cell = |index: &usize| match row[*index] {
            Value::Null => format!("no {}", self.columns[*index].label),
            _ => self.format(row, *index),
        };
        match names[..] {
            [] => keys.first().map_or_else(
                || self.format(row, 0),
                |index| format!("{} {}", self.columns[*index].label, self.format(row, *index)),
            ),
            _ => {
                let is_full_name = names.iter().all(|index| self.columns[*index].label.ends_with("st name"));
                names.iter().map(name_cell).collect::<Vec<_>>().join(if is_full_name { " " } else { " / " })
            }
        }
    }

    fn name_column(&self, index: usize) -> String {
        let ColumnDescription { label, role, .. } = &self.columns[index];
        let is_name =
            *role == ResultRole::Measure && (!label.is_ascii() || !self.period.is_empty() || is_plural(label));
        let is_common = label.split(' ').next().is_some_and(|word| COMMON_NOUNS.contains(&word));
        if is_name && !is_common { label.clone() } else { format!("the {label}") }
    }

    fn choose_verb(&self, index: usize) -> &'static str {
        [["is", "are"], ["was", "were"]][usize::from(!self.period.is_empty())]
            [usize::from(is_plural(&self.columns[index].label))]
    }

    /// Such as `revenue in Q2 2022 was`.
    fn write_subject(&self, index: usize) -> String {
        format!("{}{} {}", self.name_column(index), self.period, self.choose_verb(index))
    }
}

fn sort_descending(mut rows: Vec<&Row>, measure: usize) -> Vec<&Row> {
    let get = |row: &Row| row[measure].as_f64().unwrap_or_default();
    rows.sort_by(|a, b| get(b).total_cmp(&get(a)));
    rows
}

/// By the noun before any qualifying phrase: `sales`, but not `number of orders` or `average days`.
fn is_plural(label: &str) -> bool {
    let words =
        label.split(' ').take_while(|word| !["of", "per", "where", "from", "as", "in", "by", "divided"].contains(word));
    let is_statistic = ["average", "median"].iter().any(|word| label.starts_with(word));
    !is_statistic
        && words.last().is_some_and(|noun| noun.ends_with('s') && !noun.ends_with("ss") && !noun.ends_with("us"))
}
