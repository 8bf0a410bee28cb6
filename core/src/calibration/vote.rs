//! Chooses the winner among the candidates that ran. The pipeline and the fitting share it.

use rowcall_kernels::consistency;
use serde::{Deserialize, Serialize};

use super::{AbsenceFeatures, Calibration, Features};

/// A less likely revision does not displace another query that found something.
const OVERRULES_FROM: f64 = 0.35;
/// Under the default calibration, a sound query of the model's is doubted only for a rival with at least these odds.
const RIVAL_ODDS: f32 = 0.5;

/// Of candidates with the same rows, the first kind is shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VoterKind {
    /// A query of the model's that needed no repair, meets every requirement and found something.
    SoundSample,
    /// Any other that meets every requirement.
    #[default]
    Sample,
    Memory,
    Plan,
    FlawedSample,
    Revision,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Voter {
    pub kind: VoterKind,
    pub features: Features,
    /// The same for candidates with the same rows.
    pub result: u64,
    /// The same for results that differ only in extra columns, in rounding or in the spelling of periods.
    pub cluster: u64,
    /// It votes, but another of its cluster has better columns to show.
    pub is_superseded: bool,
    /// It is never `answered`, whatever its confidence.
    pub needs_review: bool,
}

#[derive(Debug, Clone)]
pub struct Decision {
    /// An index of the voters, as is `rival`.
    pub winner: usize,
    /// The best of the best other cluster.
    pub rival: Option<usize>,
    pub confidence: f64,
    pub is_trusted: bool,
    /// For each voter, its cluster's share of the vote.
    pub shares: Vec<f64>,
}

impl Calibration {
    /// `None` if there is no voter.
    pub(crate) fn decide(&self, voters: &[Voter], absence: Option<&AbsenceFeatures>) -> Option<Decision> {
        let odds: Vec<_> = voters.iter().map(|voter| self.compute_odds(&voter.features) as f32).collect();
        let sum_by = |key: fn(&Voter) -> u64| consistency::support(&Vec::from_iter(voters.iter().map(key)), &odds);
        let (cluster_odds, result_odds) = (sum_by(|voter| voter.cluster), sum_by(|voter| voter.result));
        let total = f64::from(odds.iter().sum::<f32>()).max(f64::MIN_POSITIVE);
        let absence_odds = self.compute_absence_odds(absence);
        let get_confidence = |index: usize| f64::from(cluster_odds[index]) / (1.0 + total) / (1.0 + absence_odds);
        let find_best = |is_eligible: &dyn Fn(&Voter) -> bool| {
            (0..voters.len()).rev().filter(|index| is_eligible(&voters[*index])).max_by(|&a, &b| {
                cluster_odds[a]
                    .total_cmp(&cluster_odds[b])
                    .then(voters[b].is_superseded.cmp(&voters[a].is_superseded))
                    .then(result_odds[a].total_cmp(&result_odds[b]))
                    .then(voters[b].kind.cmp(&voters[a].kind))
                    .then(odds[a].total_cmp(&odds[b]))
            })
        };
        let best = find_best(&|_| true)?;
        let is_revised_only =
            |voter: &Voter| voter.cluster != voters[best].cluster || voter.kind == VoterKind::Revision;
        let is_weak_revision = voters.iter().all(is_revised_only) && get_confidence(best) < OVERRULES_FROM;
        let has_rows = |voter: &Voter| voter.features.no_rows + voter.features.only_zero == 0.0;
        let is_protected = |voter: &Voter| {
            self.is_default() && voter.kind == VoterKind::SoundSample && voters[best].kind != VoterKind::Memory
        };
        let winner = find_best(&is_protected)
            .or_else(|| find_best(&|voter| is_weak_revision && voter.kind != VoterKind::Revision && has_rows(voter)))
            .unwrap_or(best);

        let rival = find_best(&|voter| voter.cluster != voters[winner].cluster);
        let confidence = super::round_to_hundredths(get_confidence(winner));
        let is_unopposed = is_protected(&voters[winner]) && rival.is_none_or(|rival| cluster_odds[rival] < RIVAL_ODDS);
        Some(Decision {
            winner,
            rival,
            confidence,
            is_trusted: (confidence >= self.answered_from || is_unopposed) && !voters[winner].needs_review,
            shares: cluster_odds.iter().map(|odds| f64::from(*odds) / total).collect(),
        })
    }
}
