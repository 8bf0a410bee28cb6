use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Waker};

use futures_util::future::join_all;
use rowcall_inference::{Engine, Finish, LlamaEngine, LlamaOptions, Request, StopRule};
use rowcall_models::{ModelFile, Shape, Silent, write_generated};

use crate::generation::{COUNTED, COUNTING, generate, model_file, request, text, texts, with_engine};
use crate::{load, one_at_a_time, options, wait};

#[test]
fn requests_at_once_share_steps_and_their_prompts_and_get_their_own_replies() {
    /// Counts how often the request that is checked changes.
    struct Turns(usize, Arc<[AtomicUsize; 2]>);
    impl StopRule for Turns {
        fn check(&self, _: &str) -> Option<Finish> {
            self.1[1].fetch_add(usize::from(self.1[0].swap(self.0, Ordering::Relaxed) != self.0), Ordering::Relaxed);
            None
        }
    }
    with_engine(|engine| {
        let (start, turns) = ("A list of things. ".repeat(20), Arc::new(<[AtomicUsize; 2]>::default()));
        let cases = [(COUNTING, " six"), ("Monday, Tuesday, Wednesday,", " Thursday"), ("1, 2, 3, 4,", " 5")];
        let ask = |(index, (prompt, _)): (usize, &(&str, &str))| {
            engine.generate(Request {
                stop: Some(Arc::new(Turns(index, turns.clone()))),
                ..request(&format!("{start}{prompt}"), &[0.0])
            })
        };
        let replies: Vec<_> =
            wait(join_all(cases.iter().enumerate().map(ask))).into_iter().map(Result::unwrap).collect();
        for (reply, (_, expected)) in replies.iter().zip(cases) {
            assert!(texts(reply)[0].starts_with(expected), "{reply:?}");
        }
        assert!(replies[1..].iter().all(|reply| reply.usage.cached_tokens >= 100), "{replies:?}");
        assert!(turns[1].load(Ordering::Relaxed) > 12, "they ran one after another");
    });
}

#[test]
fn requests_that_do_not_fit_together_wait_their_turn() {
    with_engine(|engine| {
        let long = |word: &str| request(&format!("{}{COUNTING}", word.repeat(300)), &[0.0]);
        for reply in wait(join_all(["a ", "the ", "and "].map(|word| engine.generate(long(word))))) {
            assert_eq!(reply.unwrap().completions[0].logprobs.len(), 8);
        }
    });
}

#[test]
fn a_long_queue_empties_when_its_callers_leave() {
    with_engine(|engine| {
        let mut calls: Vec<_> =
            (0..65).map(|_| engine.generate(Request { max_tokens: 400, ..request(COUNTING, &[0.0]) })).collect();
        let mut polled = calls.iter_mut().map(|call| call.as_mut().poll(&mut Context::from_waker(Waker::noop())));
        assert!(polled.all(|one| one.is_pending()));
        drop(calls);
        let reply = wait(engine.generate(request(COUNTING, &[0.0]))).unwrap();
        assert_eq!(texts(&reply), [COUNTED]);
    });
}

#[test]
fn prompts_of_other_kinds_are_kept_within_the_memory_budget() {
    let _turn = one_at_a_time();
    // Each takes about 2.6 MB.
    for (prefix_cache_bytes, is_kept) in [(10_000_000, true), (3_000_000, false)] {
        let engine = LlamaEngine::load(&model_file(), LlamaOptions { prefix_cache_bytes, ..options() }).unwrap();
        let ask = |thing: &str| {
            generate(&engine, request(&format!("{}{COUNTING}", format!("{thing} is in a list. ").repeat(17)), &[0.0]))
        };
        let [first, _, _, again] = ["Milk", "Bread", "Tea", "Milk"].map(ask);
        assert_eq!((again.usage.prompt_tokens == 1, texts(&again)), (is_kept, texts(&first)), "{again:?}");
    }
}

#[test]
fn many_long_continuations_are_scored_as_each_is_alone() {
    with_engine(|engine| {
        let continuations: Vec<_> = (0..20).map(|count| " six,".repeat(count)).collect();
        let together = wait(engine.score(&text(COUNTING), &continuations)).unwrap().logprobs;
        let alone = wait(engine.score(&text(COUNTING), &continuations[19..])).unwrap().logprobs;
        assert!(
            together[0] == 0.0 && (together[19] - alone[0]).abs() < 1.0 && together[19] < together[1] - 3.0,
            "{together:?} {alone:?}"
        );
    });
}

#[test]
fn a_generated_model_has_its_shape_and_runs() {
    let (_turn, folder) = (one_at_a_time(), tempfile::tempdir().unwrap());
    let shape =
        Shape { layers: 2, width: 256, feed_forward: 512, heads: 2, key_heads: 1, vocabulary: 1_000, ..Shape::ARCTIC };
    let file = ModelFile { name: "generated".into(), path: folder.path().join("generated.gguf") };
    write_generated(shape, &file.path, &Silent).unwrap();
    assert_eq!(Shape::read(&file.path), Some(Shape { file_bytes: file.path.metadata().unwrap().len(), ..shape }));
    assert_eq!(generate(&load(&file), request("1,2,", &[0.0])).completions[0].logprobs.len(), 8);
}
