package sample;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.junit.Before;
import org.junit.Test;

public class VolumeTest {
    /** Writes more than a pipe holds, and no valid UTF-8, past any replaced {@code System.out}. */
    @Before
    public void writeGarbage() throws IOException {
        byte[] garbage = new byte[70_000];
        for (int i = 0; i < garbage.length; i++) {
            garbage[i] = (byte) (i * 31);
        }
        new FileOutputStream(FileDescriptor.out).write(garbage);
        new FileOutputStream(FileDescriptor.err).write(garbage);
    }

    /** On another thread, because standard input never ends under PIT. */
    @Before
    public void swallowStandardInput() {
        Thread reader = new Thread(() -> {
            try {
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        reader.setDaemon(true);
        reader.start();
    }

    @Test
    public void goesUpByOne() {
        assertEquals(6, Volume.louder(5));
    }

    @Test
    public void staysAudible() {
        assertTrue(Volume.quieter(5) > 0);
    }
}
