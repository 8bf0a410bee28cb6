//! Fits the weights that say how well a query suits a question.

use std::path::Path;

use rowcall_core::Question;
use rowcall_planner::search::Weights;
use rowcall_planner::search::training::{self, Example};
use rowcall_schema::{SchemaContext, Source};

use crate::judge::Judge;
use crate::{Case, EvalError, Figures, Suite, bad_file};

struct Opened<'a> {
    schema: SchemaContext,
    cases: Vec<(&'a Case, Question)>,
}

/// The databases of `held_out` are left out of the fit, and the weights alone then answer its questions.
pub async fn fit_weights(
    suite: &Suite,
    held_out: Option<&Suite>,
    source: &Source,
    file: &Path,
    on_progress: &dyn Fn(usize, usize),
) -> Result<Figures, EvalError> {
    let tested = match held_out {
        Some(held_out) => open(held_out, source).await?,
        None => Vec::new(),
    };
    let mut taught = open(suite, source).await?;
    taught.retain(|one| tested.iter().all(|other| other.schema.connector.name() != one.schema.connector.name()));

    let (mut examples, mut questions) = (Vec::new(), 0);
    for (case, example) in examples_of(&taught) {
        questions += 1;
        if is_right(suite, case, &example, example.round_trip_sql()).await? {
            examples.push(example);
        }
    }
    let weights = training::fit(&examples, on_progress);
    let credit =
        format!("# Fitted by `rowcall eval --fit-weights` on {} questions of {}.\n", examples.len(), suite.name);
    rowcall_config::write_atomically(file, |draft| std::fs::write(draft, credit + &weights))
        .map_err(|error| bad_file(file, error))?;

    let mut figures = Figures::new(format!("{}: weights fitted", suite.name));
    figures.share("references that the fitted search can express", examples.len(), questions);
    figures.count("weights", weights.lines().count());
    if let Some(held_out) = held_out {
        let (weights, mut right) = (Weights::parse(&weights), 0);
        for (case, example) in examples_of(&tested) {
            let predict_sql = example.predict_sql(&weights);
            if is_right(held_out, case, &example, predict_sql.clone()).await? {
                right += 1;
            } else {
                figures.details.push(format!(
                    "{}\n  wanted  {}\n  guessed {}",
                    case.question,
                    example.sql,
                    predict_sql.unwrap_or_default()
                ));
            }
        }
        figures.share("held out, right with no model", right, held_out.cases.len());
    }
    Ok(figures)
}

async fn open<'a>(suite: &'a Suite, source: &Source) -> Result<Vec<Opened<'a>>, EvalError> {
    let mut opened = Vec::new();
    for cases in suite.by_database() {
        let schema = cases[0].learn(source).await?;
        opened.push(Opened { schema, cases: cases.iter().map(|case| (case, case.asked())).collect() });
    }
    Ok(opened)
}

fn examples_of<'a>(opened: &'a [Opened]) -> impl Iterator<Item = (&'a Case, Example<'a>)> {
    opened.iter().flat_map(|Opened { schema, cases }| {
        cases.iter().filter_map(move |(case, question)| {
            Some((*case, Example { schema, question: question.as_input(), sql: case.references.first()? }))
        })
    })
}

async fn is_right(suite: &Suite, case: &Case, example: &Example<'_>, sql: Option<String>) -> Result<bool, EvalError> {
    let Some(sql) = sql else { return Ok(false) };
    let Ok(judge) = Judge::new(example.schema, suite, case).await? else { return Ok(false) };
    Ok(judge.is_right(&sql).await? == Ok(true))
}
