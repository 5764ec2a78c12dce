//! Copies the headers of a build into the recording, and makes the build find them there.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use clt_record_layer::format::{put_text, texts};
use clt_source::{Includes, includes, option_values};
use clt_spec::paths::{include_option, quoted};

use crate::sources;

/// What the layer puts into its log unread.
pub struct Answer<'a> {
    pub options: &'a [u8],
    /// Empty if it stays as it is.
    pub source: &'a [u8],
    /// Empty if there is none.
    pub problem: &'a [u8],
}

impl<'a> Answer<'a> {
    pub fn read(bytes: &'a [u8]) -> Self {
        let mut texts = texts(bytes);
        let mut next = |or: &'a [u8]| texts.next().unwrap_or(or);
        Self { options: next(b""), source: next(b""), problem: next(b"clt gave no answer") }
    }
}

/// The folders `headers/1`, `headers/2` and so on. Each mirrors a part of the file system, so that `..` keeps working.
pub struct Headers {
    recording: PathBuf,
    copies: Vec<Mirror>,
}

struct Mirror {
    root: PathBuf,
    /// From the recording's folder.
    place: String,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Headers {
    pub fn new(recording: &Path) -> Self {
        Self { recording: recording.into(), copies: Vec::new() }
    }

    /// The question is a list of the working directory, the options, the source and any embedded headers.
    pub fn answer(&mut self, question: &[u8]) -> Vec<u8> {
        let mut texts = texts(question);
        let folder = Path::new(OsStr::from_bytes(texts.next().unwrap_or_default()));
        let options = String::from_utf8_lossy(texts.next().unwrap_or_default());
        let sources = Vec::from_iter(texts);
        let parts = match self.copy(folder, &options, &sources) {
            Ok((options, source)) => [options, source.unwrap_or_default(), String::new()],
            Err(problem) => [String::new(), String::new(), format!("{problem:#}")],
        };
        let mut answer = Vec::new();
        parts.iter().for_each(|part| put_text(&mut answer, part.as_bytes()));
        answer
    }

    /// The new options, and the source if that changes.
    fn copy(&mut self, folder: &Path, options: &str, sources: &[&[u8]]) -> anyhow::Result<(String, Option<String>)> {
        let source = String::from_utf8_lossy(&sources.join(&b'\n')).into_owned();
        let (paths, has_macros) = find(folder, options, &source)?;
        let searched = option_values(options, "-I").into_iter().map(|it| folder.join(it)).chain([folder.into()]);
        let searched = searched.map(|it| plain(&it)).filter(|it| paths.iter().any(|path| path.starts_with(it)));
        let folders = paths.iter().filter_map(|path| path.parent().map(Path::to_owned)).chain(searched);
        let Some(root) = folders.reduce(|a, b| a.iter().zip(&b).take_while(|(a, b)| a == b).map(|it| it.0).collect())
        else {
            return Ok((options.to_owned(), None));
        };
        let files = paths.iter().map(|path| Ok((path.clone(), fs::read(path)?))).collect::<anyhow::Result<_>>()?;
        let number = self.mirror_for(root, files);
        let mirror = &self.copies[number];
        for path in &paths {
            let (copy, text) = (self.recording.join(mirror.moved(path).unwrap_or_default()), &mirror.files[path]);
            copy.parent().map(fs::create_dir_all).transpose()?;
            fs::write(&copy, mirror.moved_includes(text).as_ref().map_or(&text[..], String::as_bytes))?;
        }
        let options = mirror.moved_options(folder, options);
        let moved_source = sources.first().and_then(|source| mirror.moved_includes(source));
        if has_macros {
            let (found, _) = find(&self.recording, &options, moved_source.as_ref().unwrap_or(&source))?;
            let outside = found.iter().find(|path| !path.starts_with(&self.recording));
            ensure!(outside.is_none(), "a macro names {} by its whole path", outside.unwrap_or(&mirror.root).display());
            ensure!(found.len() >= paths.len() || sources.len() > 1, "a macro names a header that cannot be moved");
        }
        Ok((options, moved_source))
    }

    /// Builds share a mirror, unless a header has changed between them.
    fn mirror_for(&mut self, root: PathBuf, files: BTreeMap<PathBuf, Vec<u8>>) -> usize {
        let suits = |mirror: &Mirror| {
            mirror.root == root && files.iter().all(|(path, text)| mirror.files.get(path).is_none_or(|old| old == text))
        };
        let number = self.copies.iter().position(suits).unwrap_or(self.copies.len());
        if number == self.copies.len() {
            self.copies.push(Mirror { root, place: format!("headers/{}", number + 1), files: BTreeMap::new() });
        }
        self.copies[number].files.extend(files);
        number
    }
}

/// The headers under any `#if`, and those that macros name on an ordinary device; and whether there are such macros.
fn find(folder: &Path, options: &str, source: &str) -> anyhow::Result<(BTreeSet<PathBuf>, bool)> {
    let forced = option_values(options, "-include").into_iter().map(|name| format!("#include \"{name}\"\n"));
    let mut search = Includes::new(folder, options);
    let text = search.expand(&forced.chain([source.to_owned()]).collect::<String>());
    let mut paths = BTreeSet::from_iter(search.tried.iter().filter(|path| path.is_file()).map(|path| plain(path)));
    let has_macros = includes(&text).any(|include| include.is_macro);
    if has_macros {
        let named = sources::read(source, folder, options).map(|program| program.headers);
        paths.extend(named.map_err(anyhow::Error::msg).context("a macro names a header")?.iter().map(|it| plain(it)));
    }
    Ok((paths, has_macros))
}

/// Without `.` and `..`.
fn plain(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut done, part| {
        match part {
            Component::ParentDir => _ = done.pop(),
            _ => done.push(part),
        }
        done
    })
}

