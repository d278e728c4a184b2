package sample;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class AccountTest {
    @Test
    public void deposits() {
        assertEquals(7, Account.deposit(5, 2));
    }

    @Test
    public void withdraws() {
        assertEquals(3, Account.withdraw(5, 2));
    }
}
