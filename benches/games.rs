//! Games a second, through the same runner and tactic interface that users get.

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use pegout::{Match, Pegout};

const GAMES: u64 = 100_000;
const CAREFUL: &str = "win,block-win,expected-gain";

fn bench_matches(criterion: &mut Criterion, name: &str, matches: &[(&str, Match)]) {
    let app = Pegout::new();
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(GAMES)).sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, wanted) in matches {
        let wanted = wanted.clone().games(GAMES);
        group.bench_function(*name, |bencher| bencher.iter(|| app.play(&wanted).unwrap()));
    }
    group.finish();
}

fn one_core(criterion: &mut Criterion) {
    let of = |a, b| Match::new(a, b).threads(1);
    let matches = [
        ("greedy against greedy", of("greedy", "greedy")),
        // The two games of a pair are alike above, which a branch predictor may profit from.
        ("greedy against random", of("greedy", "random")),
        ("careful against greedy", of(CAREFUL, "greedy")),
        ("skilled against greedy", of("skilled", "greedy")),
        ("trains, greedy against random", of("greedy", "random").game("trains")),
        ("tic-tac-toe, skilled against random", of("skilled", "random").game("tic-tac-toe")),
    ];
    bench_matches(criterion, "one core", &matches);
}

fn threads(criterion: &mut Criterion) {
    let on = |threads| Match::new(CAREFUL, "greedy").threads(threads);
    bench_matches(criterion, "threads", &[("1", on(1)), ("2", on(2))]);
}

/// The same games with nothing kept, and as a shard, which stores every batch and draws no report.
fn storing(criterion: &mut Criterion) {
    const STORED_GAMES: u64 = 2_000_000;
    let (app, folder) = (Pegout::new(), tempfile::tempdir().unwrap());
    let (config, out) = (folder.path().join("two.toml"), folder.path().join("out"));
    std::fs::write(
        &config,
        format!("games = {STORED_GAMES}\ntournament.players = ['greedy', 'random']"),
    )
    .unwrap();
    let (config, out) = (config.to_str().unwrap(), out.to_str().unwrap());
    let mut group = criterion.benchmark_group("storing");
    group
        .throughput(Throughput::Elements(STORED_GAMES))
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat);
    for is_stored in [false, true] {
        let play = || match is_stored {
            true => app.run([
                "run",
                config,
                "--out",
                out,
                "--shard",
                "1/1",
                "--threads",
                "1",
                "--fresh",
            ]),
            false => {
                app.play(&Match::new("greedy", "random").games(STORED_GAMES).threads(1)).map(drop)
            }
        };
        let name = BenchmarkId::from_parameter(if is_stored { "stored" } else { "not stored" });
        group.bench_function(name, |bencher| bencher.iter(|| play().unwrap()));
    }
    group.finish();
}

criterion_group!(benches, one_core, threads, storing);
criterion_main!(benches);
