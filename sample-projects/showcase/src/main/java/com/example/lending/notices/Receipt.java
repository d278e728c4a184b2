package com.example.lending.notices;

import com.example.lending.fines.Money;
import java.util.ArrayList;
import java.util.List;

/** Lays out lines for a narrow printer. */
public final class Receipt {
    private final List<String> lines = new ArrayList<>();
    private final int width;
    private Money total = Money.ZERO;

    public Receipt(int width) {
        this.width = width;
    }

    public Receipt add(String item, Money amount) {
        lines.add(line(item, amount));
        total = total.plus(amount);
        return this;
    }

    public List<String> print() {
        List<String> printed = new ArrayList<>(lines);
        if (lines.size() > 1) {
            printed.add("-".repeat(width));
            printed.add(line("Total", total));
        }
        return printed;
    }

    private String line(String item, Money amount) {
        String figure = amount.toString();
        String label = shorten(item, width - figure.length() - 1);
        return label + " ".repeat(width - label.length() - figure.length()) + figure;
    }

    private static String shorten(String text, int room) {
        return text.length() <= room ? text : text.substring(0, room - 3) + "...";
    }
}
