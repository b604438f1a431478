//! The figures in `docs/dev/styles.md`.
//!
//! `cargo bench -F criterion --bench search -- NAME` runs one part: `styles`, `every-size`, `empty-4x4`, or
//! `models` for criterion's estimates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use criterion::Criterion;
use pegout::games::tic_tac_toe::{Board, MAX_SIZE, Mark, Model, Solution, Verdict};
use pegout::{Deal, Luck, Stop};

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // There is one thread, and an atomic addition would slow the model that allocates most.
        ALLOCATIONS.store(ALLOCATIONS.load(Relaxed) + 1, Relaxed);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, by way of `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

struct Trial {
    best: Solution,
    time: Duration,
    allocations: u64,
}

fn trial(model: Model, board: &Board) -> Trial {
    let stop = Stop::default();
    let (before, started) = (ALLOCATIONS.load(Relaxed), Instant::now());
    let best = model.solve(black_box(board), &stop).unwrap();
    Trial { best, time: started.elapsed(), allocations: ALLOCATIONS.load(Relaxed) - before }
}

fn empty(size: usize) -> Board {
    Board::empty(size, Mark::X).unwrap()
}

/// Lines that are neither blank, comments nor imports.
fn lines_of_code(model: Model) -> usize {
    let files: &[&str] = match model {
        Model::PureMinimax | Model::PureAlphaBeta => &["pure.rs"],
        Model::Mutable => &["mutable.rs"],
        Model::Object => &["object.rs"],
        _ => &["fast/mod.rs", "fast/needs.rs"],
    };
    let is_code =
        |line: &&str| !(line.is_empty() || line.starts_with("//") || line.starts_with("use "));
    let count = |file| {
        let path = format!("{}/src/games/tic_tac_toe/models/{file}", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).unwrap().lines().map(str::trim).filter(is_code).count()
    };
    files.iter().map(count).sum()
}

fn styles() {
    println!("| model | nodes | time | ns a node | allocations | lines of code |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for &model in Model::ALL {
        let mut trials: Vec<_> = (0..101).map(|_| trial(model, &empty(3))).collect();
        trials.sort_by_key(|trial| trial.time);
        let Trial { best, time, allocations } = &trials[trials.len() / 2];
        let (nodes, lines) = (best.nodes, lines_of_code(model));
        let each = time.as_nanos() as f64 / nodes as f64;
        println!("| `{model}` | {nodes} | {time:.1?} | {each:.1} | {allocations} | {lines} |");
    }
}

fn empty_4x4() {
    println!("| model | nodes | time | allocations |\n| --- | ---: | ---: | ---: |");
    for model in [Model::PureAlphaBeta, Model::Mutable, Model::Object, Model::Fast] {
        let Trial { best, time, allocations } = trial(model, &empty(4));
        println!("| `{model}` | {} | {time:.1?} | {allocations} |", best.nodes);
    }
}

/// An undecided position, after a random number of random moves.
fn random_position(size: usize, chance: &mut Deal) -> Board {
    let mut board = empty(size);
    let mut squares: Vec<_> = board.squares().collect();
    let moves = chance.below(squares.len());
    chance.shuffle_front(&mut squares, moves);
    for &square in &squares[..moves] {
        match board.play(square) {
            Ok(next) if next.verdict() == Verdict::Undecided => board = next,
            _ => break,
        }
    }
    board
}

fn every_size() {
    println!("| size | nodes, empty | most nodes | mean time | longest time |");
    println!("| ---: | ---: | ---: | ---: | ---: |");
    for size in 1..=MAX_SIZE {
        let mut chance = Luck::new(size as u64).stream();
        let boards = (0..10_000).map(|_| random_position(size, &mut chance)).chain([empty(size)]);
        let trials: Vec<_> = boards.map(|board| trial(Model::Fast, &board)).collect();
        let times = || trials.iter().map(|trial| trial.time);
        println!(
            "| {size} | {} | {} | {:.1?} | {:.1?} |",
            trials[trials.len() - 1].best.nodes,
            trials.iter().map(|trial| trial.best.nodes).max().unwrap(),
            times().sum::<Duration>() / trials.len() as u32,
            times().max().unwrap(),
        );
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("models");
    let (board, stop) = (empty(3), Stop::default());
    for &model in Model::ALL {
        group
            .bench_function(model.name(), |run| run.iter(|| model.solve(black_box(&board), &stop)));
    }
    group.finish();

    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let tables: [(_, fn()); _] =
        [("styles", styles), ("every-size", every_size), ("empty-4x4", empty_4x4)];
    for (name, print) in tables {
        if arguments == ["--bench"] || arguments.iter().any(|argument| argument == name) {
            println!("\n{name}\n");
            print();
        }
    }
}
