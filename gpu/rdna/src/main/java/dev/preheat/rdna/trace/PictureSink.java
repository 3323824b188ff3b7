package dev.preheat.rdna.trace;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import javax.imageio.ImageIO;

/** Takes what a replay has drawn. Each expectation of bytes in rows is taken for a BGRA picture. */
@FunctionalInterface
public interface PictureSink {
    /** The colours are {@code 0xAARRGGBB}, row by row from the top. */
    void take(int width, int height, int[] colours) throws IOException, InterruptedException;

    /** Writes numbered PNG files. */
    static PictureSink toFolder(Path folder) throws IOException {
        Files.createDirectories(folder);
        AtomicInteger written = new AtomicInteger();
        return (width, height, colours) -> {
            BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
            picture.setRGB(0, 0, width, height, colours, 0, width);
            Path file = folder.resolve("%04d.png".formatted(written.getAndIncrement()));
            try (OutputStream out = Files.newOutputStream(file)) {
                ImageIO.write(picture, "png", out);
            }
        };
    }
}
