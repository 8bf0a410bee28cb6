//! The plain prompt: one greedy query from compact DDL, and nothing else.

use std::sync::Arc;

use rowcall_core::{AskError, Pipeline};
use rowcall_inference::{Finish, Request, Sample, StopRule, Usage};
use rowcall_prompts::reply::{ReplyFormat, first_statement};
use rowcall_prompts::{BASELINE_START, bare_ddl};

use crate::Case;

pub(crate) const MAX_TOKENS: usize = 120;

struct EndOfStatement;

impl StopRule for EndOfStatement {
    fn check(&self, text: &str) -> Option<Finish> {
        (first_statement(text) != text.trim()).then_some(Finish::Complete)
    }
}

pub(crate) async fn direct(pipeline: &Pipeline, case: &Case) -> Result<(String, Usage), AskError> {
    let prefills = pipeline.prompter.prefills;
    let request = Request {
        prompt: pipeline.prompter.baseline(&bare_ddl(&pipeline.schema), &case.question, case.hint.as_deref()),
        samples: vec![Sample::default()],
        max_tokens: if prefills { MAX_TOKENS } else { pipeline.prompter.profile.max_reply_tokens },
        stop: prefills.then(|| Arc::new(EndOfStatement) as _),
        ..Request::default()
    };
    let generation = pipeline.engine.generate(request).await?;
    let reply: String = generation.completions.into_iter().map(|completion| completion.text).collect();
    let begun = format!("{BASELINE_START}{reply}");
    let sql =
        if prefills { first_statement(&begun) } else { ReplyFormat::Reasoning.extract(&reply).unwrap_or_default() };
    Ok((sql.to_owned(), generation.usage))
}
