package sample;

import java.util.ArrayList;
import java.util.List;

public final class Joiner {
    private final List<String> words = new ArrayList<>();

    public String join(String first, String second) {
        words.add(first);
        words.add(second);
        String joined = String.join(" ", words);
        words.clear();
        return joined;
    }
}
