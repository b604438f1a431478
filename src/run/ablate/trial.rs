//! The short games that settle which player of a file is studied, and what its tactics are.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::draft::{Draft, Entry};
use super::{Ablate, Language};
use crate::base::caution::Caution;
use crate::base::counting::{counted, listed};
use crate::base::error::{Error, Result};
use crate::config::cautions::NEWEST_HAND;
use crate::config::{Overrides, Source};
use crate::engine::Settings;
use crate::player::{Edit, Player};
use crate::programs::{Generation, HASKELL_GAME, Program};
use crate::report::pages::needed_sentence;
use crate::report::words::percent;
use crate::run::config::Config;
use crate::run::needed;
use crate::runner::{Observer, Pairing, Probe, Request, Runner};

/// The pairs of games in each round of the race, and how far behind a player may be to go on.
const ROUNDS: [(u64, f64); 2] = [(100, 0.12), (1000, 0.0)];
/// A list must choose as its player does throughout this many pairs.
const MATCHING_PAIRS: u64 = 250;
/// It is not the study's usual seed, so that luck in the race doesn't flatter the winner there.
const SEED: u64 = 0;

pub struct Trial<'a> {
    pub ablate: &'a Ablate<'a>,
    /// The folder of the user's file.
    pub folder: &'a Path,
}

/// A draft's players, ready to play.
struct Table {
    config: Config,
    runner: Runner,
    players: Vec<Arc<Player>>,
    opponent: Arc<Player>,
}

