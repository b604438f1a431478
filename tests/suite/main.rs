//! pegout from the outside: through the program, and through the public library.
//!
//! It is one binary, because each takes seconds to link.

mod ablate;
mod advice;
#[cfg(unix)]
mod bots;
mod branches;
mod champion;
mod changed_bots;
mod changes;
#[cfg(unix)]
mod class;
mod commands;
#[cfg(target_os = "linux")]
mod confinement;
mod context;
mod copies;
mod counting;
mod diff;
mod documents;
#[cfg(target_os = "linux")]
mod downloads;
mod durability;
mod expressions;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod haskell;
mod haskell_branches;
#[cfg(target_os = "linux")]
mod haskell_rosters;
mod haskell_tactics;
mod help;
mod layers;
mod library;
#[cfg(target_os = "linux")]
mod machine;
mod manual;
#[cfg(target_os = "linux")]
mod marking;
mod measures;
mod mistakes;
mod own_game;
mod own_tactics;
#[cfg(unix)]
mod pdf;
#[cfg(unix)]
mod python_games;
#[cfg(unix)]
mod referees;
mod released_folders;
mod released_interface;
mod remembering;
mod repeats;
mod reports;
mod review;
mod scratch;
mod search;
mod seats;
mod serve;
mod sharing;
mod studies;
mod summaries;
#[cfg(unix)]
mod terminal;
mod threads;
mod tic_tac_toe;
mod trains;
mod tune;
