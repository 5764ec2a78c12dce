//! Reduces one seed's program and prints its spec: `shrink SEED COMMAND [AVOIDED...]`. The shell command is given a
//! spec's path as `$1`, and succeeds while that still shows the fault. Avoided sets are as for `emit`.

use std::error::Error;
use std::process::Command;

use clt_kernelgen::{Abilities, Program};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [seed, command, avoided @ ..] = &arguments[..] else {
        return Err("usage: shrink SEED COMMAND [AVOIDED...]".into());
    };
    let avoided: Vec<_> = avoided.iter().map(|set| set.split('+').map(str::to_owned).collect()).collect();
    let path = std::env::temp_dir().join(format!("shrink-{}.yaml", std::process::id()));
    let fails = |program: &Program| -> std::io::Result<bool> {
        std::fs::write(&path, program.spec())?;
        Ok(Command::new("sh").args(["-c", command, "sh"]).arg(&path).status()?.success())
    };
    let mut program = Program::generate(seed.parse()?, &Abilities::ALL, &avoided);
    if !fails(&program)? {
        return Err("the command does not succeed on the whole program".into());
    }
    let (mut tries, mut history) = (0, vec![format!("0:{}", program.kernel_lines())]);
    loop {
        let mut tried = program.smaller().inspect(|_| tries += 1).map(|it| fails(&it).map(|fails| fails.then_some(it)));
        let Some(next) = tried.find_map(Result::transpose).transpose()? else { break };
        drop(tried);
        if next.kernel_lines() < program.kernel_lines() {
            history.push(format!("{tries}:{}", next.kernel_lines()));
        }
        program = next;
    }
    std::fs::remove_file(path)?;
    println!(
        "# {tries} tries. Lines after each: {}\n# {:?}\n{}",
        history.join(" "),
        program.features(),
        program.spec()
    );
    Ok(())
}
