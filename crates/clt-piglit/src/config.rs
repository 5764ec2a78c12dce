//! The `[config]` section.

use clt_syntax::ast::{Expr, Ident, Template};
use clt_syntax::{Diagnostic, Span, parse};

use crate::expression::At;
use crate::sections::Pair;
use crate::test::Launch;
use crate::words::Words;
use crate::{Result, limits};

const KEYS: [&str; 13] = [
    "name",
    "clc_version_min",
    "clc_version_max",
    "platform_regex",
    "device_regex",
    "require_platform_extensions",
    "require_device_extensions",
    "require_device_features",
    "need_image_support",
    "program_source_file",
    "program_binary_file",
    "build_options",
    "expect_build_fail",
];

/// Times ten, as piglit writes versions.
const FIRST_VERSION: usize = 10;

#[derive(Default)]
pub struct Config<'a> {
    pairs: &'a [Pair<'a>],
    pub requires: Vec<Expr>,
    /// Where it says that the build must fail.
    pub build_failure: Option<Span>,
    /// The defaults of the tests.
    pub launch: Launch,
    oldest: usize,
    newest: Option<usize>,
}

impl<'a> Config<'a> {
    pub fn read(pairs: &'a [Pair<'a>], mistakes: &mut Vec<Diagnostic>) -> Self {
        let mut config = Self { pairs, ..Self::default() };
        for pair in pairs.iter().filter(|pair| !KEYS.contains(&pair.key)) {
            mistakes.extend(config.launch.set(pair, &KEYS).err());
        }
        config.launch.kernel.take_if(|kernel| matches!(&*kernel.name, "NULL" | "null"));
        for key in KEYS {
            mistakes.extend(config.get(key).and_then(|pair| config.set(pair).err()));
        }
        config
    }

    /// A repeated key replaces the earlier one.
    pub fn get(&self, key: &str) -> Option<&'a Pair<'a>> {
        self.pairs.iter().rfind(|pair| pair.key == key)
    }

    fn set(&mut self, pair: &Pair) -> Result<()> {
        let (at, value) = (At(pair.value.whole()), pair.value.as_str().trim());
        let version = || Words::all(&pair.value, Words::count).map_err(|mistake| mistake.help("write 12 for 1.2"));
        let names = value.split_whitespace();
        if pair.key.starts_with("require_") && names.clone().count() > limits::REQUIRED_NAMES {
            let title = format!("this has more than {} names", limits::REQUIRED_NAMES);
            return Err(Diagnostic::error(at.0, title).help("require fewer"));
        }
        let mut conditions = Vec::new();
        match pair.key {
            "clc_version_min" => {
                self.oldest = version()?;
                conditions
                    .extend((self.oldest > FIRST_VERSION).then(|| format!("opencl_c >= {}", dotted(self.oldest))));
            }
            "clc_version_max" => {
                self.newest = Some(version()?).filter(|&version| version != 0);
                if self.newest.is_some_and(|newest| newest < self.oldest.max(FIRST_VERSION)) {
                    return Err(
                        Diagnostic::error(at.0, "this is below `clc_version_min`").help("raise it, or remove it")
                    );
                }
            }
            "platform_regex" => conditions.push(format!("matches(platform.name, {})", at.text(&from_posix(value)))),
            "device_regex" => conditions.push(format!("matches(device.name, {})", at.text(&from_posix(value)))),
            "require_platform_extensions" | "require_device_extensions" => {
                conditions.extend(names.map(|name| format!("has({})", at.text(name))));
            }
            "require_device_features" => conditions
                .extend(names.map(|name| format!("opencl < 3.0 || has({})", at.text(&format!("__opencl_c_{name}"))))),
            "need_image_support" if Words::all(&pair.value, Words::boolean)? => {
                conditions.push("device.image_support".into());
            }
            "expect_build_fail" => self.build_failure = Words::all(&pair.value, Words::boolean)?.then_some(at.0),
            _ => {}
        }
        conditions.iter().try_for_each(|condition| at.parse(condition).map(|parsed| self.requires.push(parsed)))
    }

    pub fn kernel(&self) -> Option<&Ident> {
        self.launch.kernel.as_ref()
    }

    /// `given` stands for `build_options`. piglit adds the device's language version, unless that is 1.0.
    pub fn options(&self, given: &str, header: Span) -> Result<Option<Template>> {
        let at = At(self.get("build_options").map_or(header, |pair| pair.value.whole()));
        let mut options = Template::plain(given, at.0).to_string();
        if !given.contains("-cl-std") && self.newest != Some(FIRST_VERSION) {
            let version = match self.newest.map(dotted) {
                Some(newest) => format!("if(opencl_c > {newest}, \"{newest}\", opencl_c)"),
                None => "opencl_c".into(),
            };
            options += &match self.oldest > FIRST_VERSION {
                true => format!(" -cl-std=CL${{{version}}}"),
                false => format!(" ${{if(opencl_c > 1.0, \"-cl-std=CL${{{version}}}\", \"\")}}"),
            };
        }
        (!options.is_empty()).then(|| parse::template(&at.source(options.trim_start()))).transpose()
    }

    pub fn build_options(&self) -> &'a str {
        self.get("build_options").map_or("", |pair| pair.value.as_str().trim())
    }
}

fn dotted(version: usize) -> String {
    format!("{}.{}", version / 10, version % 10)
}

/// Inside POSIX's brackets, `\`, `&`, `~` and a `[` that opens no class stand for themselves.
fn from_posix(pattern: &str) -> String {
    let (mut out, mut rest) = (String::new(), pattern);
    let mut in_brackets = false;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match (first, in_brackets) {
            ('\\', false) => length = rest.ceil_char_boundary(2),
            ('[', false) => {
                length =
                    ["[^]", "[^", "[]"].iter().find(|start| rest.starts_with(**start)).map_or(1, |start| start.len());
                in_brackets = true;
            }
            ('[', true) if rest.starts_with("[:") => length = rest.find(']').map_or(1, |end| end + 1),
            ('\\' | '&' | '~' | '[', true) => out.push('\\'),
            (']', true) => in_brackets = false,
            _ => {}
        }
        out.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    out
}
