use std::process::Output;

use serde_json::{Value, json};

use crate::{ENDLESS, Place, STAGES, stage_names};

fn assert_fails_with_one_line(output: Output, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        message.lines().count() == 1 && message.starts_with("error: ") && message.contains(cause),
        "{cause}: {output:?}"
    );
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{output:?}");
}

#[test]
fn a_question_is_answered_and_the_next_process_computes_only_its_own_tokens() {
    let place = Place::new();
    let before = std::fs::read(place.path("pets.db")).unwrap();
    let first = place.json(&["ask", "How many pets are there?"]);
    assert_eq!((&first["status"], &first["execution_result"]["rows"]), (&json!("answered"), &json!([[3]])), "{first}");
    assert_eq!(stage_names(first["stages"].as_array().unwrap()), STAGES);

    let second = place.json(&["ask", "What is the maximum age of the pets?"]);
    assert_eq!(second["execution_result"]["rows"], json!([[9]]), "{second}");
    let figure = |answer: &Value, stage: usize, name: &str| answer["stages"][stage][name].as_u64().unwrap();
    let prefix = figure(&first, 1, "prompt_tokens");
    assert!(prefix > 30 && figure(&second, 3, "prompt_tokens") < 35, "{first} {second}");
    assert_eq!((figure(&second, 1, "prompt_tokens"), figure(&second, 3, "cached_tokens")), (0, prefix));
    assert_eq!(std::fs::read(place.path("pets.db")).unwrap(), before);
}

#[test]
fn the_terminal_gets_stages_on_stderr_and_the_sql_and_table_on_stdout() {
    let output = Place::new().run(&["ask", "How", "many", "pets", "are", "there?", "--effort", "fast"]);
    let (out, progress) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(out.starts_with("SELECT") && out.ends_with(" 3\n(1 row)\n"), "{out}");
    assert!((1..=6).all(|stage| progress.contains(&format!("{stage}/6 "))), "{progress}");
}

#[test]
fn thorough_runs_every_stage_on_the_model_with_the_general_profile() {
    let answer =
        Place::new().json(&["ask", "How many pets are there?", "--effort", "thorough", "--profile", "general"]);
    assert_eq!(answer["execution_result"]["rows"], json!([[3]]), "{answer}");
    for stage in [2, 3, 5] {
        assert!(answer["stages"][stage]["generated_tokens"].as_u64().unwrap() > 0, "{answer}");
    }
}

#[test]
fn a_schema_far_beyond_the_context_gets_a_small_prompt() {
    let place = Place::new();
    let clutter: String =
        (0..1000).map(|n| format!("CREATE TABLE ledger_{n} (entry_id INT, amount REAL, memo TEXT);")).collect();
    rusqlite::Connection::open(place.path("pets.db"))
        .unwrap()
        .execute_batch(&format!("BEGIN; {clutter} COMMIT"))
        .unwrap();
    let answer = place.json(&["ask", "How many pets are there?"]);
    assert_eq!(answer["execution_result"]["rows"], json!([[3]]), "{answer}");
    assert!(answer["stages"][3]["prompt_tokens"].as_u64().unwrap() < 200, "{answer}");
}

#[test]
fn bad_input_gets_one_line_and_a_failing_exit_code() {
    let place = Place::new();
    place.text(&["model", "pull"]);
    std::fs::write(place.path("junk.gguf"), b"GGUF\x03\0\0\0 and then nothing that makes sense").unwrap();
    std::fs::write(place.path("junk.db"), "not a database ".repeat(50)).unwrap();
    for (arguments, cause) in [
        (&["ask", "Why?", "--db", "none.db"][..], "no database file"),
        (&["ask", "Why?", "--db", "junk.db"], "not a database"),
        (&["ask", "Why?", "--db", "oracle://ann:s3cret@db/shop"], "cannot open oracle databases"),
        (&["ask", "Why?", "--model", "none.gguf"], "does not exist"),
        (&["ask", "Why?", "--model", "junk.gguf"], "cannot load the model"),
        (&["ask", "Why?", "--model", "gpt-9"], "no model is named"),
        (&["ask", "  "], "empty"),
        (&["ask", &"why ".repeat(2000)], "too long"),
        (&["sql", "DELETE FROM pets"], "only read-only queries"),
        (&["sql", "SELECT nmae FROM pets"], "no such column"),
        (&["sql", &format!("{ENDLESS} SELECT count(*) FROM n"), "--timeout", "0.1"], "time limit"),
        (&["serve", "--host", "0.0.0.0", "--port", "0"], "ROWCALL_API_KEY"),
    ] {
        assert_fails_with_one_line(place.run(arguments), cause);
    }

    let too_many_tokens = place.run(&["ask", &"𒀀".repeat(3000)]);
    assert!(
        String::from_utf8_lossy(&too_many_tokens.stderr).contains("the model's context holds"),
        "{too_many_tokens:?}"
    );
    assert_eq!(too_many_tokens.status.code(), Some(1));

    let closed_port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut offline = place.command(&["ask", "Why?", "--model", "auto"]);
    offline.env("HF_ENDPOINT", format!("http://{closed_port}")).env("ROWCALL_MODEL_CACHE", place.path("models"));
    assert_fails_with_one_line(offline.output().unwrap(), "cannot reach the model hub");
}

