package sample;

public final class Branches {
    public static String sign(int a) {
        return a < 0 ? "negative" : "other";
    }

    public static String longOrder(long a, long b) {
        return a >= b ? "descending" : "ascending";
    }

    public static String doubleOrder(double a, double b) {
        return a < b ? "ascending" : "unordered";
    }

    public static String sameThing(Object a, Object b) {
        return a != null && a == b ? "same" : "different";
    }

    public static String denseSwitch(int day) {
        switch (day) {
            case 1:
                return "Monday";
            case 2:
                return "Tuesday";
            case 3:
                return "Wednesday";
            default:
                return "later";
        }
    }

    public static String sparseSwitch(int status) {
        return switch (status) {
            case 200 -> "ok";
            case 404 -> "missing";
            default -> "unknown";
        };
    }

    public static char stringSwitch(String word) {
        return switch (word) {
            case "yes" -> 'y';
            default -> '?';
        };
    }
}
