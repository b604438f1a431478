//! The generic searches on trees whose every node is written out, and all searches against
//! outside answers.

use std::path::Path;

use pegout::games::tic_tac_toe::Model;
use pegout::search::{Limits, Stopped, ZeroSum, alpha_beta, minimax};
use pegout::{Deal, Luck, Stop};
use serde_json::{Value, json};

use crate::scratch::{Row, Scratch};

struct Node {
    /// For the maximiser: exact at a leaf, and an estimate elsewhere.
    worth: f64,
    maximiser_moves: bool,
    children: Vec<Node>,
}

impl Node {
    fn alternating(tree: &Value, maximiser_moves: bool) -> Self {
        let children = tree.as_array().into_iter().flatten();
        Self {
            worth: tree.as_f64().unwrap_or(0.0),
            maximiser_moves,
            children: children.map(|child| Self::alternating(child, !maximiser_moves)).collect(),
        }
    }

    /// Few distinct scores make ties common, and turns don't alternate.
    fn random(chance: &mut Deal, depth: u32) -> Self {
        let width = if depth == 0 { 0 } else { chance.below(5) };
        Self {
            worth: chance.below(9) as f64 / 2.0 - 2.0,
            maximiser_moves: chance.below(2) == 0,
            children: (0..width).map(|_| Self::random(chance, depth - 1)).collect(),
        }
    }

    fn at(&self, path: &[usize]) -> &Self {
        path.iter().fold(self, |node, &child| &node.children[child])
    }

    fn size(&self) -> u64 {
        1 + self.children.iter().map(Self::size).sum::<u64>()
    }

    fn value(&self, depth: u32) -> f64 {
        let below = self.children.iter().filter(|_| depth > 0).map(|child| child.value(depth - 1));
        below.reduce(if self.maximiser_moves { f64::max } else { f64::min }).unwrap_or(self.worth)
    }
}

/// A position is the moves that lead to it from the root.
impl ZeroSum for Node {
    type Position = Vec<usize>;
    type Move = usize;
    type Player = bool;
    type Score = f64;

    fn score(&self, path: &Vec<usize>, maximiser: bool) -> f64 {
        if maximiser { self.at(path).worth } else { -self.at(path).worth }
    }
    fn turn(&self, path: &Vec<usize>) -> bool {
        self.at(path).maximiser_moves
    }
    fn is_over(&self, path: &Vec<usize>) -> bool {
        // The other leaves stand for positions that are stuck without being over.
        self.at(path).children.is_empty() && self.at(path).worth >= 0.0
    }
    fn moves(&self, path: &Vec<usize>) -> impl Iterator<Item = usize> {
        0..self.at(path).children.len()
    }
    fn apply(&self, path: &Vec<usize>, choice: &usize) -> Vec<usize> {
        [path.as_slice(), &[*choice]].concat()
    }
}

fn sample() -> Node {
    let tree = "[[[[5,6],[7,4,5]],[[3]]],[[[6],[6,9]],[[7]]],[[[5]],[[9,8],[6]]]]";
    Node::alternating(&serde_json::from_str(tree).unwrap(), true)
}

fn random_trees() -> impl Iterator<Item = Node> {
    (0..400).map(|seed| Node::random(&mut Luck::new(seed).stream(), 5))
}

const ROOT: &Vec<usize> = &Vec::new();
const UNBOUNDED: std::ops::RangeInclusive<f64> = f64::NEG_INFINITY..=f64::INFINITY;

#[test]
fn the_sample_tree_takes_33_nodes_or_25() {
    let plain = minimax(&sample(), ROOT, true, Limits::NONE).unwrap();
    let pruned = alpha_beta(&sample(), ROOT, true, UNBOUNDED, Limits::NONE).unwrap();
    assert_eq!((plain.choice, plain.score, plain.nodes), (Some(1), 6.0, 33));
    assert_eq!((pruned.choice, pruned.score, pruned.nodes), (Some(1), 6.0, 25));
}

#[test]
fn minimax_visits_every_node_and_keeps_the_first_best_move() {
    for tree in random_trees() {
        let value = tree.value(u32::MAX);
        let first = tree.children.iter().position(|child| child.value(u32::MAX) == value);
        for (player, score) in [(true, value), (false, -value)] {
            let best = minimax(&tree, ROOT, player, Limits::NONE).unwrap();
            assert_eq!((best.choice, best.score, best.nodes), (first, score, tree.size()));
        }
    }
}

#[test]
fn pruning_changes_neither_move_nor_score_at_any_depth() {
    for (tree, depth) in random_trees().zip((0..7).cycle()) {
        let limits = Limits::NONE.depth(depth);
        assert_eq!(minimax(&tree, ROOT, true, limits).unwrap().score, tree.value(depth));
        for (player, window) in [(true, UNBOUNDED), (false, UNBOUNDED), (true, -2.0..=2.0)] {
            let plain = minimax(&tree, ROOT, player, limits).unwrap();
            let pruned = alpha_beta(&tree, ROOT, player, window, limits).unwrap();
            assert_eq!((pruned.choice, pruned.score), (plain.choice, plain.score));
            assert!(pruned.nodes <= plain.nodes);
        }
    }
}

