#define FURTHER 300
