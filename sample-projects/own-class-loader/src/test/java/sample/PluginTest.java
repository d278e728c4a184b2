package sample;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.net.URL;
import java.net.URLClassLoader;
import org.junit.Test;

/** Never calls the application loader's copy of the class, so redefining that copy changes nothing. */
public class PluginTest {
    private static final URL[] CLASSES = {Plugin.class.getProtectionDomain().getCodeSource().getLocation()};

    @Test
    public void worksInALoaderThatLooksInItselfFirst() throws Exception {
        assertEquals(6, call(new ChildFirstLoader(), "twice", 3));
    }

    @Test
    public void worksInALoaderThatCannotSeeTheClassPath() throws Exception {
        assertEquals(4, call(isolatedLoader(), "next", 3));
    }

    @Test
    public void staysPositiveInSuchALoader() throws Exception {
        assertTrue(call(isolatedLoader(), "previous", 3) > 0);
    }

    private static URLClassLoader isolatedLoader() {
        return new URLClassLoader(CLASSES, ClassLoader.getPlatformClassLoader());
    }

    private static int call(URLClassLoader loader, String method, int argument) throws Exception {
        try (loader) {
            return (int) loader.loadClass("sample.Plugin").getMethod(method, int.class).invoke(null, argument);
        }
    }

    private static final class ChildFirstLoader extends URLClassLoader {
        ChildFirstLoader() {
            super(CLASSES, PluginTest.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return name.equals("sample.Plugin") ? findClass(name) : super.loadClass(name, resolve);
        }
    }
}
