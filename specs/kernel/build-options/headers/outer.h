#define OUTER 1
