use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use clt_outcome::Status::Timeout;
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Driver, Project};

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "it never came true");
        sleep(Duration::from_millis(20));
    }
}

/// The state and the parent of a process that exists.
fn status_of(pid: u32) -> Option<(String, u32)> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    Some((fields.next()?.into(), fields.next()?.parse().ok()?))
}

fn children_of(parent: u32) -> Vec<u32> {
    let pids = fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    pids.filter(|&pid| status_of(pid).is_some_and(|(_, its_parent)| its_parent == parent)).collect()
}

#[test]
fn a_signal_leaves_no_worker_and_loses_no_result() {
    let spec = "cases:
  - { name: quick, matrix: { N: 0..3 }, check: N < 3 }
  - { name: stuck, timeout: 10m, steps: [call: never = clCreateUserEvent(), call: 'clWaitForEvents(event_list = [never])'] }";
    for (signal, code) in [(Signal::INT, Some(130)), (Signal::TERM, Some(143)), (Signal::KILL, None)] {
        let project = Project::on(&[Driver::pocl()]).file("a.yaml", spec).file("r.jsonl", "");
        let mut command = project.clt_command("run a.yaml -j 2 --json r.jsonl --junit r.xml");
        let mut clt = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| project.read("r.jsonl").matches('\n').count() == 4);
        let workers = children_of(clt.id());
        kill_process(Pid::from_child(&clt), signal).unwrap();

        assert_eq!(clt.wait().unwrap().code(), code);
        assert!(!workers.is_empty());
        wait_until(|| workers.iter().all(|&pid| status_of(pid).is_none_or(|(state, _)| state == "Z")));
        assert_eq!(project.results("r.jsonl").len(), 3);
        assert_eq!(project.read("r.xml").trim_end().ends_with("</testsuites>"), code.is_some());
    }
}

#[test]
fn ctrl_z_stops_the_workers_too_and_time_while_stopped_does_not_count() {
    let spec = "timeout: 1s\nsteps: [call: never = clCreateUserEvent(), call: 'clWaitForEvents(event_list = [never])']";
    let is_stopped = |pid| status_of(pid).is_some_and(|(state, _)| state == "T");
    for stops_clt in [true, false] {
        let project = Project::on(&[Driver::pocl()]).file("a.yaml", spec);
        let mut command = project.clt_command("run a.yaml --trace --json r.jsonl");
        let mut clt = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut trace = BufReader::new(clt.stderr.take().unwrap()).lines();
        assert!(trace.any(|line| line.unwrap().contains("clWaitForEvents")));
        let worker = children_of(clt.id())[0];
        let (stopped, signal) = if stops_clt { (clt.id(), Signal::TSTP) } else { (worker, Signal::STOP) };
        let send = |pid: u32, signal| kill_process(Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
        send(stopped, signal);
        wait_until(|| is_stopped(stopped) && is_stopped(worker));
        sleep(Duration::from_millis(1200));
        send(stopped, Signal::CONT);
        wait_until(|| !is_stopped(worker));

        assert_eq!(clt.wait().unwrap().code(), Some(1));
        // The driver had its whole second, besides the stop.
        let result = &project.results("r.jsonl")[0];
        assert!(result.outcome.status == Timeout && result.seconds > 2.0, "{result:?}");
    }
}
