//! Which calls a walk makes, in which order, and what it concludes from their results.

use clt_outcome::Status;

use crate::in_memory::InMemory;

const START: &str = "source: any\nsvm: {y: 'uchar[4] = 0 with CL_MEM_SVM_FINE_GRAIN_BUFFER'}\n";
const LAUNCH: &str =
    "CreateKernel SetKernelArgSVMPointer EnqueueNDRangeKernel WaitForEvents ReleaseEvent ReleaseKernel";

#[track_caller]
fn gives(driver: InMemory, spec: &str, status: Status, words: &str) -> String {
    let (outcome, calls) = driver.run(spec);
    assert!(outcome.status == status && outcome.message.contains(words), "{outcome:?}\n{calls}");
    calls
}

#[test]
fn keys_act_in_one_order_however_they_are_written() {
    let step = "steps: [{check: n == 6, expect: {y: n}, let: {n: 'result(y)[0]'}, run: add(y), write: {y: 5}}]";
    let calls = gives(InMemory::default(), &format!("{START}{step}"), Status::Pass, "");
    let start = "CreateContext SVMAlloc CreateCommandQueue CreateProgramWithSource BuildProgram";
    assert_eq!(calls, format!("{start} {LAUNCH} Finish SVMFree"));
    gives(InMemory::default(), &format!("{START}{}", step.replace("== 6", "== 5")), Status::Fail, "is false");
}

#[test]
fn teardown_fails_open_events_and_releases_each_reference_newest_first() {
    let spec = "steps:\n- call: gate = clCreateUserEvent()\n- call: clRetainEvent(gate)\n- call: b = clCreateBuffer(size = 4)\n\
                - call: clReleaseMemObject(b)\n";
    let calls = gives(InMemory::default(), spec, Status::Pass, "");
    assert!(calls.ends_with("ReleaseMemObject SetUserEventStatus ReleaseEvent ReleaseEvent ReleaseContext"), "{calls}");
    let calls = gives(InMemory::default(), &format!("leave_running: true\n{spec}"), Status::Pass, "");
    assert!(calls.ends_with("CreateBuffer ReleaseMemObject"), "{calls}");
}

#[test]
fn error_judges_a_refusal_of_the_launch_and_none_of_tidying_up() {
    let spec = format!("{START}run: add(y)\nerror: CL_OUT_OF_RESOURCES\n");
    gives(InMemory::refusing("clEnqueueNDRangeKernel"), &spec, Status::Pass, "");
    gives(InMemory::refusing("clReleaseKernel"), &spec, Status::Fail, "clReleaseKernel returned");
    gives(InMemory::default(), &spec, Status::Fail, "every call succeeded");
}

#[test]
fn a_pass_that_rests_on_poison_is_run_again_with_other_bytes() {
    let spec = format!("{}run: half(y)\ncheck: min(result(y)) > 0\n", START.replace(" = 0", ""));
    let calls = gives(InMemory::default(), &spec, Status::Fail, "2 of 4 elements");
    assert_eq!(calls.matches(LAUNCH).count(), 3);
}

#[test]
fn memory_past_the_devices_limit_is_never_asked_for() {
    let calls = gives(
        InMemory::default(),
        &(START.replace("[4]", "[4097]") + "expect: {y: 0}"),
        Status::Skip,
        "CL_DEVICE_GLOBAL_MEM_SIZE",
    );
    assert_eq!(calls, "");
}

#[test]
fn a_while_tests_before_each_turn_and_an_inner_loop_carries_for_itself() {
    let steps = "steps:\n- let: {n: 0}\n- while: result(y)[0] < 6\n  carry: [n]\n  steps:\n  \
                 - {for: m in 0..2, carry: [n], steps: [{run: add(y), let: {n: n + 1}}]}\n- check: n == 6\n";
    let calls = gives(InMemory::default(), &format!("{START}{steps}"), Status::Pass, "");
    assert_eq!(calls.matches(LAUNCH).count(), 6);
    gives(InMemory::default(), &format!("{START}{}", steps.replace("2, carry: [n],", "2,")), Status::Fail, "n == 6");
}

#[test]
fn the_steps_of_a_callback_run_at_each_call_and_bind_nothing_outside() {
    let spec = "steps:\n- {call: e = clCreateUserEvent(), let: {n: 1}}\n- call: clSetEventCallback(e, CL_COMPLETE, &told)\n  \
                callback: [{call: clRetainEvent(e), let: {n: n + 1}, check: n == 2}]\n  check: told.count == 2 && n == 1\n";
    assert!(gives(InMemory::default(), spec, Status::Pass, "").contains("SetEventCallback RetainEvent RetainEvent"));
    gives(InMemory::refusing("clRetainEvent"), spec, Status::Fail, "clRetainEvent returned");
}