impl Trial<'_> {
    pub fn choose(&self, draft: Draft, entries: Vec<Entry>) -> Result<Draft> {
        let is_opponent = |entry: &Entry| draft.against.contains(&entry.name);
        let is_wanted = |entry: &&Entry| match self.ablate.function {
            Some(function) => entry.function == function,
            None => !is_opponent(entry) || entries.len() == 1,
        };
        let candidates = entries.iter().filter(is_wanted).cloned().collect_vec();
        let with = |some: &[Entry]| {
            let all = some.iter().chain(entries.iter().filter(|it| is_opponent(it)));
            Draft { entries: all.unique_by(|it| &it.name).cloned().collect(), ..draft.clone() }
        };
        if candidates.is_empty() {
            return Err(Error::Input(
                "every player in the file is an opponent; name one with --function".into(),
            ));
        }
        let rules = self.rules(&with(&candidates))?;
        let with = |some: &[Entry]| Draft {
            rules: rules.clone(),
            player: some[0].name.clone(),
            ..with(some)
        };
        let chosen = self.strongest(&with(&candidates), candidates.len())?;
        let chosen = self.as_list(&chosen, &with)?.unwrap_or(chosen);
        self.with_parts(with(&[chosen]))
    }

    fn note(&self, words: String) {
        self.ablate.observer.note(words);
    }

    fn read(&self, text: String, rules: &str) -> Result<Config> {
        let source = Source { origin: super::STUDY.into(), text, folder: self.folder.into() };
        let config = Config::parse(
            self.ablate.app.games(),
            &source,
            Overrides { game: Some(HASKELL_GAME), rules },
        );
        // The user has yet to see this config, so its lines would mean nothing.
        config.map_err(|error| match error {
            Error::Config(cause) => {
                Error::Input(cause.mistakes().iter().map(|it| &it.message).unique().join("\n"))
            }
            other => other,
        })
    }

    fn table(&self, draft: &Draft) -> Result<Table> {
        let draft = &Draft { seeds: vec![SEED], ..draft.clone() };
        let config = self.read(draft.definitions("".as_ref(), "on_broken = \"exclude\"\n"), "")?;
        let runner = self.ablate.app.runner(
            &config.definitions,
            self.ablate.threads,
            &Observer::default(),
        )?;
        let (players, opponent) = (
            config.definitions.own_players().into(),
            config.definitions.player(&draft.against[0])?,
        );
        Ok(Table { config, runner, players, opponent })
    }

    /// The rules that the file was written for, with the command's own on top.
    fn rules(&self, draft: &Draft) -> Result<Arc<Settings>> {
        let table = self.table(draft)?;
        if table.program(0).generation() != Some(Generation::InitState) {
            return Ok(draft.rules.clone());
        }
        let own = format!("[rules]\nhand_size = {NEWEST_HAND}\nchip_out_point = true");
        let but = if self.ablate.rules.is_empty() {
            "; --rules sets others"
        } else {
            ", but for what --rules sets"
        };
        self.note(format!(
            "Its types came with {NEWEST_HAND} tiles and a chip-out point, so it plays by those rules{but}."
        ));
        Ok(self.read(own, self.ablate.rules)?.definitions.rules)
    }

    /// The winner of a race between the draft's first `count` players.
    fn strongest(&self, draft: &Draft, count: usize) -> Result<Entry> {
        let mut table = self.table(draft)?;
        let reasons = table.runner.prepare(&table.config.plan.setup, &table.players)?;
        let failure = |index: usize| {
            Some(format!(
                "{} can't play: {}",
                table.players[index].name,
                reasons[index].as_ref()?.0
            ))
        };
        let mut left = (0..count).filter(|&index| reasons[index].is_none()).collect_vec();
        let fatal =
            if left.is_empty() { failure(0) } else { (count..reasons.len()).find_map(failure) };
        fatal.map_or(Ok(()), |reason| Err(Error::Input(reason)))?;
        let (mut rates, file) = (vec![None; count], self.ablate.subject);
        for (pairs, margin) in ROUNDS {
            if left.len() > 1 {
                left.iter()
                    .zip(table.win_rates(&left, pairs)?)
                    .for_each(|(&it, rate)| rates[it] = Some(rate));
                let best = left.iter().filter_map(|&it| rates[it]).fold(0.0, f64::max);
                left.retain(|&it| rates[it] >= Some(best - margin));
            }
        }
        // Of players that do exactly as well, the one with more parts has more to show.
        let chosen =
            left.into_iter().rev().max_by_key(|&it| table.players[it].tactics().len()).unwrap_or(0);
        let name = |index: usize| match (rates[index], &reasons[index]) {
            (_, Some(_)) => format!("{} (which fails)", draft.entries[index].name),
            (Some(rate), _) => format!("{} ({})", draft.entries[index].name, percent(rate)),
            _ => draft.entries[index].name.clone(),
        };
        let others = (0..count)
            .filter(|&it| it != chosen)
            .sorted_by(|&a, &b| rates[b].unwrap_or(0.0).total_cmp(&rates[a].unwrap_or(0.0)));
        self.note(match listed(&others.map(name).collect_vec()) {
            none if none.is_empty() => format!("The player is {} in {file}; --function chooses another.", name(chosen)),
            others => format!(
                "The player is {}, the strongest in {file} in a short trial against {}. --function chooses another: {others}.",
                name(chosen),
                table.opponent.name,
            ),
        });
        Ok(draft.entries[chosen].clone())
    }

    /// The player as a list of tactics, if its code has one that plays just as it does.
    fn as_list(&self, entry: &Entry, with: &dyn Fn(&[Entry]) -> Draft) -> Result<Option<Entry>> {
        let program = self.table(&with(std::slice::from_ref(entry)))?.program(0);
        for list in program.lists().into_iter().filter(|_| entry.tactics.is_empty()) {
            let list = entry.as_list(list, |line| program.describe_line(line));
            let beside = Entry { name: format!("{} as a list", entry.name), ..list.clone() };
            if let Ok(mut table) = self.table(&with(&[entry.clone(), beside]))
                && table.first_two_agree()?
            {
                let fallback = table.needed_fallback(1)?.zip(list.with_fallback_kept());
                let Some((name, kept)) = fallback else { return Ok(Some(list)) };
                needed_sentence(&entry.name, &[name]).inspect(|it| self.note(it.to_string()));
                return Ok(Some(kept));
            }
        }
        Ok(None)
    }

    /// Finds whether the draft's player has anything to take out, and says what.
    fn with_parts(&self, draft: Draft) -> Result<Draft> {
        let Table { config, players, opponent, .. } = self.table(&draft)?;
        let trial = players[0]
            .has_branches()
            .then(|| needed::trial(&config.plan.setup, &players[0], &opponent, 1));
        let config =
            needed::keeping(self.ablate.app, &config, trial.as_slice(), self.ablate.threads)?
                .unwrap_or(config);
        let (player, program) = config.definitions.programs().swap_remove(0);
        let (name, has_parts) = (&player.name, !player.is_opaque());
        let sweeps = program.numbers().filter(|_| draft.entries[0].tactics.is_empty());
        let sweeps = sweeps.map(|numbers| numbers.to_toml(name)).unwrap_or_default();
        if has_parts && program.branches().is_empty() {
            let how = if draft.entries[0].language == Language::Haskell {
                ", which plays just as it does"
            } else {
                ""
            };
            self.note(format!(
                "It is studied as a list of {}{how}.",
                counted(player.steps.len() as u64, "tactic")
            ));
        } else if has_parts {
            self.note(format!(
                "Its tactics are its branches: the guards and ifs that choose its move. It has {}.",
                program.branches().len()
            ));
        } else {
            let needed = program.branches().iter().map(|branch| branch.name.clone()).collect_vec();
            needed_sentence(name, &needed).inspect(|sentence| self.note(sentence.to_string()));
            let mut words = format!(
                "{name} has no branches to switch off, so you get its strength and a review of its moves."
            );
            if !sweeps.is_empty() {
                words += " To sweep the numbers that it passes to its helper, put these lines in place of `function` in study.toml:";
            }
            self.note(Caution { words, lines: sweeps.clone() }.to_string());
        }
        Ok(Draft { has_parts, sweeps, ..draft })
    }
}

