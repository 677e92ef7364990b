int one(void) {
    // old path was C:\temp\
    } this line is still the comment (
    return 1;
}
