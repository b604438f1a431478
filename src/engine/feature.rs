//! Named facts about a position or a move, for tactics written as expressions.

use std::sync::Arc;

use super::{Game, Move};

/// Measures a feature. One of the position ignores the move.
pub(crate) type FeatureFn<G> = Arc<dyn Fn(&<G as Game>::View, Move) -> f64 + Send + Sync>;

/// A name that expressions in a config can use.
pub struct Feature<G: Game> {
    pub(crate) info: FeatureInfo,
    pub(crate) measure: FeatureFn<G>,
}

/// The part of a [`Feature`] that doesn't depend on the game's types.
#[derive(Clone, Debug)]
pub(crate) struct FeatureInfo {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it is true or false, not a number.
    pub is_flag: bool,
    /// Whether it differs from one candidate to the next.
    pub of_move: bool,
    /// Whether a parameter of its name hides it, since a config may have had that name first.
    pub is_added_later: bool,
}

impl<G: Game> Feature<G> {
    /// A fact about the position, which `when` can use too.
    pub fn of_position<T: Measure>(
        name: &'static str,
        about: &'static str,
        measure: impl Fn(&G::View) -> T + Send + Sync + 'static,
    ) -> Self {
        let mut feature = Self::of_move(name, about, move |view, _| measure(view));
        feature.info.of_move = false;
        feature
    }

    /// A fact about a candidate move.
    pub fn of_move<T: Measure>(
        name: &'static str,
        about: &'static str,
        measure: impl Fn(&G::View, Move) -> T + Send + Sync + 'static,
    ) -> Self {
        Self {
            info: FeatureInfo {
                name,
                about,
                is_flag: T::IS_FLAG,
                of_move: true,
                is_added_later: false,
            },
            measure: Arc::new(move |view, choice| measure(view, choice).to_f64()),
        }
    }

    pub(crate) fn added_later(mut self) -> Self {
        self.info.is_added_later = true;
        self
    }
}

/// What a feature may return: `bool` or a number.
pub trait Measure {
    /// Whether expressions treat it as a condition.
    const IS_FLAG: bool = false;
    /// Its value, with 1 for true and 0 for false.
    fn to_f64(self) -> f64;
}

impl Measure for bool {
    const IS_FLAG: bool = true;
    fn to_f64(self) -> f64 {
        self.into()
    }
}

macro_rules! measure_numbers {
    ($($number:ty),*) => {$(
        impl Measure for $number {
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}
measure_numbers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64);
