//! The file that holds trained weights.
//!
//! It is a signature, a format version, a byte for each of the first four rules, the network's weights
//! and then the styles' as little-endian 16-bit fixed-point numbers, and the first bytes of the BLAKE3
//! hash of all that. Rules added later go before the hash as a JSON object, and only if some are not at
//! their defaults. Format 1 is the same without the styles.

use serde_json::{Map, Value as Json, json};

use super::grid::Grid;
use super::network::Network;
use super::styles::Styles;
use crate::engine::{Param, Settings};

pub const SIGNATURE: &[u8] = b"pegout weights\n";
const VERSION: u8 = 2;
const HEADER_RULES: [&str; 4] = ["hand_size", "target", "chip_out_point", "chip_out_ends_round"];
const CHECKSUM: usize = 8;
/// The stored numbers that stand for a weight of 1.
const NETWORK_ONE: f32 = 2048.0;
const STYLES_ONE: f32 = 256.0;

pub fn write(rules: &Settings, network: &Network, styles: &Styles) -> Vec<u8> {
    let [size, target, point, ends_round] = HEADER_RULES;
    let (point, ends_round) = (rules.flag(point).into(), rules.flag(ends_round).into());
    let header = [VERSION, rules.int(size), rules.int(target), point, ends_round];
    let mut bytes = [SIGNATURE, &header].concat();
    put_grid(&mut bytes, network, NETWORK_ONE);
    put_grid(&mut bytes, styles, STYLES_ONE);
    let later = rules.key().into_iter().filter(|(name, _)| !HEADER_RULES.contains(name));
    let later: Map<_, _> = later.map(|(name, value)| (name.into(), json!(value))).collect();
    if !later.is_empty() {
        bytes.extend(Json::Object(later).to_string().bytes());
    }
    bytes.extend(checksum(&bytes));
    bytes
}

/// The rules that were trained for, the network and any styles, or what is wrong with the file.
pub fn read(params: &[Param], bytes: &[u8]) -> Result<(Settings, Network, Option<Styles>), String> {
    let damaged = || "the weights file is damaged or cut short; copy it or make it again";
    let Some(rest) = bytes.strip_prefix(SIGNATURE) else {
        return Err("the file is not one of weights, as `pegout learn` writes them".into());
    };
    let (&[version, size, target, point, ends_round], mut rest) =
        rest.split_first_chunk().ok_or_else(damaged)?;
    if !(1..=VERSION).contains(&version) {
        return Err(format!(
            "the weights file has format {version}, and this program reads up to {VERSION}; \
             make it again with `pegout learn`"
        ));
    }
    let network = take_grid(&mut rest, NETWORK_ONE).ok_or_else(damaged)?;
    let styles =
        (version > 1).then(|| take_grid(&mut rest, STYLES_ONE).ok_or_else(damaged)).transpose()?;
    let (later, stored) = rest.split_last_chunk::<CHECKSUM>().ok_or_else(damaged)?;
    if *stored != checksum(&bytes[..bytes.len() - CHECKSUM]) {
        return Err(damaged().into());
    }

    let mut rules = match later {
        [] => Map::new(),
        later => serde_json::from_slice(later).map_err(|_| damaged())?,
    };
    let header = [json!(size), json!(target), json!(point != 0), json!(ends_round != 0)];
    rules.extend(HEADER_RULES.map(String::from).into_iter().zip(header));
    let rules = Settings::from_json(params, &rules)
        .map_err(|cause| format!("the weights are for rules that this program lacks: {cause}"))?;
    Ok((rules, network, styles))
}

fn put_grid<const WIDTH: usize, const ROWS: usize>(
    bytes: &mut Vec<u8>,
    grid: &Grid<WIDTH, ROWS>,
    one: f32,
) {
    let weights = grid.0.iter().flat_map(|row| row.0);
    bytes.extend(weights.flat_map(|weight| (libm::roundf(weight * one) as i16).to_le_bytes()));
}

fn take_grid<const WIDTH: usize, const ROWS: usize>(
    bytes: &mut &[u8],
    one: f32,
) -> Option<Grid<WIDTH, ROWS>> {
    let (numbers, mut grid) = (bytes.split_off(..2 * WIDTH * ROWS)?, Grid::zero());
    let weights = grid.0.iter_mut().flat_map(|row| &mut row.0);
    for (weight, number) in weights.zip(numbers.as_chunks().0) {
        *weight = f32::from(i16::from_le_bytes(*number)) / one;
    }
    Some(grid)
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM] {
    blake3::hash(bytes).as_bytes().as_chunks().0[0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Game, Value};
    use crate::games::fives_and_threes::FivesAndThrees;

    #[test]
    fn a_rule_added_later_changes_a_file_only_when_it_is_set() {
        let file = include_bytes!("default.weights");
        let grown =
            [FivesAndThrees::RULES, &[Param::flag("new", false, "").added_later()]].concat();
        let (mut rules, network, styles) = read(&grown, file).unwrap();
        let styles = styles.unwrap();
        assert_eq!(rules, Settings::defaults(&grown));
        assert!(write(&rules, &network, &styles) == file);

        rules.set("new", Value::Flag(true));
        let newer = write(&rules, &network, &styles);
        assert_eq!(read(&grown, &newer).unwrap().0, rules);
        assert!(read(FivesAndThrees::RULES, &newer).is_err_and(|cause| cause.contains("`new`")));
    }
}
