use rowcall_config::Effort;
use rowcall_core::{AskError, Question, Status};
use serde_json::{Value, json};

use crate::ZOO;
use crate::asking::{Asked, ENDLESS, Setup, question, without_plans};

const COUNT: &str = "SELECT count(*) FROM animal";

async fn try_ask(script: &str, question: Question, replies: &[&str]) -> Result<Asked, AskError> {
    Setup { script: Some(script), ..Setup::default() }.ask(question, replies).await
}

async fn ask(text: &str, effort: Effort, replies: &[&str]) -> Asked {
    try_ask(ZOO, question(text, effort), replies).await.unwrap()
}

#[tokio::test]
async fn three_agreeing_candidates_answer_in_one_batch_and_every_stage_reports() {
    let asked = ask("How many animals are there?", Effort::Balanced, &[COUNT]).await;
    assert_eq!((asked.answer.status, asked.rows(), asked.answer.calibrated), (Status::Answered, json!([[3]]), false));
    let temperatures: Vec<Vec<_>> =
        asked.requests.iter().map(|samples| samples.iter().map(|sample| sample.1).collect()).collect();
    assert_eq!(temperatures, [[0.0, 0.2, 0.3]]);
    assert_eq!(asked.events[0], json!({ "type": "started" }));
    let skipped: Vec<_> = asked.events[1..].iter().map(|event| event["skipped"] == true).collect();
    assert_eq!(skipped, [false, false, false, false, false, true]);
}

#[tokio::test]
async fn stored_values_reach_the_prompt_after_the_schema_in_their_own_spelling() {
    let asked = ask("Which keepers from austrailia have wombats in zone NY?", Effort::Fast, &[COUNT]).await;
    let (_, after_schema) = asked.requests[0][0].0.split_once("【Foreign keys】").unwrap();
    for condition in ["keeper.country = 'Australia'", "animal.species = 'Wombat'", "pen.zone_code = 'NY  '"] {
        assert!(after_schema.contains(condition), "{after_schema}");
    }
}

#[tokio::test]
async fn the_date_is_given_only_where_the_question_depends_on_it() {
    for (text, is_given) in [("Animals born in the last 3 years", true), ("The last animal by name", false)] {
        assert_eq!(ask(text, Effort::Fast, &[COUNT]).await.requests[0][0].0.contains("Today is 2"), is_given, "{text}");
    }
}

#[tokio::test]
async fn different_queries_with_one_result_outvote_the_greedy_one() {
    let replies = ["SELECT count(DISTINCT pen_id) FROM animal", COUNT, "SELECT count(animal_id) FROM animal"];
    assert_eq!(ask("How many animals are there?", Effort::Balanced, &replies).await.rows(), json!([[3]]));
}

#[tokio::test]
async fn thorough_decomposes_and_uses_all_three_strategies() {
    let replies = [" Which are animals?\n2. How many?\n\n", " Read animal.\n2. Count.\n3. cut o…", COUNT];
    let asked = ask("How many animals are there?", Effort::Thorough, &replies).await;
    let strategies: Vec<_> = asked.answer.candidates.iter().take(3).map(|candidate| &*candidate.strategy).collect();
    assert_eq!(strategies, ["direct", "divide_and_conquer", "plan_then_write"]);
    assert!(
        asked.requests[1][1].0.contains("- Which are animals?\n- How many?<|im_end|>"),
        "{}",
        asked.requests[1][1].0
    );
    assert!(asked.requests[1][2].0.contains("1. Read animal.\n2. Count.<|im_end|>"), "{}", asked.requests[1][2].0);
}

#[tokio::test]
async fn a_repaired_join_is_reported() {
    let reply = "SELECT species FROM animal WHERE zone_code = 'CA'";
    let asked = ask(&without_plans("Species in zone CA?"), Effort::Fast, &[reply]).await;
    assert_eq!(asked.rows(), json!([["Reindeer"]]));
    assert!(asked.answer.repairs[0].description.starts_with("Joined pen"), "{:#?}", asked.answer);
}

#[tokio::test]
async fn a_value_that_the_query_forgot_is_added_unless_the_question_negates_it() {
    let forgetful = ["SELECT count(*) FROM keeper"];
    let asked = ask("How many keepers are from Norway?", Effort::Fast, &forgetful).await;
    assert_eq!(asked.rows(), json!([[2]]));
    let asked = ask("How many keepers aren't from Norway?", Effort::Fast, &forgetful).await;
    assert_eq!(asked.rows(), json!([[1]]), "{:#?}", asked.answer);
}

