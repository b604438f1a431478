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
    /// Each edit that turns a baseline into a variant.
    Changes,
}

impl Method {
    /// The methods for one `player`.
    pub const OF_TACTICS: [Self; 6] = [
        Self::LeaveOneOut,
        Self::AddOne,
        Self::BuildUp,
        Self::Shapley,
        Self::Order,
        Self::Interaction,
    ];

    /// The methods for a `baseline` and its `variants`.
    pub const OF_VARIANTS: [Self; 2] = [Self::Variant, Self::Changes];

    /// Whether each of its effects is that of one of the player's tactics.
    pub fn is_of_each_tactic(self) -> bool {
        matches!(self, Self::LeaveOneOut | Self::AddOne | Self::BuildUp | Self::Shapley)
    }

    /// The most tactics that one of its lists does without.
    pub fn most_taken_out(self) -> usize {
        match self {
            Self::Order | Self::Variant | Self::Changes => 0,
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
            Self::Changes => "changes",
        }
    }
}
