/* An array of elements. In `layout`, each scalar is a kind and its bytes: i, u and f are signed, unsigned and real,
 * and x is padding. Only `count` elements from `first` on are compared. */
struct array_part {
    const char *name;
    const void *data;
    const char *layout;
    size_t first, count;
};

/* The lowest and highest value of each scalar; without `high`, the one value. A scalar must lie in some range, and all
 * the scalars of an element in ranges of the same `option`. */
struct allowed_range {
    const void *low, *high;
    int option;
};

static size_t element_size(const char *layout) {
    size_t size = 0;
    for (; *layout; layout += 2)
        size += layout[1] - '0';
    return size;
}

static uint64_t scalar_bits(const char *scalar, const void *data, size_t offset) {
    uint64_t bits = 0;
    memcpy(&bits, (const char *)data + offset, scalar[1] - '0');
    return bits;
}

/* Orders values as numbers. -0 is below +0, and all NaNs are equal and above infinity. */
static uint64_t scalar_rank(const char *scalar, const void *data, size_t offset) {
    uint64_t bits = scalar_bits(scalar, data, offset), sign = 1ULL << (8 * (scalar[1] - '0') - 1);
    uint64_t infinity = scalar[1] == '2' ? 0x7C00 : scalar[1] == '4' ? 0x7F800000 : 0x7FFULL << 52;
    if (scalar[0] != 'f')
        return scalar[0] == 'i' ? bits ^ sign : bits;
    if ((bits & ~sign) > infinity)
        return UINT64_MAX;
    return bits & sign ? sign - 1 - (bits & ~sign) : sign + bits;
}

static void print_scalar(const char *before, const char *scalar, const void *data, size_t offset) {
    union { uint64_t bits; float f4; double f8; } value = {scalar_bits(scalar, data, offset)};
    unsigned long long bits = value.bits;
    int spare = 64 - 8 * (scalar[1] - '0');
    if (scalar[0] == 'i')
        fprintf(stderr, "%s%lld", before, (long long)(bits << spare) >> spare);
    else if (scalar[0] == 'u')
        fprintf(stderr, "%s%llu", before, bits);
    else if (scalar[1] == '2')
        fprintf(stderr, "%s%#llx", before, bits);
    else
        fprintf(stderr, "%s%.*g (%#llx)", before, spare ? 9 : 17, spare ? value.f4 : value.f8, bits);
}

/* The first scalar of an element that no range of this option allows, or NULL. Moves `offset` on to it. */
static const char *wrong_scalar(struct array_part part, const struct allowed_range *ranges, int option, size_t *offset) {
    size_t start = part.first * element_size(part.layout);
    for (const char *scalar = part.layout; *scalar; *offset += scalar[1] - '0', scalar += 2) {
        uint64_t actual = scalar_rank(scalar, part.data, start + *offset);
        int is_allowed = scalar[0] == 'x';
        for (const struct allowed_range *range = ranges; range->low && !is_allowed; range++)
            is_allowed = range->option == option && scalar_rank(scalar, range->low, *offset) <= actual &&
                         actual <= scalar_rank(scalar, range->high ? range->high : range->low, *offset);
        if (!is_allowed)
            return scalar;
    }
    return NULL;
}

/* Counts the wrong elements, and prints the first `shown` of them. */
static size_t wrong_elements(struct array_part part, const struct allowed_range *ranges, size_t shown) {
    size_t size = element_size(part.layout), wrong = 0;
    for (size_t index = 0; index < part.count; index++) {
        const char *scalar = part.layout;
        const struct allowed_range *tried = NULL;
        size_t offset = 0;
        for (const struct allowed_range *range = ranges; range->low && scalar; range++) {
            if (tried && tried->option == range->option)
                continue;
            tried = range;
            offset = index * size;
            scalar = wrong_scalar(part, ranges, range->option, &offset);
        }
        if (!scalar || wrong++ >= shown)
            continue;
        fprintf(stderr, "%s[%zu]", part.name, part.first + index);
        if (part.layout[2])
            fprintf(stderr, " at byte %zu", offset % size);
        print_scalar(" is ", scalar, part.data, part.first * size + offset);
        print_scalar(", expected ", scalar, tried->low, offset);
        if (tried->high)
            print_scalar(" to ", scalar, tried->high, offset);
        fputc('\n', stderr);
    }
    return wrong;
}

static void expect_data(int line, struct array_part part, const struct allowed_range *ranges) {
    size_t wrong = wrong_elements(part, ranges, 8);
    if (wrong > 0)
        conclude(FAILED, "line %d: %zu of %zu elements of %s are wrong", line, wrong, part.count, part.name);
}

#define EXPECT(name, data, layout, first, count, ...) expect_data(__LINE__, \
    (struct array_part){name, data, layout, first, count}, (struct allowed_range[]){__VA_ARGS__, {0}})

#define HOLDS(name, data, layout, first, count, ...) (wrong_elements( \
    (struct array_part){name, data, layout, first, count}, (struct allowed_range[]){__VA_ARGS__, {0}}, 0) == 0)

static _Thread_local const char *sorted_layout;

static int element_order(const void *left, const void *right) {
    size_t offset = 0;
    for (const char *scalar = sorted_layout; *scalar; offset += scalar[1] - '0', scalar += 2) {
        uint64_t a = scalar_rank(scalar, left, offset), b = scalar_rank(scalar, right, offset);
        if (scalar[0] != 'x' && a != b)
            return a < b ? -1 : 1;
    }
    return 0;
}

static void *sorted_copy(const void *data, const char *layout, size_t first, size_t count) {
    size_t size = element_size(sorted_layout = layout);
    void *copy = copy_of((const char *)data + first * size, count * size);
    qsort(copy, count, size, element_order);
    return copy;
}
