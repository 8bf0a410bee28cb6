use rowcall_config::Effort;
use rowcall_core::{AskError, FilterState, Origin, Status};
use serde_json::json;

use crate::office::{Office, rows, with};

const COUNT: &str = "SELECT count(*) FROM customer";
const BY_REGION: &str = "SELECT sum(s.amount) FROM sale s JOIN customer c ON c.id = s.xq WHERE c.region = 'West'";

#[tokio::test]
async fn a_repeat_reuses_the_sql_and_reads_the_rows_afresh() {
    let office = Office::new();
    let first = office.ask(&office.service().await, "How many customers are there?", COUNT).await;
    assert_eq!((first.status, first.source, rows(&first)), (Status::Answered, Origin::Model, json!([[4]])));
    office.execute("INSERT INTO customer (id) VALUES (5)");
    let again = office.ask(&office.service().await, "how many  customers are there", "SELECT 0").await;
    assert_eq!((again.source, rows(&again), again.stages.len()), (Origin::Repeat, json!([[5]]), 6));
    assert!(office.engine.requests.lock().unwrap().is_empty() && again.id != first.id);
}

#[tokio::test]
async fn whatever_could_change_an_answer_ends_its_reuse() {
    let (office, text) = (Office::new(), "How many customers are there?");
    let service = office.service().await;
    let source = async || office.ask(&service, text, COUNT).await.source;
    assert_eq!((source().await, source().await), (Origin::Model, Origin::Repeat));
    for other in [with(text, |one| one.hint = Some("all of them".into())), with(text, |one| one.effort = Effort::Fast)]
    {
        assert_eq!(office.ask(&service, other, COUNT).await.source, Origin::Model);
    }
    assert_eq!(office.ask(&office.desk_on("shop.db", false).await, text, COUNT).await.source, Origin::Model);
    office.execute("ALTER TABLE customer ADD COLUMN age INTEGER");
    assert_eq!(
        (office.ask(&office.service().await, text, COUNT).await.source, source().await),
        (Origin::Model, Origin::Repeat)
    );
    office.write_mappings("glossary: {patron: a customer}");
    assert_eq!(office.ask(&office.service().await, text, COUNT).await.source, Origin::Model);
    service.memory().await.unwrap().add("Name the regions", None, "SELECT region FROM customer").await.unwrap();
    assert_eq!((source().await, source().await), (Origin::Model, Origin::Repeat));
}

