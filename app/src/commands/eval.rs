use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use rowcall_core::{AskError, Calibration, PipelineOptions};
use rowcall_eval::measures::FixedReplyEngine;
use rowcall_eval::{
    Comparison, EngineLoader, EvalError, Figures, Half, MIN_QUESTIONS, Method, Outcome, Recording, Report, Runner,
    Split, Suite, Surroundings, calibrate, fit_weights, measures,
};
use rowcall_inference::{Engine, EngineError};
use rowcall_prompts::Profile;
use rowcall_schema::Source;

use crate::cli::{self, EvalArgs, Measure};
use crate::factory::PipelineFactory;
use crate::output;
use crate::output::progress::Bar;
use crate::session::Session;

pub async fn run(session: &Session, arguments: EvalArgs) -> Result<()> {
    if let [first, second] = &arguments.compare[..] {
        let (first, second) = (Report::read(first)?, Report::read(second)?);
        let comparison = Comparison::new(&first, &second);
        ensure!(comparison.shared_questions > 0, "the two reports have no question in common");
        return output::show(session.format, &comparison);
    }
    let settings = &session.settings;
    if !arguments.from.is_empty() {
        let reports = arguments.from.iter().map(|path| Report::read(path)).collect::<Result<Vec<_>, _>>()?;
        for (report, path) in reports.iter().zip(&arguments.from) {
            let (model, expected_model) = (&report.setup.model, &reports[0].setup.model);
            ensure!(report.setup.calibrating, "{} has no judged candidates; write it with --calibrate", path.display());
            ensure!(model == expected_model, "{} is a report of {model}, not of {expected_model}", path.display());
        }
        return fit_calibration(session, &reports);
    }
    let source = Source::new("", settings);
    let suite = match arguments.measure {
        Some(Measure::Joins) => {
            return output::show(session.format, &measure_joins(session, &arguments, &source).await?);
        }
        Some(Measure::Guard) => {
            return output::show(session.format, &measures::guard(&load(session, &arguments).await?, &source).await?);
        }
        _ => load(session, &arguments).await?,
    };
    if let Some(file) = &arguments.fit_weights {
        let (bar, held_out) = (Bar::default(), against(&arguments, &source)?);
        let on_progress = |done, all| bar.count("Fitting", done, all);
        let figures = fit_weights(&suite, held_out.as_ref(), &source, file, &on_progress).await?;
        drop(bar);
        return output::show(session.format, &figures);
    }
    ensure!(
        !arguments.calibrate || suite.cases.len() >= MIN_QUESTIONS,
        "calibrating takes {MIN_QUESTIONS} questions at least, and a few hundred are better"
    );
    let (method, name) = match arguments.baseline {
        Some(_) => (Method::Direct, "direct".to_owned()),
        None => (Method::Pipeline(settings.effort), settings.effort.to_string()),
    };
    let report_file = arguments.report.clone().unwrap_or_else(|| PathBuf::from(format!("eval-{name}.json")));
    ensure!(
        !report_file.exists() || Report::read(&report_file).is_ok(),
        "{} exists and is not a report; name another file with --report",
        report_file.display()
    );
    let (recording, fixed_reply) = (open_recording(session, &arguments).await?, Arc::new(FixedReplyEngine::default()));
    let engine: Arc<dyn Engine> = match &recording {
        _ if arguments.measure == Some(Measure::Selection) => Arc::clone(&fixed_reply) as _,
        Some(recording) => Arc::clone(recording) as _,
        None => session.engine().await?,
    };
    let mut runner = Runner {
        is_replay: arguments.replay.is_some(),
        recording,
        is_calibrating: arguments.calibrate,
        ..runner(session, method, engine)?
    };
    if arguments.calibrate {
        runner.calibration = Some(load_initial_calibration(session, &runner.engine.capabilities().model)?);
    }

    let (bar, done, right) = (Bar::default(), Cell::new(0), Cell::new(0));
    bar.count("Asking", 0, suite.cases.len());
    if let Some(measure) = arguments.measure {
        let on_case = || bar.count("Measuring", done.replace(done.get() + 1), suite.cases.len());
        let figures = match measure {
            Measure::Compiler => measures::measure_compiler(&runner, &suite, &on_case).await?,
            Measure::Selection => measures::measure_selection(&runner, &fixed_reply, &suite, &on_case).await?,
            _ => measures::linking(&runner, &suite, &on_case).await?,
        };
        drop(bar);
        return output::show(session.format, &figures);
    }
    let on_outcome = |outcome: &Outcome| {
        done.set(done.get() + 1);
        right.set(right.get() + usize::from(outcome.right == Some(true)));
        bar.count(&format!("{} right", right.get()), done.get(), suite.cases.len());
        if let (None, Some(why)) = (outcome.right, &outcome.failure) {
            bar.say(&format!("note: question {} is left out, since {why}", outcome.number));
        }
    };
    let report = match runner.run(&suite, &report_file, &on_outcome).await {
        Err(EvalError::Ask(AskError::Engine(EngineError::NotRecorded))) => {
            bail!("the recording lacks one of this run's prompts; add it by running with --record in place of --replay")
        }
        outcome => outcome?,
    };
    bar.say(&format!("Wrote {}", report_file.display()));
    drop(bar);
    ensure!(report.summary.questions > 0, "no question could be scored, since no reference SQL runs on this database");
    if arguments.calibrate { fit_calibration(session, &[report]) } else { output::show(session.format, &report) }
}

