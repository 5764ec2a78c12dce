//! The files that sources include, which the program must bring along.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::text::{string, string_lines};
use crate::limits;

/// All the sources and build options of a case.
#[derive(Default)]
pub struct Headers {
    pub sources: Vec<Vec<u8>>,
    pub options: Vec<String>,
}

impl Headers {
    /// The statements that write the files, or what keeps them from being written.
    pub fn statements(&self, folder: &Path) -> Result<Vec<String>, String> {
        let files = self.files(folder)?;
        let depth = |path: &PathBuf| path.components().filter(|part| *part == Component::ParentDir).count();
        // The real names, since a path may climb out of a folder and into it again.
        let names: Vec<_> = folder.iter().skip(1).map(|name| name.to_string_lossy()).collect();
        let depth = files.keys().map(depth).max().unwrap_or(0);
        let start = ["."].into_iter().chain(names[names.len().saturating_sub(depth)..].iter().map(|name| &**name));
        let start = string(start.collect::<Vec<_>>().join("/"));
        let write = |(path, contents): (&PathBuf, &Vec<u8>)| {
            let name = string(path.as_os_str().as_encoded_bytes());
            format!("write_header({start}, {name},{}, {});", string_lines(contents), contents.len())
        };
        match depth > names.len() {
            true => Err("a header above the root folder".to_owned()),
            false => Ok(files.iter().map(write).collect()),
        }
    }

    fn values_of(&self, flag: &str) -> Vec<PathBuf> {
        self.options.iter().flat_map(|options| clt_source::option_values(options, flag)).map(PathBuf::from).collect()
    }

    /// Every file that a search could meet, so that the compiler's own order of search decides as it did.
    fn files(&self, folder: &Path) -> Result<BTreeMap<PathBuf, Vec<u8>>, String> {
        let search = [vec![PathBuf::new()], self.values_of("-I")].concat();
        let mut wanted = self.values_of("-include");
        for source in &self.sources {
            wanted.extend(included_by(source)?);
        }
        let mut wanted: Vec<_> = wanted.into_iter().map(|name| (PathBuf::new(), name)).collect();
        let mut files = BTreeMap::new();
        while let Some((beside, name)) = wanted.pop() {
            for path in search.iter().chain([&beside]).map(|place| place.join(&name)) {
                let path: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
                if files.contains_key(&path) || !folder.join(&path).is_file() {
                    continue;
                }
                if path.is_absolute() {
                    return Err(format!("the header {}, whose path is absolute", path.display()));
                }
                if files.len() == limits::HEADERS {
                    return Err(format!("more than {} headers", limits::HEADERS));
                }
                let contents = std::fs::read(folder.join(&path))
                    .map_err(|error| format!("the header {}: {error}", path.display()))?;
                let beside = path.parent().unwrap_or(&path);
                wanted.extend(included_by(&contents)?.into_iter().map(|name| (beside.to_owned(), name)));
                files.insert(path, contents);
            }
        }
        Ok(files)
    }
}

fn included_by(source: &[u8]) -> Result<Vec<PathBuf>, String> {
    let name = |include: clt_source::Include| match include.is_macro {
        false => Ok(include.name.into()),
        true => Err(format!("an #include of the macro {}", include.name)),
    };
    clt_source::includes(&String::from_utf8_lossy(source)).map(name).collect()
}
