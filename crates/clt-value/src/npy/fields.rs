//! Fits the records of a file to a spec's struct, field by field.

use std::sync::Arc;

use super::dtype::type_code;
use crate::{Array, Error, Field, StructType, Type};

/// Bytes that go from a record into a struct.
struct Move {
    from: usize,
    to: usize,
    bytes: usize,
}

/// Records as the struct that is wanted, with its padding zero. Any other array stays as it is.
pub fn fit(array: Array, wanted: Option<&Type>) -> Result<Array, Error> {
    let (Type::Struct(stored), Some(element @ Type::Struct(layout))) = (&array.element, wanted) else {
        return Ok(array);
    };
    let moves = moves(stored, layout, "")?;
    let mut bytes = vec![0; Array::size_of(element, &array.dimensions)?];
    for (record, filled) in array.bytes.chunks_exact(stored.size).zip(bytes.chunks_exact_mut(layout.size)) {
        moves.iter().for_each(|it| filled[it.to..][..it.bytes].copy_from_slice(&record[it.from..][..it.bytes]));
    }
    Ok(Array { element: element.clone(), dimensions: array.dimensions, bytes: Arc::new(bytes) })
}

/// `path` leads to these structs, and ends in a dot unless it is empty.
fn moves(stored: &StructType, wanted: &StructType, path: &str) -> Result<Vec<Move>, Error> {
    let name = &wanted.name;
    let mut moves = Vec::new();
    for field in &wanted.fields {
        let path = format!("{path}{}", field.name);
        let source = stored.fields.iter().find(|source| source.name == field.name).ok_or_else(|| {
            let names: Vec<_> = stored.fields.iter().map(|field| format!("`{}`", field.name)).collect();
            Error(format!("`{name}` has the field `{path}`, and the file has only {}", names.join(", ")))
        })?;
        let code = |field: &Field| field.element.scalar().map(type_code);
        if code(source) != code(field) || shape(source) != shape(field) {
            let (stored, wanted) = (declared(source), declared(field));
            return Err(Error(format!("the field `{path}` is `{stored}` in the file, and `{wanted}` in `{name}`")));
        }
        let (inner, stride) = match (&source.element, &field.element) {
            (Type::Struct(stored), Type::Struct(wanted)) => {
                (self::moves(stored, wanted, &format!("{path}."))?, stored.size)
            }
            (_, element) => {
                let bytes = element.scalar().map_or(0, |scalar| scalar.size() * element.lanes());
                (vec![Move { from: 0, to: 0, bytes }], bytes)
            }
        };
        for position in 0..field.count() {
            let (from, to) = (source.offset + position * stride, field.offset + position * field.element.size());
            moves.extend(inner.iter().map(|it| Move { from: from + it.from, to: to + it.to, bytes: it.bytes }));
        }
    }
    match stored.fields.iter().find(|source| wanted.fields.iter().all(|field| field.name != source.name)) {
        Some(extra) => Err(Error(format!("the file has the field `{path}{}`, and `{name}` does not", extra.name))),
        None => Ok(moves),
    }
}

/// With a vector's lanes as the last dimension, and without lengths of one.
fn shape(field: &Field) -> Vec<usize> {
    field.dimensions.iter().copied().chain([field.element.lanes()]).filter(|&length| length > 1).collect()
}

fn declared(field: &Field) -> String {
    field.dimensions.iter().fold(field.element.to_string(), |text, length| format!("{text}[{length}]"))
}
