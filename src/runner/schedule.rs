//! Sharing out ranges of pairs among threads.
//!
//! A thread keeps to one job, so that its slices join into few batches and its bots stay up. When
//! no job is left it takes over the far half of another's.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// Pairs that one seed of some requests still lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Job {
    pub family: usize,
    /// All of that family.
    pub requests: Arc<[usize]>,
    /// A place in each request's seeds.
    pub seed: usize,
    pub pairs: Range<u64>,
}

impl Job {
    pub fn len(&self) -> u64 {
        self.pairs.end - self.pairs.start
    }

    pub fn games(&self) -> u64 {
        2 * self.len() * self.requests.len() as u64
    }

    /// Whether `next` starts where this ends.
    pub fn leads_to(&self, next: &Self) -> bool {
        (self.seed, self.pairs.end, &self.requests) == (next.seed, next.pairs.start, &next.requests)
    }
}

pub struct Schedule {
    /// In the order of their families.
    waiting: VecDeque<Job>,
    /// What is left of each thread's job.
    current: Vec<Job>,
}

impl Schedule {
    pub fn new(jobs: Vec<Job>, threads: usize) -> Self {
        Self { waiting: jobs.into(), current: vec![Job::default(); threads] }
    }

    /// A thread's next slice: `size` pairs at most of the job that it has, or one pair of a new job,
    /// whose speed is not yet known.
    pub fn next(&mut self, thread: usize, mut size: u64) -> Option<Job> {
        if self.current[thread].pairs.is_empty() {
            self.current[thread] = self.waiting.pop_front().or_else(|| self.take_over())?;
            size = 1;
        }
        let job = &mut self.current[thread];
        let start = job.pairs.start;
        job.pairs.start += size.min(job.len());
        Some(Job { pairs: start..job.pairs.start, ..job.clone() })
    }

    /// Gives up the rest of a thread's job.
    pub fn abandon(&mut self, thread: usize) -> Job {
        std::mem::take(&mut self.current[thread])
    }

    /// Makes a job for each request out of what is left of a family's, beginning with `first`.
    pub fn break_up(&mut self, family: usize, first: Option<Job>) {
        let is_shared = |job: &Job| job.family == family && job.requests.len() > 1;
        let begun = self.current.iter_mut().filter(|job| is_shared(job)).map(std::mem::take);
        let mut jobs: Vec<_> = first.into_iter().chain(begun).collect();
        let edge = |family| self.waiting.partition_point(|job| job.family < family);
        let (start, end) = (edge(family), edge(family + 1));
        jobs.extend(self.waiting.drain(start..end));
        let mut apart = Vec::new();
        for job in jobs.iter().filter(|job| job.len() > 0) {
            let of_one = |&request: &usize| Job { requests: [request].into(), ..job.clone() };
            apart.extend(job.requests.iter().map(of_one));
        }
        apart.sort_by_key(|job| job.requests[0]);
        self.waiting.rotate_left(start);
        apart.into_iter().rev().for_each(|job| self.waiting.push_front(job));
        self.waiting.rotate_right(start);
    }

    fn take_over(&mut self) -> Option<Job> {
        let longest =
            self.current.iter_mut().max_by_key(|job| job.len()).filter(|job| job.len() > 0)?;
        let end = longest.pairs.end;
        longest.pairs.end -= longest.len().div_ceil(2);
        Some(Job { pairs: longest.pairs.end..end, ..longest.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_is_given_out_once_and_every_thread_gets_some() {
        let jobs = [(0, 5..1000), (1, 0..3)].map(|(request, pairs)| Job {
            requests: [request].into(),
            pairs,
            ..Job::default()
        });
        let mut schedule = Schedule::new(jobs.into(), 3);
        let slices: Vec<_> =
            (0..).map_while(|turn| schedule.next(turn % 3, 7).map(|job| (turn % 3, job))).collect();
        let mut given: Vec<_> = slices
            .iter()
            .flat_map(|(_, job)| job.pairs.clone().map(|pair| (job.requests[0], pair)))
            .collect();
        given.sort_unstable();
        assert_eq!(
            given,
            (5..1000).map(|pair| (0, pair)).chain((0..3).map(|pair| (1, pair))).collect::<Vec<_>>()
        );
        for thread in 0..3 {
            let share: u64 =
                slices.iter().filter(|(t, _)| *t == thread).map(|(_, job)| job.len()).sum();
            assert!(share > 250, "thread {thread} played {share}");
        }
    }

    #[test]
    fn a_family_that_breaks_up_keeps_all_its_pairs_and_leaves_others_whole() {
        let job = |family, requests: &[usize], seed, pairs| Job {
            family,
            requests: requests.into(),
            seed,
            pairs,
        };
        let jobs = [job(0, &[0, 1], 0, 0..9), job(0, &[0, 1], 1, 0..9), job(1, &[2, 3], 0, 0..9)];
        let mut schedule = Schedule::new(jobs.into(), 1);
        assert_eq!(schedule.next(0, 5), Some(job(0, &[0, 1], 0, 0..1)));
        schedule.break_up(0, None);
        let rest = [0, 1]
            .map(|request| [job(0, &[request], 0, 1..9), job(0, &[request], 1, 0..9)])
            .concat();
        assert_eq!(schedule.waiting, [rest, vec![job(1, &[2, 3], 0, 0..9)]].concat());
        assert_eq!(schedule.current[0].len(), 0);
    }
}
