//! Players with a hand and a train each, and the four operations on them.

use super::{Placement, Tile, Train};

/// An ordered hand, and the train that it adds to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    hand: Vec<Tile>,
    train: Train,
}

impl Player {
    /// A player with this hand and train.
    pub fn new(hand: Vec<Tile>, train: Train) -> Self {
        Self { hand, train }
    }

    /// The tiles not yet placed, in order.
    pub fn hand(&self) -> &[Tile] {
        &self.hand
    }

    /// The train as it stands.
    pub fn train(&self) -> &Train {
        &self.train
    }
}

/// One move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Who moved, from 0.
    pub player: usize,
    /// Where the tile was in the hand just before the move, from 0.
    pub index: usize,
    /// The tile as it lay in the hand. [`Placement::orient`] gives it as it lies in the train.
    pub tile: Tile,
    /// How it was placed.
    pub placement: Placement,
}

/// All the players. [`Table::parse`] reads one from the text of a file.
///
/// Each operation tries the `placements` in the order given, and returns the moves that it made.
/// To show them one at a time, call [`Table::move_player`] on a copy for each [`Step::player`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    players: Vec<Player>,
}

impl Table {
    /// A table of these players, in turn order.
    pub fn new(players: Vec<Player>) -> Self {
        Self { players }
    }

    /// The players in turn order.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Places the first tile of a player's hand that fits, if there is such a player and tile.
    pub fn move_player(&mut self, player: usize, placements: &[Placement]) -> Option<Step> {
        let Player { hand, train } = self.players.get_mut(player)?;
        let step = hand.iter().enumerate().find_map(|(index, &tile)| {
            Some(Step { player, index, tile, placement: train.fit(tile, placements)? })
        })?;
        train.join(hand.remove(step.index), step.placement.end());
        Some(step)
    }

    /// One move for the first player.
    pub fn one_player_one_move(&mut self, placements: &[Placement]) -> Vec<Step> {
        self.move_player(0, placements).into_iter().collect()
    }

    /// Moves for the first player until none is left.
    pub fn one_player_many_moves(&mut self, placements: &[Placement]) -> Vec<Step> {
        std::iter::from_fn(|| self.move_player(0, placements)).collect()
    }

    /// One move for each player.
    pub fn many_players_one_move(&mut self, placements: &[Placement]) -> Vec<Step> {
        (0..self.players.len()).filter_map(|player| self.move_player(player, placements)).collect()
    }

    /// Turns in order until nobody can move.
    pub fn many_players_many_moves(&mut self, placements: &[Placement]) -> Vec<Step> {
        let mut steps = Vec::new();
        // Nobody else touches a player's train, so one who is stuck stays stuck.
        let mut moving: Vec<_> = (0..self.players.len()).collect();
        while !moving.is_empty() {
            moving.retain(|&player| {
                self.move_player(player, placements).map(|step| steps.push(step)).is_some()
            });
        }
        steps
    }
}
