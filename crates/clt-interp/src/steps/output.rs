//! What kernels print.

use clt_eval::Result;
use clt_syntax::Diagnostic;
use clt_syntax::ast::Template;

use crate::driver::failure;
use crate::scope::Scope;
use crate::state::lock;

const SHOWN_CHARACTERS: usize = 200;

impl Scope<'_> {
    pub(super) fn printed(&self) -> Vec<u8> {
        self.run.caller().map_or_else(Vec::new, |caller| {
            clt_opencl::flush_c_streams();
            caller.observer.printed()
        })
    }

    /// Runs a build, whose chatter is not the kernels' output.
    pub fn without_output<T>(&self, build: impl FnOnce() -> T) -> T {
        if self.run.launched.load(std::sync::atomic::Ordering::Relaxed) {
            // A kernel may be printing at the same time.
            return build();
        }
        let start = self.printed().len();
        let result = build();
        let end = self.printed().len();
        lock(&self.run.build_output).push(start..end);
        result
    }

    pub fn printed_since(&self, start: usize) -> String {
        let printed = self.printed();
        let builds = lock(&self.run.build_output);
        let of_kernels =
            printed.iter().enumerate().skip(start).filter(|(at, _)| !builds.iter().any(|build| build.contains(at)));
        String::from_utf8_lossy(&of_kernels.map(|(_, byte)| *byte).collect::<Vec<_>>()).into_owned()
    }

    pub(super) fn expect_output(&self, text: &Template, start: usize) -> Result<()> {
        if self.threads > 1 {
            let mistake =
                Diagnostic::error(text.span, "`stdout` inside `threads` would also see what the others print");
            return Err(mistake.help("put `stdout` beside the `for`, where it sees what all of them printed").into());
        }
        let Some(expected) = self.evaluator().text(text)?.filter(|_| !self.is_checking()) else {
            return Ok(());
        };
        let actual = self.printed_since(start);
        if actual == expected {
            return Ok(());
        }
        let [expected, actual] = [&expected, &actual].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let line = expected.iter().zip(&actual).take_while(|(expected, actual)| expected == actual).count();
        let show = |lines: &[&str]| match lines.get(line) {
            Some(text) => format!("{:?}", text.chars().take(SHOWN_CHARACTERS).collect::<String>()),
            None => "nothing more".to_owned(),
        };
        let title = format!("the kernels printed something else, from line {}", line + 1);
        let mut difference = Diagnostic::error(text.span, title).note(format!(
            "expected {}\nbut got  {}",
            show(&expected),
            show(&actual)
        ));
        if expected.concat().trim_end() == actual.concat().trim_end() {
            difference = difference
                .help("only the white space at the end differs; in YAML, `|` keeps a final newline and `|-` drops it");
        }
        Err(failure(difference))
    }
}
