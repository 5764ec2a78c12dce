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

static int is_unwritten(const void *data, size_t offset, size_t size) {
    while (size > 0 && ((const unsigned char *)data)[offset + size - 1] == 0x7B)
        size--;
    return size == 0;
}

/* As `expect_data`, but so many elements may be wrong, unless they were never written. */
static void expect_most(int line, size_t outliers, struct array_part part, const struct allowed_range *ranges) {
    size_t size = element_size(part.layout), start = part.first * size, unwritten = 0;
    for (size_t at = 0; at < part.count * size; at += size) {
        size_t offset;
        int is_wrong = 1;
        for (const struct allowed_range *range = ranges; range->low && is_wrong; range++)
            offset = at, is_wrong = wrong_scalar(part, ranges, range->option, &offset) != NULL;
        offset = at;
        for (const char *scalar = part.layout; is_wrong && *scalar; offset += scalar[1] - '0', scalar += 2) {
            char alone[] = {scalar[0], scalar[1], 0};
            struct array_part one = {part.name, (const char *)part.data + start, alone, 0, 1};
            size_t own = offset;
            if (scalar[1] == '1' ? is_unwritten(one.data, at, size) : is_unwritten(one.data, offset, scalar[1] - '0'))
                unwritten += wrong_scalar(one, ranges, 0, &own) != NULL;
        }
    }
    if (unwritten > 0 || wrong_elements(part, ranges, 0) > outliers)
        expect_data(line, part, ranges);
}

#define EXPECT_MOST(outliers, name, data, layout, first, count, ...) expect_most(__LINE__, outliers, \
    (struct array_part){name, data, layout, first, count}, (struct allowed_range[]){__VA_ARGS__, {0}})

/* The norm of the error must be at most `limit` times that of `wanted`. NaN there leaves a scalar out. */
static void expect_norm(int line, struct array_part part, const double *wanted, double limit) {
    long double error = 0, whole = 0;
    size_t offset = part.first * element_size(part.layout);
    for (size_t index = 0; index < part.count; index++)
        for (const char *scalar = part.layout; *scalar; offset += scalar[1] - '0', scalar += 2) {
            union { uint64_t bits; float f4; double f8; } value = {scalar_bits(scalar, part.data, offset)};
            if (scalar[0] == 'x' || isnan(*wanted++))
                continue;
            long double actual = scalar[1] == '4' ? value.f4 : value.f8, due = wanted[-1];
            if (is_unwritten(part.data, offset, scalar[1] - '0'))
                conclude(FAILED, "line %d: %s[%zu] was never written", line, part.name, part.first + index);
            if (!isinf(actual) || actual != (scalar[1] == '4' ? (float)due : due))
                error += (actual - due) * (actual - due), whole += due * due;
        }
    if (!(sqrtl(error) <= limit * sqrtl(whole)) || isinf(error))
        conclude(FAILED, "line %d: the error of %s is %Lg of its norm", line, part.name, sqrtl(error / whole));
}
