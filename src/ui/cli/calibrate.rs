//! `pegout calibrate`.

use super::{flags, output};
use crate::base::error::{Error, Result};
use crate::base::pool::thread_pool;
use crate::engine::interrupted;
use crate::stats::LEVEL;
use crate::stats::calibration::{CASES, compare_errors};

const GAMES: [u64; 2] = [200, 20_000];
const LEAST_COVERAGE: f64 = 0.93;
const MOST_COVERAGE: f64 = 0.97;
/// With fewer of the rarer outcome than this, an interval is allowed to be cautious.
const ENOUGH_RARE: f64 = 50.0;
/// The margin, and the share of pairs that the two players don't split evenly.
const COMPARISONS: [(f64, f64); 3] = [(0.01, 0.45), (0.05, 0.45), (0.005, 0.02)];

/// Check the statistics by simulation, where the truth is known
///
/// Each kind of 95% interval must hold the truth in at least 93% of runs, and in at most 97% where
/// 50 or more of the rarer outcome are expected. `compare` must err in at most 5%.
#[derive(clap::Args)]
pub struct Args {
    /// Simulated runs of each case. With few, chance alone can cause a miss
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    runs: u64,
    #[command(flatten)]
    threads: flags::Threads,
}

pub fn run(Args { runs, threads }: &Args) -> Result<()> {
    thread_pool(threads.count, usize::MAX)?.install(|| simulate(*runs))
}

fn simulate(runs: u64) -> Result<()> {
    let mut misses = 0;
    let mut cell = |share: f64, is_right: bool| {
        misses += usize::from(!is_right);
        format!("{:.1}%{}", 100.0 * share, if is_right { "" } else { " MISS" })
    };
    let mut rows =
        vec![vec!["coverage of a 95% interval".into(), "200 games".into(), "20,000 games".into()]];
    for case in CASES {
        let cells = GAMES.map(|games| {
            let coverage = case.coverage(games, runs);
            let most =
                if case.rare_share * games as f64 >= ENOUGH_RARE { MOST_COVERAGE } else { 1.0 };
            cell(coverage, (LEAST_COVERAGE..=most).contains(&coverage))
        });
        rows.push([case.name.into()].into_iter().chain(cells).collect());
    }
    rows.push(Vec::new());
    rows.push(vec!["wrong verdicts of compare".into(), "equal".into(), "stronger".into()]);
    for (margin, differing) in COMPARISONS {
        let errors =
            [false, true].map(|is_stronger| compare_errors(margin, differing, is_stronger, runs));
        let name = format!("margin {margin}, {}% of pairs uneven", 100.0 * differing);
        let [equal, stronger] = errors.map(|errors| cell(errors, errors <= LEVEL));
        rows.push(vec![name, equal, stronger]);
    }
    if interrupted() {
        return Err(Error::Interrupted);
    }
    output::print(output::columns(&rows))?;
    if misses > 0 {
        return Err(Error::Failed(format!("{misses} figures are out of bounds")));
    }
    Ok(())
}
