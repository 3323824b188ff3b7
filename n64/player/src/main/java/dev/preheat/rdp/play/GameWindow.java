package dev.preheat.rdp.play;

import dev.preheat.n64.Input;
import dev.preheat.n64.Picture;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A window in the shape of a television, with the keyboard and gamepads. One thread must make all calls. */
final class GameWindow implements AutoCloseable {
    private static final int WIDTH = 640;
    private static final int HEIGHT = 480;

    private final SdlWindow window;
    private final Keyboard keyboard = new Keyboard();
    private final Gamepads gamepads = new Gamepads();

    GameWindow(String title) throws IOException {
        window = new SdlWindow(title, WIDTH, HEIGHT, "To play without one, add --headless");
        Gamepads.listen();
    }

    void setTitle(String title) {
        window.setTitle(title);
    }

    /** Takes what the player has done since the last call, and returns whether the window is still wanted. */
    boolean poll() {
        keyboard.forgetTaps();
        return window.poll(event -> {
            if (SdlWindow.isPress(event)) {
                keyboard.tapped(event.key().scancode());
            }
            gamepads.handle(event);
        });
    }

    /** The keyboard and the first gamepad together. */
    Input firstController() {
        Input keys = keyboard.input();
        Input pad = Objects.requireNonNullElse(gamepads.input(1), Input.NONE);
        Input stick = keys.x() != 0 || keys.y() != 0 ? keys : pad;
        return new Input(keys.buttons() | pad.buttons(), stick.x(), stick.y());
    }

    /** Null if no gamepad has that port. */
    @Nullable
    Input otherController(int port) {
        return gamepads.input(port);
    }

    void rumble(int port) {
        gamepads.rumble(port);
    }

    void show(Picture picture) throws IOException {
        window.show(picture.width(), picture.height(), picture.pixels());
    }

    @Override
    public void close() {
        window.close();
    }
}
