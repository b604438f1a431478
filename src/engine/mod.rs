//! The vocabulary that every game, tactic and runner shares.

mod catalogue;
mod chance;
mod counts;
mod entry;
mod fault;
mod feature;
mod game;
mod game_list;
pub(crate) mod inlined;
pub(crate) mod measures;
mod moves;
mod protocol;
mod query;
pub(crate) mod record;
mod settings;
pub(crate) mod simd;
mod stop;
mod tactic;
mod wave;

pub use catalogue::Catalogue;
pub(crate) use catalogue::{Fork, Index, Records, Replay};
pub(crate) use chance::SeedKeys;
pub use chance::{Deal, Deals, Luck};
pub(crate) use counts::Counts;
pub use entry::Entry;
pub(crate) use entry::TacticInfo;
pub use fault::Fault;
pub(crate) use fault::{FaultKind, FaultReport};
pub use feature::{Feature, Measure};
pub(crate) use feature::{FeatureFn, FeatureInfo};
pub(crate) use game::Ending;
pub use game::{Game, Outcome, Seat, Status, Turn};
#[cfg(test)]
pub(crate) use game_list::ENGINE_REVISION;
pub(crate) use game_list::{AnyCatalogue, GameList, Indexed};
pub use moves::{Move, Moves};
pub use protocol::{Protocol, Question};
pub(crate) use protocol::{Reply, Wire};
pub(crate) use query::{Query, Turns};
pub use settings::{Param, Settings};
pub(crate) use settings::{Range, Value};
pub(crate) use stop::interrupt;
pub use stop::{Stop, interrupted};
pub use tactic::Tactic;
pub(crate) use wave::{BatchTactic, WAVE, Wave};
