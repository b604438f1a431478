//! Runs as values, through the public library.

use std::sync::mpsc;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use pegout::{
    Catalogue, Deals, Entry, Error, Event, Game, Match, Move, Moves, Outcome, Param, Pegout, Run,
    Seat, Settings, Stage, Status, Stop, Turn,
};

use crate::scratch::Scratch;

const STUDY: &str = "games = 400\ntournament.players = ['greedy', 'random']\n\
                     [[ablation]]\nplayer = 'win,highest'";
const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn a_run_of_text_finds_what_the_command_writes() {
    let scratch = Scratch::with(STUDY);
    let printed = scratch.ok("run c.toml --out out --seeds 3..4").stdout;
    let result = Pegout::new().execute(&Run::text(STUDY).seeds(3..=4)).unwrap();
    for (name, table) in scratch.tables("out") {
        assert_eq!(result.table(&name), Some(table), "{name}");
    }
    assert_eq!(result.table("report.md"), None);
    assert!(printed.starts_with(&result.to_string()));

    let (pairing, row) = (&result.pairings()[0], &scratch.rows("out/pairings.csv")[0]);
    assert_eq!(pairing.players, ["greedy", "random"]);
    assert_eq!(pairing.wins.map(|wins| wins.to_string()), ["wins", "losses"].map(|it| &*row[it]));
    let (effect, row) = (&result.effects()[0], &scratch.rows("out/ablation.csv")[0]);
    let figures = [effect.effect, effect.ci[0], effect.ci[1]].map(|figure| format!("{figure:.6}"));
    assert_eq!(figures, ["effect", "ci_low", "ci_high"].map(|column| &*row[column]));
}

#[test]
fn an_observer_hears_of_progress_and_of_resuming() {
    let (scratch, events) = (Scratch::with(STUDY), Arc::new(Mutex::new(Vec::new())));
    let heard = events.clone();
    let run = Run::file(scratch.path("c.toml")).out(scratch.path("out"));
    let run = run.observer(move |event| heard.lock().unwrap().push(event));
    let events_of = |run: &Run| {
        Pegout::new().execute(run).unwrap();
        std::mem::take(&mut *events.lock().unwrap())
    };

    let first = events_of(&run);
    let playing = first.iter().filter_map(|event| match *event {
        Event::Progress { stage: Stage::Playing, done, total, .. } => Some((done, total)),
        _ => None,
    });
    let playing: Vec<_> = playing.collect();
    assert!(playing.is_sorted());
    assert_eq!([playing[0], playing[playing.len() - 1]], [(0, 1600), (1600, 1600)]);
    assert!(matches!(first.last(), Some(Event::Played { games: 1600, .. })));
    assert!(matches!(
        events_of(&run.games(600))[0],
        Event::Resuming { stored: 1600, wanted: 2400, .. }
    ));
}

