//! The suite that packages install beside clt.

use std::path::PathBuf;

use anyhow::Context;

/// `PREFIX/share/clt/specs`, for a binary at `PREFIX/bin/clt` or a link to one.
pub fn suite() -> anyhow::Result<PathBuf> {
    let binary = std::env::current_exe().context("cannot tell where clt is installed")?;
    let suite = binary.ancestors().nth(2).unwrap_or(&binary).join("share/clt/specs");
    anyhow::ensure!(
        suite.is_dir(),
        "there is no bundled suite at {}; the .deb and the tarball have one, and in a checkout it is `specs/`",
        suite.display()
    );
    Ok(suite)
}
