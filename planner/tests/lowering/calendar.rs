//! The same instants in every stored format give the same periods and grains.

use jiff::civil::DateTime;
use jiff::tz::Offset;
use rowcall_planner::calendar::{Period, TimeUnit};
use rowcall_planner::plan::{
    Aggregate, Aggregation, Comparison, Condition, DatePart, Elapsed, Expr, QueryPlan, SortKey,
};
use rowcall_testing::{Engine, on_every_engine};

use crate::database::Database;

/// Their ids count from 1. A last row has no time.
const INSTANTS: [&str; 9] = [
    "2023-12-31 23:59:59",
    "2024-01-01 00:00:00",
    "2024-02-29 23:59:59",
    "2024-03-01 00:00:00",
    "2024-03-15 09:05:00",
    "2024-03-15 12:00:00",
    "2024-03-15 12:00:01",
    "2024-12-30 08:00:00",
    "2025-01-05 23:59:59",
];

/// The name, the type, the `strftime` format, what stands for a missing time, and whether a range needs no function.
type Storage = (&'static str, &'static str, &'static str, &'static str, bool);

const TIMESTAMPS: [Storage; 13] = [
    ("native_time", "TIMESTAMP", "'%F %T'", "NULL", true),
    ("zoned_time", "TIMESTAMPTZ", "'%F %T'", "NULL", true),
    ("iso_space", "VARCHAR(40)", "'%F %T'", "NULL", true),
    ("iso_t", "VARCHAR(40)", "'%FT%T'", "NULL", true),
    ("iso_zulu", "VARCHAR(40)", "'%FT%T.000Z'", "''", true),
    ("iso_mixed", "VARCHAR(40)", "'%F{separator}%T'", "NULL", true),
    ("start_ts", "BIGINT", "{seconds}", "NULL", true),
    ("finished", "BIGINT", "{seconds}000", "0", true),
    ("seen_on", "VARCHAR(40)", "'{seconds}'", "NULL", false),
    ("us_time", "VARCHAR(40)", "'%m/%d/%Y %T'", "NULL", false),
    ("us_unpadded_time", "VARCHAR(40)", "'%-m/%-d/%Y %-H:%M:%S'", "''", false),
    ("us_clock", "VARCHAR(40)", "'%-m/%-d/%Y %-I:%M:%S %p'", "NULL", false),
    ("slashed_time", "VARCHAR(40)", "'%Y/%m/%d %T'", "NULL", true),
];
const DATES: [Storage; 10] = [
    ("native_date", "DATE", "'%F'", "NULL", true),
    ("iso_date", "VARCHAR(40)", "'%F'", "''", true),
    ("packed_integer", "INTEGER", "%Y%m%d", "NULL", true),
    ("packed_text", "VARCHAR(40)", "'%Y%m%d'", "NULL", true),
    ("slashed_date", "VARCHAR(40)", "'%Y/%m/%d'", "NULL", true),
    ("us_date", "VARCHAR(40)", "'%m/%d/%Y'", "NULL", false),
    ("us_unpadded_date", "VARCHAR(40)", "'%-m/%-d/%Y'", "NULL", false),
    ("dotted_date", "VARCHAR(40)", "'%-d.%-m.%Y'", "NULL", false),
    ("named_month", "VARCHAR(40)", "'%d-%^b-%y'", "NULL", false),
    ("unpadded_named_month", "VARCHAR(40)", "'%-d-%b-%Y'", "''", false),
];

on_every_engine!(
    periods_are_half_open_in_every_format,
    grains_cross_year_and_month_ends_in_every_format,
    times_of_day_compare_exactly_in_every_format,
    a_shifted_aggregate_joins_on_the_period_across_a_missing_month,
    ages_and_day_counts_follow_the_calendar,
    unit_starts_match_the_calendar,
);

async fn create_events(engine: Engine) -> Database {
    let storages = || TIMESTAMPS.iter().chain(&DATES);
    let columns: Vec<_> = storages().map(|(name, column_type, ..)| format!("{name} {column_type}")).collect();
    let mut script = format!("CREATE TABLE events (id INTEGER PRIMARY KEY, {});", columns.join(", "));
    for id in 1..=INSTANTS.len() + 1 {
        let write = |(_, _, format, missing, _): &Storage| match INSTANTS.get(id - 1).map(|text| parse_time(text)) {
            Some(time) => (time.strftime(format).to_string())
                .replace("{seconds}", &Offset::UTC.to_timestamp(time).unwrap().as_second().to_string())
                .replace("{separator}", [" ", "T"][id % 2]),
            None => (*missing).to_owned(),
        };
        script +=
            &format!("INSERT INTO events VALUES ({id}, {});", storages().map(write).collect::<Vec<_>>().join(", "));
    }
    let script = if engine == Engine::MariaDb { script.replace("TIMESTAMPTZ", "timestamp NULL") } else { script };
    Database::create(engine, &script).await
}