#[test]
fn a_narrow_window_gives_a_bound_on_the_right_side() {
    for tree in random_trees() {
        let value = tree.value(u32::MAX);
        match alpha_beta(&tree, ROOT, true, -0.5..=0.5, Limits::NONE).unwrap().score {
            score @ ..=-0.5 => assert!(value <= score),
            score @ 0.5.. => assert!(value >= score),
            score => assert_eq!(value, score),
        }
    }
}

#[test]
fn a_thrown_switch_gives_no_answer() {
    let stop = Stop::default();
    let limits = Limits::NONE.until(&stop);
    assert!(minimax(&sample(), ROOT, true, limits).is_ok());
    stop.request();
    assert_eq!(minimax(&sample(), ROOT, true, limits), Err(Stopped));
    assert_eq!(alpha_beta(&sample(), ROOT, true, UNBOUNDED, limits), Err(Stopped));
}

fn answers(file: &str) -> Vec<Row> {
    let folder = std::env::var_os("TIC_TAC_TOE_ANSWERS").expect("the folder of answers is named");
    let mut reader = csv::Reader::from_path(Path::new(&folder).join(file)).unwrap();
    let rows: Vec<Row> = reader.deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty(), "{file} is empty");
    rows
}

fn numbers(text: &str, between: char) -> Vec<usize> {
    text.split_terminator(between).map(|number| number.parse().unwrap()).collect()
}

fn subtree(rows: &[Row], node: usize) -> Node {
    let children = numbers(&rows[node]["children"], ' ');
    Node {
        worth: if children.is_empty() { rows[node]["value"].parse().unwrap() } else { 0.0 },
        maximiser_moves: rows[node]["level"] == "max",
        children: children.into_iter().map(|child| subtree(rows, child)).collect(),
    }
}

#[test]
#[ignore = "needs outside answers: see .ci/checks/search-answers.sh"]
fn every_node_of_the_outside_tree_has_its_stated_value_and_counts() {
    let rows = answers("public-tree.csv");
    for (node, row) in rows.iter().enumerate() {
        let (tree, children) = (subtree(&rows, node), numbers(&row["children"], ' '));
        let plain = minimax(&tree, ROOT, true, Limits::NONE).unwrap();
        let pruned = alpha_beta(&tree, ROOT, true, UNBOUNDED, Limits::NONE).unwrap();
        for (best, nodes) in [(plain, "minimax_nodes"), (pruned, "alphabeta_nodes")] {
            let child = best.choice.map_or(String::new(), |choice| children[choice].to_string());
            let found = [best.score.to_string(), child, best.nodes.to_string()];
            assert_eq!(found, ["value", "best_child", nodes].map(|key| &*row[key]), "node {node}");
        }
    }
    println!("{} tree nodes match", rows.len());
}

#[test]
#[ignore = "needs outside answers: see .ci/checks/search-answers.sh"]
fn every_model_solves_every_outside_position_as_stated() {
    let (positions, moves) = (answers("public.csv"), answers("public-moves.csv"));
    assert_eq!(positions.len(), moves.len());
    for (row, more) in positions.iter().zip(&moves) {
        assert_eq!((&row["board"], &row["to_move"]), (&more["board"], &more["to_move"]));
        for &model in Model::ALL {
            check_position(row, more, model);
        }
    }
    println!("{} positions match, by {} models", positions.len(), Model::ALL.len());
}

fn check_position(row: &Row, more: &Row, model: Model) {
    let [size, board, to_move] = ["size", "board", "to_move"].map(|key| &row[key]);
    let flags = format!("--model {model} --size {size} --board {board} --to-move {to_move}");
    let found = Scratch::new().json(&format!("solve --json {flags}"));
    let case = format!("{model} on {row:?} gave {found}");
    let check = |found: &Value, key: &str| {
        let found = found.to_string();
        assert!(row[key].is_empty() || found.trim_matches('"') == row[key], "{key}: {case}");
    };
    let squares = |key: &str| -> Vec<Value> {
        more[key].split_whitespace().map(|square| json!(numbers(square, ':'))).collect()
    };

    check(&found["outcome"], "outcome");
    check(&found["value"], "value");
    assert_eq!(found["line"].as_array().unwrap_or(&vec![]), &squares("winning_line"), "{case}");
    let accepted = squares("accepted_moves");
    assert!(accepted.is_empty() || accepted.contains(&found["move"]), "{case}");
    if model != Model::Fast {
        check(&found["move"][0], "best_row");
        check(&found["move"][1], "best_col");
        let nodes = if model == Model::PureMinimax { "minimax_nodes" } else { "alphabeta_nodes" };
        check(&found["nodes"], nodes);
    }
}
