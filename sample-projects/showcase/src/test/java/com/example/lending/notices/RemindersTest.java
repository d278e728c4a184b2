package com.example.lending.notices;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;

import com.example.lending.catalogue.Book;
import com.example.lending.catalogue.Isbn;
import com.example.lending.loans.Loan;
import com.example.lending.loans.Member;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class RemindersTest {
    private static final LocalDate DUE = LocalDate.of(2024, 4, 22);

    private final Book emma = new Book(Isbn.parse("9780000000002"), "Emma", "Austen", 1815);
    private final List<Loan> loans = List.of(new Loan(new Member("reader", 30), emma, DUE, 0));
    private final Mailer mailer = mock(Mailer.class);
    private final Reminders reminders = new Reminders(mailer);

    @Test
    void warnsThreeDaysAhead() {
        assertEquals(1, reminders.sendFor(loans, DUE.minusDays(3)));
        verify(mailer).send("reader", "Emma is due soon");
    }

    @Test
    void remindsAfterAWeek() {
        reminders.sendFor(loans, DUE.plusWeeks(1));
        verify(mailer).send("reader", "Emma is overdue");
    }

    @Test
    void staysQuietInBetween() {
        reminders.sendFor(loans, DUE.plusDays(2));
        verifyNoInteractions(mailer);
    }
}
