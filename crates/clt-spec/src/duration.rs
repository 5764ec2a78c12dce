//! Lengths of time.

use std::time::Duration;

use crate::limits;

/// Reads `500ms`, `1.5s`, `2m` or `1h`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let text = text.trim();
    let unit = text.trim_start_matches(|next: char| next.is_ascii_digit() || next == '.');
    let seconds =
        [("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0)].into_iter().find(|known| known.0 == unit.trim());
    let (Ok(count), Some((_, seconds))) = (text[..text.len() - unit.len()].parse::<f64>(), seconds) else {
        return Err(format!("`{text}` is not a time such as `500ms`, `30s` or `2m`"));
    };
    Duration::try_from_secs_f64(count * seconds)
        .ok()
        .filter(|duration| (Duration::from_millis(1)..=limits::TIMEOUT).contains(duration))
        .ok_or_else(|| format!("`{text}` is not between 1ms and {}h", limits::TIMEOUT.as_secs() / 3600))
}
