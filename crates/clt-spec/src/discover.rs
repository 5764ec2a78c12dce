//! Finds the specs under some paths, each with its suite and its id.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use clt_outcome::{Finding, Severity};
use clt_syntax::Sources;
use walkdir::WalkDir;

use crate::file::{about_path, ending, is_hidden, unreadable};
use crate::libraries::{Heading, Shelf};
use crate::suite::{self, Suite};
use crate::{FileText, Format, Spec, SpecText, recognise};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub other_format: Option<OtherFormat>,
}

/// Tests that another reader loads.
#[derive(Clone, Copy, Debug)]
pub struct OtherFormat {
    pub format: Format,
    /// In lower case, without the point. Of files that differ only in these, the first has the shorter id.
    pub endings: &'static [&'static str],
    /// Whether a file that was found in a folder is a test. One that is named always is.
    pub counts: fn(&Path) -> bool,
}

/// The specs in the order named, a folder's by name, each once, and what was wrong with the paths that gave none.
pub fn discover(paths: &[PathBuf], options: &Options) -> (Vec<SpecText>, Vec<Finding>) {
    let mut search =
        Search { options: *options, here: std::env::current_dir().unwrap_or_default(), ..Search::default() };
    for path in paths {
        match path.canonicalize() {
            Ok(real) if real.is_dir() => search.folder(path, &real),
            Ok(real) => search.named(path, &real),
            Err(error) => search.findings.push(unreadable(path, error)),
        }
    }
    search.separate_ids();
    (search.specs, search.findings)
}

/// A suite that has been found.
struct Home {
    text: Arc<FileText>,
    suite: Suite,
}

impl Home {
    fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.text.folder()).unwrap_or(path)
    }

    fn is_known_result(&self, path: &Path) -> bool {
        self.relative(path).starts_with(suite::KNOWN_FOLDER)
    }

    fn id(&self, stem: &Path) -> String {
        let folder = self.text.folder().file_name().unwrap_or_default().to_string_lossy();
        format!("{}/{}", self.suite.name().unwrap_or(&folder), self.relative(stem).display())
    }
}

/// The id of a file outside any suite: the last `parts` of its path.
fn loose_id(stem: &Path, parts: usize) -> String {
    let names: Vec<_> = stem.iter().skip(1).map(|name| name.to_string_lossy()).collect();
    names[names.len().saturating_sub(parts)..].join("/")
}

fn warning(path: impl AsRef<Path>, title: String, help: &str) -> Finding {
    Finding { severity: Severity::Warning, ..about_path(path, title, help) }
}

/// A real path and the file of the suite that it counts for. What is linked into two suites has an id in each.
type Visit = (PathBuf, Option<PathBuf>);

fn visit(real: &Path, home: Option<&Home>) -> Visit {
    (real.to_owned(), home.map(|home| home.text.path.clone()))
}

#[derive(Default)]
struct Search {
    options: Options,
    here: PathBuf,
    specs: Vec<SpecText>,
    findings: Vec<Finding>,
    /// The folders that were entered and the files that were taken or refused.
    seen: HashSet<Visit>,
    homes: HashMap<PathBuf, Option<Rc<Home>>>,
    shelf: Shelf,
}

impl Search {
    /// The suite of what is in `folder`.
    fn home(&mut self, folder: &Path) -> Option<Rc<Home>> {
        if let Some(known) = self.homes.get(folder) {
            return known.clone();
        }
        let path = folder.join(suite::FILE_NAME);
        let home = if path.symlink_metadata().is_ok() { self.read_home(path) } else { self.home(folder.parent()?) };
        self.homes.insert(folder.to_owned(), home.clone());
        home
    }

    /// Its mistakes are left for the loading of its specs to report.
    fn read_home(&mut self, path: PathBuf) -> Option<Rc<Home>> {
        let text = FileText::read(path.strip_prefix(&self.here).unwrap_or(&path));
        let text = FileText { path, ..text.map_err(|finding| self.findings.push(finding)).ok()? };
        Some(Rc::new(Home { suite: Suite::read(&text, Default::default(), &mut Vec::new()), text: Arc::new(text) }))
    }