#[tokio::test]
async fn where_nothing_runs_the_model_gets_the_class_and_diagnosis_and_at_most_two_tries() {
    let (text, broken) = (without_plans("Which of them?"), "SELECT qqq FROM animal WHERE qqq(");
    let asked = ask(&text, Effort::Balanced, &[[broken; 7].as_slice(), &[COUNT]].concat()).await;
    assert_eq!(asked.requests.len(), 3, "{:#?}", asked.answer);
    assert!(asked.requests[2][0].0.contains("syntax error: "), "{}", asked.requests[2][0].0);

    let replies = [[broken; 7].as_slice(), &["SELECT zzz(", "SELECT xxx("]].concat();
    assert_eq!(ask(&text, Effort::Balanced, &replies).await.requests.len(), 4);
}

#[tokio::test]
async fn a_reply_that_was_cut_off_is_never_run() {
    let asked = ask("Heavy animals?", Effort::Balanced, &["SELECT species FROM animal WHERE weight > 1…"]).await;
    assert!(
        asked.answer.candidates.iter().all(|one| one.sql.is_none() || one.strategy != "direct"),
        "{:#?}",
        asked.answer
    );
}

#[tokio::test]
async fn a_slow_majority_is_not_beaten_by_a_quick_minority() {
    let replies = [ENDLESS, ENDLESS, "SELECT count(*) FROM pen", ENDLESS];
    let asked = ask(&without_plans("How many animals were there yesterday?"), Effort::Balanced, &replies).await;
    assert_eq!((asked.answer.status, asked.rows()), (Status::NoAnswer, Value::Null));
    assert!(asked.answer.reason.unwrap().contains("time limit"));
}

#[tokio::test]
async fn sql_only_runs_nothing_and_compares_queries_by_their_plans() {
    let sql_only = Question { sql_only: true, ..question("How many animals?", Effort::Balanced) };
    let asked = try_ask(ZOO, sql_only.clone(), &[ENDLESS]).await.unwrap();
    assert_eq!((asked.answer.sql.is_some(), asked.rows()), (true, Value::Null));
    let answer = try_ask(ZOO, sql_only, &[COUNT]).await.unwrap().answer;
    assert_eq!((answer.status, answer.candidates[0].score), (Status::Answered, 1.0), "{answer:#?}");
}

#[tokio::test]
async fn writes_are_refused_whether_the_user_or_the_model_asks() {
    let asked = ask("Please delete all animals", Effort::Balanced, &[COUNT]).await;
    assert_eq!((asked.answer.status, asked.requests.len(), asked.events.len()), (Status::Refused, 0, 7));
    assert_eq!(
        ask("Get rid of the animals", Effort::Fast, &["DELETE FROM animal"]).await.answer.status,
        Status::Refused
    );
}

#[tokio::test]
async fn a_schema_beyond_the_budget_is_cut_to_the_linked_tables_and_their_bridge() {
    let clutter: String =
        (0..400).map(|n| format!("CREATE TABLE ledger_{n} (entry_id INT, amount REAL, memo TEXT);")).collect();
    let wide: Vec<_> = (0..600).map(|n| format!("ALTER TABLE animal ADD COLUMN extra_{n} TEXT;")).collect();
    let script = format!("BEGIN; {ZOO}{clutter}{} COMMIT", wide.concat());
    let asked =
        try_ask(&script, question("Which species live in Norway's country?", Effort::Fast), &[COUNT]).await.unwrap();
    let prompt = &asked.requests[0][0].0;
    assert!(
        ["Table: animal", "Table: pen", "Table: keeper", "(species:"].iter().all(|part| prompt.contains(part)),
        "{prompt}"
    );
    assert!(prompt.len() < 3000 && !prompt.contains("ledger"), "{prompt}");
}

#[tokio::test]
async fn a_backup_table_is_shown_only_to_a_question_about_it() {
    let script = format!("{ZOO} CREATE TABLE animal_bak_2019 AS SELECT * FROM animal");
    for (text, is_shown) in [("How old are the wombats?", false), ("How many animals are in the backup?", true)] {
        let asked = try_ask(&script, question(text, Effort::Fast), &[COUNT]).await.unwrap();
        assert_eq!(asked.requests[0][0].0.contains("animal_bak_2019"), is_shown, "{text}");
    }
}

#[tokio::test]
async fn a_hidden_column_is_in_no_prompt_and_no_result() {
    let asked = ask("What opens each pen?", Effort::Balanced, &["SELECT gate_code FROM pen"]).await;
    assert_eq!((asked.answer.status, asked.rows()), (Status::Refused, Value::Null));
    assert!(asked.requests.iter().flatten().all(|(prompt, _)| !prompt.contains("gate") && !prompt.contains("0451")));
}

#[tokio::test]
async fn pinned_tables_are_the_only_ones_shown() {
    let pinned = |name: &str| Question { tables: vec![name.into()], ..question("How many animals?", Effort::Fast) };
    assert_eq!(try_ask(ZOO, pinned("ANIMAL"), &[COUNT]).await.unwrap().requests[0][0].0.matches("# Table:").count(), 1);
    let error = try_ask(ZOO, pinned("animl"), &[COUNT]).await.err().unwrap().to_string();
    assert_eq!(error, "there is no table named animl; the nearest name is animal");
}

