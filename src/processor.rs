//! Choosing the processor's instructions at run time.

use std::sync::LazyLock;

/// Lets any machine check that the portable code plays the same games, and time it.
pub static PORTABLE: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("PEGOUT_PORTABLE").is_some_and(|value| value == "1"));

/// Defines a function that is compiled twice, portably and for AVX2, and chosen at run time.
///
/// Only what is inlined into it gains, hence the `#[inline(always)]` on the code that it calls.
macro_rules! vectorised {
    ($(#[$doc:meta])* $visibility:vis fn $name:ident$(<$generic:ident: $bound:path>)?($($arg:ident: $type:ty),* $(,)?) $(-> $out:ty)? $body:block) => {
        $(#[$doc])*
        $visibility fn $name$(<$generic: $bound>)?($($arg: $type),*) $(-> $out)? {
            #[inline(never)]
            fn portable$(<$generic: $bound>)?($($arg: $type),*) $(-> $out)? $body

            #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
            fn best$(<$generic: $bound>)?($($arg: $type),*) $(-> $out)? $body

            use $crate::processor::PORTABLE;
            if *PORTABLE { portable($($arg),*) } else { best($($arg),*) }
        }
    };
}
pub(crate) use vectorised;
