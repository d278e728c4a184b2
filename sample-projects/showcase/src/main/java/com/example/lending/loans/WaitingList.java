package com.example.lending.loans;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

public final class WaitingList {
    private final List<Member> waiting = new ArrayList<>();

    /** Returns the member's place, counted from one. Joining again keeps the place. */
    public int join(Member member) {
        if (!waiting.contains(member)) {
            waiting.add(member);
        }
        return waiting.indexOf(member) + 1;
    }

    public boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Takes off the first member who may borrow. Blocked members keep their place. */
    public Optional<Member> takeNext() {
        Optional<Member> next = waiting.stream().filter(member -> !member.isBlocked()).findFirst();
        next.ifPresent(waiting::remove);
        return next;
    }

    public int expectedWaitInDays(int copies, int loanDays) {
        return (waiting.size() + copies - 1) / copies * loanDays;
    }
}
