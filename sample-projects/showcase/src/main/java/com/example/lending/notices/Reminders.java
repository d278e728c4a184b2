package com.example.lending.notices;

import com.example.lending.loans.Loan;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Writes three days before a loan is due, and then once for each week that it is late. */
public final class Reminders {
    private final Mailer mailer;

    public Reminders(Mailer mailer) {
        this.mailer = mailer;
    }

    /** Returns how many were sent. */
    public int sendFor(List<Loan> loans, LocalDate today) {
        int sent = 0;
        for (Loan loan : loans) {
            long daysLate = ChronoUnit.DAYS.between(loan.due(), today);
            if (daysLate == -3) {
                mailer.send(loan.member().name(), loan.book().title() + " is due soon");
                sent++;
            } else if (daysLate > 0 && daysLate % 7 == 0) {
                mailer.send(loan.member().name(), loan.book().title() + " is overdue");
                sent++;
            }
        }
        return sent;
    }
}
