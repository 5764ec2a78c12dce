//! Writes the specs of a range of seeds into a folder: `emit FOLDER FIRST COUNT [AVOIDED...]`, where each avoided set is
//! features joined by `+`.

use std::error::Error;
use std::path::Path;

use clt_kernelgen::{Abilities, Program};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [folder, first, count, avoided @ ..] = &arguments[..] else {
        return Err("usage: emit FOLDER FIRST COUNT [AVOIDED...]".into());
    };
    let avoided: Vec<_> = avoided.iter().map(|set| set.split('+').map(str::to_owned).collect()).collect();
    std::fs::create_dir_all(folder)?;
    for seed in (first.parse()?..).take(count.parse()?) {
        let spec = Program::generate(seed, &Abilities::ALL, &avoided).spec();
        std::fs::write(Path::new(folder).join(format!("{seed}.yaml")), spec)?;
    }
    Ok(())
}
