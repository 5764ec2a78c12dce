//! What programs were built from, and what that says of their kernels' parameters.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clt_source::{Build, Program, Variable};

/// Those of an ordinary device. They choose only names and types, and which headers a macro names.
const MACROS: &str = "__OPENCL_VERSION__=120 __OPENCL_C_VERSION__=120 CL_VERSION_1_0=100 CL_VERSION_1_1=110 \
    CL_VERSION_1_2=120 __ENDIAN_LITTLE__ __IMAGE_SUPPORT__ cl_khr_fp64";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub source: Rc<[u8]>,
    /// With their paths leading into the recording.
    pub options: String,
}

pub fn read(source: &str, folder: &Path, options: &str) -> Result<Program, String> {
    Program::read(source, Build { folder, options, macros: &Vec::from_iter(MACROS.split(' ').map(str::to_owned)) })
}

/// For all processes of a recording.
pub struct Sources {
    folder: PathBuf,
    parameters: HashMap<Recipe, HashMap<String, Rc<[Variable]>>>,
    /// By the digest of a binary that was built from it.
    pub of_binaries: HashMap<u128, Recipe>,
}

impl Sources {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), parameters: HashMap::new(), of_binaries: HashMap::new() }
    }

    pub fn parameters(&mut self, recipe: &Recipe, kernel: &str) -> Option<Rc<[Variable]>> {
        let kernels = self.parameters.entry(recipe.clone()).or_insert_with(|| {
            let program = read(&String::from_utf8_lossy(&recipe.source), &self.folder, &recipe.options);
            program.iter().flat_map(Program::kernels).map(|it| (it.name.clone(), it.parameters[..].into())).collect()
        });
        kernels.get(kernel).cloned()
    }
}
