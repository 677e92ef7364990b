#define HEADER "log "
const char *line = HEADER"(start";
template <int N> struct Box { static const bool big = (N > 3); };
Box<(2 >> 1)> box;
