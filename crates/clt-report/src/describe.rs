//! The words for a result, shared by every kind of report.

use std::collections::HashMap;

use clt_outcome::{CaseResult, DeviceInfo, Measure, Outcome, StackFrame, Status, Times, Timing, Verdict, counted};

use crate::style::{self, STRONG};
use crate::{finding, mismatch, text};

/// One word in capitals.
pub fn label(verdict: Verdict, status: Status) -> String {
    match (verdict, status) {
        (Verdict::Known, _) => "KNOWN".to_owned(),
        (Verdict::Unexpected, Status::Skip) => "XSKIP".to_owned(),
        (Verdict::Unexpected, _) => "XPASS".to_owned(),
        _ => status.name().to_uppercase(),
    }
}

/// A message that only repeats the title of a mismatch gains its counts.
fn message(outcome: &Outcome) -> String {
    let repeated = outcome.findings.iter().find(|finding| finding.title == outcome.message);
    match repeated.and_then(|finding| finding.mismatch.as_deref()) {
        Some(found) => format!("{}: {}", outcome.message, mismatch::counts(found)),
        None => outcome.message.clone(),
    }
}

/// Whether only its symptoms keep a failure from being known.
fn has_other_symptom(result: &CaseResult) -> bool {
    let status = result.outcome.status;
    let has_status = match result.known_statuses.is_empty() {
        true => result.known_status.is_some_and(|known| known == status || known == Status::Flaky),
        false => result.outcome.each_status().is_subset(&result.known_statuses),
    };
    has_status && status != Status::Error && !result.is_expected() && !result.known_symptoms.is_empty()
}

/// A line for each symptom, under a word that says whose they are.
pub fn symptoms<'a>(word: &str, symptoms: impl IntoIterator<Item = &'a String>) -> String {
    symptoms.into_iter().map(|symptom| format!("{:>7} {}\n", format!("{word}:"), text::line(symptom))).collect()
}

/// One line on why the result is what it is. Empty for an ordinary pass.
pub fn reason(result: &CaseResult) -> String {
    let (status, message) = (result.outcome.status, message(&result.outcome));
    let why = result.known_reason.as_deref().map(|reason| format!(": {}", reason.trim().replace('\n', " ")));
    let why = why.unwrap_or_default();
    let listed = result.known_status.map(|known| match result.known_statuses.is_empty() {
        true => known.to_string(),
        false => Status::any_of(&result.known_statuses),
    });
    text::line(&match (result.verdict(), listed) {
        (Verdict::Known, _) => format!("known {status}{why}"),
        (Verdict::Skip, _) if message.is_empty() && result.known => format!("known {status}{why}"),
        (Verdict::Unexpected, Some(known)) => format!("unexpected {status}, listed as a known {known}{why}"),
        (_, Some(known)) if has_other_symptom(result) => {
            format!("{message} (listed as a known {known} with another symptom{why})")
        }
        (verdict, Some(known)) if !verdict.is_expected() => format!("{message} (listed as a known {known}{why})"),
        _ => message,
    })
}

/// The findings, the driver's output, the rule and the command to rerun, styled.
pub fn detail(result: &CaseResult) -> String {
    let mut parts: Vec<_> = result.outcome.findings.iter().map(finding::styled).collect();
    if result.verdict() == Verdict::Unexpected {
        parts.push(format!("{}: if the driver was mended, remove the known result\n", style::paint(STRONG, "help")));
    }
    if has_other_symptom(result) {
        let (known, now) = (symptoms("known", &result.known_symptoms), symptoms("now", &result.outcome.symptoms()));
        let heading = style::paint(STRONG, "the case does not fail as its known result says:");
        parts.push(format!("{heading}\n{known}{now}"));
    }
    if !result.outcome.stack.is_empty() {
        parts.push(format!("{}\n{}", style::paint(STRONG, "backtrace:"), text::indent("  ", &stack(&result.outcome))));
    }
    let output = output(result);
    if !output.is_empty() {
        parts.push(format!("{}\n{}", style::paint(STRONG, "output:"), text::indent("  | ", &output)));
    }
    let class = result.outcome.class().map(|class| ("class:", format!("{class} ({})", class.meaning())));
    let rules = result.rule.iter().map(|link| ("rule:", link.clone()));
    let facts = class.into_iter().chain(rules).chain(result.artifacts.clone().map(|folder| ("artifacts:", folder)));
    let facts: String =
        facts.map(|(word, it)| format!("{} {}\n", style::paint(STRONG, word), text::line(&it))).collect();
    parts.extend((!facts.is_empty()).then_some(facts));
    if !result.rerun.is_empty() {
        parts.push(format!("{} {}\n", style::paint(STRONG, "rerun:"), text::escape(&result.rerun)));
    }
    parts.join("\n")
}

