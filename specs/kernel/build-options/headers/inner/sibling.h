#define SIBLING 20
