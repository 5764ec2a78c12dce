//! Gives the binary a digest of the sources, by which a runner knows a worker that was built from others.

use std::{fs, io};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

fn main() -> io::Result<()> {
    let mut hasher = Sha256::new();
    let is_code = |entry: &walkdir::DirEntry| match entry.depth() {
        2 => entry.file_name() == "src" || entry.file_name() == "data",
        depth => depth == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."),
    };
    for entry in WalkDir::new("..").sort_by_file_name().into_iter().filter_entry(is_code) {
        let entry = entry?;
        if entry.depth() == 2 {
            println!("cargo::rerun-if-changed={}", entry.path().display());
        } else if entry.file_type().is_file() {
            hasher.update(fs::read(entry.path())?);
        }
    }
    println!("cargo::rustc-env=CLT_SOURCES={:.12}", format!("{:x}", hasher.finalize()));
    Ok(())
}
