//! Columns whose values must reach no index or prompt.

use crate::words;

const WORDS: &str = "password passwd pwd pw passphrase passcode secret token salt hash ssn sin nino cvv cvc iban pin \
                     pan passport otp totp jwt credential credentials aadhaar cpf";
/// Found also where words are run together.
const PHRASES: &str = "password passwd apikey accesskey secretkey privatekey accesstoken authtoken refreshtoken \
                       clientsecret sessionkey cardnum cardno cardnbr creditcard ccnum socialsecurity socsec \
                       nationalid nationalinsurance taxid driverslicense licensenum bankaccount routingnum";

/// By name alone, so that such a column is never read.
pub(crate) fn looks_secret(column: &str) -> bool {
    let words = words::split(column);
    let joined = words.concat();
    WORDS.split_whitespace().any(|secret| words.iter().any(|word| word == secret))
        || PHRASES.split_whitespace().any(|phrase| joined.contains(phrase))
}

/// For a column with a harmless name. One number in ten passes a card's check by chance, so most must.
pub(super) fn hold_secrets(values: &[String]) -> bool {
    let count = |test: fn(&str) -> bool| values.iter().filter(|value| test(value.trim())).count();
    count(is_credential) > 0 || 2 * count(is_personal_number) > values.len()
}

fn is_credential(text: &str) -> bool {
    const STARTS: &str = "$2a$ $2b$ $2y$ $argon2 $6$ $5$ $scrypt$ $pbkdf2 pbkdf2_ pbkdf2: scrypt: SCRAM-SHA \
                          eyJ sk_live_ sk_test_ ghp_ xoxb- AKIA -----BEGIN";
    text.len() >= 20 && STARTS.split_whitespace().any(|start| text.starts_with(start))
}

fn is_personal_number(text: &str) -> bool {
    let shape: String = text.chars().map(|c| if c.is_ascii_digit() { '9' } else { c }).collect();
    let digits: Vec<_> = text.chars().filter_map(|c| c.to_digit(10)).collect();
    let doubled = |(place, digit): (usize, &u32)| if place % 2 == 1 { digit * 2 % 10 + digit / 5 } else { *digit };
    let is_card = shape.chars().all(|c| "9 -".contains(c))
        && (14..=19).contains(&digits.len())
        && (2..=6).contains(&digits[0])
        && digits.iter().rev().enumerate().map(doubled).sum::<u32>() % 10 == 0;
    is_card || shape == "999-99-9999"
}
