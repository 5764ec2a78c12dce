/* Faults for the runner: a driver that crashes, hangs, floods or exits. README.md gives the markers. */
#include "layer.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/resource.h>
#include <unistd.h>

enum mishap { NONE, CRASH, ABORT, HANG, FLOOD, ENDLESS_FLOOD, EXIT, FAIL, USED_FAIL, TEARDOWN_CRASH, MISHAPS };

static const char *const kernel_markers[MISHAPS] = {
    [CRASH] = "clt_crash", [ABORT] = "clt_abort",         [HANG] = "clt_hang",
    [FLOOD] = "clt_flood", [EXIT] = "clt_exit",           [ENDLESS_FLOOD] = "clt_endless_flood",
    [FAIL] = "clt_fail",   [USED_FAIL] = "clt_used_fail", [TEARDOWN_CRASH] = "clt_teardown_crash",
};

enum { MARKER_BASE = 770000, RANDOM_ODDS = 200, FLOOD_BYTES = 8 << 20 };

static const struct {
    struct fault fault;
    enum mishap mishap;
} load_faults[] = {
    {{"runner.crash-on-load", "the driver crashes while it loads"}, CRASH},
    {{"runner.exit-on-load", "the driver calls exit(0) while it loads"}, EXIT},
    {{"runner.hang-on-load", "the driver hangs while it loads"}, HANG},
};
REGISTER(load_faults);

static atomic_bool is_used, crash_in_teardown;

static _Noreturn void die(int signal_number) {
    fprintf(stderr, "planted fault: dying of signal %d\n", signal_number);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* Drivers and language runtimes install handlers that would return. */
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    abort();
}

static void flood(void) {
    char line[4096];
    memset(line, 'x', sizeof line);
    line[sizeof line - 1] = '\n';
    for (size_t written = 0; written < FLOOD_BYTES; written += sizeof line) {
        fwrite(line, 1, sizeof line, stdout);
        fwrite(line, 1, sizeof line, stderr);
    }
    fflush(stdout);
}

static cl_int suffer(size_t mishap) {
    switch (mishap) {
    case CRASH:
        die(SIGSEGV);
    case ABORT:
        die(SIGABRT);
    case HANG:
        signal(SIGTERM, SIG_IGN);
        signal(SIGINT, SIG_IGN);
        for (;;)
            pause();
    case FLOOD:
        flood();
        return CL_SUCCESS;
    case ENDLESS_FLOOD:
        for (;;)
            flood();
    case EXIT:
        exit(0);
    case FAIL:
        return CL_OUT_OF_RESOURCES;
    case USED_FAIL:
        return is_used ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
    case TEARDOWN_CRASH:
        crash_in_teardown = true;
        return CL_SUCCESS;
    default:
        return CL_SUCCESS;
    }
}

static bool heeds_markers(void) {
    return FAULT("runner.markers", "a marked kernel name, argument or buffer size brings its mishap");
}

/* `platform` is NULL while the layer itself loads. */
void mishap_on_load(const char *platform) {
    const char *victim = getenv("CLT_FAULT_PLATFORM");
    if (PLANTED_ROW(load_faults) && (!victim || (platform && strstr(platform, victim))))
        suffer(PLANTED_ROW(load_faults)->mishap);
}

void mishap_on_context(void) {
    if (FAULT("runner.crash-on-context", "devices can be listed, but creating a context crashes"))
        suffer(CRASH);
}

void mishap_on_releasing_context(void) {
    if (FAULT("runner.crash-on-releasing-context", "releasing a context crashes"))
        suffer(CRASH);
}

cl_int mishap_on_buffer(size_t size) {
    defect_on_buffer(size);
    if (FAULT("runner.litter", "creating a buffer leaves a file in the working directory"))
        close(creat("litter", 0666));
    if (FAULT("runner.random", "a hash of each buffer's size chooses a mishap, or none"))
        return suffer(((uint32_t)size * 2654435761u >> 16) % RANDOM_ODDS);
    return heeds_markers() ? suffer(size - MARKER_BASE) : CL_SUCCESS;
}

cl_int mishap_on_argument(size_t size, const void *value) {
    uint32_t number;
    if (!heeds_markers() || !value || size != sizeof number)
        return CL_SUCCESS;
    memcpy(&number, value, sizeof number);
    return suffer(number - MARKER_BASE);
}

cl_int mishap_on_launch(cl_kernel kernel) {
    char name[256];
    if (heeds_markers() && real.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL) == CL_SUCCESS)
        for (enum mishap mishap = CRASH; mishap < MISHAPS; mishap++)
            if (strstr(name, kernel_markers[mishap]))
                return suffer(mishap);
    return CL_SUCCESS;
}

void mishap_on_teardown(void) {
    if (crash_in_teardown)
        suffer(CRASH);
    is_used = true;
}
