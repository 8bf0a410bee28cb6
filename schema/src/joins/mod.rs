//! How tables join: as declared, as mapped, and as inferred.

mod candidates;
mod clues;
mod declared;
mod graph;
mod infer;
mod judging;
mod naming;
mod overlap;

use std::fmt;

use rowcall_sql::{Catalog, ColumnId, TableId};
use serde::{Deserialize, Serialize};

pub(crate) use declared::known;
pub use graph::JoinGraph;
pub(crate) use infer::{Inferred, infer};
pub(crate) use overlap::Samples;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Join {
    /// Each referring column with the one it refers to. Never empty.
    pub pairs: Vec<(ColumnId, ColumnId)>,
    pub evidence: Evidence,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Evidence {
    ForeignKey,
    Mappings,
    /// With the reasons, in words.
    Inferred(String),
    /// A query that a person confirmed has it.
    Confirmed,
}

impl Join {
    pub fn from(&self) -> TableId {
        self.pairs[0].0.table
    }

    pub fn to(&self) -> TableId {
        self.pairs[0].1.table
    }

    /// As a mappings file writes it.
    pub fn written(&self, catalog: &Catalog) -> String {
        let pairs =
            self.pairs.iter().map(|(from, to)| format!("{} = {}", catalog.path_of(*from), catalog.path_of(*to)));
        pairs.collect::<Vec<_>>().join(" AND ")
    }
}

impl Evidence {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::ForeignKey => "foreign_key",
            Self::Mappings => "mappings",
            Self::Inferred(_) => "inferred",
            Self::Confirmed => "confirmed",
        }
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ForeignKey => formatter.write_str("foreign key"),
            Self::Mappings => formatter.write_str("mappings"),
            Self::Confirmed => formatter.write_str("a confirmed query"),
            Self::Inferred(why) => write!(formatter, "inferred: {why}"),
        }
    }
}
