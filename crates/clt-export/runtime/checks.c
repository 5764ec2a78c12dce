/* Whatever the driver should write holds this byte beforehand. */
#define POISON 0x7B

#define UNWRITTEN(type) ((type)(uintptr_t)0x7B7B7B7B7B7B7B7BULL)

/* Holds any sum of the values that drivers give. */
typedef __int128 exact;

static exact exact_product(exact left, exact right) {
    exact all;
    if (__builtin_mul_overflow(left, right, &all))
        conclude(SKIPPED, "a condition needs more than 128 bits, so only clt can judge it");
    return all;
}

static exact exact_shift(exact left, exact bits) {
    for (; bits > 0 && left != 0; bits--)
        left = exact_product(left, 2);
    return left;
}

/* 113 bits, for the steps of a formula. */
#define wide_real long double
#ifdef __SIZEOF_FLOAT128__
#undef wide_real
#define wide_real __float128
#endif

#define AS_DOUBLE(...) ((double)(__VA_ARGS__))

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : conclude(FAILED, "line %d: this is false: %s", __LINE__, #__VA_ARGS__))

#define COMPARE(left, relation, right) do { \
    exact left_ = (left), right_ = (right); \
    if (!(left_ relation right_)) \
        conclude(FAILED, "line %d: this is false: %s %s %s\n  left %lld, right %lld", __LINE__, #left, #relation, \
                 #right, (long long)left_, (long long)right_); \
} while (0)

/* Has the sign of the exact difference, or is NaN. */
static double real_minus(double real, exact whole) {
    if (!(fabs(real) < 0x1p127))
        return real;
    return (exact)real != whole ? ((exact)real > whole ? 1 : -1) : real - trunc(real);
}

#define REQUIRE(...) ((__VA_ARGS__) ? (void)0 : conclude(SKIPPED, "requires %s", #__VA_ARGS__))

/* The sizes, data or expected values below were computed from this fact about the device. */
#define ASSUME(...) ((__VA_ARGS__) ? (void)0 : conclude(SKIPPED, "written for a device where %s", #__VA_ARGS__))

static _Thread_local cl_int status = UNWRITTEN(cl_int);

static void require_success(int line, const char *call, cl_int returned) {
    if (returned != CL_SUCCESS)
        conclude(FAILED, "line %d: error %d from %s", line, returned, call);
}

#define CALL(...) require_success(__LINE__, #__VA_ARGS__, __VA_ARGS__)

#define CREATED(object) do { \
    require_success(__LINE__, "creating " #object, status); \
    CHECK(object != NULL); \
    status = UNWRITTEN(cl_int); \
} while (0)

#define WRITTEN(object) CHECK(object != NULL && object != UNWRITTEN(void *))

static void require_status(int line, const char *names, const cl_int *accepted, size_t count) {
    while (count > 0 && accepted[count - 1] != status)
        count--;
    if (count == 0)
        conclude(FAILED, "line %d: the status is %d, not %s", line, status, names);
    status = UNWRITTEN(cl_int);
}

/* The status must be one of these. */
#define EXPECT_STATUS(...) \
    require_status(__LINE__, #__VA_ARGS__, (cl_int[]){__VA_ARGS__}, sizeof (cl_int[]){__VA_ARGS__} / sizeof(cl_int))

static void print_build_log(cl_program built) {
    static char text[1 << 16];
    if (clGetProgramBuildInfo(built, device, CL_PROGRAM_BUILD_LOG, sizeof text - 1, text, NULL) == CL_SUCCESS)
        fprintf(stderr, "%s\n", text);
}

#define BUILD(built, ...) do { \
    cl_int returned_ = __VA_ARGS__; \
    if (returned_ != CL_SUCCESS) \
        print_build_log(built); \
    require_success(__LINE__, #__VA_ARGS__, returned_); \
} while (0)

/* Pauses for a millisecond, or gives up just before the time-out. */
static void keep_waiting(int line) {
    struct itimerval timer;
    getitimer(ITIMER_REAL, &timer);
    if (timer.it_value.tv_sec == 0 && timer.it_value.tv_usec > 0 && timer.it_value.tv_usec < 300000)
        conclude(FAILED, "line %d: the awaited condition never came true", line);
    nanosleep(&(struct timespec){0, 1000000}, NULL);
}

/* Page-aligned memory, with 64 more bytes of poison behind it. It is never freed. */
static void *poisoned(size_t size) {
    void *memory;
    if (posix_memalign(&memory, 4096, size + 64))
        conclude(SKIPPED, "the host has no room for %zu bytes", size);
    return memset(memory, POISON, size + 64);
}

static void *copy_of(const void *data, size_t size) {
    return memcpy(poisoned(size), data, size);
}

static void *repeated(const void *pattern, size_t period, size_t size) {
    unsigned char *memory = poisoned(size);
    for (size_t at = 0; at < size; at++)
        memory[at] = ((const unsigned char *)pattern)[at % period];
    return memory;
}

static void *from_base64(const char *text, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char *memory = poisoned(size);
    unsigned bits = 0, bit_count = 0;
    for (size_t at = 0; at < size; text++) {
        bits = bits << 6 | (unsigned)(strchr(digits, *text) - digits);
        if ((bit_count += 6) >= 8)
            memory[at++] = bits >> (bit_count -= 8);
    }
    return memory;
}

/* From here on, what kernels print goes to a file. */
static void capture_output(void) {
    FILE *file = tmpfile();
    if (!file || dup2(fileno(file), STDOUT_FILENO) < 0)
        conclude(SKIPPED, "cannot capture the standard output");
}

static off_t output_size(void) {
    fflush(NULL);
    return lseek(STDOUT_FILENO, 0, SEEK_END);
}

/* What a compiler prints is not the kernels' output. */
static void forget_output_since(off_t start) {
    fflush(NULL);
    if (ftruncate(STDOUT_FILENO, start) || lseek(STDOUT_FILENO, start, SEEK_SET) < 0)
        conclude(SKIPPED, "cannot shorten the captured output");
}

static const char *output_since(off_t start) {
    ssize_t size = output_size() - start;
    char *text = calloc(size + 1, 1);
    if (!text || pread(STDOUT_FILENO, text, size, start) != size)
        conclude(SKIPPED, "cannot read the captured output");
    /* A printed NUL must not hide what follows it. */
    for (ssize_t at = 0; at < size; at++)
        text[at] = text[at] ? text[at] : '\377';
    return text;
}

static void expect_output(off_t start, const char *expected) {
    const char *actual = output_since(start);
    if (strcmp(actual, expected))
        conclude(FAILED, "the kernels printed:\n%s\nand not:\n%s", actual, expected);
}

/* The count of a callback's calls, and the latest one. */
struct callback_log {
    void *user_data;
    _Atomic long count, order;
    void *_Atomic object;
    _Atomic cl_int event_status;
    void **_Atomic pointers;
    _Atomic size_t pointer_count;
};

static void note_call(struct callback_log *calls, void *object, void *user_data) {
    static _Atomic long all_calls;
    if (user_data != calls->user_data)
        conclude(FAILED, "a callback got the user data %p, not %p", user_data, calls->user_data);
    calls->object = object;
    calls->order = all_calls++;
    calls->count++;
}

#define LATEST(calls) (CHECK(calls.count > 0), &calls)
