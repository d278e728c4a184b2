package sample;

import java.util.List;
import java.util.Optional;

public final class Returns {
    public static boolean primitive(boolean value) {
        return value;
    }

    public static Boolean boxed(Boolean value) {
        return value;
    }

    public static Long number(Long value) {
        return value;
    }

    public static List<String> list(List<String> value) {
        return value;
    }

    public static Optional<String> optional(Optional<String> value) {
        return value;
    }

    public static int[] array(int[] value) {
        return value;
    }
}
