//! `env` and `leave_running`, on a real driver.

use clt_outcome::Status::{Error, Fail, Pass};

use crate::support::{Driver, Project};

#[test]
fn a_variable_reaches_the_driver_of_its_own_cases_only() {
    let spec = "check = 'device.max_work_group_size == 32'
[[cases]]
name = 'a'
env = { POCL_MAX_WORK_GROUP_SIZE = 32 }
[[cases]]
name = 'b'
[[cases]]
name = 'c'
env = { POCL_DEVICES = 'basic' }";
    let project = Project::on(&[Driver::pocl()]).file("t.toml", spec);
    for options in ["-j 1", "-j 2 --isolate --repeat 2"] {
        project.run(&format!("t.toml {options}")).gives(&[Pass, Fail, Error]).says("the driver does not offer");
    }
}

#[test]
fn a_case_may_end_with_a_command_that_never_does() {
    let spec = "leave_running: true
timeout: 30s
steps:
  - call: gate = clCreateUserEvent()
  - call: clEnqueueMarkerWithWaitList(event_wait_list = [gate])
  - call: clFlush()";
    Project::on(&[Driver::pocl()]).file("t.yaml", spec).run("t.yaml").gives(&[Pass]);
}