#[test]
fn sql_is_shown_as_an_aligned_table_in_which_cells_stay_text() {
    let sql = "-- note\nSELECT '北京' AS city, -5 AS n UNION ALL SELECT char(27) || '[2J', 100";
    let table = Place::new().text(&["sql", sql, "--model", "none.gguf"]);
    assert_eq!(table, "city         n\n─────────  ───\n北京        -5\n\\u{1b}[2J  100\n(2 rows)\n");
    assert!(Place::new().text(&["sql", "SELECT 0.1 + 0.2 AS n"]).contains("\n0.3\n"));
}

#[test]
fn csv_has_every_row_and_no_formula_or_else_fails() {
    let place = Place::new();
    let csv = |sql: &str| place.text(&["sql", sql, "--format", "csv"]);
    assert_eq!(
        csv(r#"SELECT '=1+1' AS "@a", -5 AS b, '-5' AS c, 2033735037361704962 AS d"#),
        "'@a,b,c,d\n'=1+1,-5,-5,2033735037361704962\n"
    );
    assert_eq!(csv(&format!("{ENDLESS} SELECT i FROM n LIMIT 20000")).lines().count(), 20_001);
    let cut_short =
        place.run(&["sql", &format!("{ENDLESS} SELECT i FROM n WHERE i < 5"), "--format", "csv", "--timeout", "0.2"]);
    assert_eq!(cut_short.status.code(), Some(1));
}

#[test]
fn ingest_schema_is_another_name_for_ingest() {
    let place = Place::new();
    let output =
        place.program(env!("CARGO_BIN_EXE_ingest-schema"), &["--db-url", "sqlite:///pets.db"]).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stdout).ends_with("1 table, 3 columns, 0 joins, 3 values. Read 1 table.\n"),
        "{output:?}"
    );
}

#[test]
fn the_demo_is_the_same_everywhere_and_every_reference_query_gives_rows() {
    let place = Place::new();
    let schema = place.json(&["schema", "--demo"]);
    assert_eq!((schema["notes"].clone(), schema["joins"].as_array().unwrap().len()), (json!([]), 7));
    assert!(!schema.to_string().contains("tax_id"));
    let rows = |sql: &str| place.json(&["sql", sql, "--demo"])["execution_result"]["rows"].clone();
    assert_eq!(rows("SELECT count(*), sum(qty) FROM ord_dtl"), json!([[2986, 61422]]));

    let suite = rowcall_eval::Suite::load(
        &place.path("home/demo/questions.yaml"),
        rowcall_eval::Surroundings { database: Some("demo"), home: &place.path("home") },
    )
    .unwrap();
    assert_eq!(suite.cases.len(), 40);
    for case in suite.cases {
        let first = rows(&case.references[0])[0][0].clone();
        assert!(!first.is_null() && first != 0, "{}", case.question);
    }
}

#[test]
fn completions_work_in_bash_whatever_the_settings() {
    let place = Place::new();
    place.configure("this is no TOML");
    std::fs::write(place.path("completions"), place.text(&["completions", "bash"])).unwrap();
    let complete = "source ./completions; COMP_WORDS=(rowcall memory imp) COMP_CWORD=2; _rowcall rowcall imp memory; echo $COMPREPLY";
    assert_eq!(place.program("bash", &["-c", complete]).output().unwrap().stdout, b"import\n");
}
