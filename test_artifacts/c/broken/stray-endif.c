#ifdef TRACE
static int depth;
#endif

int twice(int n) {
    return n * 2;
}
#endif

int thrice(int n) {
    return n * 3;
}
