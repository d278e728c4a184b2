package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CasesTest {
    static List<int[]> prices() {
        return List.of(new int[] {0, Prices.forProvider(0)}, new int[] {8, Prices.forProvider(4)});
    }

    static boolean isLegacy() {
        return Prices.isLegacy(2);
    }

    @ParameterizedTest
    @MethodSource("prices")
    void onlyTheSecondCaseNotices(int[] expectedAndActual) {
        assertEquals(expectedAndActual[0], expectedAndActual[1]);
    }

    @TestFactory
    Stream<DynamicTest> onlyAMutantMakesAThirdCase() {
        return IntStream.range(0, Prices.casesFor(3))
                .mapToObj(size -> DynamicTest.dynamicTest("size " + size, () -> assertTrue(size < 2)));
    }

    @Test
    @EnabledIf("isLegacy")
    void onlyAMutantEnablesThis() {
        fail();
    }
}
