use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use clt_outcome::Status::{Crash, Fail, Pass};
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Driver, Project};

const CAMPAIGN: &str = "fuzz api --seed 1 --count 8 -j 1 --known acme";

/// What is slow on PoCL, or meets its own faults.
const AVOIDED: [&str; 8] = [
    "clCreateProgramWithSource",
    "clCreateImage",
    "clCreateImage2D",
    "clCreateImage3D",
    "clCreateSubBuffer",
    "clCreateUserEvent",
    "clEnqueueCopyBufferRect",
    "large memory",
];

/// With a suite `acme` of known findings, which steer a campaign away from those features.
fn pocl() -> Project {
    let known = "driver = 'true'\n[[known]]\ncases = ['acme/*']\nstatus = 'fail'\nreason = 'Avoided.'\n";
    let project =
        Project::on(&[Driver::pocl()]).file("acme/clt.toml", "name = 'acme'").file("acme/known/all.toml", known);
    for (number, feature) in AVOIDED.iter().enumerate() {
        project.write(&format!("acme/{number}.yaml"), finding(feature));
    }
    project
}

fn finding(feature: &str) -> String {
    format!("# fuzz: api\n# symptom: wrong data in `got1`\n# feature: {feature}\ncheck: opencl > 1\n")
}

fn files(project: &Project, folder: &str) -> Vec<String> {
    let name = |entry: fs::DirEntry| format!("{folder}/{}", entry.file_name().display());
    let mut names = Vec::from_iter(fs::read_dir(project.path(folder)).unwrap().flatten().map(name));
    names.sort();
    names
}

#[test]
fn emitting_needs_no_device_and_a_seed_gives_the_same_specs() {
    let project = Project::on(&[]);
    let emit = |seed: u64, folder: &str| {
        project.clt(&format!("fuzz --emit 4 --seed {seed} --out {folder}")).exits(0).says("wrote 4 specs");
        Vec::from_iter(
            files(&project, folder).iter().map(|name| project.read(name).split_once('\n').unwrap().1.to_owned()),
        )
    };
    let specs = emit(7, "a");
    assert_eq!(specs, emit(7, "b"));
    assert!(emit(8, "c").iter().all(|spec| !specs.contains(spec)));
    assert_eq!(files(&project, "a")[1..3], ["a/api-7-0001.yaml", "a/kernels-7-0000.yaml"]);
    project.clt("check a").exits(0).says("4 cases");
    assert_eq!(specs, emit(7, "a"));
    project.write("a/api-7-0001.yaml", "edited");
    project.clt("fuzz --emit 4 --seed 7 --out a").exits(2).says("holds something else");
}

#[test]
fn a_sound_driver_gives_no_fault_and_leaves_nothing_behind() {
    let project = pocl().fault("runner.litter");
    let cache = project.path("cache");
    let project = project.env("POCL_CACHE_DIR", cache);
    project.clt(CAMPAIGN).exits(0).says("8 specs").says("0 new faults");
    project.clt("fuzz kernels --seed 1 --count 1 -j 1").exits(0).says("1 spec ");
    assert!(files(&project, "found").is_empty());
    assert_eq!(files(&project, "."), ["./acme", "./found"]);

    project.write("a.yaml", "call: clCreateBuffer(size = 4)");
    project.run("a.yaml").gives(&[Pass]);
    assert!(project.path("litter").exists() && project.path("cache").exists());
}

#[test]
fn a_fault_is_reduced_and_reported_once() {
    let project = pocl().fault("runtime.read-offset-rounded");
    project.clt(CAMPAIGN).exits(1).says("1 new fault,").says("clt run found");
    let [file] = &files(&project, "found")[..] else { panic!("one spec for one fault") };
    let spec = project.read(file);
    assert!(spec.matches("call:").count() <= 3 && spec.contains("# feature: clEnqueueReadBuffer offset\n"), "{spec}");
    assert!(Driver::oclgrind().is_none() || spec.contains("# It passes on Oclgrind"), "{spec}");
    project.run("found").gives(&[Fail]);
    project.clt(CAMPAIGN).exits(0).says("0 new faults, 9 known");

    // Known results serve as well as the folder, and a fault that has been mended counts for nothing.
    project.clt("known update results.jsonl --file known.toml").exits(0);
    fs::remove_file(project.path(file)).unwrap();
    project.clt(&format!("{CAMPAIGN} --known known.toml")).exits(0).says("0 new faults, 9 known");
    // A file that only has the name hides nothing, and is not replaced.
    project.write(file, "check: opencl > 1");
    project.clt(CAMPAIGN).exits(1).says(&file.replace(".yaml", "-2.yaml"));
    let mended = pocl().file(file, &spec);
    mended.run("found").gives(&[Pass]);
    mended.clt(CAMPAIGN).exits(0).says("0 new faults, 8 known");
}

#[test]
fn a_suite_s_known_findings_are_avoided_from_the_start() {
    let project =
        pocl().fault("runtime.read-offset-rounded").file("acme/read.yaml", finding("clEnqueueReadBuffer offset"));
    project.clt(CAMPAIGN).exits(0).says("0 new faults, 9 known").says_times("failure", 0..1);
    project.clt(&format!("{CAMPAIGN} --known absent.toml")).exits(2).says("absent.toml");
}

#[test]
fn a_campaign_survives_a_crash_and_ends_in_good_order_on_a_signal() {
    let project = pocl().fault("runner.random");
    let mut clt =
        project.clt_command("fuzz api --seed 1 -j 1 --known acme --timeout 1s").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(clt.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("crash")));
    kill_process(Pid::from_child(&clt), Signal::INT).unwrap();
    assert!(lines.any(|line| line.contains("new fault")));
    assert_eq!(clt.wait().unwrap().code(), Some(130));
    let results = project.run("found").results;
    assert!(results.iter().any(|result| result.outcome.status == Crash));
}

#[test]
fn a_device_that_runs_nothing_is_no_fault_of_a_spec() {
    let project = pocl().fault("runner.crash-on-context");
    project.clt(CAMPAIGN).exits(4).says("runs no spec");
    assert!(files(&project, "found").is_empty());
}

#[test]
fn a_bad_command_line_is_refused() {
    let project = pocl().file("plain", "");
    project.clt("fuzz calls").exits(2).says("`kernels` or `api`");
    project.clt("fuzz --emit 1 --time 1s").exits(2);
    project.clt("fuzz --out plain").exits(2).says("cannot make the folder plain");
    project.clt("fuzz --device absent").exits(4);
}
