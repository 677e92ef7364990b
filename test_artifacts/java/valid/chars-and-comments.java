class Chars {
    /** Matches {@code a/*b} and it's fine :) */
    boolean quote(char c) { return c == '"' || c == '\\' || c == '}'; }
}
