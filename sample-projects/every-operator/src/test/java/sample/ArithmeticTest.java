package sample;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.junit.Test;

public class ArithmeticTest {
    @Test
    public void combinesWholeNumbers() {
        assertEquals(8, Arithmetic.ints(17, 3));
        assertEquals(8L, Arithmetic.longs(17, 3));
    }

    @Test
    public void combinesFractions() {
        assertEquals(1.5f, Arithmetic.floats(7, 2), 0.001f);
        assertTrue(Arithmetic.doubles(7, 2) > 0);
    }

    @Test
    public void combinesBits() {
        assertEquals(8, Arithmetic.intBits(54, 2));
        assertEquals(26L, Arithmetic.longBits(54, 14, 2));
    }

    @Test
    public void combinesBigNumbers() {
        assertEquals(new BigDecimal(-11), Arithmetic.decimals(BigDecimal.TEN, BigDecimal.ONE));
        assertEquals(BigInteger.TEN, Arithmetic.integers(BigInteger.TEN, BigInteger.ONE));
    }
}
