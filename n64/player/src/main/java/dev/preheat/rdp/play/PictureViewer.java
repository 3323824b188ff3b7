package dev.preheat.rdp.play;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.io.IOException;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Shows any pictures, 60 a second at most, in a window of the first one's size. One thread must make all calls. */
@API(status = INTERNAL)
public final class PictureViewer implements AutoCloseable {
    private static final int PICTURES_PER_SECOND = 60;

    private final String title;
    private final String advice;
    private final FramePacer pacer = new FramePacer(PICTURES_PER_SECOND, System.nanoTime());
    private @Nullable SdlWindow window;

    /** @param advice what to tell the user if no window can be opened */
    public PictureViewer(String title, String advice) {
        this.title = title;
        this.advice = advice;
    }

    /** The colours are {@code 0xRRGGBB}, row by row from the top. It is interrupted when the user closes the window. */
    public void show(int width, int height, int[] colours) throws IOException, InterruptedException {
        if (window == null) {
            window = new SdlWindow(title, width, height, advice);
        }
        if (!window.poll(_ -> {})) {
            throw new InterruptedException("the window was closed");
        }
        window.show(width, height, colours);
        Thread.sleep(pacer.afterFrame(System.nanoTime()));
    }

    @Override
    public void close() {
        if (window != null) {
            window.close();
        }
    }
}
