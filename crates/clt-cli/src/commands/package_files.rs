//! `clt package-files`: the man pages and shell completions that packages ship.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;

const COMPLETIONS: [(Shell, &str, &str); 3] = [
    (Shell::Bash, "bash-completion/completions", "clt"),
    (Shell::Zsh, "zsh/site-functions", "_clt"),
    (Shell::Fish, "fish/vendor_completions.d", "clt.fish"),
];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A `share` folder, such as ~/.local/share
    share: PathBuf,
}

pub fn run(Args { share }: Args) -> anyhow::Result<ExitCode> {
    let write = || {
        let folder = |name| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
        clap_mangen::generate_to(crate::Cli::command(), folder("man/man1")?)?;
        COMPLETIONS.into_iter().try_for_each(|(shell, place, file)| {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut crate::Cli::command(), "clt", &mut script);
            fs::write(folder(place)?.join(file), script)
        })
    };
    write().with_context(|| format!("cannot write under {}", share.display()))?;
    Ok(ExitCode::SUCCESS)
}
