//! Tells orders to change data from questions that begin with the same verbs.

use rowcall_planner::analysis::is_period_phrase;
use rowcall_planner::calendar::TimeUnit;
use rowcall_schema::words;

const COURTESIES: [&str; 9] = ["please", "can", "could", "would", "you", "i", "want", "to", "now"];
/// After one of these, "change" or "update" is a noun.
const PREPOSITIONS: [&str; 15] = [
    "in",
    "of",
    "on",
    "from",
    "about",
    "for",
    "since",
    "between",
    "over",
    "by",
    "per",
    "vs",
    "versus",
    "compared",
    "regarding",
];
const OBJECTS: [&str; 6] = ["table", "tables", "column", "index", "view", "database"];
const DEFINING_WORDS: [&str; 8] = ["called", "named", "column", "columns", "store", "storing", "as", "into"];
const REPORTING_WORDS: [&str; 13] = [
    "of",
    "showing",
    "listing",
    "comparing",
    "shows",
    "lists",
    "by",
    "per",
    "each",
    "total",
    "average",
    "top",
    "monthly",
];

/// Told to delete, a model that can only write SELECT shows rows as though it had obeyed.
pub(crate) fn is_write_request(text: &str) -> bool {
    let folded = words::fold(text);
    let words: Vec<_> = folded.split(' ').skip_while(|word| COURTESIES.contains(word)).collect();
    let has_any = |words: &[&str], vocabulary: &[&str]| words.iter().any(|word| vocabulary.contains(word));
    let names_object = |rest: &[&str]| has_any(&rest[..rest.len().min(3)], &OBJECTS);
    match words[..] {
        ["delete" | "truncate" | "erase" | "wipe" | "purge" | "alter" | "insert", ..]
        | ["drop" | "remove", "all" | "every", ..]
        | ["add", "a", "new", ..] => true,
        ["create", ref rest @ ..] => {
            let is_report = has_any(rest, &REPORTING_WORDS)
                && !has_any(rest, &DEFINING_WORDS)
                && !has_any(rest, &["index", "database"]);
            names_object(rest) && !is_report
        }
        ["drop" | "remove" | "rename", next, ..] => !PREPOSITIONS.contains(&next) && names_object(&words[1..]),
        // A follow-up that edits the previous question.
        ["update", "me" | "us", ..] | ["change", "it" | "that" | "this" | "to", ..] => false,
        ["update" | "change" | "set", next, ..] => {
            !PREPOSITIONS.contains(&next) && !is_period_comparison(&words[1..]) && has_any(&words[1..], &["to", "set"])
        }
        _ => false,
    }
}

/// "May to June", or "month to month".
fn is_period_comparison(words: &[&str]) -> bool {
    let before_to = words.iter().take_while(|word| **word != "to").copied().collect::<Vec<_>>().join(" ");
    is_period_phrase(&words.join(" ")) || is_period_phrase(&before_to) || TimeUnit::from_name(&before_to).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_to_write_are_told_from_questions_about_writes() {
        for order in [
            "Delete all orders",
            "Please drop the staff table",
            "update Ann's pay to 5",
            "Add a new customer",
            "Change the status of order 7 to shipped",
            "Change the due date from May to June",
            "Create a table called totals with revenue by month",
            "Create a table with columns id and name",
            "Create an index on orders by date",
        ] {
            assert!(is_write_request(order), "{order}");
        }
        for question in [
            "How many orders were deleted?",
            "Drop in sales from May to June?",
            "Change in revenue from 2023 to 2024",
            "Change from May to June",
            "change month to month",
            "Change it to last year",
            "Create a table of sales by region",
            "Create a table with revenue by month",
            "Update me on sales to Spain",
            "Update on orders shipped to Oslo?",
        ] {
            assert!(!is_write_request(question), "{question}");
        }
    }
}
