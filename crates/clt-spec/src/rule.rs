//! From a case's `rule` to a link into the specification.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const SPECIFICATIONS: &str = "https://registry.khronos.org/OpenCL/specs/3.0-unified/html";

/// The prefixes, each with its page. The extensions are chapters of the first two.
const PAGES: [(&str, &str); 3] = [("api", "OpenCL_API"), ("c", "OpenCL_C"), ("env", "OpenCL_Env")];

const IN_ANCHOR: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
const IN_ADDRESS: &AsciiSet = &IN_ANCHOR
    .remove(b':')
    .remove(b'/')
    .remove(b'#')
    .remove(b'?')
    .remove(b'=')
    .remove(b'&')
    .remove(b'%')
    .remove(b'~')
    .remove(b'+');

/// An `https` address with no space, quote or bracket in it. An error says what to write instead.
pub fn rule_link(rule: &str) -> Result<String, String> {
    if rule.starts_with("https://") {
        return Ok(utf8_percent_encode(rule, IN_ADDRESS).to_string());
    }
    let by_prefix =
        PAGES.iter().find_map(|(prefix, page)| Some((*page, rule.strip_prefix(prefix)?.strip_prefix(':')?)));
    let by_file = rule.split_once('#').map(|(file, anchor)| (file.trim_end_matches(".html"), anchor));
    let by_file = by_file.filter(|(page, _)| PAGES.iter().any(|known| known.1 == *page));
    let (page, anchor) = by_prefix.or(by_file).unwrap_or((PAGES[0].1, rule));
    let anchor = anchor.trim().trim_start_matches('#');
    let has_other_prefix =
        anchor.split_once(':').is_some_and(|(start, _)| start.bytes().all(|it| it.is_ascii_alphabetic()));
    if anchor.is_empty() || has_other_prefix {
        return Err(
            "write an anchor of the API specification, such as `clFinish` or `cl_khr_fp16`; put `c:` before one \
                    of OpenCL C, and `env:` before one of the SPIR-V environment; or write a whole `https://` address"
                .into(),
        );
    }
    Ok(format!("{SPECIFICATIONS}/{page}.html#{}", utf8_percent_encode(anchor, IN_ANCHOR)))
}
