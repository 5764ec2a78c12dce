//! Makes the relative paths in a case start from another folder.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use clt_syntax::Span;
use clt_syntax::ast::{Argument, Expr, ExprKind, Part, Template};
use regex::{Captures, Regex};

use crate::visit::Visitor;
use crate::{Case, Program};

/// The way from `folder` to `path`, both of them real.
pub fn relative(path: &Path, folder: &Path) -> String {
    let shared = path.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let way: PathBuf = folder.iter().skip(shared).map(|_| "..".as_ref()).chain(path.iter().skip(shared)).collect();
    if way.as_os_str().is_empty() { ".".into() } else { way.display().to_string() }
}

/// The option that makes a compiler search this folder.
pub fn include_option(folder: &str) -> String {
    format!("-I {}", quoted(folder, "\""))
}

/// Quotes only where it must, since some drivers do not find a quoted folder.
pub fn quoted(path: &str, quote: &str) -> String {
    if path.contains(char::is_whitespace) { format!("{quote}{path}{quote}") } else { path.to_owned() }
}

/// Puts `way` before the relative paths of `-I` and `-include`, in build options or in text that quotes them, where
/// `quote` is how a double quote is written. One that starts with an inserted value is left alone, as it may be absolute.
pub fn rebase_headers(options: &str, way: &str, quote: &str) -> String {
    static PATH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"((?:^|[\s"])(?:-I\s*|-include\s+))(\\?")?([^/\s"\\$][^\s"\\$]*)"#).expect("a valid pattern")
    });
    let rebased = |found: &Captures| match (found.get(2), format!("{way}/{}", &found[3])) {
        (Some(opening), path) => format!("{}{}{path}", &found[1], opening.as_str()),
        (None, path) => format!("{}{}", &found[1], quoted(&path, quote)),
    };
    PATH.replace_all(options, rebased).into()
}

/// Puts a way before each relative path, if `way_of` has one for the place where that is written.
pub fn rebase<'w>(case: &mut Case, way_of: impl Fn(Span) -> Option<&'w str>) {
    let mut names = case.lets.iter().map(|named| &named.0).chain(case.texts.iter().map(|named| &named.0));
    let is_scratch_given = names.all(|name| &*name.name != "scratch");
    let way_of = |span| way_of(span).map(|folder| Way { folder, is_scratch_given });
    let programs = match &mut case.program {
        Some(Program::SourceFiles(paths)) => &mut paths[..],
        Some(Program::IlFile(path)) => std::slice::from_mut(path),
        _ => &mut [],
    };
    for path in programs.iter_mut().chain(&mut case.reference_file) {
        way_of(path.span).into_iter().for_each(|way| prefix(path, way));
    }
    if let Some(options) = &mut case.options
        && let Some(way) = way_of(options.span)
    {
        rebase_options(options, way);
    }
    if case.function("file").is_some() {
        return;
    }
    let is_moved = |expr: &Expr| match &expr.kind {
        ExprKind::Call(function, _) => expr.as_file().is_some() && way_of(function.span).is_some(),
        _ => false,
    };
    let change = |expr: &mut Expr| {
        let ExprKind::Call(function, arguments) = &mut expr.kind else { return };
        let path = &mut Arc::make_mut(arguments)[0].value;
        let mut text = match &path.kind {
            ExprKind::Text(text) => text.clone(),
            _ => Template { parts: [Part::Insert(path.clone())].into(), span: path.span },
        };
        way_of(function.span).into_iter().for_each(|way| prefix(&mut text, way));
        path.kind = ExprKind::Text(text);
    };
    Visitor { wants: &is_moved, change: &change }.case(case);
}

#[derive(Clone, Copy)]
struct Way<'a> {
    folder: &'a str,
    /// Whether `scratch` is the case's scratch folder, and no name of the spec's own.
    is_scratch_given: bool,
}

fn prefix(path: &mut Template, way: Way) {
    let mut parts = path.parts.to_vec();
    match parts.first_mut() {
        Some(Part::Literal { text, .. }) if text.starts_with('/') => return,
        Some(Part::Literal { text, .. }) => *text = format!("{}/{text}", way.folder).into(),
        _ => drop(parts.splice(0..0, unless_absolute(path.clone(), way))),
    }
    path.parts = parts.into();
}

fn rebase_options(options: &mut Template, way: Way) {
    let (mut parts, mut awaits_path) = (Vec::new(), false);
    for mut part in options.parts.iter().cloned() {
        match &mut part {
            Part::Literal { text, .. } => {
                awaits_path = matches!(text.split_whitespace().last(), Some("-I" | "-include"));
                *text = rebase_headers(text, way.folder, "\"").into();
            }
            Part::Insert(_) if std::mem::take(&mut awaits_path) => {
                let (path, folder) =
                    (Template { parts: [part.clone()].into(), span: options.span }, quoted(way.folder, "\""));
                parts.extend(unless_absolute(path, Way { folder: &folder, ..way }));
            }
            Part::Insert(_) => {}
        }
        parts.push(part);
    }
    options.parts = parts.into();
}

/// What to put before a path that shows only when it is evaluated.
fn unless_absolute(path: Template, way: Way) -> Option<Part> {
    if way.is_scratch_given && path.inserts().next().and_then(Expr::as_name) == Some("scratch") {
        return None;
    }
    let span = path.span;
    let expr = |kind| Expr { kind, span };
    let text = |text: &str| expr(ExprKind::Text(Template::plain(text, span)));
    let call = |name: &str, arguments: Vec<Expr>| {
        let arguments = arguments.into_iter().map(|value| Argument { name: None, value }).collect();
        expr(ExprKind::Call(Arc::new(expr(ExprKind::Name(name.into()))), arguments))
    };
    let is_absolute = call("matches", vec![expr(ExprKind::Text(path)), text("^/.*")]);
    Some(Part::Insert(call("if", vec![is_absolute, text(""), text(&format!("{}/", way.folder))])))
}