#[tokio::test]
async fn an_answer_says_in_words_what_its_query_does() {
    let sql = "SELECT species, count(*) FROM animal a JOIN pen p ON a.pen_id = p.pen_id WHERE weight > 20 AND zone_code = 'CA' GROUP BY species";
    let asked = ask("How many of each species in zone CA weigh over 20?", Effort::Fast, &[sql]).await;
    assert_eq!(
        asked.answer.explanation.unwrap(),
        "Shows species and the number of rows from animal and pen where weight is above 20 and zone code is 'CA', for each species."
    );
}

#[tokio::test]
async fn cryptic_names_are_shown_written_out_and_the_query_gets_the_stored_ones() {
    let script = r#"CREATE TABLE CustMstr (CustId INTEGER PRIMARY KEY, CustNm TEXT, "Tot Amt ($)" REAL);
                    CREATE TABLE ord (ord_id INTEGER PRIMARY KEY, cust_id INT REFERENCES CustMstr, cnt INT);
                    CREATE TABLE pen (pen_id INT, gate_code TEXT); INSERT INTO CustMstr VALUES (1, 'Ann', 2.5); INSERT INTO ord VALUES (7, 1, 3);"#;
    let reply = " customer_name, sum(total_amount) AS total_amount, count(count) FROM customer_master JOIN ord o \
                 ON o.customer_id = customer_master.customer_id GROUP BY customer_name ORDER BY total_amount;";
    let question = Question {
        hint: Some("use CustNm, not 'CustNm'".into()),
        ..question("Total amount and count by customer name", Effort::Fast)
    };
    let asked = Setup { script: Some(script), profile: Some("smollm2"), ..Setup::default() }
        .ask(question, &[reply])
        .await
        .unwrap();
    let prompt = &asked.requests[0][0].0;
    for part in [
        "customer_master(customer_id, customer_name, total_amount)",
        "use customer_name, not 'CustNm'",
        "A: SELECT customer_name FROM customer_master ORDER BY total_amount DESC LIMIT 1;",
    ] {
        assert!(prompt.contains(part), "{prompt}");
    }
    assert_eq!((asked.rows(), &asked.answer.repairs[..]), (json!([["Ann", 2.5, 1]]), &[][..]), "{:#?}", asked.answer);
}

#[tokio::test]
async fn the_model_is_given_a_draft_of_the_likeliest_query_and_of_joins() {
    let drafter =
        ask("How many animals are there?", Effort::Fast, &[COUNT]).await.last_request.unwrap().drafter.unwrap();
    assert_eq!(drafter.draft("SELECT COUNT").unwrap().text, "(*) FROM animal;");
    assert_eq!(drafter.draft("SELECT 1 FROM animal JOIN pen").unwrap().text, " ON animal.pen_id = pen.pen_id");
    assert!(drafter.draft("Let me think").is_none());
}

#[tokio::test]
async fn later_samples_are_kept_to_real_names_and_values_and_some_to_the_first_ones_start() {
    let first = "SELECT species FROM animal WHERE weight > 1";
    let asked = ask("Which species are in Norway?", Effort::Thorough, &[" a\n\n", " b\n\n", first]).await;
    assert!(
        asked.requests[2].iter().any(|(prompt, _)| prompt.ends_with("SELECT species FROM animal")),
        "{:?}",
        asked.requests[2]
    );
    let masker = asked.last_request.unwrap().masker.unwrap();
    for (text, is_allowed) in [
        ("SELECT T1.spec", true),
        ("SELECT count(*) AS total FROM animal ORDER BY total ", true),
        ("SELECT 1 FROM keeper WHERE country = 'Norw", true),
        ("SELECT 1 FROM keeper WHERE keeper_name LIKE 'Zz", true),
        ("SELECT breed", false),
        ("SELECT spec,", false),
        ("SELECT gate_code", false),
        ("SELECT 1 FROM keeper WHERE country = 'Swe", false),
    ] {
        assert_eq!(masker.allows(text), is_allowed, "{text}");
    }
}

#[tokio::test]
async fn a_word_that_asks_for_a_total_is_not_taken_for_a_stored_value() {
    let script = format!("{ZOO} UPDATE animal SET born = 'Average' WHERE animal_id = 1");
    let asked =
        try_ask(&script, question("What is the average weight?", Effort::Fast), &["SELECT avg(weight) FROM animal"])
            .await
            .unwrap();
    assert_eq!((asked.rows(), asked.answer.repairs.len()), (json!([[175.0 / 3.0]]), 0));
}
