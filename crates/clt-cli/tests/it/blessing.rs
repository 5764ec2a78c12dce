//! `--bless`, and data files as other programs read and write them.

use clt_outcome::Status::{Error, Fail, Pass};

use crate::support::Project;

/// Debian's, which sees the packages that `scripts/setup` installs.
const PYTHON: &str = "/usr/bin/python3";

const RAMP: &str =
    "source: 'kernel void ramp(global float3 *y, float by) { y[get_global_id(0)] = by * get_global_id(0); }'
buffers: { y: 'float3[2][4]' }
global: 8
";

fn python(project: &Project, script: &str) -> String {
    let output = project.command(PYTHON).args(["-c", script]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_blessed_result_loads_in_numpy_and_catches_a_later_change() {
    let expect = "expect:\n  y: file(\"gold/y.npy\")\n  y[1][1..3]: file(\"part.npy\")\n  y[0]: file(\"row.bin\")";
    let project = Project::new().file("a.yaml", format!("{RAMP}run: ramp(y, float(0.5))\n{expect}"));
    project.run("a.yaml").exits(2).says("--bless");
    project.run("a.yaml --bless").exits(0).says("blessed gold/y.npy\nblessed part.npy\nblessed row.bin");
    let script =
        "import numpy as n; y = n.load('gold/y.npy'); print(y.dtype, y.shape, y[1, 3], n.load('part.npy')[:, 0])";
    assert_eq!(python(&project, script), "float32 (2, 4, 3) [3.5 3.5 3.5] [2.5 3. ]\n");
    project.run("a.yaml").exits(0);

    project.write("a.yaml", format!("{RAMP}run: ramp(y, float(2))\n{expect}"));
    project.run("a.yaml").exits(1).says("7 of 8");
    project.run("a.yaml --bless").exits(0);
    project.run("a.yaml").exits(0);
}

#[test]
fn blessing_hides_no_fault() {
    let cases = r#"cases:
  - { name: a, run: 'ramp(y, float(1))', expect: { y: 'file("shared.npy")' } }
  - { name: b, run: 'ramp(y, float(2))', expect: { y: 'file("shared.npy")' } }
  - { name: c, run: 'ramp(y, float(1))', buffers: { z: 'int[4]' }, expect: { z: 'file("unwritten.npy")' } }
  - { name: d, run: 'ramp(y, float(1))', buffers: { y: 'float3[8] = file("in.bin")' }, expect: { y: 'file("in.bin")' } }
  - { name: e, run: 'ramp(y, float(1))', expect: { y: 'file("reals.png")' } }
  - { name: f, run: 'ramp(y, float(1))', global: 6, expect: { y: 'file("most.npy")' } }
"#;
    let project = Project::new().file("a.yaml", format!("{RAMP}{cases}")).file("in.bin", [0; 128]);
    let ran = project.run("a.yaml --bless -j 1").gives(&[Pass, Fail, Fail, Fail, Error, Fail]);
    ran.says("4 of 4 elements of `z` were never written").says("2 of 8 elements").says("use a .npy file");
    assert!(!project.path("unwritten.npy").exists() && !project.path("most.npy").exists());
    assert_eq!(project.read("in.bin"), "\0".repeat(128));
    project.file("b.yaml", "check: true").run("b.yaml --bless").says("--bless wrote no file");
}

#[test]
fn blessing_overwrites_no_input_and_keeps_the_file_of_a_failing_case() {
    let cases = r#"cases:
  - { name: a, run: 'ramp(y, float(1))', buffers: { y: 'float3[8] = file("in.bin")' }, expect: { y: 'file("k/../in.bin")' } }
  - { name: b, run: 'ramp(y, float(1))', expect: { y: 'file("./of-other.bin")' } }
  - { name: c, steps: [{ run: 'ramp(y, float(1))', global: 8, expect: { y: 'file("good.bin")' } }, { expect: { y: 7 } }] }
  - { name: d, run: 'ramp(y, float(nan))', expect: { y: 'file("good.bin")' } }
  - { name: other, buffers: { z: 'int[32] = file("of-other.bin")' }, expect: { z: 0 }, tags: [slow] }
"#;
    let files = ["in.bin", "of-other.bin", "good.bin"];
    let project = Project::new().file("a.yaml", format!("{RAMP}{cases}")).file("k/.keep", "");
    files.iter().for_each(|name| project.write(name, [0; 128]));
    project.run("a.yaml --bless").gives(&[Fail; 4]).says("nothing but NaN").says("wrote no file");
    assert_eq!(files.map(|name| project.read(name)), [(); 3].map(|()| "\0".repeat(128)));
}

#[test]
fn an_image_loads_from_a_png_without_alpha_and_is_saved_as_one() {
    let spec = r#"source: |
  kernel void invert(read_only image2d_t in, write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    uint4 pixel = read_imageui(in, at);
    write_imageui(out, at, (uint4)(255 - pixel.xyz, pixel.w));
  }
images:
  photo: uchar4[2][3] = file("in.png") with CL_RGBA, CL_UNSIGNED_INT8
  negative: uchar4[2][3] with CL_RGBA, CL_UNSIGNED_INT8
run: invert(photo, negative)
global: [3, 2]
expect:
  negative: file("out.png")
"#;
    let project = Project::new().file("a.yaml", spec);
    python(&project, "from PIL import Image; Image.frombytes('RGB', (3, 2), bytes(range(18))).save('in.png')");
    project.run("a.yaml --bless").exits(0);
    let script = "from PIL import Image; p = Image.open('out.png'); print(p.mode, p.size, p.getpixel((2, 1)))";
    assert_eq!(python(&project, script), "RGBA (3, 2) (240, 239, 238, 255)\n");

    python(&project, "from PIL import Image; Image.new('L', (3, 2), 9).save('in.png')");
    project.run("a.yaml").exits(1).says("246");
    python(&project, "from PIL import Image; Image.new('L', (2, 3)).save('in.png')");
    project.run("a.yaml").exits(2).says("[2][3] is due");
}

#[test]
fn a_case_that_fails_in_a_later_repeat_blesses_nothing() {
    let counting = "#include <stdio.h>\nvoid next(int *y) { FILE *f = fopen(\"count\", \"a\"); fputc(0, f); *y = ftell(f); fclose(f); }";
    let spec = "reference_file: r.c\nhost: {y: 'int[1]'}\nreference: next(y)\nexpect: {y: 'file(\"old.bin\")', 'y[0..1]': 'file(\"new.bin\")'}";
    let project = Project::new().file("a.yaml", spec).file("r.c", counting).file("old.bin", "good");
    project.run("a.yaml --bless --repeat 2").exits(1).says("wrote no file");
    assert_eq!((&*project.read("old.bin"), project.path("new.bin").exists()), ("good", false));
}
