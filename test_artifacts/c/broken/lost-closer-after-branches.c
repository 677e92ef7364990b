int count(const int *v, int n) {
    int hits = 0;
#ifdef REVERSE
    for (int i = n - 1; i >= 0; i--) {
#else
    for (int i = 0; i < n; i++) {
#endif
        hits += v[i] > 0;
    }
    return hits;
}

int largest(const int *v, int n) {
    int best = v[0];
    for (int i = 1; i < n; i++) {
        if (v[i] > best) {
            best = v[i];
    }
    return best;
}

int zero(void) {
    return 0;
}
