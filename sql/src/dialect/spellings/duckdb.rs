use super::{DateParser, POSTGRES, Spellings};

pub(in crate::dialect) static DUCKDB: Spellings = Spellings {
    unit_labels: [
        "STRFTIME($1, '%Y-%m-%d %H:%M:%S')",
        "STRFTIME($1, '%Y-%m-%d %H:%M')",
        "STRFTIME($1, '%Y-%m-%d %H:00')",
        "CAST($1 AS DATE)",
        "CAST(DATE_TRUNC('week', $1) AS DATE)",
        "STRFTIME($1, '%Y-%m')",
        "STRFTIME($1, '%Y-Q') || QUARTER($1)",
        "STRFTIME($1, '%Y-H') || ((MONTH($1) + 5) // 6)",
        "YEAR($1)",
    ],
    date_parts: ["HOUR($1)", "DAYOFWEEK($1)", "DAYNAME($1)", "DAY($1)", "MONTH($1)", "QUARTER($1)"],
    elapsed_seconds: "DATE_DIFF('second', $1, $2)",
    completed_months: "YEAR(AGE($2, $1)) * 12 + MONTH(AGE($2, $1))",
    completed_years: "YEAR(AGE($2, $1))",
    duration_seconds: "EPOCH($1)",
    from_unix_seconds: "EPOCH_MS(CAST($1 AS BIGINT) * 1000)",
    from_unix_milliseconds: "EPOCH_MS(CAST($1 AS BIGINT))",
    from_iso_date: "TRY_CAST($1 AS DATE)",
    from_iso_timestamp: "TRY_CAST($1 AS TIMESTAMP)",
    date_parser: Some(DateParser {
        date: "CAST(TRY_STRPTIME($1, $2) AS DATE)",
        timestamp: "TRY_STRPTIME($1, [$2, $3])",
        date_directives: ["%Y", "%y", "%b", "%m", "%d"],
        time_directives: ["%H:%M", "%I:%M", ":%S", " %p"],
    }),
    number_from_text: "TRY_CAST($1 AS DOUBLE)",
    integer_quotient: "$1 // $2",
    round_float: "ROUND($1, $2)",
    is_backslash_like_escape: false,
    is_null_last: [true, true],
    // On a DECIMAL, the result would be cut to the column's scale.
    percentile: Some("QUANTILE_CONT(CAST($1 AS DOUBLE), $2)"),
    ..POSTGRES
};