fn parse_time(text: &str) -> DateTime {
    text.parse().unwrap()
}

fn create_period(start: &str, end: &str) -> Period {
    Period { start: start.parse().ok(), end: end.parse().ok() }
}

fn list_ids(database: &Database, filter: Condition) -> QueryPlan {
    QueryPlan { filters: vec![filter], ..database.create_plan("events", &[database.read("events.id")], &[]) }
}

async fn periods_are_half_open_in_every_format(engine: Engine) {
    let database = create_events(engine).await;
    for (name, _, _, _, is_bare) in TIMESTAMPS.iter().chain(&DATES) {
        let column = database.read(&format!("events.{name}"));
        let during = |start, end| Condition::During(column.clone(), create_period(start, end));
        let compare = |comparison| Condition::Compare(column.clone(), comparison, Expr::Time(parse_time("2024-02-29")));
        for (filter, expected) in [
            (during("2024-01-01", "2024-03-01"), "2; 3"),
            (during("", "2024-01-01"), "1"),
            (during("2024-12-30", ""), "8; 9"),
            (during("2024-01-01", "2025-01-01").negate(), "1; 9"),
            (compare(Comparison::Equal), "3"),
            (compare(Comparison::LessOrEqual), "1; 2; 3"),
            (compare(Comparison::Greater), "4; 5; 6; 7; 8; 9"),
            (Condition::IsNull(column.clone()), "10"),
            (Condition::Compare(column.clone(), Comparison::NotEqual, database.read("events.packed_integer")), ""),
        ] {
            database.assert_rows(&list_ids(&database, filter), expected).await;
        }
        let sql = database.lower(&list_ids(&database, during("2024-01-01", "2024-03-01")));
        assert_eq!(!sql.contains('('), *is_bare, "{sql}");
    }
}

async fn grains_cross_year_and_month_ends_in_every_format(engine: Engine) {
    let database = create_events(engine).await;
    for (name, ..) in TIMESTAMPS.iter().chain(&DATES) {
        let column = Box::new(database.read(&format!("events.{name}")));
        let truncate = |unit| Expr::Truncate(column.clone(), unit);
        for (grain, expected) in [
            (truncate(TimeUnit::Year), "2023, 1; 2024, 7; 2025, 1"),
            (truncate(TimeUnit::Half), "2023-H2, 1; 2024-H1, 6; 2024-H2, 1; 2025-H1, 1"),
            (truncate(TimeUnit::Quarter), "2023-Q4, 1; 2024-Q1, 6; 2024-Q4, 1; 2025-Q1, 1"),
            (truncate(TimeUnit::Month), "2023-12, 1; 2024-01, 1; 2024-02, 1; 2024-03, 4; 2024-12, 1; 2025-01, 1"),
            (truncate(TimeUnit::Week), "2023-12-25, 1; 2024-01-01, 1; 2024-02-26, 2; 2024-03-11, 3; 2024-12-30, 2"),
            (Expr::Part(column.clone(), DatePart::WeekdayName), "Friday, 4; Monday, 2; Sunday, 2; Thursday, 1"),
        ] {
            let plan = database.create_plan("events", &[grain], &[database.count_rows("events").into()]);
            database.assert_rows(&plan, &format!("{expected}; NULL, 1")).await;
        }
        let mut plan = database.create_plan("events", &[database.read("events.id")], &[]);
        plan.order.insert(0, SortKey { expr: *column, is_descending: false });
        database.assert_rows(&plan, "1; 2; 3; 4; 5; 6; 7; 8; 9; 10").await;
    }
    for name in ["native_date", "packed_integer", "us_date", "named_month"] {
        let latest = database.aggregate(Aggregation::Maximum, &format!("events.{name}"));
        database.assert_rows(&database.create_plan("events", &[], &[latest.into()]), "2025-01-05").await;
    }
}

