//! Replacements for the C library functions whose results differ between platforms.
//! `lua_settings.h` makes Lua call them.

use std::ffi::{CStr, c_char};

/// Lua's `^`, correctly rounded.
#[unsafe(no_mangle)]
extern "C" fn wozcraft_pow(base: f64, exponent: f64) -> f64 {
    pxfm::f_pow(base, exponent)
}

/// C's `strtod`, for hexadecimal numerals only.
///
/// # Safety
/// `text` is a C string, and `end` is writable.
#[unsafe(no_mangle)]
unsafe extern "C" fn wozcraft_parse_hex_float(text: *const c_char, end: *mut *const c_char) -> f64 {
    // SAFETY: by the contract above, and `rest` is a suffix of `bytes`.
    unsafe {
        let bytes = CStr::from_ptr(text).to_bytes();
        let (value, rest) = parse_hex_float(bytes).unwrap_or((0.0, bytes));
        end.write(text.add(bytes.len() - rest.len()));
        value
    }
}

/// Returns whether `text` starts with `-`, and the text after its sign.
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

/// Returns the correctly rounded value of the numeral at the start of `text`, and the text after
/// it.
fn parse_hex_float(text: &[u8]) -> Option<(f64, &[u8])> {
    let start = text.iter().position(|byte| !matches!(byte, b' ' | b'\t'..=b'\r'))?;
    let (is_negative, [b'0', b'x' | b'X', digits @ ..]) = split_sign(&text[start..]) else {
        return None;
    };
    let (mut rest, mut mantissa, mut exponent) = (digits, 0_u64, 0_i64);
    let (mut has_point, mut has_digit) = (false, false);
    while let [byte, tail @ ..] = rest {
        match char::from(*byte).to_digit(16) {
            Some(digit) if mantissa >> 60 == 0 => {
                mantissa = mantissa << 4 | u64::from(digit);
                exponent -= 4 * i64::from(has_point);
            }
            // Digits beyond the mantissa only break a rounding tie, through a sticky bit.
            Some(digit) => {
                mantissa |= u64::from(digit != 0);
                exponent += 4 * i64::from(!has_point);
            }
            None if *byte == b'.' && !has_point => has_point = true,
            None => break,
        }
        (rest, has_digit) = (tail, has_digit || *byte != b'.');
    }
    if let [b'p' | b'P', tail @ ..] = rest {
        let (is_negative, tail) = split_sign(tail);
        let (digits, tail) =
            tail.split_at(tail.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let append_digit =
            |power: i64, digit: &u8| (10 * power + i64::from(digit - b'0')).min(1 << 40);
        let power = digits.iter().fold(0, append_digit);
        exponent += if is_negative { -power } else { power };
        rest = if digits.is_empty() { rest } else { tail };
    }
    let magnitude = round_to_float(mantissa, exponent);
    has_digit.then_some((if is_negative { -magnitude } else { magnitude }, rest))
}

/// `mantissa` times 2 to the power `exponent`, with ties rounded to even.
fn round_to_float(mantissa: u64, exponent: i64) -> f64 {
    const MIN_EXPONENT: i64 = -1074;
    let excess_bits = i64::from(mantissa.bit_width()) - i64::from(f64::MANTISSA_DIGITS);
    let shift = excess_bits.max(MIN_EXPONENT - exponent).clamp(0, 66);
    let (doubled, unit) = (u128::from(mantissa) << 1, 1_u128 << shift);
    let (truncated, remainder) = (doubled >> (shift + 1), doubled % (2 * unit));
    let rounds_up = remainder > unit || remainder == unit && truncated % 2 == 1;
    let scale = (exponent + shift).clamp(-2048, 2048) as i32;
    libm::scalbn((truncated + u128::from(rounds_up)) as f64, scale)
}
