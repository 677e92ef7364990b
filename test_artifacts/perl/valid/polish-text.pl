1) Ścieżka do programu <tt>net</tt>
2) Książka wydawnictwa O'Reilly
