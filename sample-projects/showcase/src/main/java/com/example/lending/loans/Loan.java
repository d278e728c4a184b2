package com.example.lending.loans;

import com.example.lending.catalogue.Book;
import java.time.LocalDate;

public record Loan(Member member, Book book, LocalDate due, int renewals) {
    private static final int MOST_RENEWALS = 2;

    public boolean canBeRenewedOn(LocalDate today) {
        return renewals < MOST_RENEWALS && !today.isAfter(due);
    }

    public Loan renewedUntil(LocalDate newDue) {
        return new Loan(member, book, newDue, renewals + 1);
    }
}
