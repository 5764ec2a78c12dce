//! A suite's `clt.toml`.

use std::path::Path;
use std::sync::Arc;

use clt_api::{Additions, Api, QueryDeclaration, SpannedText};
use clt_syntax::document::{self, Node, Pair};
use clt_syntax::{Diagnostic, FileId, Text};

use crate::keys::{SUITE_DEFAULTS, Table};
use crate::{ContextSharing, Fields, FileText, matches_glob};

pub const FILE_NAME: &str = "clt.toml";
pub const KNOWN_FOLDER: &str = "known";

#[derive(Default)]
pub struct Suite(Fields);

impl Suite {
    pub fn read(text: &FileText, file: FileId, mistakes: &mut Vec<Diagnostic>) -> Self {
        // An empty file is enough to mark a suite.
        if text.text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#')) {
            return Self::default();
        }
        let root = document::toml(&text.text, file, mistakes);
        Self(root.map(|root| Table::Suite.fields(&root, mistakes)).unwrap_or_default())
    }

    pub fn name(&self) -> Option<&str> {
        Some(self.0.text("name")?.as_str().trim())
    }

    /// Whether `ignore` names this path, which is relative to the suite, or a folder above it. As in `.gitignore`, a
    /// pattern without a slash inside matches at any depth.
    pub fn ignores(&self, path: &Path) -> bool {
        self.0.items("ignore").iter().filter_map(Node::as_text).any(|written| {
            let written = written.as_str().trim_end_matches('/');
            let pattern = written.trim_start_matches("./").trim_start_matches("**/").trim_start_matches('/');
            path.ancestors().take_while(|path| path.file_name().is_some()).any(|path| {
                let anywhere = written.starts_with("**/") || !written.contains('/');
                let path = path.to_string_lossy();
                matches_glob(pattern, &path) || anywhere && matches_glob(&format!("*/{pattern}"), &path)
            })
        })
    }

    pub fn tags_on_request(&self) -> Vec<String> {
        self.0.items("on_request").iter().filter_map(Node::as_text).map(|tag| tag.as_str().trim().into()).collect()
    }

    pub fn context_sharing(&self) -> ContextSharing {
        self.0.text("share_context").and_then(|word| ContextSharing::named(word.as_str().trim())).unwrap_or_default()
    }

    pub fn renamed_file(&self) -> Option<&str> {
        Some(self.0.text("renamed")?.as_str().trim())
    }

    pub fn defaults(&self) -> Fields {
        Fields(SUITE_DEFAULTS.iter().filter_map(|key| self.0.field(key.name)).cloned().collect())
    }

    pub fn api(&self, mistakes: &mut Vec<Diagnostic>) -> Arc<Api> {
        let Some(node) = self.0.get("api") else { return Api::core() };
        let api = Table::Api.fields(node, mistakes);
        let named =
            |key| api.pairs(key).iter().filter_map(|pair| Some((entry(&pair.key), entry(pair.value.as_text()?))));
        let additions = Additions {
            constants: named("constants").collect(),
            types: named("types").collect(),
            handles: named("handles").collect(),
            queries: api.pairs("queries").iter().filter_map(|pair| query(pair, mistakes)).collect(),
            functions: api.items("functions").iter().filter_map(Node::as_text).map(entry).collect(),
        };
        Api::extended(&additions).unwrap_or_else(|found| {
            mistakes.extend(found);
            Api::core()
        })
    }
}

fn entry(text: &Text) -> SpannedText {
    SpannedText { text: text.as_str().to_owned(), span: text.whole() }
}

fn query(pair: &Pair, mistakes: &mut Vec<Diagnostic>) -> Option<QueryDeclaration> {
    let fields = Table::Query.fields(&pair.value, mistakes);
    let get = |key| fields.text(key).map(entry);
    Some(QueryDeclaration {
        name: entry(&pair.key),
        value: get("value")?,
        object: get("object")?,
        ty: get("type")?,
        function: get("function"),
    })
}
