//! Turns the candidates that ran into voters, and has the calibration decide.

use rowcall_planner::coverage::FlawKind;
use rowcall_planner::search::Gap;
use rowcall_schema::words;

use super::CandidateSet;
use super::absence::overlaps;
use super::candidate::{Candidate, Source};
use super::execution::Substance;
use crate::calibration::{Voter, VoterKind};
use crate::stages::QueryContext;
use crate::standing_filters;

impl CandidateSet {
    pub(super) fn count_votes(&mut self, context: &QueryContext, gaps: &[Gap]) {
        let clusters = self.cluster_results(context);
        self.update_candidates(
            |set, candidate| set.get_result(candidate),
            |candidate, result| {
                let to_voter =
                    |result| Voter { result, cluster: *clusters.get(&result).unwrap_or(&result), ..Voter::default() };
                candidate.voter = result.map(to_voter);
            },
        );
        self.rule_out_rejected(context);
        self.update_candidates(
            |set, candidate| set.is_unsupported_plan(context, candidate),
            |candidate, is_unsupported| candidate.voter = candidate.voter.take().filter(|_| !is_unsupported),
        );
        self.update_candidates(
            |set, candidate| set.find_dropped_phrase(context, candidate, gaps),
            |candidate, phrase| candidate.dropped_phrase = phrase,
        );
        self.update_candidates(
            |set, candidate| (set.compute_features(context, candidate, gaps), set.complete_voter(context, candidate)),
            |candidate, (features, voter)| {
                candidate.odds = context.calibration.compute_candidate_odds(&features);
                candidate.voter = voter.map(|voter| Voter { features, ..voter });
            },
        );
        self.update_candidates(Self::is_best_of_its_source, |candidate, is_best| candidate.is_counted = is_best);

        let counted = self.candidates.iter().enumerate().filter(|(_, candidate)| candidate.is_counted);
        let (indexes, voters): (Vec<_>, Vec<_>) =
            counted.filter_map(|(index, candidate)| Some((index, candidate.voter.clone()?))).unzip();
        self.decision = context.calibration.decide(&voters, self.absence.as_ref().map(|absence| &absence.features));
        if let Some(decision) = &mut self.decision {
            (decision.winner, decision.rival) = (indexes[decision.winner], decision.rival.map(|rival| indexes[rival]));
            for candidate in &mut self.candidates {
                let peer = voters.iter().position(|voter| Some(voter.cluster) == candidate.get_cluster());
                candidate.share = peer.map_or(0.0, |peer| decision.shares[peer]);
            }
        }
    }

    /// Computes a value for every candidate from the whole set, and only then stores them.
    fn update_candidates<T>(&mut self, compute: impl Fn(&Self, &Candidate) -> T, store: impl Fn(&mut Candidate, T)) {
        let values: Vec<_> = self.candidates.iter().map(|candidate| compute(self, candidate)).collect();
        self.candidates.iter_mut().zip(values).for_each(|(candidate, value)| store(candidate, value));
    }

    /// Another query for the same rows is as wrong as the one that a person rejected.
    fn rule_out_rejected(&mut self, context: &QueryContext) {
        let memory = &context.question.memory;
        let is_rejected = |candidate: &&Candidate| {
            let as_answered =
                || standing_filters::apply(&context.resources.schema, &memory.filters, &candidate.repaired.sql).0;
            !memory.rejected.is_empty() && memory.rejected.contains(&as_answered())
        };
        let rejected: Vec<_> = self.candidates.iter().filter(is_rejected).filter_map(Candidate::get_cluster).collect();
        for candidate in &mut self.candidates {
            candidate.voter = candidate.voter.take().filter(|voter| !rejected.contains(&voter.cluster));
        }
    }

    /// A plan that ignores a hint or a glossary term votes only beside a query that agrees, or where nothing else runs.
    fn is_unsupported_plan(&self, context: &QueryContext, candidate: &Candidate) -> bool {
        let has_other_query =
            self.candidates.iter().any(|other| other.voter.is_some() && other.get_built_plan().is_none());
        has_other_query && self.ignores_definitions(context, candidate)
    }

