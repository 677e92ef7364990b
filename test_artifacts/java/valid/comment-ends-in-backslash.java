class Dirs {
    int depth() { // counts from D:\
    return 1; }
}
