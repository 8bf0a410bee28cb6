use std::time::{Duration, Instant};

use rowcall_core::{MatchOptions, ResultTable};
use rowcall_sql::Value;

const DEFAULT: MatchOptions = MatchOptions { is_ordered: false, is_percent: false };
const ORDERED: MatchOptions = MatchOptions { is_ordered: true, ..DEFAULT };
const PERCENT: MatchOptions = MatchOptions { is_percent: true, ..DEFAULT };

/// `;` separates rows and `|` cells. A cell in single quotes is text, whatever it contains.
fn parse_table(text: &str) -> ResultTable {
    let parse_value = |cell: &str| match cell.trim() {
        "NULL" => Value::Null,
        cell if let Ok(number) = cell.parse() => Value::Integer(number),
        cell if let Ok(number) = cell.parse() => Value::Real(number),
        cell => Value::Text(cell.trim_matches('\'').into()),
    };
    let rows = text.split_terminator(';').map(|row| row.split('|').map(parse_value).collect());
    ResultTable::from_rows(&Vec::from_iter(rows))
}

#[track_caller]
fn assert_verdicts(options: MatchOptions, reference: &str, accepted: &[&str], rejected: &[&str]) {
    for (results, expected) in [(accepted, true), (rejected, false)] {
        for actual in results {
            let is_accepted = parse_table(reference).accepts(&parse_table(actual), options);
            assert_eq!(is_accepted, expected, "reference: {reference}, actual: {actual}");
        }
    }
}

#[test]
fn extra_columns_and_any_column_order_are_accepted() {
    let rejected = ["a; b", "a|2; b|1", "a|1", "a|1; b|2; c|3", "a|1; a|1", "A|1; b|2", ""];
    assert_verdicts(DEFAULT, "a|1; b|2", &["2|b; 1|a", "7|a|x|1; 8|b|y|2", "a|2|1; b|1|2"], &rejected);
    assert_verdicts(DEFAULT, "5|5", &["5|1|5"], &["5", "5|1"]);
}

#[test]
fn numbers_may_be_rounded_within_one_percent() {
    assert_verdicts(DEFAULT, "1234.5678", &["1234.57", "1234.6", "1235", "1234.5679"], &["1234", "1234.56", "1230"]);
    assert_verdicts(DEFAULT, "1234.57", &["1234.5678"], &["1234.5612"]);
    assert_verdicts(DEFAULT, "4.26", &["4.3"], &["4", "4.2"]);
    assert_verdicts(DEFAULT, "0.004", &["0.0040000001"], &["0", "-0.004"]);
    assert_verdicts(DEFAULT, "20000001", &["20000001.0"], &["20000002"]);
}

#[test]
fn rounding_that_creates_ties_keeps_rows_paired() {
    let reference = "100.1|9; 100.2|3; 200.4|5";
    assert_verdicts(DEFAULT, reference, &["100|3; 100|9; 200|5"], &["100|3; 100|5; 200|9"]);
    assert_verdicts(DEFAULT, "a|100.1; b|100.2", &["b|100; a|100"], &["a|100.2; b|100.1"]);
}

#[test]
fn row_order_matters_only_when_ordered_and_not_among_ties() {
    let reference = "a|9; b|5; c|5; d|1";
    assert_verdicts(DEFAULT, reference, &["d|1; c|5; b|5; a|9"], &[]);
    assert_verdicts(ORDERED, reference, &[reference, "a|9; c|5; b|5; d|1"], &["b|5; a|9; c|5; d|1"]);
    assert_verdicts(ORDERED, "a|5|1; b|5|2", &[], &["b|5|2; a|5|1"]);
    assert_verdicts(ORDERED, "a; b", &["a|1; b|1"], &["b; a"]);
}

#[test]
fn percent_scales_a_whole_column() {
    let reference = "a|0.12345; b|0.5";
    assert_verdicts(PERCENT, reference, &[reference, "a|12.3; b|50"], &["a|12.345; b|0.5", "a|1.2345; b|5"]);
    assert_verdicts(PERCENT, "12.345", &["0.1235"], &["0.1"]);
    assert_verdicts(DEFAULT, reference, &[], &["a|12.345; b|50"]);
}

