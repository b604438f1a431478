//! Trained weights, and the file that holds them.
//!
//! The file is a signature, a format version, the four rules, the weights as little-endian 16-bit
//! fixed-point numbers, and the first bytes of the BLAKE3 hash of all that.

use std::sync::{Arc, LazyLock, OnceLock};

use super::super::FivesAndThrees;
use super::network::{Network, ROWS, WIDE};
use super::position::Race;

pub const SIGNATURE: &[u8] = b"pegout weights\n";
const VERSION: u8 = 1;
const CHECKSUM: usize = 8;
/// The stored number that stands for a weight of 1.
const ONE: f32 = 2048.0;
/// The chances between rounds are kept in a table for needs up to this.
const TABLED: u16 = 64;

static BUILT_IN: LazyLock<Arc<Weights>> = LazyLock::new(|| {
    let weights = Weights::from_bytes(include_bytes!("default.weights"));
    Arc::new(weights.expect("the built-in weights are in the current format"))
});

pub struct Weights {
    /// The rules that they were trained for.
    pub(super) rules: FivesAndThrees,
    pub(super) network: Network,
    between_rounds: OnceLock<Vec<f32>>,
}

impl Weights {
    pub(super) fn new(rules: FivesAndThrees, network: &Network) -> Self {
        Self { rules, network: network.clone(), between_rounds: OnceLock::new() }
    }

    pub(super) fn built_in() -> Arc<Self> {
        BUILT_IN.clone()
    }

    /// The chance of winning from these scores, before the next deal.
    #[inline]
    pub(super) fn chance_between_rounds(&self, race: Race) -> f32 {
        if race.my_need.max(race.their_need) > TABLED {
            return self.network.chance_between_rounds(race);
        }
        let entry = |index: u16| {
            self.network.chance_between_rounds(Race {
                my_need: index / 2 / TABLED + 1,
                their_need: index / 2 % TABLED + 1,
                i_lead_next: index % 2 == 1,
            })
        };
        let table =
            self.between_rounds.get_or_init(|| (0..2 * TABLED * TABLED).map(entry).collect());
        let needs = (race.my_need - 1) * TABLED + race.their_need - 1;
        table[usize::from(2 * needs + u16::from(race.i_lead_next))]
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let FivesAndThrees { hand_size, target, chip_out_point, chip_out_ends_round } = self.rules;
        let header =
            [VERSION, hand_size, target, chip_out_point.into(), chip_out_ends_round.into()];
        let mut bytes = [SIGNATURE, &header].concat();
        let weights = self.network.0.iter().flat_map(|row| row.0);
        bytes.extend(weights.flat_map(|weight| (libm::roundf(weight * ONE) as i16).to_le_bytes()));
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Reads a file, or says what is wrong with it.
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let damaged = || "the weights file is damaged or cut short; copy it or make it again";
        let Some(rest) = bytes.strip_prefix(SIGNATURE) else {
            return Err("the file is not one of weights, as `pegout learn` writes them".into());
        };
        let (&[version, hand_size, target, point, ends_round], rest) =
            rest.split_first_chunk().ok_or_else(damaged)?;
        if version != VERSION {
            return Err(format!(
                "the weights file has format {version}, and this program reads format {VERSION}; \
                 make it again with `pegout learn`"
            ));
        }
        let (numbers, stored) = rest.split_at_checked(2 * ROWS * WIDE).ok_or_else(damaged)?;
        if stored != checksum(&bytes[..bytes.len() - stored.len()]) {
            return Err(damaged().into());
        }
        let mut network = Network::zero();
        let weights = network.0.iter_mut().flat_map(|row| &mut row.0);
        for (weight, number) in weights.zip(numbers.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(*number)) / ONE;
        }
        let (chip_out_point, chip_out_ends_round) = (point != 0, ends_round != 0);
        let rules = FivesAndThrees { hand_size, target, chip_out_point, chip_out_ends_round };
        Ok(Self::new(rules, &network))
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM] {
    blake3::hash(bytes).as_bytes().as_chunks().0[0]
}
