int pick(int n) {
#ifdef SMALL
    if (n < 10) {
#endif
#ifdef LARGE
    if (n < 1000) {
#endif
        n++;
    }
#ifdef LOCKED
    lock(); {
#endif
    n *= 2;
#ifndef LOCKED
#else
    }
#endif
    return n;
}
