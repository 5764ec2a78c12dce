//! JSON Schemas for editors, from the table of keys.

use serde_json::{Map, Value, json};

use crate::keys::{Key, Shape, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SchemaKind {
    Spec,
    Suite,
    Known,
}

impl SchemaKind {
    pub const ALL: [Self; 3] = [Self::Spec, Self::Suite, Self::Known];

    /// Its name under `schema/`.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Spec => "spec.json",
            Self::Suite => "suite.json",
            Self::Known => "known.json",
        }
    }
}

/// The schema as JSON text. It is draft 7, which both YAML and TOML editors read.
pub fn schema(kind: SchemaKind) -> String {
    let (table, title) = match kind {
        SchemaKind::Spec => (Table::File, "clt spec"),
        SchemaKind::Suite => (Table::Suite, "clt suite (clt.toml)"),
        SchemaKind::Known => (Table::KnownFile, "clt known results"),
    };
    let mut definitions = Definitions::default();
    let mut schema = definitions.table(table);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(title);
    schema["definitions"] = Value::Object(definitions.0);
    format!("{schema:#}\n")
}

#[derive(Default)]
struct Definitions(Map<String, Value>);

impl Definitions {
    fn reference(&mut self, name: &str, define: impl FnOnce(&mut Self) -> Value) -> Value {
        if !self.0.contains_key(name) {
            // A definition may refer to itself.
            self.0.insert(name.to_owned(), Value::Null);
            self.0[name] = define(self);
        }
        json!({ "$ref": format!("#/definitions/{name}") })
    }

    fn table(&mut self, table: Table) -> Value {
        let properties: Map<_, _> = table.keys().map(|key| (key.name.to_owned(), self.property(key))).collect();
        let mut schema =
            json!({ "type": "object", "additionalProperties": false, "minProperties": 1, "properties": properties });
        let required: Vec<_> = table.keys().filter(|key| key.required).map(|key| key.name).collect();
        if !required.is_empty() {
            schema["required"] = json!(required);
        }
        schema
    }

    fn property(&mut self, key: &Key) -> Value {
        let mut schema = self.shape(key.shape, key);
        // Draft 7 ignores whatever stands beside a reference.
        if schema.get("$ref").is_some() {
            schema = json!({ "allOf": [schema] });
        }
        schema["description"] = json!(key.about);
        schema
    }

    fn shape(&mut self, shape: Shape, key: &Key) -> Value {
        match shape {
            Shape::Text | Shape::AnyText => json!({ "type": ["string", "number", "boolean"] }),
            // YAML reads `NULL` as its own null.
            Shape::Expression => json!({ "type": ["string", "number", "boolean", "null"] }),
            Shape::Word(words) => {
                let typed = words.iter().filter_map(|word| word.parse::<Value>().ok());
                let listed = json!({ "enum": typed.chain(words.iter().map(|word| json!(word))).collect::<Vec<_>>() });
                if key.may_be_pasted() { json!({ "anyOf": [listed, { "type": "string", "pattern": "[$][{]" }] }) } else { listed }
            }
            Shape::Data => self.reference("data", |this| {
                json!({ "anyOf": [this.shape(Shape::Expression, key), { "type": "array", "items": this.shape(Shape::Data, key) }] })
            }),
            Shape::Axis => json!({ "anyOf": [self.shape(Shape::Data, key), self.shape(Shape::Named(&Shape::Data), key)] }),
            Shape::Several(item) => json!({ "anyOf": [self.shape(*item, key), self.shape(Shape::List(item), key)] }),
            Shape::List(item) => {
                json!({ "type": "array", "minItems": u8::from(!key.may_be_empty_list), "items": self.shape(*item, key) })
            }
            Shape::Named(value) => {
                json!({ "type": "object", "minProperties": 1, "additionalProperties": self.shape(*value, key) })
            }
            Shape::Map(table) => self.reference(&format!("{table:?}").to_lowercase(), |this| this.table(table)),
        }
    }
}
