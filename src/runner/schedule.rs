//! Sharing out ranges of pairs among threads.
//!
//! A thread keeps to one job, so that its slices join into few batches and its bots stay up. When
//! no job is left it takes over the far half of another's.

use std::ops::Range;

/// Pairs that one seed of one request still lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Job {
    pub request: usize,
    /// A place in the request's seeds.
    pub seed: usize,
    pub pairs: Range<u64>,
}

impl Job {
    pub fn len(&self) -> u64 {
        self.pairs.end - self.pairs.start
    }

    /// Whether `next` starts where this ends.
    pub fn leads_to(&self, next: &Self) -> bool {
        (self.request, self.seed, self.pairs.end) == (next.request, next.seed, next.pairs.start)
    }
}

pub struct Schedule {
    waiting: std::vec::IntoIter<Job>,
    /// What is left of each thread's job.
    current: Vec<Job>,
}

impl Schedule {
    pub fn new(jobs: Vec<Job>, threads: usize) -> Self {
        Self { waiting: jobs.into_iter(), current: vec![Job::default(); threads] }
    }

    /// A thread's next slice: `size` pairs at most of the job that it has, or one pair of a new job,
    /// whose speed is not yet known.
    pub fn next(&mut self, thread: usize, mut size: u64) -> Option<Job> {
        if self.current[thread].pairs.is_empty() {
            self.current[thread] = self.waiting.next().or_else(|| self.take_over())?;
            size = 1;
        }
        let job = &mut self.current[thread];
        let start = job.pairs.start;
        job.pairs.start += size.min(job.len());
        Some(Job { pairs: start..job.pairs.start, ..*job })
    }

    /// Gives up the rest of a thread's job.
    pub fn abandon(&mut self, thread: usize) -> Job {
        std::mem::take(&mut self.current[thread])
    }

    fn take_over(&mut self) -> Option<Job> {
        let longest =
            self.current.iter_mut().max_by_key(|job| job.len()).filter(|job| job.len() > 0)?;
        let end = longest.pairs.end;
        longest.pairs.end -= longest.len().div_ceil(2);
        Some(Job { pairs: longest.pairs.end..end, ..*longest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_is_given_out_once_and_every_thread_gets_some() {
        let jobs =
            [(0, 5..1000), (1, 0..3)].map(|(request, pairs)| Job { request, seed: 0, pairs });
        let mut schedule = Schedule::new(jobs.into(), 3);
        let slices: Vec<_> =
            (0..).map_while(|turn| schedule.next(turn % 3, 7).map(|job| (turn % 3, job))).collect();
        let mut given: Vec<_> = slices
            .iter()
            .flat_map(|(_, job)| job.pairs.clone().map(|pair| (job.request, pair)))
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
}
