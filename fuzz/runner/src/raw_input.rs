//! Carries a fuzzer's bytes through a finding, whose `input` can hold only UTF-8.

use banrye_harness::outcome::finding::Finding;

const PREFIX: &str = "The exact bytes, in hexadecimal: ";

pub fn finding_on(bytes: &[u8]) -> Finding {
    let pairs: Vec<String> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    Finding {
        input: String::from_utf8_lossy(bytes).into(),
        notes: vec![format!("{PREFIX}{}", pairs.join(" "))],
        ..Finding::default()
    }
}

/// What belongs in the finding's `input.txt`.
pub fn bytes_of(finding: &Finding) -> Vec<u8> {
    let exact = |note: &String| {
        note.strip_prefix(PREFIX)?
            .split(' ')
            .map(|pair| u8::from_str_radix(pair, 16).ok())
            .collect()
    };
    finding.notes.iter().find_map(exact).unwrap_or_else(|| finding.input.clone().into_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_no_text_come_back() {
        for bytes in [&b"\xfe\xff\0 1\n"[..], b"plain", b""] {
            assert_eq!(bytes_of(&finding_on(bytes)), bytes);
        }
    }
}
