kernel void twice(global int *y) { y[get_global_id(0)] *= FACTOR; }
