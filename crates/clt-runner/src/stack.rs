//! Names the frames that a crashed worker has noted. It runs on that worker's machine, where the libraries are.

use std::collections::BTreeMap;
use std::sync::Mutex;

use blazesym::symbolize::source::{Elf, Source};
use blazesym::symbolize::{CodeInfo, Input, Symbolizer};
use clt_outcome::StackFrame;

use crate::lock;

/// The outermost frames that only lead from clt to the driver, or start a thread.
const WAYS_IN: [&str; 4] = ["libc.so", "libffi", "libpthread", "ld-linux"];

/// Each line has an offset in hexadecimal, a space and a path.
pub fn name_frames(notes: &[u8]) -> Vec<StackFrame> {
    // A library's debugging data takes long to read, and most crashes of a run come again.
    static NAMED: Mutex<BTreeMap<(String, u64), Vec<StackFrame>>> = Mutex::new(BTreeMap::new());
    let bare = |line: &str| {
        let (offset, module) = line.split_once(' ')?;
        Some(StackFrame { module: module.into(), offset: u64::from_str_radix(offset, 16).ok()?, ..Default::default() })
    };
    let mut frames: Vec<_> = String::from_utf8_lossy(notes).lines().filter_map(bare).collect();
    let is_way_in = |frame: &StackFrame| WAYS_IN.iter().any(|name| frame.module_name().starts_with(name));
    frames.truncate(frames.iter().rposition(|frame| !is_way_in(frame)).map_or(frames.len(), |last| last + 1));
    let symbolizer = Symbolizer::builder().enable_demangling(false).build();
    let named = |frame: StackFrame| {
        lock(&NAMED).entry((frame.module.clone(), frame.offset)).or_insert_with(|| name(&symbolizer, frame)).clone()
    };
    frames.into_iter().flat_map(named).collect()
}

/// With a frame before it for each function that was inlined there.
fn name(symbolizer: &Symbolizer, bare: StackFrame) -> Vec<StackFrame> {
    let found = symbolizer.symbolize_single(&Source::Elf(Elf::new(&bare.module)), Input::VirtOffset(bare.offset));
    // In a stripped library, the nearest symbol is often another function's.
    let symbol = found.ok().and_then(|it| it.into_sym()).filter(|it| it.size.is_some_and(|size| it.offset < size));
    let Some(symbol) = symbol else { return vec![bare] };
    let frame = |function: &str, code: Option<&CodeInfo>| {
        let source = code.and_then(|code| Some(format!("{}:{}", code.to_path().display(), code.line?)));
        StackFrame { function: demangled(function), source: source.unwrap_or_default(), ..bare.clone() }
    };
    let inlined = symbol.inlined.iter().rev().map(|it| frame(&it.name, it.code_info.as_ref()));
    inlined.chain([frame(&symbol.name, symbol.code_info.as_deref())]).collect()
}

/// Only a whole symbol: to C++, the name of the C function `rc` is the type `char restrict`.
fn demangled(name: &str) -> String {
    let of_rust = rustc_demangle::try_demangle(name).ok().map(|name| format!("{name:#}"));
    let of_cpp = || cpp_demangle::Symbol::new(name).ok().filter(|_| name.starts_with("_Z"))?.demangle().ok();
    of_rust.or_else(of_cpp).unwrap_or_else(|| name.into())
}

#[test]
fn only_mangled_names_are_demangled() {
    assert_eq!(
        ["rc", "_ZN4acme4fillEi", "_ZN4acme4fill17h0123456789abcdefE"].map(demangled),
        ["rc", "acme::fill(int)", "acme::fill"]
    );
}