async fn times_of_day_compare_exactly_in_every_format(engine: Engine) {
    let database = create_events(engine).await;
    for (name, ..) in TIMESTAMPS {
        let column = database.read(&format!("events.{name}"));
        let compare =
            |comparison| Condition::Compare(column.clone(), comparison, Expr::Time(parse_time("2024-03-15 12:00")));
        for (filter, expected) in [
            (compare(Comparison::Greater), "7; 8; 9"),
            (compare(Comparison::Equal), "6"),
            (compare(Comparison::Less), "1; 2; 3; 4; 5"),
            (Condition::During(column.clone(), create_period("2024-02-29 23:59:59", "2024-03-15 09:05:01")), "3; 4; 5"),
            (Condition::Compare(column.clone(), Comparison::NotEqual, database.read("events.iso_t")), ""),
        ] {
            database.assert_rows(&list_ids(&database, filter), expected).await;
        }
        let hour = Expr::Part(Box::new(column), DatePart::Hour);
        let plan = database.create_plan("events", &[hour], &[database.count_rows("events").into()]);
        database.assert_rows(&plan, "0, 2; 8, 1; 9, 1; 12, 2; 23, 3; NULL, 1").await;
    }
}

async fn a_shifted_aggregate_joins_on_the_period_across_a_missing_month(engine: Engine) {
    let database = create_events(engine).await;
    for (name, ..) in TIMESTAMPS.iter().chain(&DATES) {
        let time = Some(database.find_reference(&format!("events.{name}")));
        let sum =
            |shift| Aggregate { time: time.clone(), shift, ..database.aggregate(Aggregation::Sum, "events.id") }.into();
        let month = Expr::Truncate(Box::new(Expr::EventTime), TimeUnit::Month);
        let mut plan = database.create_plan("events", &[month], &[sum(None), sum(Some((TimeUnit::Month, 1)))]);
        plan.filters.push(Condition::During(Expr::EventTime, create_period("2024-01-01", "2025-01-01")));
        database.assert_rows(&plan, "2024-01, 2, 1; 2024-02, 3, 2; 2024-03, 22, 3; 2024-12, 8, NULL").await;

        // The leap day is a month before 29 March, and so is within the period.
        let mut plan = database.create_plan("events", &[], &[sum(None), sum(Some((TimeUnit::Month, 1)))]);
        plan.filters.push(Condition::During(Expr::EventTime, create_period("2024-03-01", "2024-03-31")));
        database.assert_rows(&plan, "22, 3").await;
    }
}

async fn ages_and_day_counts_follow_the_calendar(engine: Engine) {
    let database = create_events(engine).await;
    for name in ["native_time", "iso_t", "finished"] {
        let measure = |end, unit, is_whole| {
            let (start, end) = (database.read(&format!("events.{name}")), Expr::Time(parse_time(end)));
            Expr::Elapsed(Box::new(Elapsed { start, end, unit, is_whole }))
        };
        let measures = [
            measure("2025-02-28", TimeUnit::Year, true),
            measure("2025-03-01", TimeUnit::Year, true),
            measure("2024-04-29", TimeUnit::Month, true),
            measure("2024-03-01", TimeUnit::Day, true),
            measure("2024-03-01", TimeUnit::Second, false),
            measure("2024-03-01 11:59:59", TimeUnit::Day, false),
            measure("2024-02-29 22:00", TimeUnit::Hour, true),
        ];
        let mut plan = database.create_plan("events", &[], &measures);
        plan.filters.push(Condition::Compare(database.read("events.id"), Comparison::Equal, Expr::number(3)));
        database.assert_rows(&plan, "0, 1, 2, 1, 1, 0.5, -1").await;
    }
}

async fn unit_starts_match_the_calendar(engine: Engine) {
    let database = create_events(engine).await;
    let column = sqlparser::ast::Expr::Identifier("native_time".into());
    for unit in TimeUnit::ALL {
        let start = database.schema.dialect().truncate_time(&column, unit);
        let rows = database.run_sql(&format!("SELECT {start} FROM events WHERE id < 10 ORDER BY id")).await.unwrap();
        let starts: Vec<_> = rows.iter().map(|row| parse_time(&row[0].to_string())).collect();
        assert_eq!(starts, INSTANTS.map(|instant| unit.truncate(parse_time(instant))), "{start}");
    }
}
