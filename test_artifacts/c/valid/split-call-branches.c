int add(int a, int b);
int pick(void) {
    return add(1,
#ifdef WIDE
        64);
#else
        32);
#endif
}