impl Mirror {
    fn moved(&self, path: &Path) -> Option<String> {
        let inside = Path::new(&self.place).join(plain(path).strip_prefix(&self.root).ok()?);
        Some(inside.to_str()?.trim_end_matches('/').to_owned())
    }

    /// `None` unless it includes a header by its whole path.
    fn moved_includes(&self, text: &[u8]) -> Option<String> {
        let text = str::from_utf8(text).ok()?;
        let (mut moved, mut copied) = (String::new(), 0);
        for include in includes(text).filter(|it| self.files.contains_key(&plain(it.name.as_ref()))) {
            let directive = format!("#include \"{}\"", self.moved(include.name.as_ref())?);
            moved.extend([text.get(copied..include.place.start)?, &directive]);
            copied = include.place.end;
        }
        (copied > 0).then(|| moved + &text[copied..])
    }

    fn moved_options(&self, folder: &Path, options: &str) -> String {
        let moved = |word: &str| self.moved(&folder.join(word.trim_matches('"'))).map(|path| quoted(&path, "\""));
        let (mut kept, mut words) = (Vec::new(), words(options));
        while let Some(word) = words.next() {
            let flag = ["-I", "-include"].into_iter().find_map(|flag| Some((flag, word.strip_prefix(flag)?)));
            match flag.map(|(flag, joined)| (flag, if joined.is_empty() { words.next().unwrap_or("") } else { joined }))
            {
                // One without a header of this build would tie the recording to this machine for nothing.
                Some(("-I", path)) => kept.extend(moved(path).map(|path| format!("-I {path}"))),
                Some((flag, path)) if path.contains('/') => {
                    kept.push(format!("{flag} {}", moved(path).unwrap_or_else(|| path.to_owned())));
                }
                Some((flag, name)) => kept.push(format!("{flag} {name}")),
                None => kept.push(self.moved_definition(word).unwrap_or_else(|| word.to_owned())),
            }
        }
        kept.extend(self.moved(folder).map(|path| include_option(&path)));
        kept.push("-I .".to_owned());
        kept.join(" ")
    }

    /// For a macro whose value is the whole path of a header, or of a folder with some.
    fn moved_definition(&self, word: &str) -> Option<String> {
        let path = word.split_once('=')?.1.trim_matches(['"', '\\', '\'']);
        self.files.keys().any(|header| header.starts_with(path) && path.starts_with('/')).then_some(())?;
        let slash = if path.ends_with('/') { "/" } else { "" };
        Some(word.replacen(path, &(self.moved(path.as_ref())? + slash), 1))
    }
}

/// As they are written, with their quotes.
fn words(options: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let is_gap = move |letter: char| {
        is_quoted ^= letter == '"';
        letter.is_whitespace() && !is_quoted
    };
    options.split(is_gap).filter(|word| !word.is_empty())
}
