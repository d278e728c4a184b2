package com.example.lending.fines;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

public record Money(long cents) {
    public static final Money ZERO = new Money(0);

    public Money plus(Money other) {
        return new Money(cents + other.cents);
    }

    public Money minus(Money other) {
        return new Money(cents - other.cents);
    }

    public Money times(long factor) {
        return new Money(cents * factor);
    }

    /** Rounds half a cent up. */
    public Money percent(int percent) {
        return new Money((cents * percent + 50) / 100);
    }

    public boolean exceeds(Money other) {
        return cents > other.cents;
    }

    public Money atMost(Money limit) {
        return exceeds(limit) ? limit : this;
    }

    /** Equal parts, of which the first take the odd cents. */
    public List<Money> instalments(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("at least one instalment is needed");
        }
        List<Money> parts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            parts.add(new Money(cents / count + (i < cents % count ? 1 : 0)));
        }
        return parts;
    }

    @Override
    public String toString() {
        long size = cents < 0 ? -cents : cents;
        return String.format(Locale.ROOT, "%s%d.%02d", cents < 0 ? "-" : "", size / 100, size % 100);
    }
}
