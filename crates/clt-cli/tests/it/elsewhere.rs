//! `--worker`: workers that are reached through a command, as on a board.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use clt_outcome::Status::{Crash, Error, Fail, Pass};

use crate::debugging::{NULL_WRITE, with_defect};
use crate::support::{Driver, Project, worker, worker_by_bytes};

/// An SSH server on loopback, whose keys are in the project's folder.
struct Board {
    server: Child,
    port: u16,
}

impl Board {
    fn start(project: &Project) -> Self {
        for key in ["host", "user"] {
            let made = project.command("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f", key]).status();
            assert!(made.expect("`make test` installs OpenSSH").success());
        }
        // As root, the server wants this folder.
        let _ = fs::create_dir_all("/run/sshd");
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let [host, user] = ["host", "user.pub"].map(|name| project.path(name).display().to_string());
        let settings = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {host}\nAuthorizedKeysFile {user}\nStrictModes no\nUsePAM no\n\
             PasswordAuthentication no\nPidFile none\n"
        );
        project.write("sshd_config", settings);
        let mut server = Command::new("/usr/sbin/sshd");
        let server = server.arg("-D").arg("-f").arg(project.path("sshd_config")).stdin(Stdio::null()).spawn().unwrap();
        let is_up =
            |_| TcpStream::connect(("127.0.0.1", port)).map_err(|_| std::thread::sleep(Duration::from_millis(50)));
        let board = Self { server, port };
        assert!((0..600).map(is_up).any(|it| it.is_ok()), "sshd does not start");
        board
    }

    /// The far side gets the project's variables only because the command says so.
    fn option(&self, project: &Project) -> String {
        let (port, command) = (self.port.to_string(), project.command("ssh"));
        let set =
            command.get_envs().filter_map(|(name, value)| Some(format!("{}={}", name.display(), value?.display())));
        let set = Vec::from_iter(set);
        let ssh = "ssh -F none -i user -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes -o LogLevel=ERROR \
                   -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -p";
        let words = ssh.split(' ').chain([&*port, "127.0.0.1", "env"]).chain(set.iter().map(String::as_str));
        worker(&Vec::from_iter(words))
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

const WITH_FILES: &str = r#"source_file: ../code/k.cl
options: -I ../code/${if(opencl >= 1.0, "headers", "none")}
matrix: {N: 0..4}
buffers: {y: 'uchar[4] = file("four.bin")'}
run: k(y)
global: 4
expect: {y: 'y[i] + 3 + int(N == 3)'}
"#;

fn with_files(project: Project) -> Project {
    project
        .file("s/b.yaml", WITH_FILES)
        .file("s/four.bin", "ZYXW")
        .file("code/k.cl", "#include \"outer.h\"\nkernel void k(global uchar *y) { y[get_global_id(0)] += THREE; }")
        .file("code/headers/outer.h", "#include \"inner.h\"")
        .file("code/headers/inner.h", "#define THREE 3")
}

#[test]
fn a_real_ssh_connection_carries_files_and_a_crashs_place() {
    let project = with_files(with_defect(NULL_WRITE));
    let board = Board::start(&project);
    let option = board.option(&project);
    project.clt(&format!("devices {option}")).exits(0).says("Portable Computing Language");
    project.run(&format!("s {option}")).exits(1).gives(&[Pass, Pass, Pass, Fail]).says("--worker");
    let ran = project.run(&format!("a.yaml {option}")).gives(&[Pass, Crash, Pass]);
    ran.says("SIGSEGV in clCreateBuffer, in the step at line 6").says("write_through_null");
}

#[test]
fn a_file_travels_once_for_all_workers() {
    let project = with_files(Project::new());
    fs::create_dir(project.path("far")).unwrap();
    let option = worker_by_bytes(r#"export TMPDIR="$PWD/far"; tee -a sent |"#);
    project.run(&format!("s -j 2 --isolate {option}")).gives(&[Pass, Pass, Pass, Fail]);
    let sent = String::from_utf8_lossy(&fs::read(project.path("sent")).unwrap()).into_owned();
    assert_eq!(["ZYXW", "#define THREE", "+= THREE"].map(|text| sent.matches(text).count()), [1; 3]);
    project.write("code/headers/inner.h", "#define THREE 4");
    project.run(&format!("s {option}")).gives(&[Fail, Fail, Fail, Pass]);
}

/// Unless the condition `spare` holds, the driver's warning cuts every connection, and the next one is refused.
fn rebooting(project: &Project, spare: &str) -> String {
    let script = format!(
        r#"rmdir down 2>/dev/null && exit 255
echo $$ >>links
reboot() {{
  mkdir down && touch rebooted
  for link in $(grep -vx $$ links) $$; do grep -qs board.sh /proc/$link/cmdline && kill -KILL -- -$link; done
}}
cat | "$@" | tee >(grep -aq 'slow path' && ! {spare} && reboot; cat >/dev/null)
"#
    );
    project.write("board.sh", script);
    worker(&["bash", "board.sh"])
}

#[test]
fn a_reboot_costs_one_case_and_the_run_goes_on() {
    let spec = "timeout: 30s
matrix: {N: 0..6}
steps:
  - call: clCreateBuffer(size = if(N == 1, 880005, 4))
  - {for: n in 0..2000, steps: [{call: clFinish()}]}";
    for (spare, status) in [("test -e rebooted", Error), ("false", Crash)] {
        let project = Project::new().fault("runner.defects").file("a.yaml", spec);
        let ran = project.run(&format!("a.yaml -j 2 {}", rebooting(&project, spare)));
        let lost = Vec::from_iter(ran.results.iter().filter(|result| result.outcome.status != Pass));
        assert_eq!((ran.results.len(), lost.len(), lost[0].outcome.status), (6, 1, status), "{}", ran.stdout);
        assert!(status == Error || lost[0].id.ends_with("[N=1]"));
    }
}

#[test]
fn a_machine_that_stays_down_is_given_up() {
    let project = with_defect(NULL_WRITE);
    let option = worker_by_bytes("mkdir once 2>/dev/null || exit 255;");
    let ran = project.run(&format!("a.yaml -j 1 --reconnect-timeout 1s {option}"));
    ran.exits(2).gives(&[Pass, Crash, Error]).says("could not be reached");
}

#[test]
fn another_version_is_named() {
    let project = Project::new().file("a.yaml", "check: true");
    let later = worker(&["sh", "-c", r"printf '\301\007\011\0\0\0clt 9.9.9'; cat >/dev/null"]);
    project.run(&format!("a.yaml {later}")).exits(4).says("another version, clt 9.9.9");
    let earlier = worker(&["sh", "-c", r#"test "$1" = --version && echo clt 0.0.7"#]);
    project.clt(&format!("devices {earlier}")).exits(4).says("version is clt 0.0.7");
    project.clt("devices --worker /no/such/command").exits(4).says("could not be started");
}

#[test]
fn comparing_reducing_and_fuzzing_work_there_too() {
    let spec = "source: |
  #ifndef STEP
  #define STEP 1
  #endif
  kernel void k(global int *y) { y[get_global_id(0)] += STEP; }
buffers: {y: 'int[500] = random(0, 99)'}
run: k(y)
global: 500
expect: {y: 'y[i] + 1'}";
    let (project, option) = (Project::new().file("a.yaml", spec), worker_by_bytes(""));
    project.run(&format!("a.yaml {option} --against-options -w")).exits(0).says("1 launch");
    let here = format!("--against-worker {}", env!("CARGO_BIN_EXE_clt"));
    let ran = project.run(&format!("a.yaml {option} --against-options -DSTEP=2 {here}")).gives(&[Fail]);
    let launch = ran.results[0].outcome.compared.as_ref().and_then(|it| it.spec.clone()).unwrap();
    project.run(&launch).gives(&[Fail]);

    let faulty =
        Project::on(&[Driver::pocl()]).fault("runner.defects").file("a.yaml", with_defect(NULL_WRITE).read("a.yaml"));
    faulty.clt(&format!("reduce a.yaml --filter '*b' --unchecked {option}")).exits(0).says("--worker");
    faulty.run("a-reduced.yaml").gives(&[Crash]);
    assert!(!faulty.read("a-reduced.yaml").contains("size = 4"));
    project.clt(&format!("fuzz --count 4 --seed 1 -j 1 --out found {option}")).says("4 specs");
}
