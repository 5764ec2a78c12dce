/* Follows the reference file, so it includes no header, whose names might clash with the file's.
   Standard input is the file that exchange.rs lays out. */
#undef main

extern long clt_lseek(int, long, int) __asm__("lseek");
extern char *clt_mmap(void *, __SIZE_TYPE__, int, int, int, long) __asm__("mmap");
extern int clt_close(int) __asm__("close");

static char *clt_memory;
static __SIZE_TYPE__ *clt_offsets;
static void clt_call(void);

int main(void) {
    enum { clt_from_end = 2, clt_read_write = 3, clt_shared = 1 };
    long clt_size = clt_lseek(0, 0, clt_from_end);
    clt_memory = clt_mmap(0, (__SIZE_TYPE__)clt_size, clt_read_write, clt_shared, 0, 0);
    clt_close(0);
    clt_offsets = (__SIZE_TYPE__ *)(clt_memory + ((__SIZE_TYPE__ *)(clt_memory + clt_size))[-1]);
    clt_call();
    __builtin_memcpy(clt_memory, "done", 4);
    return 0;
}

#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"
#pragma GCC diagnostic error "-Wconversion"
#pragma GCC diagnostic error "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wpointer-sign"
