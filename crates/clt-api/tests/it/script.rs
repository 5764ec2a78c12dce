//! `scripts/api-table`, on a made-up registry.

use std::path::Path;
use std::process::Command;

const CORE: &str = "\
[constants other]
CL_COATS 0x10
CL_LEAST -128
CL_LAYERS 0x10

[constants cl_int]
CL_WET -1

[constants cl_paint]
CL_PAINT_RED 1

[handles]
cl_wall

[types]
cl_int int32_t
cl_paint cl_int

[functions 1.0]
cl_wall clBuildWall(void (*pfn_notify)(cl_wall wall, void *user_data), const char **names)

[functions 1.1]
void *clRest(void)
";

const EXTENSIONS: &str = "\
[extensions]
cl_ext_drying
cl_khr_painting

[constants cl_paint]
CL_PAINT_BLUE_KHR 0x10

[constants other]
CL_PAINT_PURPLE_KHR 0x11

[types]
cl_ladder_khr void *
cl_brush_khr struct { cl_ladder_khr ladder; const void *surface; cl_paint coats[CL_COATS]; }

[functions cl_khr_painting]
cl_int clPaintKHR(const cl_brush_khr *brush, unsigned int side)
";

#[test]
fn it_writes_the_core_and_the_khr_and_ext_extensions() {
    let (here, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let mut script = Command::new(here.join("../../scripts/api-table"));
    let ran = script.arg(here.join("tests/it/tiny-registry.xml")).arg("--into").arg(folder.path()).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    for (file, expected) in [("core.txt", CORE), ("extensions.txt", EXTENSIONS)] {
        let written = std::fs::read_to_string(folder.path().join(file)).unwrap();
        let (credit, table) = written.split_once("\n\n").unwrap();
        assert!(credit.contains("The Khronos Group"));
        assert_eq!(table, expected);
    }
}
