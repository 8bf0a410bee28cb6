use rowcall_core::{AskError, Clarification, Status};
use rowcall_planner::follow_up::{Reliance, Turn};
use serde_json::json;

use crate::asking::{ENDLESS, without_plans};
use crate::office::{Office, rows, with};

const COUNT: &str = "SELECT count(*) FROM customer";

#[tokio::test]
async fn under_review_nothing_runs_until_its_exact_text_is_approved() {
    let office = Office::new();
    let reviewed = |text: &str| with(text, |one| one.review = true);
    let endless =
        office.ask(&office.service().await, reviewed("How many sales?"), &ENDLESS.replace("animal", "sale")).await;
    assert_eq!((endless.status, rows(&endless)), (Status::AwaitingApproval, json!(null)));

    let waiting =
        office.ask(&office.service().await, reviewed(&without_plans("How many customers are there?")), COUNT).await;
    let (service, id, first) = (office.service().await, &waiting.id, waiting.sql.as_deref().unwrap());
    assert_eq!(service.queue(9).await.unwrap().len(), 2);
    assert!(matches!(service.judge(id, true).await, Err(AskError::Conflict(_))));
    assert!(matches!(service.edit(id, "DELETE FROM customer").await, Err(AskError::Sql(_))));
    assert!(matches!(service.regenerate(id).await, Err(AskError::Conflict(_))), "the model has nothing else");
    office.engine.replace(&["SELECT count(id) FROM customer"]);
    assert_eq!(service.regenerate(id).await.unwrap().sql.as_deref(), Some("SELECT count(id) FROM customer"));
    assert_eq!(service.edit(id, "select 7").await.unwrap().status, Status::AwaitingApproval);
    for stale in [first, "SELECT 7"] {
        assert!(matches!(service.approve(id, stale).await, Err(AskError::Conflict(_))));
    }
    assert_eq!(rows(&service.approve(id, "select 7").await.unwrap()), json!([[7]]));
    assert!(matches!(service.approve(id, "select 7").await, Err(AskError::Conflict(_))));
    assert_eq!(
        (service.stored(id).await.unwrap().status, service.queue(9).await.unwrap().len()),
        (Status::Answered, 1)
    );
}

#[tokio::test]
async fn a_doubtful_answer_waits_in_the_queue_until_its_verdict_feeds_memory() {
    let office = Office::new();
    let service = office.service().await;
    let doubtful =
        office.ask(&service, "Which sales have an amount above 500?", "SELECT id FROM sale WHERE amount > 500").await;
    assert_eq!((doubtful.status, &service.queue(9).await.unwrap()[0].id), (Status::NeedsReview, &doubtful.id));
    let next = with("How many of them are there?", |one| one.conversation = Some(doubtful.conversation.clone()));
    let built_on_it = office.ask(&service, next, "SELECT count(*) FROM sale").await;
    assert_eq!(
        built_on_it.reason.as_deref(),
        Some("it builds on the answer to \"Which sales have an amount above 500?\", which needs review")
    );
    service.judge(&built_on_it.id, false).await.unwrap();
    service.judge(&doubtful.id, true).await.unwrap();
    assert_eq!(
        (service.queue(9).await.unwrap().len(), service.memory().await.unwrap().examples(9).await.unwrap().len()),
        (0, 1)
    );
}

#[tokio::test]
async fn two_readings_with_different_results_go_back_to_the_user() {
    let office = Office::new();
    office.write_mappings("glossary: {gross takings: SUM(amount), net takings: SUM(amount) / 2}");
    let (service, shipped) = (office.service().await, "SELECT count(*) FROM sale WHERE ship_city = 'Oslo'");
    let unclear = office.ask(&service, "How many sales are in Oslo?", shipped).await;
    assert_eq!((unclear.status, rows(&unclear), unclear.choices.len()), (Status::NeedsClarification, json!(null), 2));
    assert!(service.clarify(&unclear.id, Clarification::Choice(2)).await.is_err());
    assert_eq!(
        rows(&office.service().await.clarify(&unclear.id, Clarification::Choice(1)).await.unwrap()),
        json!([[1]])
    );
    for clear in ["How many sales were shipped in Oslo?", "How many sales went to Oslo?"] {
        assert_eq!(rows(&office.ask(&service, clear, shipped).await), json!([[3]]), "{clear}");
    }

    let term = office.ask(&service, "What are our takings?", "SELECT sum(amount) FROM sale").await;
    assert_eq!(
        (term.status, &*term.choices[0].label),
        (Status::NeedsClarification, "takings is gross takings: SUM(amount)")
    );
    assert_eq!(rows(&service.clarify(&term.id, Clarification::Choice(0)).await.unwrap()), json!([[150]]));
    assert!(office.last_prompt().contains("Hint: takings is gross"));
}

