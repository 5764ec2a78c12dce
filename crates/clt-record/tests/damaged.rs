//! `sample.log` is the layer's log of `application.c several`, from the tests of `clt-cli`, compiled with `-DN=512`.
//! `clt record --keep-logs` leaves such a file.

use std::time::Duration;

use clt_record::{Mode, Transcriber};

const SAMPLE: &[u8] = include_bytes!("sample.log");

#[test]
fn a_damaged_log_gives_a_spec_that_parses_or_none_and_never_a_panic() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let transcribe =
        |log: &[u8], mode| Transcriber::new(folder.path(), folder.path(), mode, Duration::ZERO).add(log, false);
    let whole = transcribe(SAMPLE, Mode::Everything).unwrap();
    assert!(whole.gap.is_none() && whole.expects && whole.calls > 50, "{whole:?}");
    assert_eq!(transcribe(&SAMPLE[..SAMPLE.len() - 1], Mode::Everything).unwrap().gap.unwrap(), "its log is damaged");
    for round in 0..std::env::var("ROUNDS").map_or(50, |rounds| rounds.parse().unwrap()) {
        let mut log = SAMPLE.to_vec();
        for _ in 0..rng.usize(1..20) {
            let byte = &mut log[rng.usize(256..SAMPLE.len())];
            // Keeps the length of a number, so that the damage gets past the first reader.
            *byte = *byte & 0x80 | [0, 1, 0x7F, rng.u8(..0x80)][rng.usize(..4)];
        }
        let Ok(transcript) = transcribe(&log, if round % 5 == 0 { Mode::Calls } else { Mode::Everything }) else {
            continue;
        };
        let mut mistakes = Vec::new();
        let text = transcript.spec.map_or("a: 1".into(), |path| std::fs::read_to_string(path).unwrap());
        clt_spec::Format::Yaml.read(&text, clt_syntax::FileId(0), &mut mistakes);
        assert!(mistakes.is_empty(), "{text}");
    }
}
