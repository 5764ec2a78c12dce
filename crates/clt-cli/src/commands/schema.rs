//! `clt schema`: the JSON Schema of each kind of file.

use std::process::ExitCode;

use clt_spec::SchemaKind;

#[derive(clap::Args)]
pub struct Args {
    /// The kind of file
    #[arg(value_enum, default_value_t = Kind::Spec)]
    kind: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// A test
    Spec,
    /// A suite's clt.toml
    Suite,
    /// A file of known results
    Known,
}

pub fn run(Args { kind }: Args) -> anyhow::Result<ExitCode> {
    clt_report::print(&clt_spec::schema(match kind {
        Kind::Spec => SchemaKind::Spec,
        Kind::Suite => SchemaKind::Suite,
        Kind::Known => SchemaKind::Known,
    }))?;
    Ok(ExitCode::SUCCESS)
}
