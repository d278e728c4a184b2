package sample;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.Test;

public class LocalisedTest {
    private final List<String> languages = new ArrayList<>();

    @Test
    public void switchesToGerman() {
        assertNotEquals("MC", Locale.getDefault().getCountry());
        Localised.inGerman(() -> languages.add(Locale.getDefault().getLanguage()));
        assertEquals(List.of("de"), languages);
    }

    @Test
    public void switchesToFrench() {
        assertNotEquals("LI", Locale.getDefault().getCountry());
        Localised.inFrench(() -> languages.add(Locale.getDefault().getLanguage()));
        assertEquals(List.of("fr"), languages);
    }
}
