//! `Question.today`, through the service.

use jiff::civil::{Date, date};
use rowcall_core::{Origin, Question};

use crate::office::{Asked, Office, with};

const QUESTION: &str = "How many sales were sold today?";
const REPLY: &str = "SELECT count(*) FROM sale WHERE sold_on = '2024-03-01'";
const TODAY: Date = date(2024, 3, 1);

fn build_question(text: &str, today: Date) -> Asked {
    with(text, |question| question.today = Some(today))
}

#[tokio::test]
async fn the_prompt_has_the_given_date_or_else_the_configured_one_or_else_the_databases() {
    let office = Office::new();
    let mut service = office.desk_on("shop.db", false).await;
    let get_local_date = || jiff::ZonedDateTime::now().date().to_string();
    let date_before = get_local_date();
    office.ask(&service, QUESTION, REPLY).await;
    assert!([date_before, get_local_date()].iter().any(|date| office.last_prompt().contains(date)));

    service.options.today = Some(date(2019, 7, 8));
    office.ask(&service, QUESTION, REPLY).await;
    assert!(office.last_prompt().contains("2019-07-08"));
    office.ask(&service, build_question(QUESTION, date(2018, 5, 6)), REPLY).await;
    assert!(office.last_prompt().contains("2018-05-06"));
}

#[tokio::test]
async fn a_follow_up_and_a_retry_keep_the_given_date() {
    let office = Office::new();
    let service = office.service().await;
    let first = office.ask(&service, build_question(QUESTION, date(2018, 5, 6)), REPLY).await;
    office.engine.replace(&["SELECT count(id) FROM sale"]);
    service.regenerate(&first.id).await.unwrap();
    assert!(office.last_prompt().contains("2018-05-06"));

    let continue_conversation = |question: &mut Question| question.conversation = Some(first.conversation.clone());
    office.ask(&service, with("And yesterday?", continue_conversation), REPLY).await;
    assert!(office.last_prompt().contains("2018-05-06"));
}

#[tokio::test]
async fn an_answer_is_repeated_only_for_the_same_date() {
    let office = Office::new();
    let service = office.service().await;
    for (today, expected) in [(TODAY, Origin::Model), (TODAY, Origin::Repeat), (date(2025, 1, 1), Origin::Model)] {
        let answer = office.ask(&service, build_question("How many sales?", today), "SELECT count(*) FROM sale").await;
        assert_eq!(answer.source, expected);
    }
}

#[tokio::test]
async fn a_confirmed_query_is_valid_for_the_date_that_it_was_written_for() {
    let office = Office::new();
    let service = office.service().await;
    let answer = office.ask(&service, build_question(QUESTION, TODAY), REPLY).await;
    service.judge(&answer.id, true).await.unwrap();
    assert_eq!(office.ask(&service, build_question(QUESTION, TODAY), REPLY).await.source, Origin::Confirmed);
    assert_eq!(office.ask(&service, QUESTION, REPLY).await.source, Origin::Model);

    let (text, sql) = ("Sales yesterday", "SELECT id FROM sale WHERE sold_on = date('now', '-1 day')");
    service.memory().await.unwrap().add(text, None, sql).await.unwrap();
    assert_eq!(office.ask(&service, build_question(text, TODAY), REPLY).await.source, Origin::Model);
}