/// A line for each frame.
pub fn stack(outcome: &Outcome) -> String {
    let line = |(depth, frame): (usize, &StackFrame)| {
        let named = [("", &frame.function), ("at ", &frame.source)].into_iter().filter(|(_, it)| !it.is_empty());
        let named: String = named.map(|(word, it)| format!("{word}{it} ")).collect();
        text::line(&format!("#{depth:<2} {named}({})", frame.address())) + "\n"
    };
    outcome.stack.iter().enumerate().map(line).collect()
}

/// What the driver printed, without its own colours.
pub fn output(result: &CaseResult) -> String {
    text::block(&style::strip(&result.output))
}

/// A line for each, but one for both figures of an expectation.
pub fn measures(measures: &[Measure]) -> Vec<String> {
    let mut lines: Vec<(&str, [Option<String>; 2])> = Vec::new();
    let mut latest = HashMap::new();
    for measure in measures {
        let (subject, place, words) = match measure {
            Measure::ToleranceUsed { target, share } => {
                (target, 0, format!("{}% of the tolerance", figure(share * 100.0, 1)))
            }
            Measure::LargestError { target, ulp } => (target, 1, format!("largest error {} ulp", figure(*ulp, 3))),
            Measure::Tally { outcome, count } => {
                lines.push((outcome, [Some(format!("{count} time{}", if *count == 1 { "" } else { "s" })), None]));
                continue;
            }
            Measure::DeviceTime { kernel, seconds } => {
                lines.push((kernel, [Some(format!("{:.3} ms on the device", seconds * 1e3)), None]));
                latest.clear();
                continue;
            }
        };
        let open = latest.get(subject).copied().filter(|&at: &usize| lines[at].1[place].is_none());
        let at = open.unwrap_or(lines.len());
        lines.extend(open.is_none().then_some((subject.as_str(), [None, None])));
        lines[at].1[place] = Some(words);
        latest.insert(subject, at);
    }
    let line = |(subject, parts): (&str, [Option<String>; 2])| {
        text::line(&format!("{subject}: {}", Vec::from_iter(parts.into_iter().flatten()).join(", ")))
    };
    lines.into_iter().map(line).collect()
}

/// What a comparison covered, and the times of the first `most` launches.
pub fn launches(outcome: &Outcome, most: usize) -> Vec<String> {
    let agreeing = outcome.compared.iter().filter(|compared| compared.launches > 0).map(|compared| {
        let launches = if compared.launches == 1 {
            "1 launch agrees".into()
        } else {
            format!("{} launches agree", compared.launches)
        };
        format!("{launches} with {}", compared.against)
    });
    let timed = outcome.timings.iter().take(most).map(|Timing { launch, kernel, device, host, .. }| {
        let clock = if device.is_some() { "on the device" } else { "by the host's clock" };
        format!("launch {launch}, {kernel}: {} {clock}", times(device.unwrap_or(*host)))
    });
    let more =
        (outcome.timings.len() > most).then(|| format!("and {} more, which -v shows", outcome.timings.len() - most));
    agreeing.chain(timed).chain(more).map(|line| text::line(&line)).collect()
}

pub fn times(Times { median, spread, .. }: Times) -> String {
    let (scale, unit) =
        [(1.0, "s"), (1e3, "ms")].into_iter().find(|(scale, _)| median * scale >= 1.0).unwrap_or((1e6, "us"));
    format!("{} {unit} (spread {})", figure(median * scale, 2), figure(spread * scale, 2))
}

fn figure(number: f64, decimals: usize) -> String {
    if number < 1e9 { format!("{number:.decimals$}") } else { format!("{number:.1e}") }
}

/// The platform and the driver's version, as far as they are known.
pub fn driver(device: &DeviceInfo) -> String {
    let version = device.driver_version.strip_prefix(&device.platform).unwrap_or(&device.driver_version);
    text::line(format!("{} {}", device.platform, version.trim()).trim())
}

/// The device's label, then its driver.
pub fn device(device: &DeviceInfo) -> String {
    let (label, driver) = (text::line(&device.label), driver(device));
    if driver.is_empty() { label } else { format!("{label} ({driver})") }
}

pub fn shortfall(found: u64, planned: u64) -> Option<String> {
    (found < planned).then(|| format!("the run is incomplete: it has {found} of {}", counted(planned, "result")))
}
