int pick(int n) {
#ifdef SMALL
    if (n < 10) {
#else
    if (n < 1000) {
#endif
        n++;
    }
    }
    return n;
}
