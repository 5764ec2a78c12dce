//! A program's tokens as its compiler's grammar gets them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::{io, thread};

use rucc_base::Interner;
use rucc_diag::{Severity, SourceBytes, SourceMap};
use rucc_lex::{Punct, TokenFlags};
use rucc_pp::{Context, Preprocessor, Tok};
use rucc_session::{FileSystem, SearchPath};

use crate::growth::Growth;
use crate::includes::Allowance;
use crate::tokens::ended;
use crate::{Build, limits};

/// The preprocessor recurses as deep as a condition is long. Only what is used of this takes memory.
const STACK_BYTES: usize = 256 << 20;
const TOO_LARGE: &str = "its macros or headers make too much text, or nest too deeply";

pub struct Preprocessed {
    pub tokens: Vec<Box<str>>,
    pub headers: BTreeSet<PathBuf>,
    pub errors: Vec<String>,
    pub has_pragma_pack: bool,
}

/// The files that the preprocessor may read.
#[derive(Default)]
struct Files(Mutex<Seen>);

#[derive(Default)]
struct Seen {
    headers: BTreeSet<PathBuf>,
    allowance: Allowance,
    growth: Growth,
    is_too_large: bool,
}

impl std::fmt::Debug for Files {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Files")
    }
}

impl FileSystem for Files {
    fn read(&self, path: &Path) -> io::Result<SourceBytes> {
        let seen = &mut *self.0.lock().expect("one thread uses it");
        let is_readable = !seen.is_too_large && path.is_file();
        let text = is_readable.then(|| seen.allowance.read(path)).flatten();
        let grows = |text: &String| seen.headers.insert(self.identity(path)) && !seen.growth.admits(text);
        seen.is_too_large |= text.as_ref().is_some_and(grows) || seen.allowance.is_spent();
        text.filter(|_| !seen.is_too_large)
            .map(|text| SourceBytes::new(ended(&text)))
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}

pub fn preprocess(source: &str, build: Build) -> Result<Preprocessed, String> {
    let texts = [("<options>", build.directives()), ("<source>", source.to_owned())];
    let (folders, (sender, receiver)) = (build.header_folders(), mpsc::channel());
    let work = move || drop(sender.send(run(texts, folders)));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map_err(|error| error.to_string())?;
    receiver.recv_timeout(limits::TIME).ok().flatten().ok_or_else(|| TOO_LARGE.to_owned())
}

fn run(texts: [(&str, String); 2], folders: Vec<PathBuf>) -> Option<Preprocessed> {
    let (files, mut search) = (Files::default(), SearchPath::new());
    folders.into_iter().for_each(|folder| search.push_bracket(folder));
    let (mut names, mut sources, mut preprocessor) = (Interner::new(), SourceMap::new(), Preprocessor::new());
    let mut tokens = Vec::new();
    for (name, text) in texts {
        files.0.lock().ok()?.growth.admits(&text).then_some(())?;
        // Below a path that is no folder, so that no header is found beside it.
        let file = sources.add(format!("/dev/null/{name}"), ended(&text)).ok()?;
        let mut context = Context::new(&mut names, &mut sources, &files, &search);
        context.max_include_depth = limits::INCLUDE_DEPTH as u32;
        tokens.extend(preprocessor.run(file, &mut context));
    }
    let seen = files.0.into_inner().ok().filter(|seen| !seen.is_too_large)?;
    let lines = tokens.chunk_by(|_, next| !next.flags.has(TokenFlags::START_OF_LINE));
    let spelled = |token: &Tok| token.punct().map(Punct::as_str).or(token.value.map(|it| names.resolve(it)));
    let is_pack = |line: &[Tok]| line.iter().take(3).map(spelled).eq(["#", "pragma", "pack"].map(Some));
    let has_pragma_pack = lines.clone().any(is_pack);
    let tokens = lines.filter(|line| !line[0].is(Punct::Hash)).flatten().filter_map(spelled).map(Box::from).collect();
    let errors = preprocessor.diagnostics().iter().filter(|it| it.severity == Severity::Error).map(|error| {
        format!("{}: {}", sources.render_position(error.span.lo).trim_start_matches("/dev/null/"), error.message)
    });
    Some(Preprocessed { tokens, headers: seen.headers, errors: errors.collect(), has_pragma_pack })
}
