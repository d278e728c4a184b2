package com.example.lending.catalogue;

import java.util.Arrays;

/** Forgives the typing mistakes that people make in a search. */
final class Spelling {
    private Spelling() {}

    static boolean isClose(String typed, String word) {
        int allowed = typed.length() < 4 ? 0 : typed.length() < 8 ? 1 : 2;
        return Math.abs(typed.length() - word.length()) <= allowed && distance(typed, word) <= allowed;
    }

    /** The Levenshtein distance. */
    static int distance(String from, String to) {
        int[] previous = new int[to.length() + 1];
        Arrays.setAll(previous, column -> column);
        for (int row = 1; row <= from.length(); row++) {
            int[] current = new int[previous.length];
            current[0] = row;
            for (int column = 1; column <= to.length(); column++) {
                int change = from.charAt(row - 1) == to.charAt(column - 1) ? 0 : 1;
                int insertOrDelete = Math.min(current[column - 1], previous[column]) + 1;
                current[column] = Math.min(previous[column - 1] + change, insertOrDelete);
            }
            previous = current;
        }
        return previous[to.length()];
    }
}
