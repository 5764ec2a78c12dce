//! Pins every role and effect. After a change that is meant, run with `UPDATE_SNAPSHOTS=1` and read the difference.

use std::path::Path;

use clt_api::{Api, Function, Role};

use crate::additions::vendor;

fn line(function: &Function) -> String {
    let roles = function.parameters.iter().map(|parameter| {
        let role = (parameter.role != Role::Required).then(|| format!("={:?}", parameter.role).replace(' ', ""));
        let part = parameter.part.map(|part| format!("@{part:?}"));
        let count = parameter.counted_by.map(|count| format!("[{count}]"));
        [Some(parameter.name.to_string()), count, part, role].into_iter().flatten().collect::<String>()
    });
    format!("{} {:?}: {}", function.name, function.effect, roles.collect::<Vec<_>>().join(" ")).trim_end().to_owned()
        + "\n"
}

#[test]
fn roles_and_effects_are_as_pinned() {
    let (built_in, vendor) = (Api::core(), vendor());
    let declared = vendor.functions().filter(|function| function.since.is_none() && function.extension.is_none());
    let signatures = built_in.functions().flat_map(|function| built_in.signatures(&function.name));
    let actual: String = signatures.chain(declared).map(line).collect();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/roles.txt");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&path, &actual).unwrap();
    }
    let pinned = std::fs::read_to_string(path).unwrap();
    for (actual, pinned) in actual.lines().zip(pinned.lines()) {
        assert_eq!(actual, pinned);
    }
    assert_eq!(actual.lines().count(), pinned.lines().count());
}