fn load_initial_calibration(session: &Session, model: &str) -> Result<Calibration> {
    Ok(Calibration::find(&session.settings.home, model)?.unwrap_or_else(|| Calibration::create_initial(model)))
}

/// `reports` is not empty, and all are of one model.
fn fit_calibration(session: &Session, reports: &[Report]) -> Result<()> {
    let model = &reports[0].setup.model;
    let (initial, file) = (load_initial_calibration(session, model)?, Calibration::file(&session.settings.home, model));
    output::show(session.format, &calibrate(reports, &initial, &file)?)
}

/// With both `--replay` and `--record`, the replayed file takes the place of the model.
async fn open_recording(session: &Session, arguments: &EvalArgs) -> Result<Option<Arc<Recording>>> {
    let replayed = arguments.replay.as_deref().map(Recording::replay).transpose()?.map(Arc::new);
    let Some(path) = &arguments.record else { return Ok(replayed) };
    let local_model = session.store().at_hand(&session.settings.model).filter(|_| replayed.is_none());
    let session = session.clone();
    let load_engine: EngineLoader = Box::new(move || {
        let (session, replayed) = (session.clone(), replayed.clone());
        Box::pin(async move {
            match replayed {
                Some(recording) => Ok(recording as Arc<dyn Engine>),
                None => session.engine().await.map_err(|error| EngineError::Failed(format!("{error:#}"))),
            }
        })
    });
    Ok(Some(Arc::new(Recording::record(path, local_model.as_ref().map(|file| &*file.name), load_engine).await?)))
}

pub(super) fn runner(session: &Session, method: Method, engine: Arc<dyn Engine>) -> Result<Runner> {
    Ok(Runner {
        method,
        calibration: None,
        profile: session.adjusted(Profile::for_engine(engine.capabilities(), session.settings.profile.as_deref())?),
        models: Arc::new(PipelineFactory::around(session, Arc::clone(&engine))),
        engine,
        is_replay: false,
        recording: None,
        today: session.settings.today,
        is_calibrating: false,
        // Every run pays for each schema once, as the baseline does.
        options: PipelineOptions { saves_prefix: false, ..session.pipeline_options() },
        source: Source::new("", &session.settings),
    })
}

fn surroundings(session: &Session) -> Surroundings<'_> {
    Surroundings { database: session.settings.database.as_deref(), home: &session.settings.home }
}

pub(super) fn open(session: &Session, path: &Path) -> Result<Suite> {
    Ok(Suite::load(path, surroundings(session))?)
}

async fn load(session: &Session, arguments: &EvalArgs) -> Result<Suite> {
    let settings = &session.settings;
    let path =
        arguments.suite.as_ref().or(session.demo.as_ref().map(|demo| &demo.questions)).context("no suite was given")?;
    let mut suite = open(session, path)?;
    if let Some(half) = arguments.merge {
        let half = match half {
            cli::Half::First => Half::First,
            cli::Half::Second => Half::Second,
            cli::Half::Both => Half::Both,
        };
        suite.merge(half, surroundings(session)).await?;
    }
    match arguments.remember {
        Some(cli::Split::Others) => suite.split(Split::Others, settings.seed),
        Some(cli::Split::Paraphrases) => suite.split(Split::Paraphrases, settings.seed),
        None => {}
    }
    ensure!(!suite.cases.is_empty(), "that leaves no question to ask");
    if let Some(count) = arguments.sample {
        suite.sample(count as usize, settings.seed);
    }
    if arguments.alone {
        suite.isolate();
    }
    if let Some(database) = &session.database_flag {
        suite.move_to(database);
    }
    Ok(suite)
}

async fn measure_joins(session: &Session, arguments: &EvalArgs, source: &Source) -> Result<Figures> {
    if arguments.suite.is_none() {
        let address = session.source()?.address;
        return Ok(measures::joins("the database", &[(address.clone(), address)], source).await?);
    }
    let addresses = |suite: &Suite| suite.by_database().map(|cases| cases[0].database.clone()).collect::<Vec<_>>();
    let suite = load(session, arguments).await?;
    let (own, keyed) = (addresses(&suite), addresses(against(arguments, source)?.as_ref().unwrap_or(&suite)));
    ensure!(own.len() == keyed.len(), "the two suites do not have the same databases");
    Ok(measures::joins(&suite.name, &Vec::from_iter(own.into_iter().zip(keyed)), source).await?)
}

fn against(arguments: &EvalArgs, source: &Source) -> Result<Option<Suite>> {
    let surroundings = Surroundings { database: None, home: &source.home };
    Ok(arguments.against.as_ref().map(|path| Suite::load(path, surroundings)).transpose()?)
}
