long scale(long n) { return (n * 1'000) + (0xFF'FF); }
long limits[] = {10'000};
char open = u8'(';
wchar_t shut = L'}';
