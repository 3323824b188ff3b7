package dev.preheat.miner.n64;

import static dev.preheat.n64.devices.RdpOpcodes.*;
import static java.util.Objects.requireNonNull;

import dev.preheat.n64.PagedMemory;
import dev.preheat.rom.RdpState;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;

/** Follows the RDP's commands, to learn into which image and where a state is drawn. */
final class DrawLocator {

    /** Coordinates are in quarters of a pixel, and a triangle's edges in 16.16 fixed point. */
    private static final double QUARTERS = 4;

    private static final double FIXED_ONE = 0x1_0000;
    private static final int USUAL_HEIGHT = 240;

    private final RdpState state;
    private long combine;
    private long modes;
    private long colorImage;
    private int scissorBottom = USUAL_HEIGHT;
    private @Nullable Rectangle area;
    private long drawnImage;
    private int drawnHeight;

    DrawLocator(RdpState state) {
        this.state = state;
    }

    /** Returns whether the command ends a picture in which the state was drawn. {@link #take} or {@link #skip} must follow. */
    boolean endsPicture(long[] words) {
        int opcode = field(words[0], 56, 6);
        switch (opcode) {
            case SET_COMBINE -> combine = words[0];
            case SET_OTHER_MODES -> modes = words[0];
            case SET_COLOR_IMAGE -> colorImage = words[0];
            case SET_SCISSOR -> scissorBottom = (int) (field(words[0], 0, 12) / QUARTERS);
            case TEXTURE_RECTANGLE, FLIPPED_TEXTURE_RECTANGLE, FILL_RECTANGLE -> drew(true, words);
            default -> {
                if (opcode >= FIRST_TRIANGLE && opcode <= LAST_TRIANGLE) {
                    drew(false, words);
                }
            }
        }
        return opcode == FULL_SYNC && area != null;
    }

    void skip() {
        area = null;
    }

    Screenshot take(PagedMemory rdram) {
        int width = field(drawnImage, 32, 10) + 1;
        int pixelBytes = Math.max(1, (1 << field(drawnImage, 51, 2)) / 2);
        int address = field(drawnImage, 0, 24);
        BufferedImage image = new BufferedImage(width, drawnHeight, BufferedImage.TYPE_INT_RGB);
        for (int at = 0; at < width * drawnHeight; at++) {
            int pixel = 0;
            for (int i = 0; i < pixelBytes; i++) {
                pixel = pixel << Byte.SIZE | rdram.readByte(address++ % rdram.size());
            }
            image.setRGB(at % width, at / width, colorOf(pixel, pixelBytes));
        }
        Screenshot taken = new Screenshot(image, requireNonNull(area).intersection(new Rectangle(width, drawnHeight)));
        skip();
        return taken;
    }

    private void drew(boolean rectangle, long[] words) {
        if (state.equals(new RdpState(combine, modes, rectangle)) && (area == null || drawnImage == colorImage)) {
            Rectangle bounds = rectangle ? rectangleBounds(words[0]) : triangleBounds(words);
            area = area == null ? bounds : area.union(bounds);
            drawnImage = colorImage;
            drawnHeight = Math.max(scissorBottom, Math.min(USUAL_HEIGHT, field(colorImage, 32, 10) * 3 / 4 + 1));
        }
    }

    private static Rectangle rectangleBounds(long word) {
        Rectangle2D bounds =
                new Rectangle2D.Double(field(word, 12, 12) / QUARTERS, field(word, 0, 12) / QUARTERS, 0, 0);
        bounds.add(field(word, 44, 12) / QUARTERS, field(word, 32, 12) / QUARTERS);
        return bounds.getBounds();
    }

    /** The major edge gives the top and bottom corners, and the low edge starts at the middle one. */
    private static Rectangle triangleBounds(long[] words) {
        double top = line(words[0], 0);
        double bottom = line(words[0], 32);
        double major = (words[2] >> 32) / FIXED_ONE;
        Rectangle2D bounds = new Rectangle2D.Double(major, top, 0, 0);
        bounds.add(major + (bottom - top) * (int) words[2] / FIXED_ONE, bottom);
        bounds.add((words[1] >> 32) / FIXED_ONE, line(words[0], 16));
        return bounds.getBounds();
    }

    /** A signed field of 14 bits. */
    private static double line(long word, int shift) {
        return ((short) (field(word, shift, 14) << 2) >> 2) / QUARTERS;
    }

    private static int colorOf(int pixel, int pixelBytes) {
        return switch (pixelBytes) {
            case Integer.BYTES -> pixel >>> Byte.SIZE;
            case Short.BYTES -> field(pixel, 11, 5) << 19 | field(pixel, 6, 5) << 11 | field(pixel, 1, 5) << 3;
            default -> pixel * 0x01_0101;
        };
    }

    private static int field(long word, int shift, int width) {
        return (int) (word >>> shift) & ((1 << width) - 1);
    }
}