    /// A link's target counts as the file's place, unless only the link itself is in a suite.
    fn place(&mut self, link: &Path, real: &Path) -> (PathBuf, Option<Rc<Home>>) {
        let in_suite = [real, link].into_iter().find_map(|path| Some((path, self.home(path.parent()?)?)));
        in_suite.map_or_else(|| (real.to_owned(), None), |(path, home)| (path.to_owned(), Some(home)))
    }

    fn other_format(&self, path: &Path) -> Option<OtherFormat> {
        self.options.other_format.filter(|other| ending(path).is_some_and(|ending| other.endings.contains(&&*ending)))
    }

    fn format(&self, path: &Path) -> Option<Format> {
        Format::of(path).or_else(|| Some(self.other_format(path)?.format))
    }

    fn named(&mut self, shown: &Path, real: &Path) {
        let (path, home) = self.place(&link_path(shown, real), real);
        if let Some(home) = home.as_ref().filter(|home| home.text.path == path) {
            return self.check_suite(&home.text);
        }
        if home.as_ref().is_some_and(|home| home.is_known_result(&path)) {
            let title = format!("{} lists known results, and is not a spec", shown.display());
            return self.findings.push(warning(shown, title, "its suite's specs use it when they run"));
        }
        let Some(format) = self.format(shown) else {
            let title = format!("{} is not a spec", shown.display());
            return self.findings.push(about_path(
                shown,
                title,
                "a spec's name ends in .yaml, .yml or .toml, and a piglit test's in .cl or .program_test",
            ));
        };
        let Some(file) = self.read(shown, visit(real, home.as_deref())) else { return };
        let heading = Heading::of(&file.text, format);
        let text = self.spec_text(FileText { path, ..file }, format, &heading, home);
        if heading.is_library && !heading.has_cases {
            return self.check_library(&text);
        }
        self.specs.push(text);
    }

    /// Only the mistakes in its keys and imports show without a case.
    fn check_library(&mut self, text: &SpecText) {
        self.findings.extend(Spec::library_mistakes(text));
        let title = format!("{} is a library, and holds no case", text.file.name);
        self.findings.push(warning(&text.file.name, title, "name a spec that imports it"));
    }

    fn check_suite(&mut self, text: &FileText) {
        let (mut sources, mut mistakes) = (Sources::default(), Vec::new());
        Suite::read(text, sources.add(text.source()), &mut mistakes).api(&mut mistakes);
        self.findings.extend(mistakes.into_iter().map(|mistake| mistake.resolve(&sources)));
    }

