package com.example.lending.fines;

/** Two days are free. The daily rate doubles after two weeks, up to a cap. */
public final class FinePolicy {
    private static final int GRACE_DAYS = 2;
    private static final int DAYS_AT_SINGLE_RATE = 14;

    private final Money dailyRate;
    private final Money cap;

    public FinePolicy(Money dailyRate, Money cap) {
        this.dailyRate = dailyRate;
        this.cap = cap;
    }

    public Money forLateReturn(int daysLate, int age) {
        if (daysLate <= GRACE_DAYS || age < 12) {
            return Money.ZERO;
        }
        int doubledDays = Math.max(0, daysLate - DAYS_AT_SINGLE_RATE);
        Money fine = dailyRate.times(daysLate + doubledDays).atMost(cap);
        return age >= 65 ? fine.percent(50) : fine;
    }

    /** The price, less a tenth for each year of wear, and never under a fifth of it. */
    public Money forLostBook(Money price, int yearsOld) {
        return price.percent(Math.max(20, 100 - 10 * yearsOld));
    }
}
