void running_sums(int *sums, const int *numbers, int count) {
    for (int n = 0; n < count; n++)
        sums[n] = numbers[n] + (n > 0 ? sums[n - 1] : 0);
}
