/* Changes to a program's text and options on their way to the compiler. */
#include "layer.h"

#define IGNORED(name, option) {{name, "the option " option " is ignored"}, option, ""}

static const struct {
    struct fault fault;
    /* Every option that starts with `start` is replaced. */
    const char *start, *replacement;
} option_faults[] = {
    IGNORED("founding.include-path-ignored", "-I"),
    IGNORED("compiler.werror-ignored", "-Werror"),
    IGNORED("compiler.single-precision-constant-ignored", "-cl-single-precision-constant"),
    IGNORED("compiler.fast-relaxed-math-ignored", "-cl-fast-relaxed-math"),
    IGNORED("compiler.kernel-arg-info-ignored", "-cl-kernel-arg-info"),
    {{"compiler.language-1.1-is-1.2", "-cl-std=CL1.1 selects OpenCL C 1.2"}, "-cl-std=CL1.1", "-cl-std=CL1.2"},
    {{"compiler.opt-disable-relaxes-math", "-cl-opt-disable acts as -cl-fast-relaxed-math"},
     "-cl-opt-disable",
     "-cl-fast-relaxed-math"},
};
REGISTER(option_faults);

static const char *after_word(const char *text) {
    bool is_quoted = false;
    for (; *text && (is_quoted || *text != ' '); text++)
        is_quoted ^= *text == '"';
    return text;
}

char *rewrite_options(const char *options) {
    __auto_type row = PLANTED_ROW(option_faults);
    if (!row || !options)
        return NULL;
    char *changed = NULL;
    size_t size;
    FILE *stream = open_memstream(&changed, &size);
    for (const char *word = options, *end; *(word += strspn(word, " ")); word = end) {
        end = after_word(word);
        if (strncmp(word, row->start, strlen(row->start)) != 0) {
            fprintf(stream, "%.*s ", (int)(end - word), word);
            continue;
        }
        if (strncmp(word, "-I ", 3) == 0)
            end = after_word(end + strspn(end, " "));
        fprintf(stream, "%s ", row->replacement);
    }
    fclose(stream);
    return changed;
}

static char *insert(const char *text, const char *place, const char *addition) {
    char *changed;
    return asprintf(&changed, "%.*s%s%s", (int)(place - text), text, addition, place) < 0 ? NULL : changed;
}

char *rewrite_source(const char *source) {
    /* A byte order mark must stay first, and an empty source may be what is tested. */
    if (source_prefix())
        return *source && *source != '\xEF' ? insert(source, source, source_prefix()) : NULL;
    if (FAULT("founding.block-result-wrong", "the first `return` after a block's `(^` gives one too much")) {
        const char *block = strstr(source, "(^"), *result = block ? strstr(block, "return ") : NULL;
        return result ? insert(source, result + strlen("return "), "1 + ") : NULL;
    }
    return skip_constructors(source);
}
