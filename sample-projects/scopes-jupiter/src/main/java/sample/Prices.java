package sample;

/** Each method is checked in just one way. */
final class Prices {
    static int forSetUp(int net) {
        return net * 2;
    }

    static int forInstance(int net) {
        return net * 2;
    }

    static int forProvider(int net) {
        return net * 2;
    }

    static int forLastCheck(int net) {
        return net * 2;
    }

    static int forExtension(int net) {
        return net * 2;
    }

    static int casesFor(int sizes) {
        return sizes - 1;
    }

    static boolean isLegacy(int version) {
        return version == 1;
    }
}