#[tokio::test]
async fn a_wrong_verdict_evicts_the_query_and_a_correction_takes_its_place() {
    let (office, text) = (Office::new(), "How many customers are there?");
    let service = office.service().await;
    let first = office.ask(&service, text, COUNT).await;
    assert!(service.memory().await.unwrap().examples(9).await.unwrap().is_empty(), "only a person confirms");
    service.judge(&first.id, false).await.unwrap();
    let second = office.ask(&service, text, COUNT).await;
    assert_eq!((second.status, second.sql), (Status::NoAnswer, None));

    assert!(matches!(service.correct(&second.id, "DELETE FROM customer").await, Err(AskError::Sql(_))));
    assert_eq!(rows(&service.correct(&second.id, "SELECT count(DISTINCT xq) FROM sale").await.unwrap()), json!([[3]]));
    let third = office.ask(&office.service().await, text, COUNT).await;
    assert_eq!((third.source, rows(&third)), (Origin::Confirmed, json!([[3]])));
    service.judge(&third.id, false).await.unwrap();
    assert!(service.memory().await.unwrap().examples(9).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_confirmed_question_with_other_values_needs_no_model() {
    let office = Office::new();
    let service = office.service().await;
    let in_2024 = "SELECT count(*) FROM sale WHERE sold_on >= '2024-01-01' AND sold_on < '2025-01-01'";
    for (confirmed, sql, asked, expected) in [
        ("Revenue in the west", BY_REGION, "revenue in the EAST?", json!([[140]])),
        ("Revenue in the west", BY_REGION, "Revenue in the North West", json!([[null]])),
        ("Region of Ann", "SELECT region FROM customer WHERE name = 'Ann'", "Region of O'Dee", json!([["North West"]])),
        ("Who has blood A+?", "SELECT name FROM customer WHERE blood = 'A+'", "Who has blood A-?", json!([["Bo"]])),
        ("Sales in 2024", in_2024, "Sales in 2023", json!([[1]])),
        ("Top three amounts", "SELECT amount FROM sale ORDER BY 1 DESC LIMIT 3", "Top 2 amounts", json!([[80], [40]])),
        (
            "Count paid sales over 15",
            "SELECT count(*) FROM sale WHERE state = 'paid' AND amount > 15",
            "Count void sales over 39.5",
            json!([[1]]),
        ),
    ] {
        service.memory().await.unwrap().add(confirmed, None, sql).await.unwrap();
        let answer = office.ask(&service, asked, "SELECT 0").await;
        assert_eq!((answer.source, rows(&answer)), (Origin::Template, expected), "{asked}");
    }
}

/// The twins are model-labelled: each changes what the question means, with and without another value.
#[tokio::test]
async fn no_near_twin_is_answered_from_a_confirmed_query() {
    let office = Office::new();
    let (service, mut count) = (office.service().await, 0);
    let of_sales =
        |rest: &str| format!("SELECT s.id FROM sale s JOIN customer c ON c.id = s.xq WHERE c.region = 'West' {rest}");
    for (shape, rest, twins) in [
        (
            "The {} sale in the West",
            "ORDER BY amount DESC LIMIT 1",
            "highest|lowest|second highest|latest|first|average|highest paid|median",
        ),
        (
            "Sales in the West {} a ship city",
            "AND ship_city IS NOT NULL",
            "with|without|with no|lacking|with more than|grouped by",
        ),
        (
            "Sales in the West {} 2024",
            "AND sold_on < '2024'",
            "before|after|in|since|until|not before|before or in|outside|before March",
        ),
        (
            "Sales in the West {} 15",
            "AND amount > 15",
            "over|under|of|of at least|of at most|not over|over -|over $|totalling over",
        ),
        ("Sales in the West with amount {} 15", "AND amount > 15", ">|<|>=|<=|=|!=|<>|> -|> 2 *"),
        (
            "Sales {} the West",
            "",
            "in|not in|outside|except in|near|south of|in all but|in the East or|per customer in",
        ),
        ("{} sales in the West", "", "List|Count|Sum|Rank|Average|Last year's|Void|Distinct|List no"),
        (
            "Sales in the West, {}",
            "ORDER BY amount",
            "ascending|descending|ascending by date|not ascending|newest first",
        ),
        (
            "Paid sales {} in the West",
            "AND state = 'paid'",
            "and those|or those|but not those|minus those|versus those",
        ),
    ] {
        let mut twins = twins.split('|').map(|words| shape.replace("{}", words));
        let memory = service.memory().await.unwrap();
        memory.reset().await.unwrap();
        memory.add(&twins.next().unwrap(), None, &of_sales(rest)).await.unwrap();
        for twin in twins.flat_map(|twin| [twin.replace("West", "East"), twin]) {
            assert_eq!(office.ask(&service, &*twin, "SELECT 0").await.source, Origin::Model, "{twin}");
            count += 1;
        }
    }
    assert_eq!(count, 120);
}

#[tokio::test]
async fn a_value_that_cannot_be_put_in_safely_goes_to_the_model() {
    let office = Office::new();
    let service = office.service().await;
    for (confirmed, sql, asked) in [
        ("Revenue in the west", BY_REGION, "Revenue in the Oslo"),
        ("Revenue in the west", BY_REGION, "Revenue in the south"),
        ("Sales over 15", "SELECT id FROM sale WHERE amount >= 16", "Sales over 30"),
        ("Sales within 5 of 20", "SELECT id FROM sale WHERE amount > 20 - 5 AND amount < 25", "Sales within 5 of 40"),
        ("Sales since 2023", "SELECT id FROM sale WHERE sold_on BETWEEN '2023' AND '2026'", "Sales since 2024"),
        (
            "Sales in 2 days",
            "SELECT id, amount FROM sale WHERE sold_on > date('now', '-2 days') ORDER BY 2",
            "Sales in 1 days",
        ),
        (
            "Sales of February 2023",
            "SELECT id FROM sale WHERE sold_on BETWEEN '2023-02-01' AND '2023-02-28'",
            "Sales of February 2024",
        ),
        ("Sales of 1,000", "SELECT id FROM sale WHERE amount = 1000", "Sales of 1,5"),
    ] {
        service.memory().await.unwrap().add(confirmed, None, sql).await.unwrap();
        assert_eq!(office.ask(&service, asked, "SELECT 0").await.source, Origin::Model, "{asked}");
    }
}

#[tokio::test]
async fn a_confirmed_query_teaches_its_join_and_reaches_the_prompt_until_it_is_hidden() {
    let office = Office::new();
    let service = office.service().await;
    let joins = async || service.get_schema(&|_, _| {}).await.unwrap().joins.all().len();
    assert_eq!(joins().await, 0);
    service.memory().await.unwrap().add("What is the revenue in the west region?", None, BY_REGION).await.unwrap();
    assert_eq!(joins().await, 1);
    office.ask(&service, "What is the revenue in each region?", COUNT).await;
    assert!(office.last_prompt().contains("sale.xq=customer.id") && office.last_prompt().contains("region = 'West'"));

    office.write_mappings("hide: [customer.region]");
    let answer = office.ask(&office.service().await, "What is the revenue in the west region?", COUNT).await;
    assert!(answer.source == Origin::Model && !office.last_prompt().contains("West"), "{}", office.last_prompt());
}

#[tokio::test]
async fn a_standing_filter_is_proposed_and_applied_only_once_approved() {
    let office = Office::new();
    let (service, total) = (office.service().await, "SELECT sum(amount) FROM sale");
    let memory = service.memory().await.unwrap();
    memory
        .add("Average of what is not void", None, "SELECT avg(amount) FROM sale WHERE state <> 'void'")
        .await
        .unwrap();
    assert!(memory.filters().await.unwrap().is_empty(), "the question asked for it");
    memory.add("Best takings", None, "SELECT max(s.amount) FROM sale s WHERE s.state <> 'void'").await.unwrap();
    let filter = memory.filters().await.unwrap().remove(0);
    assert_eq!((filter.state, &*filter.condition), (FilterState::Proposed, "state <> 'void'"));
    assert_eq!(rows(&office.ask(&service, "Total amount of sales?", total).await), json!([[150]]));

    memory.decide(&filter.id, true).await.unwrap();
    let filtered = office.ask(&service, "Total amount of sales?", total).await;
    assert_eq!((rows(&filtered), filtered.filters), (json!([[110]]), vec!["sale: state <> 'void'".to_owned()]));
    let void = office.ask(&service, "Total amount of void sales?", &format!("{total} WHERE state = 'void'")).await;
    assert_eq!((rows(&void), void.filters.len()), (json!([[40]]), 0));
    memory.add("Who bought", None, "SELECT name FROM customer c JOIN sale s ON s.xq = c.id").await.unwrap();
    let outer = "SELECT count(*), sum(s.amount) FROM customer c LEFT JOIN sale s ON s.xq = c.id";
    let joined = office.ask(&service, "Count the customers, and total the amount of any sales", outer).await;
    assert_eq!(rows(&joined), json!([[4, 110]]), "{:?}", joined.sql);
}

#[tokio::test]
async fn memory_is_kept_apart_for_each_database_and_moves_as_a_file() {
    let office = Office::new();
    std::fs::create_dir(office.folder.path().join("other")).unwrap();
    std::fs::copy(office.folder.path().join("shop.db"), office.folder.path().join("other/shop.db")).unwrap();
    let (service, namesake) = (office.service().await, office.desk_on("other/shop.db", true).await);
    let (memory, other) = (service.memory().await.unwrap(), namesake.memory().await.unwrap());
    let sql = "SELECT max(amount) -- \"best\"\nFROM sale WHERE state <> 'void'";
    assert!(memory.add("Best takings", Some("in €"), sql).await.unwrap().1);
    assert!(!memory.add("best takings?", Some("in €"), sql).await.unwrap().1, "a duplicate is not new");
    memory.decide(&memory.filters().await.unwrap()[0].id, true).await.unwrap();
    assert_eq!(other.export().await.unwrap(), "");

    let text = memory.export().await.unwrap();
    for bad in [
        "[[example]]\nquestion = 'Why?'\nsql = 'DROP TABLE sale'",
        "[[filter]]\ntable = 'sale'\ncondition = 'nothing = 1'\napproved = true",
        "[[exmaple]]",
    ] {
        assert!(other.import(&format!("{text}\n{bad}")).await.is_err());
        assert_eq!(other.export().await.unwrap(), "", "{bad}");
    }
    assert_eq!(other.import(&text).await.unwrap(), (1, 1));
    assert_eq!(other.export().await.unwrap(), text);
}

#[tokio::test]
async fn a_query_with_another_days_date_in_it_is_not_reused() {
    let office = Office::new();
    let service = office.service().await;
    let example = |question, day| {
        format!(
            "[[example]]\nquestion = '{question}'\nsql = \"SELECT id FROM sale WHERE sold_on = {day}\"\nconfirmed_on = '2025-01-01'\n"
        )
    };
    let text = example("Sales today", "'2025-01-01'") + &example("Sales yesterday", "date('now', '-1 day')");
    service.memory().await.unwrap().import(&text).await.unwrap();
    assert_eq!(office.ask(&service, "Sales today", "SELECT 0").await.source, Origin::Model);
    assert_eq!(office.ask(&service, "Sales yesterday", "SELECT 0").await.source, Origin::Confirmed);
}
