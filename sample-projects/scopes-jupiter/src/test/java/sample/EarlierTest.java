package sample;

import java.util.Locale;
import org.junit.jupiter.api.Test;

class EarlierTest {
    @Test
    void makesStateAndChecksNone() {
        Rates.instance();
        Rates.cachedSquare(3);
        Locale.setDefault(Locale.GERMANY);
    }
}
