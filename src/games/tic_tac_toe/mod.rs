//! N×N tic-tac-toe.
