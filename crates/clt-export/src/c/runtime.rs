//! The helpers in `runtime/`, of which a file gets those that it uses.
//!
//! A helper is a paragraph that defines one name, and it comes after those that it uses. Nothing else in the files may
//! have a helper's name, or it would bring that helper in unused.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::text::identifiers;

const FILES: [&str; 4] = [
    include_str!("../../runtime/process.c"),
    include_str!("../../runtime/checks.c"),
    include_str!("../../runtime/compare.c"),
    include_str!("../../runtime/queries.c"),
];

/// Beyond those that every file includes: a name, and the header that declares it.
const INCLUDES: [(&str, &str); 7] = [
    ("nftw", "ftw.h"),
    ("pthread_create", "pthread.h"),
    ("regcomp", "regex.h"),
    ("mkdir", "sys/stat.h"),
    ("getitimer", "sys/time.h"),
    ("waitpid", "sys/wait.h"),
    ("nanosleep", "time.h"),
];
const ALWAYS_INCLUDED: [&str; 8] =
    ["math.h", "signal.h", "stdarg.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "unistd.h"];

struct Helper {
    name: &'static str,
    code: &'static str,
}

static HELPERS: LazyLock<Vec<Helper>> = LazyLock::new(|| {
    let paragraphs = FILES.iter().flat_map(|file| file.trim_end().split("\n\n"));
    paragraphs.map(|code| Helper { name: defined_by(code), code }).collect()
});

fn defined_by(paragraph: &'static str) -> &'static str {
    let code = if paragraph.starts_with("/*") { paragraph.split_once("*/\n").map_or("", |it| it.1) } else { paragraph };
    let code = code.split_once(")) static ").filter(|_| code.starts_with("__attribute__")).map_or(code, |it| it.1);
    let name = match code {
        _ if code.starts_with("#define") => identifiers(code).nth(1),
        _ if code.starts_with("static struct") && code.lines().next().is_some_and(|line| !line.contains('(')) => {
            identifiers(code).last()
        }
        _ => identifiers(
            code.trim_start_matches("static void (*").split(['(', ')', '{', '[', '=', ';']).next().unwrap_or(""),
        )
        .last(),
    };
    name.expect("each helper defines a name")
}

pub fn defines(name: &str) -> bool {
    HELPERS.iter().any(|helper| helper.name == name)
}

/// The system's headers and the helpers that this code needs.
pub fn support_for(code: &str) -> (Vec<&'static str>, Vec<&'static str>) {
    let mut used: HashSet<&str> = identifiers(code).collect();
    let mut helpers = Vec::new();
    for helper in HELPERS.iter().rev() {
        if used.contains(helper.name) {
            used.extend(identifiers(helper.code));
            helpers.push(helper.code);
        }
    }
    helpers.reverse();
    let needed = INCLUDES.iter().filter(|(name, _)| used.contains(name)).map(|(_, header)| *header);
    let mut headers: Vec<_> = ALWAYS_INCLUDED.into_iter().chain(needed).collect();
    headers.sort_unstable();
    (headers, helpers)
}

#[cfg(test)]
mod tests {
    use super::{HELPERS, identifiers};

    #[test]
    fn no_helper_names_a_later_one() {
        for (at, helper) in HELPERS.iter().enumerate() {
            let is_later = |name: &&str| HELPERS[at + 1..].iter().any(|later| later.name == *name);
            assert_eq!(identifiers(helper.code).find(is_later), None, "in {}", helper.name);
        }
    }
}
