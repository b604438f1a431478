//! `pegout play`, in a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null_mut;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use pegout::games::fives_and_threes::{self, View};
use pegout::{Entry, Moves, Pegout};

use crate::scratch::PEGOUT;

const ROWS: usize = 24;
const COLUMNS: usize = 80;
const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";

/// As much of a terminal as the views use.
struct Terminal {
    process: Child,
    keyboard: File,
    device: File,
    modes_before: Modes,
    output: Receiver<Vec<u8>>,
    written: Vec<u8>,
}

type Modes = [libc::tcflag_t; 3];

fn pegout() -> Command {
    Command::new(PEGOUT)
}

fn modes(device: &File) -> Modes {
    // SAFETY: zeros are a valid `termios`, and the descriptor is open.
    let modes = unsafe {
        let mut modes: libc::termios = std::mem::zeroed();
        assert_eq!(libc::tcgetattr(device.as_raw_fd(), &mut modes), 0);
        modes
    };
    [modes.c_iflag, modes.c_oflag, modes.c_lflag]
}

/// The person's end and the program's.
fn open_terminal() -> (File, File) {
    let (mut ours, mut theirs) = (0, 0);
    let mut size =
        libc::winsize { ws_row: ROWS as _, ws_col: COLUMNS as _, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the pointers are valid or null, and nothing else owns the new descriptors.
    unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), &raw mut size), 0);
        (File::from_raw_fd(ours), File::from_raw_fd(theirs))
    }
}

impl Terminal {
    fn play(args: &[&str]) -> Self {
        Self::run(pegout().arg("play").args(args))
    }