#[test]
fn stopping_one_run_leaves_another_to_finish() {
    let (app, scratch, stop) = (&Pegout::new(), Scratch::new(), Stop::default());
    let (under_way, is_under_way) = mpsc::channel();
    let endless = Run::text(STUDY).games(50_000_000_000).out(scratch.path("endless"));
    let endless = endless.stop(stop.clone()).observer(move |event| {
        if let Event::Progress { done: 1.., .. } = event {
            let _ = under_way.send(());
        }
    });
    // The other run is held in the middle of its games until the first has been stopped.
    let ((held, is_held), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
    let released = Mutex::new(released);
    let other = Run::text(STUDY).observer(move |event| {
        if let Event::Progress { done: 1.., .. } = event {
            let _ = held.send(());
            let _ = released.lock().unwrap().recv_timeout(PATIENCE);
        }
    });

    let finished = thread::scope(|threads| {
        let [endless, other] = [&endless, &other].map(|run| threads.spawn(|| app.execute(run)));
        let both_play = is_under_way.recv_timeout(PATIENCE).and(is_held.recv_timeout(PATIENCE));
        stop.request();
        both_play.unwrap();
        assert!(matches!(endless.join().unwrap(), Err(Error::Interrupted)));
        drop(release);
        other.join().unwrap().unwrap()
    });
    let alone = app.execute(&Run::text(STUDY)).unwrap();
    assert_eq!((finished.pairings(), finished.effects()), (alone.pairings(), alone.effects()));
    assert!(scratch.read("endless/store/tallies.log").contains(r#"{"batch""#));
    // The stopped run has let go of its folder.
    app.execute(&Run::text(STUDY).out(scratch.path("endless"))).unwrap();
}

#[test]
fn mistakes_keep_their_places() {
    let config = "games = 10\r\n[players.\"Zoë\"]\r\ntactics = ['win', 'hihgest']\r\nsize = 3";
    let Err(Error::Config(error)) = Pegout::new().execute(&Run::text(config)) else { panic!() };
    let [tactic, key] = error.mistakes() else { panic!("{error}") };
    assert_eq!(&error.text()[tactic.span.clone()], "'hihgest'");
    assert_eq!(tactic.help.as_deref(), Some("did you mean `highest`?"));
    assert_eq!([tactic, key].map(|mistake| error.line_and_column(mistake)), [(3, 19), (4, 1)]);

    // The calls that were released before spans were kept go on giving plain text.
    let scratch = Scratch::with(config);
    let (app, path) = (Pegout::new(), scratch.path("c.toml"));
    assert!(matches!(app.play(&Match::new("a", "b").config(&path)), Err(Error::Config(_))));
    assert!(matches!(app.run(["run".as_ref(), path.as_os_str()]), Err(Error::Config(_))));
}

#[test]
fn numbers_that_make_no_sense_are_refused() {
    let run = Run::text(STUDY);
    for (run, cause) in [
        (run.clone().games(0), "from 1 to"),
        (run.clone().threads(0), "from 1 to 1024 threads"),
        (run.clone().seeds([]), "at least one seed"),
        (run.clone().seeds([1, 1]), "twice"),
        (run.seeds(0..), "limit"),
    ] {
        let refusal = Pegout::new().execute(&run).unwrap_err();
        assert!(matches!(&refusal, Error::Input(text) if text.contains(cause)), "{refusal}");
    }
}

/// P1 guesses a hidden number, and wins if it is within `slack`. Only a later release has that rule.
struct Guess<const IS_LATER: bool> {
    slack: usize,
}

const NUMBERS: Param = Param::int("numbers", 4, 4..=4, "");

impl<const IS_LATER: bool> Game for Guess<IS_LATER> {
    const NAME: &'static str = "guess";
    const RULES: &'static [Param] = if IS_LATER {
        &[Param::int("slack", 0, 0..=3, "").added_later(), NUMBERS]
    } else {
        &[NUMBERS]
    };
    /// The number, and the guess.
    type State = (usize, Option<Move>);
    type View = ();

    fn new(rules: &Settings) -> Result<Self, String> {
        Ok(Self { slack: if IS_LATER { rules.int("slack") } else { 0 } })
    }

    fn start(&self, deals: Deals) -> Self::State {
        (deals.round(0).below(4), None)
    }

    fn status(&self, &(number, guess): &Self::State) -> Status {
        match guess.map(|guess| guess.index().abs_diff(number) <= self.slack) {
            Some(is_right) => {
                Status::Over(Outcome::Win(if is_right { Seat::P1 } else { Seat::P2 }))
            }
            None => Status::Turn(Turn {
                seat: Seat::P1,
                legal: Moves::from_bits(0xf),
                round: 0,
                number: 0,
            }),
        }
    }

    fn view<'a>(&self, _: &'a Self::State) -> &'a () {
        &()
    }

    fn play(&self, state: &mut Self::State, guess: Move) {
        state.1 = Some(guess);
    }

    fn describe_position((): &()) -> String {
        String::new()
    }

    fn describe_move((): &(), guess: Move) -> String {
        guess.index().to_string()
    }
}

/// The later release has given the tactic a parameter too.
fn release<const IS_LATER: bool>() -> Pegout {
    let params = [Param::int("pick", 1, 0..=3, "").added_later()];
    let fixed = Entry::with_params("fixed", "", &params[..usize::from(IS_LATER)], |_, settings| {
        let pick = if IS_LATER { settings.int("pick") } else { 1 };
        Ok(move |(): &(), _: Moves| Moves::only(Move::new(pick)))
    });
    Pegout::new().game(Catalogue::<Guess<IS_LATER>>::new().tactic(fixed))
}

#[test]
fn a_rule_or_parameter_added_later_leaves_stored_games_and_deals_alone() {
    for paired in [true, false] {
        let scratch = Scratch::new();
        let config = format!("games = 400\npaired = {paired}\nablation.player = 'fixed'\n");
        let stored = |config: &str| Run::text(config).out(scratch.path("out"));
        let before = release::<false>().execute(&stored(&config)).unwrap();
        assert_eq!(before.games_played(), 800);
        let tables = scratch.tables("out");

        let later = release::<true>();
        later.run(["report".as_ref(), scratch.path("out").as_os_str()]).unwrap();
        for same in [config.clone(), config.clone() + "rules.slack = 0"] {
            assert_eq!(later.execute(&stored(&same)).unwrap().games_played(), 0);
            assert_eq!(scratch.tables("out"), tables);
        }
        later.run(["report".as_ref(), scratch.path("out").as_os_str()]).unwrap();
        assert_eq!(scratch.tables("out"), tables);
        assert_eq!(later.execute(&Run::text(&config)).unwrap().pairings(), before.pairings());

        let played = |config: &str| later.execute(&stored(config)).unwrap().games_played();
        assert_eq!(played(&config.replace("fixed", "fixed(pick=2)")), 400);
        assert_eq!(played(&(config + "rules.slack = 1")), 800);
    }
}