    fn folder(&mut self, shown: &Path, real: &Path) {
        let root = self.place(&link_path(shown, real), real).0;
        let mut walk = WalkDir::new(shown).follow_links(true).sort_by_file_name().into_iter();
        let is_ignored = |home: &Home, path: &Path| {
            home.suite.ignores(home.relative(path)) && !home.suite.ignores(home.relative(&root))
        };
        while let Some(entry) = walk.next() {
            let (path, is_folder, hidden) = match &entry {
                Ok(entry) => (entry.path(), entry.file_type().is_dir(), is_hidden(entry)),
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => (error.path().unwrap_or(shown), false, false),
            };
            let is_candidate = self.format(path).is_some() && !path.ends_with(suite::FILE_NAME);
            if !is_folder && (hidden || !is_candidate && !path.is_dir()) {
                continue;
            }
            let link = root.join(path.strip_prefix(shown).unwrap_or(path));
            let real = link.canonicalize().unwrap_or_else(|_| link.clone());
            let (place, home) = self.place(&link, &real);
            let left_out =
                hidden || home.as_ref().is_some_and(|home| home.is_known_result(&place) || is_ignored(home, &place));
            match &entry {
                Ok(entry) if is_folder => {
                    // Build folders, such as Cargo's, mark themselves with this file.
                    let is_cache = entry.depth() > 0 && real.join("CACHEDIR.TAG").exists();
                    if left_out || is_cache || !self.seen.insert(visit(&real, home.as_deref())) {
                        walk.skip_current_dir();
                    }
                }
                _ if left_out => {}
                Ok(_) => self.found(path, &real, place, home),
                Err(_) if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) => {}
                Err(error) => {
                    self.findings.push(unreadable(path, error.io_error().map(ToString::to_string).unwrap_or_default()))
                }
            }
        }
    }

    fn found(&mut self, shown: &Path, real: &Path, path: PathBuf, home: Option<Rc<Home>>) {
        let Some(format) = self.format(shown) else { return };
        let other = self.other_format(shown);
        if other.is_some_and(|other| !(other.counts)(shown)) {
            return;
        }
        let Some(file) = self.read(shown, visit(real, home.as_deref())) else { return };
        let heading = Heading::of(&file.text, format);
        let is_library = heading.is_library && !heading.has_cases;
        if !is_library && (other.is_some() || recognise::is_spec(&file.text, format)) {
            let text = self.spec_text(FileText { path, ..file }, format, &heading, home);
            return self.specs.push(text);
        }
        // It may yet be named.
        self.seen.remove(&visit(real, home.as_deref()));
        if let Some(home) = home.filter(|_| !is_library) {
            let title = format!("{} does not look like a spec, and is passed over", shown.display());
            self.findings.push(warning(
                shown,
                title,
                &format!("list it under `ignore` in {}, or name it to see its mistakes", home.text.name),
            ));
        }
    }

    /// `None` if it has been read before, or cannot be.
    fn read(&mut self, shown: &Path, visit: Visit) -> Option<FileText> {
        let is_text = visit.0.to_str().and(shown.to_str()).is_some();
        if !self.seen.insert(visit) {
            return None;
        }
        let file = match is_text {
            true => FileText::read(shown),
            false => Err(about_path(shown, format!("the path {} is not UTF-8", shown.display()), "rename it")),
        };
        file.map_err(|finding| self.findings.push(finding)).ok()
    }

    fn spec_text(&mut self, file: FileText, format: Format, heading: &Heading, home: Option<Rc<Home>>) -> SpecText {
        let stem = self.stem(&file.path);
        let id = home.as_ref().map_or_else(|| loose_id(&stem, 2), |home| home.id(&stem));
        let suite = home.map(|home| home.text.clone());
        let libraries = self.shelf.libraries(&file, &heading.imports, &self.here);
        SpecText { id, file, format, suite, libraries, started_in: self.here.clone() }
    }

    /// The path without its ending, which a file of the other format keeps if a neighbour would have its id.
    fn stem(&self, path: &Path) -> PathBuf {
        let has_rival = self.other_format(path).is_some_and(|other| {
            let earlier = other.endings.iter().take_while(|earlier| ending(path).is_some_and(|own| own != **earlier));
            ["yaml", "yml", "toml"].iter().chain(earlier).any(|ending| path.with_extension(ending).exists())
        });
        if has_rival { path.to_owned() } else { path.with_extension("") }
    }

    /// Files outside suites that share an id get their whole path as one. Any others that do are refused.
    fn separate_ids(&mut self) {
        let mut folders: HashMap<String, HashSet<PathBuf>> = HashMap::new();
        for spec in &self.specs {
            folders.entry(spec.id.clone()).or_default().insert(spec.file.folder().to_owned());
        }
        let mut specs = std::mem::take(&mut self.specs);
        for spec in specs.iter_mut().filter(|spec| spec.suite.is_none() && folders[&spec.id].len() > 1) {
            let title = format!("the id of {} is its whole path, since another file has `{}`", spec.file.name, spec.id);
            self.findings.push(warning(
                &spec.file.name,
                title,
                "for short and lasting ids, put a clt.toml in a folder above both",
            ));
            spec.id = loose_id(&self.stem(&spec.file.path), usize::MAX);
        }
        self.specs = specs;
        let mut owners: HashMap<String, String> = HashMap::new();
        self.specs.retain(|spec| {
            let Some(first) = owners.get(&spec.id) else {
                owners.insert(spec.id.clone(), spec.file.name.clone());
                return true;
            };
            let title = format!("{first} and {} have the same id, `{}`", spec.file.name, spec.id);
            self.findings.push(about_path(
                &spec.file.name,
                title,
                "rename one of the files or, if they are in two suites, one of those",
            ));
            false
        });
    }
}

/// The absolute path by which `path` is reached, with its links kept, unless a `..` makes that unclear.
fn link_path(path: &Path, real: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).ok();
    absolute.filter(|path| path.iter().all(|part| part != "..")).unwrap_or_else(|| real.to_owned())
}
