package com.example.lending.catalogue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

public final class Catalogue {
    private final Map<Isbn, Book> books = new LinkedHashMap<>();

    /** Returns false if the book was listed already. */
    public boolean add(Book book) {
        return books.putIfAbsent(book.isbn(), book) == null;
    }

    public Optional<Book> find(Isbn isbn) {
        return Optional.ofNullable(books.get(isbn));
    }

    /** Best match first. A word of the title counts for more than one of the author's name. */
    public List<Book> search(String query) {
        List<Book> matches = new ArrayList<>();
        for (Book book : books.values()) {
            if (relevance(book, query) > 0) {
                matches.add(book);
            }
        }
        matches.sort(Comparator.comparingInt(book -> -relevance(book, query)));
        return matches;
    }

    public List<Book> publishedBetween(int firstYear, int lastYear) {
        return books.values().stream()
                .filter(book -> book.year() >= firstYear && book.year() <= lastYear)
                .toList();
    }

    private static int relevance(Book book, String query) {
        int relevance = 0;
        for (String typed : words(query)) {
            relevance += 3 * hits(typed, book.title()) + hits(typed, book.author());
        }
        return relevance;
    }

    private static int hits(String typed, String text) {
        int hits = 0;
        for (String word : words(text)) {
            if (Spelling.isClose(typed, word)) {
                hits++;
            }
        }
        return hits;
    }

    private static String[] words(String text) {
        return text.toLowerCase(Locale.ROOT).split("\\W+");
    }
}
