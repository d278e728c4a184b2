package com.example.lending.catalogue;

import java.util.List;

public record Book(Isbn isbn, String title, String author, int year) {
    /** The title as it is shelved: "The Hobbit" becomes "Hobbit, The". */
    public String shelfTitle() {
        for (String article : List.of("The", "An", "A")) {
            if (title.startsWith(article + " ")) {
                return title.substring(article.length() + 1) + ", " + article;
            }
        }
        return title;
    }

    public boolean isNewIn(int currentYear) {
        return currentYear - year <= 1;
    }
}
