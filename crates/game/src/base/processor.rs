//! Newer instructions in a build for any processor.

/// Evaluates an expression with x86-64-v3's instructions, if the processor has them: wider vectors, and quick counts
/// of bits. That covers the functions that are inlined into it. The result is the same either way.
macro_rules! with_avx2 {
    ($work:expr) => {
        $crate::base::run_with_avx2(
            #[inline(always)]
            || $work,
        )
    };
}

pub(crate) use with_avx2;

#[inline(always)]
pub fn run_with_avx2<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}
