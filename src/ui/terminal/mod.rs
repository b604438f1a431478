//! The terminal's view.

mod fives;
mod tic_tac_toe;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::terminal::is_raw_mode_enabled;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};
use ratatui::{DefaultTerminal, Frame};

pub use self::fives::FivesScreen;
pub use self::tic_tac_toe::TicTacToeScreen;
use super::models::{Refusal, ViewModel};
use crate::base::error::{Error, Result};
use crate::base::escape::one_line;
use crate::engine::interrupted;

const POLL: Duration = Duration::from_millis(40);
const LONGEST_HOOK: Duration = Duration::from_secs(10);
const LEAST_WIDTH: u16 = 60;
const LEAST_HEIGHT: u16 = 24;

type Properties<S> = <<S as Screen>::Model as ViewModel>::Properties;
type Command<S> = <<S as Screen>::Model as ViewModel>::Command;

/// How one game is drawn and steered. A value holds only where the cursor is.
pub trait Screen: Default {
    type Model: ViewModel;
    /// Each key, and what it does.
    const KEYS: &[(&str, &str)];

    /// How long this stays in view before the computer moves. Any key cuts it short.
    fn pause(_shown: &Properties<Self>) -> Duration {
        Duration::ZERO
    }

    fn draw(&mut self, shown: &Properties<Self>, frame: &mut Frame, area: Rect);

    fn press(&mut self, shown: &Properties<Self>, key: KeyCode) -> Option<Command<Self>>;
}

/// Plays until the person quits, and leaves the terminal as it was.
pub fn play<S: Screen>(model: S::Model) -> Result<()> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        let why = "`play` needs a terminal for its input and output; `serve` plays in a browser";
        return Err(Error::Input(why.into()));
    }
    // This also sets a panic hook, which restores the terminal before the message is printed.
    let ended = ratatui::try_init().and_then(|mut terminal| run::<S>(&mut terminal, model));
    let restored = if is_taken_over() { ratatui::try_restore() } else { Ok(()) };
    let ended = ended.and_then(|ended| restored.map(|()| ended));
    ended.map_err(|cause| Error::Failed(format!("the terminal failed: {cause}")))?
}

fn is_taken_over() -> bool {
    is_raw_mode_enabled().unwrap_or(true)
}

/// Gets a message each time that the panic hook has finished.
fn after_panic_hook() -> Receiver<()> {
    let ((finished, receiver), hook) = (mpsc::channel(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        hook(panic);
        let _ = finished.send(());
    }));
    receiver
}

fn run<S: Screen>(terminal: &mut DefaultTerminal, mut model: S::Model) -> io::Result<Result<()>> {
    let (mut screen, mut refusal, mut last_change) = (S::default(), None, Instant::now());
    let hook_finished = after_panic_hook();
    while !interrupted() {
        // Holding the output keeps the panic hook from leaving the screen in the middle of a frame.
        let output = io::stdout().lock();
        if !is_taken_over() {
            drop(output);
            // The hook is running on the player's thread, and has its message yet to print.
            let _ = hook_finished.recv_timeout(LONGEST_HOOK);
            return Ok(Err(Error::Failed("the computer's player panicked".into())));
        }
        let shown = model.properties();
        terminal.draw(|frame| draw(&mut screen, &shown, refusal.as_ref(), frame))?;
        drop(output);
        let key = next_key()?;
        if let Some(KeyEvent { code, modifiers, .. }) = key {
            match (code, modifiers.contains(KeyModifiers::CONTROL)) {
                // In raw mode Ctrl-C is a key, not a signal.
                (KeyCode::Char('c'), true) => break,
                (KeyCode::Char('q'), _) | (KeyCode::Char('d'), true) => return Ok(Ok(())),
                (KeyCode::Char('l'), true) => terminal.clear()?,
                (_, true) => {}
                (code, false) => {
                    let command = screen.press(&shown, code);
                    let outcome = command.map(|command| model.execute(command));
                    let was_obeyed = outcome == Some(Ok(()));
                    refusal = outcome.and_then(Result::err);
                    if was_obeyed {
                        last_change = Instant::now();
                        continue;
                    }
                }
            }
        }
        let is_due = key.is_some() || last_change.elapsed() >= S::pause(&shown);
        if is_due && model.is_busy() && model.advance() {
            (refusal, last_change) = (None, Instant::now());
        }
    }
    Ok(Err(Error::Interrupted))
}

/// A key that is pressed within a moment, in lower case.
fn next_key() -> io::Result<Option<KeyEvent>> {
    match event::poll(POLL)?.then(event::read).transpose()? {
        Some(Event::Key(mut key)) if key.kind != KeyEventKind::Release => {
            if let KeyCode::Char(letter) = &mut key.code {
                letter.make_ascii_lowercase();
            }
            Ok(Some(key))
        }
        _ => Ok(None),
    }
}

fn draw<S: Screen>(
    screen: &mut S,
    shown: &Properties<S>,
    refusal: Option<&Refusal>,
    frame: &mut Frame,
) {
    let area = frame.area();
    if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
        let request = format!("Make the window at least {LEAST_WIDTH}×{LEAST_HEIGHT}, or press q.");
        return frame.render_widget(wrapped(vec![request.into()]), area);
    }
    let area = area.inner(Margin::new(1, 0)).centered_horizontally(Constraint::Max(100));
    let [game, foot] = Layout::vertical([Constraint::Max(34), Constraint::Length(2)]).areas(area);
    screen.draw(shown, frame, game);
    let words = |&(key, does): &(&'static str, &str)| {
        [key.bold(), format!("\u{a0}{}  ", does.replace(' ', "\u{a0}")).dim()]
    };
    let text = match refusal {
        Some(Refusal(why)) => one_line(why).red().bold().into(),
        None => S::KEYS.iter().chain(&[("q", "quit")]).flat_map(words).collect(),
    };
    frame.render_widget(wrapped(vec![text]), foot);
}

fn wrapped(lines: Vec<Line<'_>>) -> Paragraph<'_> {
    Paragraph::new(lines).wrap(Wrap { trim: false })
}

/// The item after `current`, going round.
fn following<T: PartialEq + Clone>(items: &[T], current: &T) -> Option<T> {
    items.iter().skip_while(|item| *item != current).nth(1).or(items.first()).cloned()
}
