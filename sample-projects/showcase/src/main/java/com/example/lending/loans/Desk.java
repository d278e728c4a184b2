package com.example.lending.loans;

import com.example.lending.catalogue.Book;
import com.example.lending.fines.FinePolicy;
import com.example.lending.fines.Money;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lends books, renews them and takes them back. */
public final class Desk {
    private static final int LOAN_DAYS = 21;

    private final Map<Book, Loan> loans = new LinkedHashMap<>();
    private final Map<Book, WaitingList> waitingLists = new HashMap<>();
    private final OpeningDays openingDays;
    private final FinePolicy fines;

    public Desk(OpeningDays openingDays, FinePolicy fines) {
        this.openingDays = openingDays;
        this.fines = fines;
    }

    public Loan lend(Member member, Book book, LocalDate today) {
        require(!loans.containsKey(book), "the book is on loan");
        require(!member.isBlocked(), "the member owes too much");
        require(loansOf(member).size() < member.loanLimit(), "the member has too many books");
        Loan loan = new Loan(member, book, dueAfter(today), 0);
        loans.put(book, loan);
        return loan;
    }

    public Loan renew(Book book, LocalDate today) {
        Loan loan = loanOf(book);
        require(loan.canBeRenewedOn(today), "the loan is overdue or was renewed too often");
        require(waitingListFor(book).isEmpty(), "another member is waiting");
        Loan renewed = loan.renewedUntil(dueAfter(loan.due()));
        loans.put(book, renewed);
        return renewed;
    }

    /** Charges the fine, if any, and returns it. */
    public Money takeBack(Book book, LocalDate today) {
        Loan loan = loanOf(book);
        loans.remove(book);
        Money fine = fines.forLateReturn(openingDays.countBetween(loan.due(), today), loan.member().age());
        loan.member().charge(fine);
        return fine;
    }

    public List<Loan> loansOf(Member member) {
        return loans.values().stream().filter(loan -> loan.member() == member).toList();
    }

    public WaitingList waitingListFor(Book book) {
        return waitingLists.computeIfAbsent(book, unlisted -> new WaitingList());
    }

    private Loan loanOf(Book book) {
        require(loans.containsKey(book), "the book is not on loan");
        return loans.get(book);
    }

    private LocalDate dueAfter(LocalDate start) {
        return openingDays.firstOpenFrom(start.plusDays(LOAN_DAYS));
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }
}
