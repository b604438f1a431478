//! Games a second on one thread for the tactics that learn and search.
//!
//! Run it again with `PEGOUT_PORTABLE=1`, and criterion shows what the vector instructions gain.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use pegout::{Match, Pegout};

const OPPONENT: &str = "win,block-win,expected-gain";

fn players(criterion: &mut Criterion) {
    let (app, mut group) = (Pegout::new(), criterion.benchmark_group("against-expected-gain"));
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .measurement_time(Duration::from_secs(8));
    for (player, games) in [("win,learned", 10_000), ("win,endgame,learned", 200), ("champion", 20)]
    {
        let wanted = Match::new(player, OPPONENT).games(games).threads(1);
        group.throughput(Throughput::Elements(games));
        group.bench_function(player, |bencher| bencher.iter(|| app.play(&wanted).unwrap()));
    }
    group.finish();
}

criterion_group!(benches, players);
criterion_main!(benches);
