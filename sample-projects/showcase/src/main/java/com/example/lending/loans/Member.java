package com.example.lending.loans;

import com.example.lending.fines.Money;

public final class Member {
    private static final Money MOST_DEBT = new Money(1000);

    private final String name;
    private final int age;
    private Money debt = Money.ZERO;

    public Member(String name, int age) {
        this.name = name;
        this.age = age;
    }

    public String name() {
        return name;
    }

    public int age() {
        return age;
    }

    public Money debt() {
        return debt;
    }

    public int loanLimit() {
        return age < 16 ? 2 : 5;
    }

    public boolean isBlocked() {
        return debt.exceeds(MOST_DEBT);
    }

    public void charge(Money fine) {
        debt = debt.plus(fine);
    }

    /** Returns the change. */
    public Money pay(Money amount) {
        Money taken = amount.atMost(debt);
        debt = debt.minus(taken);
        return amount.minus(taken);
    }
}
