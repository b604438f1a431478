//! Minimax and alpha-beta for any two-player zero-sum game.
