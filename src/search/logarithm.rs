//! Logarithms in integers, since floating point differs between platforms.

use crate::eval::NAT;

/// ln(x) in 64ths, for x of 1 or more.
pub(super) const fn ln(x: u32) -> i32 {
    let whole = x.ilog2();
    let fraction = (((x as u64) << 8 >> whole) - 256) as i32;
    // A parabola through the ends of the octave is within 0.01 of log2.
    let log2 = ((whole as i32) << 8) + fraction + fraction * (256 - fraction) * 88 / 65_536;
    (log2 * 710 * NAT + (1 << 17)) >> 18
}

/// The logarithm of the sum of the exponentials, all in 64ths.
#[inline(always)]
pub(crate) fn log_sum_exp(logits: impl Iterator<Item = i32>, highest: i32) -> i32 {
    const ONE: u32 = 1 << 16;
    // No table, so that it vectorises: the whole halvings are a shift, and a straight line stands for the rest.
    let falling = |logit: i32| {
        let halvings = ((highest - logit) as u32 * 369) >> 6;
        (ONE - halvings % 256 * (ONE / 512)) >> (halvings / 256).min(31)
    };
    highest + ln(logits.map(falling).sum::<u32>().max(1)) - ln(ONE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_close_to_the_real_functions() {
        for x in (1..1000).chain([65_536, 1 << 25]) {
            assert!((f64::from(ln(x)) - 64.0 * f64::from(x).ln()).abs() < 1.5, "ln {x}");
        }
        let logits = [200, 150, 150, -30, -400];
        let exact = 64.0 * logits.map(|logit| (f64::from(logit) / 64.0).exp()).iter().sum::<f64>().ln();
        assert!((f64::from(log_sum_exp(logits.into_iter(), 200)) - exact).abs() < 4.0);
    }
}
