/* The loader's entry points, and the choice of a fault. */
#include "layer.h"

const struct fault *planted;
cl_icd_dispatch real, hooks;

extern const struct fault_table *const __start_clt_faults[], *const __stop_clt_faults[];

static const struct fault *row_at(const struct fault_table *table, size_t index) {
    return (const void *)((const char *)table->rows + index * table->stride);
}

const struct fault *fault_at(size_t index) {
    for (const struct fault_table *const *table = __start_clt_faults; table < __stop_clt_faults; table++) {
        if (index < (*table)->count)
            return row_at(*table, index);
        index -= (*table)->count;
    }
    return NULL;
}

const void *planted_row(const struct fault_table *table) {
    for (size_t index = 0; index < table->count; index++)
        if (row_at(table, index) == planted)
            return planted;
    return NULL;
}

static void plant(const char *name) {
    for (size_t index = 0; (planted = fault_at(index)); index++)
        if (strcmp(planted->name, name) == 0)
            return;
    fprintf(stderr, "CLT_FAULT: there is no fault `%s`; `make -C tests/layer list` names them\n", name);
    exit(2);
}

cl_int clGetLayerInfo(cl_layer_info name, size_t room, void *value, size_t *size) {
    cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value && room < sizeof version))
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, &version, sizeof version);
    if (size)
        *size = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *own_count, const cl_icd_dispatch **own) {
    enum { SLOTS = sizeof real / sizeof(void *) };
    const char *name = getenv("CLT_FAULT");
    if (name && *name)
        plant(name);
    mishap_on_load(NULL);

    *own_count = count < SLOTS ? count : SLOTS;
    memcpy(&real, target, *own_count * sizeof(void *));
    void *slots[SLOTS], *driver[SLOTS];
    memcpy(slots, &hooks, sizeof slots);
    memcpy(driver, &real, sizeof driver);
    for (size_t slot = 0; slot < SLOTS; slot++)
        if (!slots[slot])
            slots[slot] = driver[slot];
    memcpy(&hooks, slots, sizeof slots);
    *own = &hooks;
    return CL_SUCCESS;
}

/* Later loaders take only a layer that has these two. No property is defined yet. */
cl_int clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch *target, cl_uint *own_count,
                                 const cl_icd_dispatch **own, const cl_properties *properties) {
    (void)properties;
    return clInitLayer(count, target, own_count, own);
}

cl_int clDeinitLayer(void) { return CL_SUCCESS; }
