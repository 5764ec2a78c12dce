//! What a case is made from, as far as that shows without a device.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clt_source::Includes;
use clt_spec::Case;

use crate::Settings;
use crate::expressions::source;
use crate::session::checked;

#[derive(Default)]
pub struct Survey {
    /// The sources, headers and data files that it reads or looks for.
    pub files: BTreeSet<PathBuf>,
    /// Those of them that it reads other than as a whole expectation.
    pub inputs: BTreeSet<PathBuf>,
    pub options: Option<String>,
    /// The program's text, with its values inserted.
    pub source: Option<String>,
    /// The same, with its headers pasted in.
    pub whole_source: Option<String>,
}

pub fn survey(case: &Case) -> Survey {
    let frame = checked(case, &Settings::default());
    let recipe = source::recipe(&frame, case.span).ok().flatten().filter(|recipe| !recipe.is_il);
    let options = case.options.as_ref().and_then(|options| frame.evaluate(|it| it.text(options)).ok()?);
    let mut includes = Includes::new(&case.folder, options.as_deref().unwrap_or_default());
    let source = recipe.map(|recipe| String::from_utf8_lossy(&recipe.code).into_owned());
    let whole_source = source.as_ref().map(|source| includes.expand(source));
    for (_, text) in &case.texts {
        includes.expand(&text.to_string());
    }
    let inputs = &frame.run().files.inputs() | &includes.tried;
    Survey { files: &inputs | &frame.run().files.golden(), inputs, options, source, whole_source }
}
