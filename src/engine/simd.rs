//! Choosing the processor's instructions at run time.

use std::sync::LazyLock;

use fearless_simd::Level;

/// `PEGOUT_PORTABLE=1` lets any machine check that the portable code plays the same games, and time it.
pub static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var_os("PEGOUT_PORTABLE") {
    Some(value) if value == "1" => Level::baseline(),
    _ => Level::new(),
});

/// Runs a closure's body, compiled both portably and for AVX2, with a token for making vectors.
///
/// Only what is inlined into it gains, hence the `#[inline(always)]` on the code that it calls.
/// The library's own dispatch would compile four copies, and take that much longer to build.
#[cfg(target_arch = "x86_64")]
macro_rules! vectorised {
    (|$simd:pat_param| $body:expr) => {
        match $crate::engine::simd::LEVEL.as_avx2() {
            Some(avx2) => fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                move || {
                    let $simd = avx2;
                    $body
                },
            ),
            None => $crate::engine::simd::portably(
                #[inline(always)]
                move |$simd| $body,
            ),
        }
    };
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! vectorised {
    (|$simd:pat_param| $body:expr) => {
        fearless_simd::dispatch!(*$crate::engine::simd::LEVEL, $simd => $body)
    };
}

pub(crate) use vectorised;

/// Kept out of line, so that the choice of a copy costs the fast one no stack frame.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
pub fn portably<T>(work: impl FnOnce(fearless_simd::Sse2) -> T) -> T {
    work(Level::baseline().as_sse2().expect("every x86-64 processor has SSE2"))
}
