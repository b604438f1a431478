//! The ways in which an ablation can measure a tactic.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    LeaveOneOut,
    AddOne,
    BuildUp,
    Shapley,
    Order,
    /// This tests every two tactics together, and gives no effect of a single one.
    Interaction,
    /// Whole players against a baseline.
    Variant,
}

impl Method {
    /// The methods that a config can name in `methods`.
    pub const OF_TACTICS: [Self; 6] = [
        Self::LeaveOneOut,
        Self::AddOne,
        Self::BuildUp,
        Self::Shapley,
        Self::Order,
        Self::Interaction,
    ];

    /// The most tactics that one of its lists does without.
    pub fn most_taken_out(self) -> usize {
        match self {
            Self::Order | Self::Variant => 0,
            Self::LeaveOneOut => 1,
            Self::Interaction => 2,
            Self::AddOne | Self::BuildUp | Self::Shapley => usize::MAX,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::LeaveOneOut => "leave-one-out",
            Self::AddOne => "add-one",
            Self::BuildUp => "build-up",
            Self::Shapley => "shapley",
            Self::Order => "order",
            Self::Interaction => "interaction",
            Self::Variant => "variant",
        }
    }
}
