package dev.preheat.rdp.play;

import static org.lwjgl.sdl.SDLError.SDL_GetError;
import static org.lwjgl.sdl.SDLEvents.SDL_EVENT_KEY_DOWN;
import static org.lwjgl.sdl.SDLEvents.SDL_EVENT_QUIT;
import static org.lwjgl.sdl.SDLEvents.SDL_PollEvent;
import static org.lwjgl.sdl.SDLHints.SDL_HINT_NO_SIGNAL_HANDLERS;
import static org.lwjgl.sdl.SDLHints.SDL_HINT_VIDEO_DRIVER;
import static org.lwjgl.sdl.SDLHints.SDL_SetHint;
import static org.lwjgl.sdl.SDLInit.SDL_INIT_VIDEO;
import static org.lwjgl.sdl.SDLInit.SDL_Init;
import static org.lwjgl.sdl.SDLInit.SDL_Quit;
import static org.lwjgl.sdl.SDLInit.SDL_SetAppMetadata;
import static org.lwjgl.sdl.SDLPixels.SDL_PIXELFORMAT_XRGB8888;
import static org.lwjgl.sdl.SDLRender.SDL_CreateTexture;
import static org.lwjgl.sdl.SDLRender.SDL_CreateWindowAndRenderer;
import static org.lwjgl.sdl.SDLRender.SDL_DestroyRenderer;
import static org.lwjgl.sdl.SDLRender.SDL_DestroyTexture;
import static org.lwjgl.sdl.SDLRender.SDL_LOGICAL_PRESENTATION_LETTERBOX;
import static org.lwjgl.sdl.SDLRender.SDL_RenderClear;
import static org.lwjgl.sdl.SDLRender.SDL_RenderPresent;
import static org.lwjgl.sdl.SDLRender.SDL_RenderTexture;
import static org.lwjgl.sdl.SDLRender.SDL_SetRenderLogicalPresentation;
import static org.lwjgl.sdl.SDLRender.SDL_TEXTUREACCESS_STREAMING;
import static org.lwjgl.sdl.SDLRender.SDL_UpdateTexture;
import static org.lwjgl.sdl.SDLScancode.SDL_SCANCODE_ESCAPE;
import static org.lwjgl.sdl.SDLScancode.SDL_SCANCODE_F11;
import static org.lwjgl.sdl.SDLVideo.SDL_DestroyWindow;
import static org.lwjgl.sdl.SDLVideo.SDL_SetWindowFullscreen;
import static org.lwjgl.sdl.SDLVideo.SDL_SetWindowTitle;
import static org.lwjgl.sdl.SDLVideo.SDL_WINDOW_RESIZABLE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.sdl.SDL_Event;
import org.lwjgl.sdl.SDL_Texture;
import org.lwjgl.system.MemoryStack;

/** A window that shows pictures in a fixed shape. Escape closes it, and F11 fills the screen. One thread must make all calls. */
final class SdlWindow implements AutoCloseable {
    private final long window;
    private final long renderer;
    private final SDL_Event event = SDL_Event.calloc();
    private @Nullable SDL_Texture texture;
    private ByteBuffer pixels = ByteBuffer.allocateDirect(0);
    private boolean fullScreen;
    private boolean closed;

    /** @param advice what to tell the user if no window can be opened */
    SdlWindow(String title, int width, int height, String advice) throws IOException {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        // Left to itself, SDL falls back on a window that nobody can see.
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11,wayland");
        SDL_SetAppMetadata("Preheat", null, "preheat");
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer newWindow = stack.mallocPointer(1);
            PointerBuffer newRenderer = stack.mallocPointer(1);
            if (!SDL_Init(SDL_INIT_VIDEO)
                    || !SDL_CreateWindowAndRenderer(
                            title, width, height, SDL_WINDOW_RESIZABLE, newWindow, newRenderer)) {
                String cause = SDL_GetError();
                event.free();
                SDL_Quit();
                throw new IOException("no window can be opened (" + cause + "). " + advice);
            }
            window = newWindow.get(0);
            renderer = newRenderer.get(0);
        }
        SDL_SetRenderLogicalPresentation(renderer, width, height, SDL_LOGICAL_PRESENTATION_LETTERBOX);
    }

    void setTitle(String title) {
        SDL_SetWindowTitle(window, title);
    }

    /** Passes on the events since the last call, and returns whether the window is still wanted. */
    boolean poll(Consumer<SDL_Event> listener) {
        while (SDL_PollEvent(event)) {
            closed |= event.type() == SDL_EVENT_QUIT;
            if (isPress(event)) {
                pressed(event.key().scancode());
            }
            listener.accept(event);
        }
        return !closed;
    }

    static boolean isPress(SDL_Event event) {
        return event.type() == SDL_EVENT_KEY_DOWN && !event.key().repeat();
    }

    /** The colours are {@code 0xRRGGBB}, row by row from the top. */
    void show(int width, int height, int[] colours) throws IOException {
        SDL_Texture target = textureFor(width, height);
        pixels.asIntBuffer().put(colours);
        SDL_UpdateTexture(target, null, pixels, width * Integer.BYTES);
        SDL_RenderClear(renderer);
        SDL_RenderTexture(renderer, target, null, null);
        SDL_RenderPresent(renderer);
    }

    @Override
    public void close() {
        SDL_DestroyRenderer(renderer);
        SDL_DestroyWindow(window);
        event.free();
        SDL_Quit();
    }

    private void pressed(int key) {
        closed |= key == SDL_SCANCODE_ESCAPE;
        if (key == SDL_SCANCODE_F11) {
            fullScreen = !fullScreen;
            SDL_SetWindowFullscreen(window, fullScreen);
        }
    }

    private SDL_Texture textureFor(int width, int height) throws IOException {
        if (texture != null && texture.w() == width && texture.h() == height) {
            return texture;
        }
        if (texture != null) {
            SDL_DestroyTexture(texture);
        }
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_STREAMING, width, height);
        if (texture == null) {
            throw new IOException("the picture cannot be shown: " + SDL_GetError());
        }
        pixels = ByteBuffer.allocateDirect(width * height * Integer.BYTES).order(ByteOrder.nativeOrder());
        return texture;
    }
}
