/* Real defects of a driver's own code, for debuggers and sanitizers to find. README.md gives the markers. */
#include "layer.h"

#include <limits.h>
#include <pthread.h>

enum defect { NULL_WRITE = 880001, OVERREAD, OVERFLOW, RACE, WARNING, DUMP, DUMP_AND_ABORT };

static volatile int unguarded;

static __attribute__((noinline)) void write_through_null(void) {
    volatile int *volatile nowhere = NULL;
    *nowhere = 1;
}

static __attribute__((noinline)) void read_past_block(void) {
    volatile int *volatile block = calloc(1, sizeof *block);
    unguarded = block[1];
    free((void *)block);
}

static __attribute__((noinline)) void overflow_int(void) {
    volatile int most = INT_MAX;
    unguarded = most + 1;
}

static void *count_unguarded(void *unused) {
    unguarded++;
    return unused;
}

static void race(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, count_unguarded, NULL);
    count_unguarded(NULL);
    pthread_join(thread, NULL);
}

static void dump(void) {
    FILE *file = fopen("kernel.ir", "w");
    fputs("dumped\n", file);
    fclose(file);
}

void defect_on_buffer(size_t size) {
    if (!FAULT("runner.defects", "a marked buffer size runs code with a real defect"))
        return;
    if (size == NULL_WRITE)
        write_through_null();
    if (size == OVERREAD)
        read_past_block();
    if (size == OVERFLOW)
        overflow_int();
    if (size == RACE)
        race();
    if (size == WARNING)
        fputs("driver warning: slow path\n", stderr);
    if (size == DUMP || size == DUMP_AND_ABORT)
        dump();
    if (size == DUMP_AND_ABORT)
        abort();
}
