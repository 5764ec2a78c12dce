/* What the layer's files share: how to hook a call, and how to name a fault. */
#ifndef CLT_LAYER_H
#define CLT_LAYER_H

#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS

#include <CL/cl_layer.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC visibility push(hidden)

#define COUNT(array) (sizeof(array) / sizeof *(array))

struct fault {
    const char *name;
    const char *description;
};

/* Rows that each start with a fault. The linker gathers all tables, so a fault is named only where it acts. */
struct fault_table {
    const void *rows;
    size_t count;
    size_t stride;
};

#define REGISTER(table)                                                                        \
    static const struct fault_table table##_entry = {table, COUNT(table), sizeof *(table)};    \
    static const struct fault_table *const table##_link __attribute__((used, section("clt_faults"))) = &table##_entry

/* The fault that CLT_FAULT names, or NULL. */
extern const struct fault *planted;

/* Every fault in turn, then NULL. */
const struct fault *fault_at(size_t index);
const void *planted_row(const struct fault_table *table);

/* The planted row of a registered table, or NULL. */
#define PLANTED_ROW(table) ((__typeof__(&(table)[0]))planted_row(&table##_entry))

/* Declares a fault, and says whether it is the planted one. */
#define FAULT(name, description)                                   \
    ({                                                             \
        static const struct fault single[] = {{name, description}}; \
        REGISTER(single);                                          \
        planted == single;                                         \
    })

/* The driver's functions, and those that stand in for them. */
extern cl_icd_dispatch real, hooks;

/* Starts the definition of a stand-in. A second one for the same function does not link. */
#define HOOK(result, name, ...)                                                       \
    result hook_##name(__VA_ARGS__);                                                  \
    __attribute__((constructor)) static void install_##name(void) { hooks.name = hook_##name; } \
    result hook_##name(__VA_ARGS__)

/* These call the driver, and pass its status through the table in statuses.c. */
#define CALL(name, ...) misreport(#name, real.name(__VA_ARGS__))
#define CREATE(name, ...)                                         \
    ({                                                            \
        __auto_type created = real.name(__VA_ARGS__, error);      \
        if (error)                                                \
            *error = misreport(#name, *error);                    \
        created;                                                  \
    })

cl_int misreport(const char *function, cl_int status);
/* Fails a call that would create an object. */
void *refuse(cl_int *error, cl_int status);

/* The parameters that end every enqueue, and the same as arguments. */
#define EVENT_PARAMETERS cl_uint wait_count, const cl_event *wait_list, cl_event *event
#define EVENTS wait_count, wait_list, event

/* Declares the fault by which one kind of command starts too early. */
#define WAIT_LIST_FAULT(kind, function)                                                                     \
    if (FAULT("runtime." kind "-skips-a-wait", #function " does not wait for the last event of its list")) \
    drop_last_wait(&wait_count, &wait_list)

void drop_last_wait(cl_uint *count, const cl_event **list);
/* Enqueues nothing in a command's place. */
cl_int skip_command(cl_command_queue queue, EVENT_PARAMETERS);
/* A copy of three numbers in which one is replaced; it lasts to the end of the enclosing block. */
#define WITH(triple, axis, value) replace_axis((size_t[3]){0}, triple, axis, value)
const size_t *replace_axis(size_t copy[3], const size_t *triple, int axis, size_t value);

/* programs.c */
bool is_from_binary(cl_program program);

/* source.c: the caller frees what `rewrite_source` and `rewrite_options` give; NULL means no change. */
char *rewrite_source(const char *source);
char *rewrite_options(const char *options);
/* built_ins.c: the macros that go before every source, or NULL. */
const char *source_prefix(void);

/* constructors.c */
char *skip_constructors(const char *source);
void remember_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value);
cl_kernel kernel_to_launch(cl_kernel kernel, cl_command_queue queue);

/* defects.c */
void defect_on_buffer(size_t size);

/* mishaps.c */
void mishap_on_load(const char *platform);
void mishap_on_context(void);
void mishap_on_releasing_context(void);
cl_int mishap_on_buffer(size_t size);
cl_int mishap_on_argument(size_t size, const void *value);
cl_int mishap_on_launch(cl_kernel kernel);
void mishap_on_teardown(void);

#pragma GCC visibility pop

#endif