    fn run(command: &mut Command) -> Self {
        let (keyboard, device) = open_terminal();
        let (end, modes_before) = (|| device.try_clone().unwrap(), modes(&device));
        command.stdin(end()).stdout(end()).stderr(end());
        // In a session of its own it can't reach the terminal that the tests run in.
        // SAFETY: `setsid` may be called between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                Ok(())
            })
        };
        let process = command.spawn().unwrap();
        let ((sender, output), mut screen) = (mpsc::channel(), keyboard.try_clone().unwrap());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Self { process, keyboard, device, modes_before, output, written: Vec::new() }
    }

    /// The screen as of the last whole frame, each of which ends by hiding the cursor.
    fn screen(&self) -> String {
        let written = String::from_utf8_lossy(&self.written);
        let frames = written.rsplit_once("\x1b[?25l").unwrap_or_default().0;
        let (mut cells, mut row, mut column) = ([[' '; COLUMNS]; ROWS], 0, 0);
        for sequence in frames.split("\x1b[").skip(1) {
            let (values, text) = sequence.split_at(sequence.find(char::is_alphabetic).unwrap());
            if let (Some((y, x)), true) = (values.split_once(';'), text.starts_with('H')) {
                (row, column) = (y.parse::<usize>().unwrap() - 1, x.parse::<usize>().unwrap() - 1);
            }
            for letter in text[1..].chars() {
                cells[row][column] = letter;
                column += 1;
            }
        }
        cells.map(String::from_iter).join("\n")
    }

    fn read_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(30)) else {
                panic!("stuck at\n{}", self.screen());
            };
            self.written.extend(bytes);
            assert!(self.written.len() < 1 << 18, "stuck at\n{}", self.screen());
        }
    }

    fn see(&mut self, words: &str) -> String {
        self.read_until(|terminal| terminal.screen().contains(words));
        self.screen()
    }

    /// Presses keys, and gives the screen once it has changed.
    fn press(&mut self, keys: &str) -> String {
        let before = self.screen();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.read_until(|terminal| terminal.screen() != before);
        self.screen()
    }

    /// The exit status, having checked that the terminal is as it was found.
    fn finish(mut self, keys: &str) -> Option<i32> {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.read_until(|terminal| {
            let written = String::from_utf8_lossy(&terminal.written);
            let after_hiding = written.rsplit("\x1b[?25l").next().unwrap();
            after_hiding.contains("\x1b[?1049l") && after_hiding.contains("\x1b[?25h")
        });
        let status = self.process.wait().unwrap();
        assert_eq!(modes(&self.device), self.modes_before);
        status.code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn a_whole_game_of_tic_tac_toe() {
    let mut terminal = Terminal::play(&["Tic Tac Toe", "--model", "mutable"]);
    terminal.see("Your turn. You are X.");
    assert_ne!(modes(&terminal.device), terminal.modes_before);
    terminal.press("\r");
    terminal.see("The computer took row 2, column 2.");
    assert!(terminal.press("\r").contains("That square is taken."));
    terminal.press(&format!("{RIGHT}\r"));
    terminal.see("The computer took row 1, column 3.");
    terminal.press(&format!("{DOWN}{RIGHT}\r"));
    assert!(terminal.see("The computer wins.").contains("Last search: "));
    assert_eq!(terminal.finish("q"), Some(0));
}

#[test]
fn a_whole_game_of_fives_and_threes() {
    let mut terminal =
        Terminal::play(&["fives-and-threes", "--against", "win,highest", "--seed", "1"]);
    terminal.see("Lead any tile.");
    terminal.press("h");
    let mut screen = terminal.see("Your chance of winning, between equals");
    let mut seen = String::new();
    while !screen.contains("Press n to play again.") {
        screen = if screen.contains("is thinking") {
            // A key that does nothing still cuts the pause short.
            terminal.press("x")
        } else if screen.contains("fits both ends") {
            terminal.press("r")
        } else {
            terminal.press("\r")
        };
        seen += &screen;
    }
    assert!(screen.contains("pegged out on exactly 61.") && screen.contains("61 of 61"));
    for words in ["That tactic keeps the highest raw score", "knocked", "The round is over"] {
        assert!(seen.contains(words), "{words}");
    }
    assert_eq!(terminal.finish("q"), Some(0));
}

#[test]
fn an_interruption_in_a_long_search_restores_the_terminal() {
    for by_signal in [false, true] {
        let mut terminal = Terminal::play(&[
            "tic-tac-toe",
            "--size",
            "8",
            "--model",
            "object",
            "--first",
            "computer",
        ]);
        terminal.see("The computer is thinking");
        if by_signal {
            // SAFETY: the process is our child, and has not been waited for.
            assert_eq!(unsafe { libc::kill(terminal.process.id() as _, libc::SIGTERM) }, 0);
        }
        assert_eq!(terminal.finish(if by_signal { "" } else { "\x03" }), Some(130));
    }
}

/// The program under test is this test itself, started again with a tactic that panics.
#[test]
fn a_panic_restores_the_terminal() {
    const AS_PROGRAM: &str = "PLAY_WITH_A_PANIC";
    if std::env::var_os(AS_PROGRAM).is_some() {
        let panics = |_: &View, _: Moves| -> Moves { panic!("a broken tactic") };
        let catalogue = fives_and_threes::catalogue().tactic(Entry::new("panics", "", panics));
        let args = ["play", "fives-and-threes", "--against", "panics", "--seed", "1"];
        let error = Pegout::new().game(catalogue).run(args).unwrap_err();
        std::process::exit(error.exit_status().into());
    }
    let mut program = Command::new(std::env::current_exe().unwrap());
    program.args(["a_panic_restores_the_terminal", "--nocapture", "--color=never"]);
    let mut terminal = Terminal::run(program.env(AS_PROGRAM, "yes"));
    terminal.see("Lead any tile.");
    assert_eq!(terminal.finish("f"), Some(1));
}

#[test]
fn bad_usage_is_explained() {
    for (args, cause) in [
        (&["tic-tac-toe"][..], "needs a terminal"),
        (&["trains"], "can't be played in the terminal"),
        (&["tic-tac-to"], "did you mean `tic-tac-toe`?"),
        (&["tic-tac-toe", "--size", "9"], "from 1 to 8"),
        (&["tic-tac-toe", "--against", "greedy"], "--against is not for tic-tac-toe"),
        (&["fives-and-threes", "--against", "gredy"], "did you mean `greedy`?"),
    ] {
        let output = pegout().arg("play").args(args).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{args:?}");
    }
}