impl Table {
    fn program(&self, index: usize) -> Arc<Program> {
        self.config.definitions.programs().swap_remove(index).1
    }

    fn win_rates(&mut self, players: &[usize], pairs: u64) -> Result<Vec<f64>> {
        let request = |&index: &usize| {
            let pairing =
                Pairing::new(&self.config.plan.setup, &self.players[index], &self.opponent);
            Request { pairing, seeds: [SEED].into(), pairs: 0..pairs }
        };
        let requests = players.iter().map(request).collect_vec();
        let played = requests.iter().zip(self.runner.answer(&requests)?);
        let matchups = played.map(|(request, totals)| request.pairing.matchup(totals));
        let sound = |player: &Player| self.runner.broken(player).is_none();
        Ok(matchups
            .map(|it| it.score().rate().filter(|_| sound(&it.player)).unwrap_or(0.0))
            .collect())
    }

    /// The name of a list's last tactic, if the player fails without that.
    fn needed_fallback(&mut self, index: usize) -> Result<Option<String>> {
        let list = &self.players[index];
        let Some(last) = list.steps.last() else { return Ok(None) };
        let without = list.edited("", &Edit::Remove(last.clone()));
        let trial = self.runner.screen(&[Pairing::new(
            &self.config.plan.setup,
            &without,
            &self.opponent,
        )])?;
        Ok(trial[0].as_ref().map(|_| last.label.clone()))
    }

    fn first_two_agree(&mut self) -> Result<bool> {
        let (setup, [one, other]) =
            (&self.config.plan.setup, [0, 1].map(|it| self.players[it].clone()));
        if self.runner.prepare(setup, &self.players)?.iter().any(Option::is_some) {
            return Ok(false);
        }
        let probe = Probe::new(setup, MATCHING_PAIRS, &one, other, &self.opponent);
        let changes = self.runner.answer(&[probe])?.remove(0);
        Ok(changes.changed == 0 && !changes.is_failing)
    }
}
