//! Train dominoes.
