enum verdict { PASSED = 0, FAILED = 1, SKIPPED = 77, TIMED_OUT = 124 };

static cl_platform_id platform;

static cl_device_id device;

static cl_context context;

static cl_command_queue queue;

static cl_program program;

static void (*before_skipping)(void);

static void (*before_exit)(void);

/* Whether the driver's exit handlers run after a pass. A crash or a hang in them fails the test too. */
static int ends_in_order = 1;

static int has_passed;

__attribute__((noreturn, format(printf, 2, 3))) static void conclude(enum verdict code, const char *format, ...) {
    va_list values;
    if (code == SKIPPED && before_skipping)
        before_skipping();
    fflush(NULL);
    flockfile(stderr); /* Of several threads, only the first speaks. */
    va_start(values, format);
    fputs(code == PASSED ? "PASS" : code == SKIPPED ? "SKIP: " : "FAIL: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    if (before_exit)
        before_exit();
    if (code != PASSED || !ends_in_order)
        _exit(code);
    has_passed = 1;
    funlockfile(stderr);
    alarm(30);
    exit(PASSED);
}

static void on_drivers_exit(void) {
    if (!has_passed)
        conclude(FAILED, "the driver called exit()");
}

static void on_alarm(int number) {
    static const char message[] = "FAIL: timed out\n";
    (void)number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(TIMED_OUT);
}

/* Takes the first device whose name, or whose platform's, contains `wanted`. */
static int find_device(const char *wanted) {
    cl_platform_id platforms[64];
    cl_uint platform_count = 0;
    clGetPlatformIDs(64, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < 64; p++) {
        cl_device_id devices[64];
        cl_uint device_count = 0;
        char platform_name[1024] = "", platform_version[1024] = "", device_name[1024] = "";
        platform = platforms[p];
        clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL);
        clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof platform_version, platform_version, NULL);
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 64, devices, &device_count);
        for (cl_uint d = 0; d < device_count && d < 64; d++) {
            device = devices[d];
            clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof device_name, device_name, NULL);
            if (strcasestr(device_name, wanted) || strcasestr(platform_name, wanted) ||
                strcasestr(platform_version, wanted)) {
                fprintf(stderr, "device: %s (%s)\n", device_name, platform_name);
                return 1;
            }
        }
    }
    return 0;
}

/* Names and values in turn, which the next test sets before the driver loads. */
static const char **next_variables;

__attribute__((noreturn)) static void run_test(void (*function)(void), const char *wanted) {
    for (const char **pair = next_variables; pair && *pair; pair += 2)
        setenv(pair[0], pair[1], 1);
    if (wanted ? !find_device(wanted) : !find_device(USUAL_DEVICE) && !find_device(""))
        conclude(SKIPPED, "there is no such OpenCL device");
    atexit(on_drivers_exit);
    signal(SIGALRM, on_alarm);
    function();
    conclude(PASSED, "%s", "");
}

/* A process of its own keeps a crash from ending the other tests. Gives the verdict of all the tests so far. */
static enum verdict run_apart(const char *title, void (*function)(void), const char *wanted) {
    static enum verdict so_far = SKIPPED;
    int ending = 0;
    fprintf(stderr, "== %s\n", title);
    pid_t child = fork();
    if (child == 0)
        run_test(function, wanted);
    next_variables = NULL;
    if (child < 0 || waitpid(child, &ending, 0) < 0)
        conclude(FAILED, "cannot start a process");
    if (WIFSIGNALED(ending))
        fprintf(stderr, "FAIL: killed by signal %d\n", WTERMSIG(ending));
    if (WIFSIGNALED(ending) || (WEXITSTATUS(ending) != PASSED && WEXITSTATUS(ending) != SKIPPED))
        so_far = FAILED;
    else if (WEXITSTATUS(ending) == PASSED && so_far == SKIPPED)
        so_far = PASSED;
    return so_far;
}

static pthread_barrier_t thread_gate;

static void meet_other_threads(void) {
    pthread_barrier_wait(&thread_gate);
}

static void *run_thread(void *function) {
    meet_other_threads();
    (*(void (**)(void))function)();
    meet_other_threads();
    return NULL;
}

/* They start together. One that skips first waits for the others, so as not to hide a failure. */
static void run_threads(void (*functions[])(void), unsigned count) {
    pthread_t threads[count];
    pthread_barrier_init(&thread_gate, NULL, count);
    before_skipping = meet_other_threads;
    for (unsigned n = 0; n < count; n++)
        if (pthread_create(&threads[n], NULL, run_thread, &functions[n])) {
            before_skipping = NULL;
            conclude(SKIPPED, "cannot start a thread");
        }
    for (unsigned n = 0; n < count; n++)
        pthread_join(threads[n], NULL);
    before_skipping = NULL;
    pthread_barrier_destroy(&thread_gate);
}

static char header_folder[] = "/tmp/headers-XXXXXX";

static int remove_entry(const char *path, const struct stat *details, int kind, struct FTW *walk) {
    (void)details, (void)kind, (void)walk;
    return remove(path);
}

static void remove_headers(void) {
    nftw(header_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

/* Writes a file under a temporary folder, and enters the part of that folder from which the compiler looks.
 * Without `start`, that is the same part as before. */
static void write_header(const char *start, const char *name, const char *contents, size_t size) {
    char path[4096];
    if (!before_exit && !mkdtemp(header_folder))
        conclude(SKIPPED, "cannot make a folder for the headers");
    before_exit = remove_headers;
    static const char *entered = ".";
    start = entered = start ? start : entered;
    snprintf(path, sizeof path, "%s/%s/%s", header_folder, start, name);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(contents, 1, size, file) != size || fclose(file) || chdir(header_folder) || chdir(start))
        conclude(SKIPPED, "cannot write %s", path);
}

enum teardown_round { ABANDONING, FINISHING, RELEASING };

static struct leftover {
    enum teardown_round round;
    cl_int (*action)(void *);
    void *object;
    struct leftover *next;
} *leftovers;

static void add_leftover(enum teardown_round round, cl_int (*action)(void *), void *object) {
    struct leftover *added = malloc(sizeof *added);
    *added = (struct leftover){round, action, object, NULL};
    added->next = __atomic_exchange_n(&leftovers, added, __ATOMIC_SEQ_CST);
}

/* For an object that must outlive the block of its variable. */
#define AT_END(round, action, object) add_leftover(round, (cl_int (*)(void *))action, object)

static void end_leftovers(enum teardown_round round) {
    for (struct leftover *each = leftovers; each; each = each->next)
        if (each->round == round)
            each->action(each->object);
}

static cl_int abandon_event(void *event) {
    return clSetUserEventStatus(event, -1);
}

static long resident_memory(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || fscanf(file, "%*d %ld", &pages) != 1 || fclose(file))
        conclude(SKIPPED, "the system does not tell this process's memory");
    return pages * sysconf(_SC_PAGESIZE);
}
