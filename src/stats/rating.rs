//! Bradley-Terry ratings on the Elo scale, with one player or the mean of the field at zero.

use serde::Serialize;

use super::interval::{VARIANCE_FLOOR, t_point};
use crate::store::tally::{GROUPS, Score};

pub(super) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The games between two players, by their indices in the field. Scores are the first's.
pub struct Meeting<'a> {
    pub players: [usize; 2],
    pub groups: &'a [Score; GROUPS],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rating {
    pub elo: f64,
    /// Undefined with a single group of games.
    pub interval: Option<(f64, f64)>,
}

/// A meeting's points and games, prior included.
struct Evidence {
    players: [usize; 2],
    points: f64,
    games: f64,
}

/// Every player's rating. The meetings must connect the whole field.
pub fn ratings(players: usize, meetings: &[Meeting<'_>], anchor: Option<usize>) -> Vec<Rating> {
    let totals: Vec<Score> = meetings.iter().map(|m| m.groups.iter().copied().sum()).collect();
    // About one drawn game a player, spread over its meetings, keeps a perfect score finite.
    let prior = (players as f64 / 2.0) / meetings.len().max(1) as f64;
    let evidence = |left_out: Option<usize>| -> Vec<Evidence> {
        let each = meetings.iter().zip(&totals).map(|(meeting, total)| {
            let gone = left_out.map_or_else(Score::default, |group| meeting.groups[group]);
            Evidence {
                players: meeting.players,
                points: total.points() - gone.points() + prior / 2.0,
                games: (total.games() - gone.games()) as f64 + prior,
            }
        });
        each.collect()
    };
    let all = evidence(None);
    let strengths = fit(&all, vec![0.0; players]);
    let played = (0..GROUPS).filter(|&group| meetings.iter().any(|m| m.groups[group].games() > 0));
    let jackknife: Vec<_> =
        played.map(|group| fit(&evidence(Some(group)), strengths.clone())).collect();
    let (_, information) = slope_and_information(&all, &strengths);

    let lead = |strengths: &[f64], player: usize| {
        strengths[player] - anchor.map_or(0.0, |anchor| strengths[anchor])
    };
    let rating = |player: usize| {
        let half = (jackknife.len() > 1).then(|| {
            let count = jackknife.len() as f64;
            let leads = || jackknife.iter().map(|fit| lead(fit, player));
            let mean = leads().sum::<f64>() / count;
            let squares: f64 = leads().map(|lead| (lead - mean) * (lead - mean)).sum();
            // The same floor as on every other interval, in units of what one more win would move.
            let mut one_win = vec![-1.0 / (players - 1) as f64; players];
            one_win[player] = 1.0;
            let shift = lead(&information.solve(one_win), player);
            let variance = (count - 1.0) / count * squares + VARIANCE_FLOOR * shift * shift;
            t_point(jackknife.len()) * libm::sqrt(variance) * ELO_PER_LOGIT
        });
        let elo = lead(&strengths, player) * ELO_PER_LOGIT;
        Rating { elo, interval: half.map(|half| (elo - half, elo + half)) }
    };
    (0..players).map(rating).collect()
}

/// Newton's method. Strengths that start with a mean of zero keep it.
fn fit(evidence: &[Evidence], mut strengths: Vec<f64>) -> Vec<f64> {
    for _ in 0..200 {
        let (slope, information) = slope_and_information(evidence, &strengths);
        let step = information.solve(slope);
        let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
        // Far from the answer, a full step can overshoot.
        for (strength, part) in strengths.iter_mut().zip(step) {
            *strength += part / longest.max(1.0);
        }
        if longest < 1e-7 {
            break;
        }
    }
    strengths
}

fn slope_and_information(evidence: &[Evidence], strengths: &[f64]) -> (Vec<f64>, Information) {
    let (mut slope, mut weights) = (vec![0.0; strengths.len()], Vec::new());
    for &Evidence { players: [a, b], points, games } in evidence {
        let chance = 1.0 / (1.0 + libm::exp(strengths[b] - strengths[a]));
        let surprise = points - games * chance;
        slope[a] += surprise;
        slope[b] -= surprise;
        weights.push(([a, b], games * chance * (1.0 - chance)));
    }
    (slope, Information::of(strengths.len(), weights))
}

/// How the slope falls with the strengths. Ones throughout pin the mean, which the games leave free.
enum Information {
    Factored(Cholesky),
    /// Each meeting's weight. So large a field meets a panel, and factoring would take minutes.
    Sparse(Vec<([usize; 2], f64)>),
}

impl Information {
    const MOST_FACTORED: usize = 500;

    fn of(players: usize, weights: Vec<([usize; 2], f64)>) -> Self {
        if players > Self::MOST_FACTORED {
            return Self::Sparse(weights);
        }
        let mut matrix = vec![vec![1.0; players]; players];
        for ([a, b], weight) in weights {
            matrix[a][a] += weight;
            matrix[b][b] += weight;
            matrix[a][b] -= weight;
            matrix[b][a] -= weight;
        }
        Self::Factored(Cholesky::of(matrix))
    }

    fn solve(&self, values: Vec<f64>) -> Vec<f64> {
        match self {
            Self::Factored(factors) => factors.solve(values),
            Self::Sparse(weights) => conjugate_gradients(weights, values),
        }
    }
}

/// Each player's step is scaled by its own weight, after which a few steps are enough.
fn conjugate_gradients(weights: &[([usize; 2], f64)], mut rest: Vec<f64>) -> Vec<f64> {
    let mut diagonal = vec![1.0; rest.len()];
    weights
        .iter()
        .for_each(|(players, weight)| players.iter().for_each(|&it| diagonal[it] += weight));
    let scaled = |rest: &[f64]| {
        rest.iter().zip(&diagonal).map(|(it, weight)| it / weight).collect::<Vec<_>>()
    };
    let (mut solution, mut direction) = (vec![0.0; rest.len()], scaled(&rest));
    let (mut size, enough) = (dot(&rest, &direction), 1e-22 * dot(&rest, &direction));
    for _ in 0..rest.len() {
        if size <= enough {
            break;
        }
        let mut image = vec![direction.iter().sum::<f64>(); rest.len()];
        for &([a, b], weight) in weights {
            image[a] += weight * (direction[a] - direction[b]);
            image[b] += weight * (direction[b] - direction[a]);
        }
        let length = size / dot(&direction, &image);
        solution.iter_mut().zip(&direction).for_each(|(it, step)| *it += length * step);
        rest.iter_mut().zip(image).for_each(|(it, step)| *it -= length * step);
        let (next, before) = (scaled(&rest), size);
        size = dot(&rest, &next);
        direction.iter_mut().zip(next).for_each(|(it, next)| *it = next + size / before * *it);
    }
    solution
}

/// A lower triangle L such that L Lᵀ is a given positive definite matrix.
///
/// Written out because a linear algebra library sums in an order that depends on the processor.
struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    fn of(mut matrix: Vec<Vec<f64>>) -> Self {
        for row in 0..matrix.len() {
            for column in 0..=row {
                let rest = matrix[row][column] - dot(&matrix[row][..column], &matrix[column]);
                matrix[row][column] = if column == row {
                    libm::sqrt(rest.max(1e-12))
                } else {
                    rest / matrix[column][column]
                };
            }
        }
        Self(matrix)
    }

    fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (index, row) in self.0.iter().enumerate() {
            values[index] = (values[index] - dot(&row[..index], &values)) / row[index];
        }
        for (index, row) in self.0.iter().enumerate().rev() {
            values[index] /= row[index];
            let solved = values[index];
            for (value, factor) in values[..index].iter_mut().zip(row) {
                *value -= factor * solved;
            }
        }
        values
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Every three players of whom each beats the next, and the last the first. Each is given once.
pub fn cycles(beats: &[Vec<bool>]) -> impl Iterator<Item = [usize; 3]> {
    let field = beats.len();
    let wins = (0..field).flat_map(move |a| (a + 1..field).map(move |b| (a, b)));
    wins.filter(|&(a, b)| beats[a][b]).flat_map(move |(a, b)| {
        (a + 1..field).filter(move |&c| beats[b][c] && beats[c][a]).map(move |c| [a, b, c])
    })
}

/// The chance of winning more of three independent games than the opponent.
pub fn match_of_three(score: Score) -> f64 {
    let games = score.games().max(1) as f64;
    let (win, draw) = (score.wins as f64 / games, score.draws as f64 / games);
    win * win * win + 3.0 * win * win * (1.0 - win) + 3.0 * win * draw * draw
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_field_is_solved_as_a_small_one_is() {
        let weights: Vec<_> =
            (2..40).flat_map(|it| [([0, it], it as f64), ([1, it], 0.5)]).collect();
        let values: Vec<_> = (0..40).map(|it| f64::from(it % 7) - 3.0).collect();
        let exact = Information::of(40, weights.clone()).solve(values.clone());
        let found = Information::Sparse(weights).solve(values);
        assert!(exact.iter().zip(found).all(|(exact, found)| (exact - found).abs() < 1e-8));
    }

    fn every_group(wins: u64, losses: u64) -> [Score; GROUPS] {
        [Score { wins, draws: 0, losses }; GROUPS]
    }

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        let (ten, hundred) = (every_group(100_000, 10_000), every_group(100_000, 1_000));
        let meetings = [([0, 1], &ten), ([1, 2], &ten), ([0, 2], &hundred)];
        let rated =
            ratings(3, &meetings.map(|(players, groups)| Meeting { players, groups }), None);
        assert_eq!(
            rated.iter().map(|rating| rating.elo.round()).collect::<Vec<_>>(),
            [400.0, 0.0, -400.0]
        );
    }

    #[test]
    fn a_perfect_score_is_finite_and_unsure() {
        let groups = every_group(1_000_000, 0);
        let winner = ratings(2, &[Meeting { players: [0, 1], groups: &groups }], None)[0];
        let (low, high) = winner.interval.unwrap();
        assert!((1500.0..1600.0).contains(&winner.elo), "{winner:?}");
        assert!((500.0..2000.0).contains(&(high - low)), "{winner:?}");
    }

    #[test]
    fn a_lone_player_is_the_mean() {
        assert_eq!(ratings(1, &[], None), [Rating { elo: 0.0, interval: None }]);
    }

    #[test]
    fn a_cycle_is_found_once_in_either_direction() {
        let beats = |wins: &[(usize, usize)]| -> Vec<Vec<bool>> {
            (0..3).map(|a| (0..3).map(|b| wins.contains(&(a, b))).collect()).collect()
        };
        let found = |wins| cycles(&beats(wins)).collect::<Vec<_>>();
        assert_eq!(found(&[(0, 1), (1, 2), (2, 0)]), [[0, 1, 2]]);
        assert_eq!(found(&[(0, 2), (2, 1), (1, 0)]), [[0, 2, 1]]);
        assert!(found(&[(0, 1), (1, 2), (0, 2)]).is_empty());
    }

    #[test]
    fn a_match_of_three_counts_draws() {
        assert_eq!(match_of_three(Score { wins: 3, draws: 0, losses: 1 }), 27.0 / 32.0);
        assert_eq!(match_of_three(Score { wins: 1, draws: 1, losses: 0 }), 7.0 / 8.0);
    }
}
