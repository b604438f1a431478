//! Solves Nim with the generic search: `cargo run --example nim -- 3 4 5`.
//!
//! Players take turns to remove any number of counters from one heap. Whoever takes the last wins.

use std::error::Error;

use pegout::search::{Limits, ZeroSum, alpha_beta};

/// The tree grows exponentially with the counters.
const MOST_COUNTERS: u32 = 20;

struct Nim;

#[derive(Clone, Copy, PartialEq)]
enum Player {
    First,
    Second,
}

struct Table {
    heaps: Vec<u8>,
    mover: Player,
}

struct Take {
    heap: usize,
    counters: u8,
}

impl ZeroSum for Nim {
    type Position = Table;
    type Move = Take;
    type Player = Player;
    type Score = i8;

    fn score(&self, table: &Table, player: Player) -> i8 {
        match self.is_over(table) {
            true if table.mover == player => -1,
            true => 1,
            false => 0,
        }
    }

    fn turn(&self, table: &Table) -> Player {
        table.mover
    }

    fn is_over(&self, table: &Table) -> bool {
        table.heaps.iter().all(|&size| size == 0)
    }

    fn moves(&self, table: &Table) -> impl Iterator<Item = Take> {
        let heaps = table.heaps.iter().enumerate();
        heaps
            .flat_map(|(heap, &size)| (1..=size).rev().map(move |counters| Take { heap, counters }))
    }

    fn apply(&self, table: &Table, take: &Take) -> Table {
        let mut heaps = table.heaps.clone();
        heaps[take.heap] -= take.counters;
        let mover = if table.mover == Player::First { Player::Second } else { Player::First };
        Table { heaps, mover }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let typed: Result<Vec<u8>, _> =
        std::env::args().skip(1).map(|size| size.parse::<u8>()).collect();
    let typed = typed.map_err(|_| "give the size of each heap, such as: 3 4 5")?;
    let heaps = if typed.is_empty() { vec![3, 4, 5] } else { typed };
    if heaps.iter().copied().map(u32::from).sum::<u32>() > MOST_COUNTERS {
        return Err(format!("use at most {MOST_COUNTERS} counters in all").into());
    }

    let table = Table { heaps, mover: Player::First };
    let best = alpha_beta(&Nim, &table, Player::First, -1..=1, Limits::NONE)?;
    match best.choice.filter(|_| best.score > 0) {
        Some(Take { heap, counters }) => {
            println!("Take {counters} from heap {} and win.", heap + 1)
        }
        None => println!("The first player loses."),
    }
    println!("{} nodes", best.nodes);

    // Bouton's theorem: the mover wins exactly when the sizes' exclusive-or is not 0.
    assert_eq!(best.score > 0, table.heaps.iter().fold(0, |sum, size| sum ^ size) != 0);
    Ok(())
}
