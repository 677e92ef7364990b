public class Loader {
    int parse(String text) {
        try {
            String trimmed = text.trim();
            return Integer.parseInt(trimmed);
        catch (NumberFormatException e) {
            return -1;
        }
    }

    boolean valid(String text) {
        return parse(text) >= 0;
    }
}