    /// Whether `candidate` is a plan that lacks what the hint or the glossary names, and no other query agrees with it.
    pub fn ignores_definitions(&self, context: &QueryContext, candidate: &Candidate) -> bool {
        let Some(definitions) = context.get_definitions().filter(|_| candidate.get_built_plan().is_some()) else {
            return false;
        };
        let is_supported = self.list_agreeing(candidate).any(|other| other.get_built_plan().is_none());
        let used = words::split(&candidate.repaired.sql);
        !is_supported && !words::split(definitions).iter().all(|word| used.contains(word) || words::is_stop_word(word))
    }

    /// A phrase that the planner cannot explain, unless a query with this result reads something that it could mean.
    fn find_dropped_phrase(&self, context: &QueryContext, candidate: &Candidate, gaps: &[Gap]) -> Option<String> {
        let agreeing: Vec<_> = self.list_agreeing(candidate).collect();
        let own = candidate.get_built_plan().and_then(|built| built.unexplained.first());
        if own.is_some() && agreeing.iter().all(|other| other.get_built_plan().is_some()) {
            return own.cloned();
        }
        let is_accounted_for = agreeing.iter().any(|other| {
            matches!(other.source, Source::Memory(_))
                || other.coverage.reads_beyond_plan
                    && other.get_built_plan().is_none_or(|built| built.unexplained.is_empty())
        });
        let is_defined = |phrase: &str| {
            let terms = context.entities.terms.iter().map(|entry| &*entry.term);
            terms.chain(context.get_definitions()).any(|text| overlaps(text, phrase))
        };
        // Two readers that agree may well have skipped a word about the query, but not one about the data.
        let is_dropped = |phrase: &&String| gaps.iter().any(|gap| overlaps(&gap.words, phrase)) && !is_defined(phrase);
        self.planning.plans.first().filter(|_| !is_accounted_for)?.unexplained.iter().find(is_dropped).cloned()
    }

    /// All of its voter but the features.
    fn complete_voter(&self, context: &QueryContext, candidate: &Candidate) -> Option<Voter> {
        let is_sound = candidate.repaired.repairs.is_empty()
            && candidate.coverage.count_flaws(|kind| kind == FlawKind::Name) == 0
            && self.get_run(candidate).substance() == Substance::Something;
        let kind = match candidate.source {
            Source::Sample(_) if !candidate.coverage.meets_requirements() || candidate.repaired.fault.is_some() => {
                VoterKind::FlawedSample
            }
            Source::Sample(_) if is_sound => VoterKind::SoundSample,
            Source::Sample(_) => VoterKind::Sample,
            Source::Revision(_) => VoterKind::Revision,
            Source::Memory(_) => VoterKind::Memory,
            Source::Plan(..) => VoterKind::Plan,
        };
        let needs_review = candidate.dropped_phrase.is_some() || self.ignores_definitions(context, candidate);
        Some(Voter {
            kind,
            is_superseded: self.is_superseded(context, candidate),
            needs_review,
            ..candidate.voter.clone()?
        })
    }

    /// Each sample, and the planner, votes once for each result, with the best candidate that gives it.
    fn is_best_of_its_source(&self, candidate: &Candidate) -> bool {
        let get_ballot = |own: &Candidate| {
            let source = match own.source {
                Source::Sample(index) => (0, index),
                Source::Revision(index) => (1, index),
                Source::Memory(_) => (2, 0),
                Source::Plan(..) => (3, 0),
            };
            own.voter.as_ref().map(|voter| (source, voter.result))
        };
        let peers = self.candidates.iter().rev().filter(|other| get_ballot(other) == get_ballot(candidate));
        let best = peers.max_by(|a, b| a.odds.total_cmp(&b.odds));
        candidate.voter.is_some() && best.is_some_and(|best| std::ptr::eq(best, candidate))
    }
}