#[tokio::test]
async fn a_follow_up_is_shown_the_last_query_and_keeps_its_filter() {
    let office = Office::new();
    let (service, east) = (office.service().await, "FROM customer WHERE region = 'East'");
    let first = office.ask(&service, "Name the customers in the East", &format!("SELECT name {east}")).await;
    let next = |text| with(text, |one| one.conversation = Some(first.conversation.clone()));
    let second = office
        .ask(&office.service().await, next("How many of them are there?"), &format!("SELECT count(*) {east}"))
        .await;
    assert_eq!((rows(&second), second.follows.as_ref()), (json!([[2]]), Some(&first.question)));
    assert!(office.last_prompt().contains(first.sql.as_ref().unwrap()));

    service.judge(&second.id, true).await.unwrap();
    let elsewhere = office.ask(&service, "How many of them are there?", COUNT).await;
    assert_eq!(rows(&elsewhere), json!([[4]]), "a follow-up is remembered with what it followed");
    assert_eq!(
        office.ask(&service, next("How many sales are there?"), "SELECT count(*) FROM sale").await.follows,
        None
    );
}

#[tokio::test]
async fn follow_ups_are_told_from_new_questions() {
    let office = Office::new();
    let schema = office.service().await.get_schema(&|_, _| {}).await.unwrap();
    for (text, expected) in [
        ("only those from 2024", Some(Reliance::Query)),
        ("And by region?", Some(Reliance::Query)),
        ("What about the West?", Some(Reliance::Query)),
        ("What are their names?", Some(Reliance::Rows)),
        ("What is the highest amount?", Some(Reliance::Subject)),
        ("List customers and their regions", None),
        ("How many sales were there this year?", None),
        ("Which customers have a sale that is void?", None),
    ] {
        let turn = Turn::before(&schema, text, ("Who?", COUNT), false);
        assert_eq!(turn.map(|turn| turn.reliance), expected, "{text}");
    }
}

#[tokio::test]
async fn the_summary_reports_the_rows_and_says_when_they_are_cut_off() {
    let office = Office::new();
    let service = office.service().await;
    let id = office.ask(&service, "Who?", COUNT).await.id;
    for (sql, expected) in [
        (COUNT, "The number of customers is 4."),
        ("SELECT id FROM sale WHERE id > 9", "No rows match."),
        (
            "SELECT name FROM customer",
            "The rows begin with Ann, Bo and Cy. The result was cut off: there are more rows.",
        ),
        (
            "SELECT state, amount FROM sale",
            "In the rows shown, the amount is highest for void (40) and lowest for paid (10). The result was cut off: there are more rows.",
        ),
    ] {
        assert_eq!(service.correct(&id, sql).await.unwrap().summary.as_deref(), Some(expected));
    }
}

#[tokio::test]
async fn history_has_every_question_and_statement_and_no_row() {
    let office = Office::new();
    let service = office.service().await;
    let schema = service.get_schema(&|_, _| {}).await.unwrap();
    let answer =
        office.ask(&service, "What is the total amount of sales?", "SELECT sum(amount) * 1234567 FROM sale").await;
    assert_eq!(rows(&answer), json!([[185_185_050]]));
    office.ask(&service, "Delete all sales", COUNT).await;
    for sql in ["DROP TABLE sale", "SELECT nothing", "SELECT sum(amount) * 1234567 FROM sale"] {
        let _ = service.history.run_sql(&schema, sql, service.options.limits).await;
    }
    let outcomes: Vec<_> = service.history.before(None, 9).await.unwrap().into_iter().map(|one| one.outcome).collect();
    assert_eq!(outcomes[..4], ["answered", "failed", "refused", "refused"]);
    let activity = service.history.activity(1).await.unwrap();
    assert_eq!((activity.questions, activity.statements, activity.outcomes["refused"]), (2, 3, 1));
    for file in ["state.sqlite", "state.sqlite-wal"] {
        assert!(
            !String::from_utf8_lossy(&std::fs::read(office.folder.path().join(file)).unwrap()).contains("185185050")
        );
    }
}
