package com.example.lending.loans;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.example.lending.catalogue.Book;
import com.example.lending.catalogue.Isbn;
import com.example.lending.fines.FinePolicy;
import com.example.lending.fines.Money;
import java.time.LocalDate;
import java.time.MonthDay;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class DeskTest {
    private static final LocalDate MONDAY = LocalDate.of(2024, 4, 1);

    private final Book emma = new Book(Isbn.parse("9780000000002"), "Emma", "Austen", 1815);
    private final Book dracula = new Book(Isbn.parse("9780000000019"), "Dracula", "Stoker", 1897);
    private final Member adult = new Member("adult", 30);
    private final Desk desk =
            new Desk(new OpeningDays(MonthDay.of(12, 25)), new FinePolicy(new Money(20), new Money(1500)));

    @Test
    void lendsForThreeWeeks() {
        assertEquals(MONDAY.plusWeeks(3), desk.lend(adult, emma, MONDAY).due());
    }

    @Test
    void nothingIsDueOnAHoliday() {
        assertEquals(LocalDate.of(2024, 12, 26), desk.lend(adult, emma, LocalDate.of(2024, 12, 4)).due());
    }

    @Test
    void refusesAMemberInDebt() {
        adult.charge(new Money(5000));
        assertThrows(IllegalStateException.class, () -> desk.lend(adult, emma, MONDAY));
    }

    @Nested
    class WithABookOnLoan {
        @BeforeEach
        void lendIt() {
            desk.lend(adult, emma, MONDAY);
        }

        @Test
        void refusesToLendItAgain() {
            assertThrows(IllegalStateException.class, () -> desk.lend(adult, emma, MONDAY));
        }

        @Test
        void listsTheMembersLoans() {
            desk.lend(adult, dracula, MONDAY);
            assertEquals(2, desk.loansOf(adult).size());
        }

        @Test
        void renewsFromTheDueDate() {
            assertEquals(MONDAY.plusWeeks(6), desk.renew(emma, MONDAY.plusDays(5)).due());
        }

        @Test
        void refusesARenewalWhileAnotherMemberWaits() {
            desk.waitingListFor(emma).join(new Member("child", 9));
            assertThrows(IllegalStateException.class, () -> desk.renew(emma, MONDAY));
        }

        @Test
        void chargesForOpenDaysOnly() {
            assertEquals(new Money(120), desk.takeBack(emma, MONDAY.plusWeeks(4)));
            assertEquals(new Money(120), adult.debt());
        }
    }
}
