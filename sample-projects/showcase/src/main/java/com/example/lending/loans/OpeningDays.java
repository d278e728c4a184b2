package com.example.lending.loans;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;
import java.util.Set;

/** The library closes on Sundays and on its holidays. */
public final class OpeningDays {
    private final Set<MonthDay> holidays;

    public OpeningDays(MonthDay... holidays) {
        this.holidays = Set.of(holidays);
    }

    public boolean isOpen(LocalDate day) {
        return day.getDayOfWeek() != DayOfWeek.SUNDAY && !holidays.contains(MonthDay.from(day));
    }

    public LocalDate firstOpenFrom(LocalDate day) {
        return day.datesUntil(day.plusYears(1)).filter(this::isOpen).findFirst().orElseThrow();
    }

    /** Counts the open days after {@code start}, up to and including {@code end}. */
    public int countBetween(LocalDate start, LocalDate end) {
        if (!end.isAfter(start)) {
            return 0;
        }
        return (int) start.plusDays(1).datesUntil(end.plusDays(1)).filter(this::isOpen).count();
    }
}
