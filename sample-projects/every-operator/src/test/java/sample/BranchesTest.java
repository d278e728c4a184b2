package sample;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;

import org.junit.Test;

public class BranchesTest {
    @Test
    public void zeroIsNotNegative() {
        assertEquals("other", Branches.sign(0));
    }

    @Test
    public void ordersLongs() {
        assertEquals("descending", Branches.longOrder(1L << 40, 1));
        assertEquals("ascending", Branches.longOrder(1, 1L << 40));
    }

    @Test
    public void notANumberIsUnordered() {
        assertEquals("unordered", Branches.doubleOrder(Double.NaN, 1));
    }

    @Test
    public void comparesReferences() {
        assertEquals("same", Branches.sameThing(this, this));
        assertEquals("different", Branches.sameThing(null, null));
    }

    @Test
    public void switchesOnNumbers() {
        assertEquals("Tuesday", Branches.denseSwitch(2));
        assertNotNull(Branches.denseSwitch(9));
        assertEquals("missing", Branches.sparseSwitch(404));
    }

    @Test
    public void switchesOnStrings() {
        assertEquals('y', Branches.stringSwitch("yes"));
    }
}
