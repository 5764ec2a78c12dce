void running_sums(int *sums, const int *numbers, int count) {
    for (int n = 0; n < count; n++)
        sums[n] = numbers[n] + (n > 0 ? sums[n - 1] : 0);
}

void ends(int *four) { four[0] = four[3] = 1; }

void increment(int *to, const int *from) {
    for (int n = 0; n < 4; n++)
        to[n] = from[n] + 1;
}
