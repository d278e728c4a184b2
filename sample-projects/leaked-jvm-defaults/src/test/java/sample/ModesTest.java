package sample;

import static org.junit.Assert.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.Test;

public class ModesTest {
    private final List<Boolean> quietAndStrict = new ArrayList<>();

    @Test
    public void quietIsNotStrict() {
        Modes.quietly(this::noteModes);
        assertEquals(List.of(true, false), quietAndStrict);
    }

    @Test
    public void strictIsNotQuiet() {
        Modes.strictly(this::noteModes);
        assertEquals(List.of(false, true), quietAndStrict);
    }

    private void noteModes() {
        quietAndStrict.add(Boolean.getBoolean("sample.quiet"));
        quietAndStrict.add(Boolean.getBoolean("sample.strict"));
    }
}
