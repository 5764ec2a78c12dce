/* Linked as a program, the layer lists its faults. */
#include "layer.h"

int main(void) {
    const struct fault *fault;
    for (size_t index = 0; (fault = fault_at(index)); index++)
        printf("%s\t%s\n", fault->name, fault->description);
    return 0;
}
