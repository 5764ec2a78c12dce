//! Findings and result files. The reports themselves are tested through `clt report`, in clt-cli.

mod findings;
mod result_files;
