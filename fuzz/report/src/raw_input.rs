//! Carries a fuzzer's bytes through a finding, whose `input` can hold only UTF-8.

use crate::Finding;

const PREFIX: &str = "The exact bytes, in hexadecimal: ";

impl Finding {
    /// With these bytes for its input.
    pub fn on_bytes(self, bytes: &[u8]) -> Self {
        let pairs: Vec<String> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        let notes = vec![format!("{PREFIX}{}", pairs.join(" "))];
        Self { input: String::from_utf8_lossy(bytes).into(), notes, ..self }
    }

    /// What belongs in the finding's `input.txt`.
    pub fn input_bytes(&self) -> Vec<u8> {
        let exact = |note: &String| {
            note.strip_prefix(PREFIX)?
                .split(' ')
                .map(|pair| u8::from_str_radix(pair, 16).ok())
                .collect()
        };
        self.notes.iter().find_map(exact).unwrap_or_else(|| self.input.clone().into_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_no_text_come_back() {
        for bytes in [&b"\xfe\xff\0 1\n"[..], b"plain", b""] {
            assert_eq!(Finding::default().on_bytes(bytes).input_bytes(), bytes);
        }
    }
}