#[test]
fn period_labels_are_equal_when_they_start_on_the_same_day() {
    let accepted = ["2026-07", "2026-Q3", "2026-H2", "2026-07-01 00:00:00", "2026-07-01T00:00:00.000+02:00"];
    let rejected = ["2026-07-02", "2026-Q2", "2026-H1", "2026", "7", "2025-07", "2026-07-01 00:00:01", "2026-é"];
    assert_verdicts(DEFAULT, "2026-07-01", &accepted, &rejected);
    assert_verdicts(
        DEFAULT,
        "2025-01-01|1; 2026-01-01|2",
        &["2025|1; 2026|2", "'2026'|2; '2025'|1"],
        &["2025|2; 2026|1"],
    );
}

#[test]
fn a_full_name_equals_its_two_columns() {
    let (split, joined) = ("Ann|Lee|3; Bo|Ray|4", "Ann Lee|3; Bo Ray|4");
    assert_verdicts(DEFAULT, split, &[joined], &["Ann|3; Bo|4", "Ann Ray|3; Bo Lee|4", "Ann Lee|4; Bo Ray|3"]);
    assert_verdicts(DEFAULT, joined, &[split, "Lee|Ann|3; Ray|Bo|4"], &["Lee|3; Ray|4"]);
    assert_verdicts(DEFAULT, "Ann|Lee|Bo|Ray", &["Bo Ray|Ann Lee"], &["Ann Lee"]);
}

#[test]
fn padding_is_ignored() {
    assert_verdicts(DEFAULT, "a b|9", &["' a b  '|'09'"], &["ab|9", "a b|'90'"]);
}

#[test]
fn null_equals_zero_only_in_a_measure() {
    assert_verdicts(DEFAULT, "a|0; b|2", &["a|NULL; b|2"], &["a|NULL; b|NULL"]);
    assert_verdicts(DEFAULT, "NULL", &["0"], &["1", ""]);
    assert_verdicts(DEFAULT, "NULL|1; b|2", &["NULL|1; b|2"], &["0|1; b|2"]);
}

#[test]
fn one_row_of_numbers_equals_labelled_rows() {
    let rejected = ["10; 20", "a|10; b|21", "a|10; b|20; c|30", "a|10|1; b|1|20"];
    assert_verdicts(DEFAULT, "10|20", &["2025|10; 2026|20", "b|20|1; a|10|1"], &rejected);
    assert_verdicts(DEFAULT, "2025-01-01|10; 2026-01-01|20", &["20|10", "10|20|10"], &["10", "10|10", "30"]);
    assert_verdicts(DEFAULT, "a|10|1; b|20|2", &[], &["10|20|1|2"]);
    assert_verdicts(ORDERED, "a|20; b|10", &[], &["20|10"]);
}

#[test]
fn a_change_may_have_a_value_in_the_first_period_only() {
    let reference = "2026-01-01|10|NULL; 2026-02-01|15|5; 2026-03-01|12|-3";
    let accepted = ["2026-03|12|-3; 2026-02|15|5; 2026-01|10|7", reference];
    let rejected = ["2026-01|11|7; 2026-02|15|5; 2026-03|12|-3", "2026-01|10|5; 2026-02|15|7; 2026-03|12|-3"];
    assert_verdicts(DEFAULT, reference, &accepted, &rejected);
    assert_verdicts(DEFAULT, "2026-01|4; 2026-02|NULL", &[], &["2026-01|4; 2026-02|7"]);
    assert_verdicts(DEFAULT, "a|NULL; b|4", &[], &["a|7; b|4"]);
}

#[test]
fn large_and_wide_results_are_compared_quickly() {
    let build_row = |index: i64, amount: f64| {
        let mut row = vec![Value::Null; 12];
        row.extend([Value::Text(format!("name {index}")), Value::Real(amount)]);
        row
    };
    let build_table = |get_amount: fn(i64) -> f64| {
        ResultTable::from_rows(&Vec::from_iter((0..5_000).map(|index| build_row(index, get_amount(index)))))
    };
    let (reference, started) = (build_table(|index| 500.0 + index as f64 / 7.0), Instant::now());
    assert!(reference.accepts(&build_table(|index| (500.0 + index as f64 / 7.0).round()), DEFAULT));
    assert!(!reference.accepts(&build_table(|index| 500.0 + (4_999 - index) as f64 / 7.0), DEFAULT));
    assert!(started.elapsed() < Duration::from_secs(20));
}
