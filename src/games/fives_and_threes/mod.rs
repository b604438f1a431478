//! Fives-and-threes dominoes.
