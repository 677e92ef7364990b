int ready(int level) {
#if defined(STRICT)
    if (level > 2) {
#elif defined(LOOSE)
    if (level > 0) {
#else
    if (level > 1) {
#endif
        return 1;
    }
    return 0;
}
