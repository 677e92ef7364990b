public class Stock {
    private int count;

    void take(int n) {
        if (n > count)
            count = 0;
            return;
        }
        count -= n;
    }

    int left() {
        return count;
    }
}
