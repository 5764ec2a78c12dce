/* A self-checking kernel is BEGIN, any number of CHECKs, and END. */
#define BEGIN int failures = 0

#define CHECK(condition)                          \
    do {                                          \
        if (!(condition)) {                       \
            printf("line %d failed\n", __LINE__); \
            failures++;                           \
        }                                         \
    } while (0)

#define END(name) \
    if (!failures) printf(#name " passed\n")

/* Hides a value from the optimiser, so that the device computes what follows from it. */
#define INPUT(type, name, ...) volatile type name = (type)(__VA_ARGS__)
