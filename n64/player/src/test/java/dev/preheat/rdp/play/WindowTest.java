package dev.preheat.rdp.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preheat.n64.Input;
import dev.preheat.n64.Machine;
import dev.preheat.n64.SaveData;
import dev.preheat.rom.N64Rom;
import dev.preheat.store.Home;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.sdl.SDLGamepad;
import org.lwjgl.sdl.SDLJoystick;
import org.lwjgl.sdl.SDL_VirtualJoystickDesc;
import org.lwjgl.system.JNI;

/** The window on a real X server, with SDL's virtual gamepad and its sound driver that writes to a file. */
@Timeout(120)
class WindowTest {
    private static final Path MAZE = Path.of(System.getProperty("preheat.checkout"), "examples/maze/maze-a.z64");
    private static final int MAZE_BACKGROUND = 0x08_1042;

    private static final int MAZE_BANNER = 0x31_63C6;

    @TempDir
    static Path folder;

    private static Screen screen;
    private static Path sound;

    @BeforeAll
    static void startScreen() throws Throwable {
        screen = new Screen(folder);
        sound = folder.resolve("sound.raw");
        Screen.setVariable("SDL_AUDIO_DRIVER", "disk");
        Screen.setVariable("SDL_AUDIO_DISK_OUTPUT_FILE", sound.toString());
        Screen.setVariable("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    }

    @AfterAll
    static void stopScreen() {
        screen.close();
    }

    private static void pollUntil(GameWindow window, Callable<Boolean> condition) throws Exception {
        do {
            Thread.sleep(5);
            window.poll();
        } while (!condition.call());
    }

    @Test
    void viewer_showsEachPicture_andIsInterruptedByEscape() throws Exception {
        int[] colours = new int[640 * 480];
        try (PictureViewer viewer = new PictureViewer("pictures", "")) {
            for (int colour : List.of(0x12_3456, 0xFE_DCBA)) {
                Arrays.fill(colours, 0xFF00_0000 | colour);
                do {
                    viewer.show(640, 480, colours);
                } while (screen.pixel(4, 4) != colour);
            }

            screen.xdotool("mousemove 320 240 key Escape");

            assertThatThrownBy(() -> {
                        for (int i = 0; i < 600; i++) {
                            viewer.show(640, 480, colours);
                        }
                    })
                    .isInstanceOf(InterruptedException.class);
        }
    }

    @Test
    void game_isDrawnInTheWindow_answersKeys_andEndsAtEscape() throws Exception {
        Play.Options options =
                new Play.Options(Play.Mode.WINDOW, Long.MAX_VALUE, Optional.empty(), SaveData.BLANK, Optional.empty());
        List<String> warnings = new CopyOnWriteArrayList<>();
        Play play = new Play(N64Rom.read(MAZE), options, warnings::add);
        FutureTask<Play.Report> playing = new FutureTask<>(() -> play.run(new Home(folder.resolve("home")), List.of()));
        Thread.ofPlatform().start(playing);
        try {
            pressStartAndEscape(playing);
            playing.get();
        } finally {
            play.stop();
            playing.get();
        }

        assertThat(playing.get().states()).hasSizeGreaterThan(3);
        assertThat(playing.get().late()).isPositive();
        assertThat(warnings).isEmpty();
    }

    private static void pressStartAndEscape(Future<?> playing) throws Exception {
        while (screen.pixel(320, 90) != MAZE_BANNER && !playing.isDone()) {
            Thread.sleep(20);
        }
        assertThat(screen.pixel(4, 4)).isEqualTo(MAZE_BACKGROUND);
        assertThat(screen.xdotool("search --class preheat getwindowname")).isEqualTo("PREHEAT MAZE A - Preheat");
        // Start leaves the title screen.
        while (screen.pixel(320, 90) == MAZE_BANNER) {
            screen.xdotool("key Return sleep 0.1");
        }
        screen.xdotool("key Escape");
    }

    @Test
    void title_showsHowFarTheWarmHasCome() throws Exception {
        Machine machine = new Machine(N64Rom.read(MAZE), SaveData.BLANK);
        try (WindowFrontend television = new WindowFrontend(machine, "GAME", Optional.empty(), _ -> {})) {
            assertThat(television.warming(3, 40)).isTrue();
            assertThat(screen.xdotool("search --sync --class preheat getwindowname"))
                    .isEqualTo("Compiling shaders, 3 of 40: GAME - Preheat");
        }
    }

    @Test
    void keys_areButtonsAndTheStick() throws Exception {
        try (GameWindow window = new GameWindow("keys")) {
            screen.xdotool("keydown x keydown i keydown Up keydown Shift_L");
            pollUntil(window, () -> window.firstController().equals(new Input(Input.A | Input.C_UP, 0, 40)));
            screen.xdotool("keyup Shift_L keyup x keyup i keyup Up");
            pollUntil(window, () -> window.firstController().equals(Input.NONE));
            screen.xdotool("key --delay 0 z");
            pollUntil(window, () -> window.firstController().buttons() == Input.Z);
            window.poll();
            assertThat(window.firstController()).isEqualTo(Input.NONE);
        }
    }

    @Test
    void gamepads_takeThePortsInTurn_andKeepThem() throws Exception {
        try (GameWindow window = new GameWindow("gamepads")) {
            int first = plugIn();
            long second = SDLJoystick.SDL_OpenJoystick(plugIn());
            pollUntil(window, () -> window.otherController(2) != null);
            SDLJoystick.SDL_DetachVirtualJoystick(first);
            SDLJoystick.SDL_SetJoystickVirtualButton(second, SDLGamepad.SDL_GAMEPAD_BUTTON_SOUTH, true);
            SDLJoystick.SDL_SetJoystickVirtualAxis(second, SDLGamepad.SDL_GAMEPAD_AXIS_LEFTY, Short.MIN_VALUE);
            SDLJoystick.SDL_SetJoystickVirtualAxis(second, SDLGamepad.SDL_GAMEPAD_AXIS_LEFTX, (short) 1000);
            SDLJoystick.SDL_SetJoystickVirtualAxis(second, SDLGamepad.SDL_GAMEPAD_AXIS_RIGHTX, Short.MAX_VALUE);
            pollUntil(window, () -> window.otherController(2).buttons() != 0);

            assertThat(window.otherController(2)).isEqualTo(new Input(Input.A | Input.C_RIGHT, 0, 80));
            assertThat(window.firstController()).isEqualTo(Input.NONE);
            assertThat(window.otherController(3)).isNull();
        }
    }

    @Test
    void sound_reachesTheDeviceAtItsPitchAndOnItsSide() throws Exception {
        short[] left = new short[2 * 2205];
        for (int i = 0; i < left.length; i += 2) {
            left[i] = 10_000;
        }
        try (GameWindow window = new GameWindow("sound");
                AudioOutput audio = new AudioOutput()) {
            audio.play(left, 22_050);
            pollUntil(window, () -> loudSamples(0) > 0 && lastSampleIsSilent());
        }
        // A tenth of a second, at the device's 44.1 kHz.
        assertThat(loudSamples(0)).isBetween(4300L, 4500L);
        assertThat(loudSamples(1)).isZero();
    }

    private static ShortBuffer samples() throws IOException {
        return ByteBuffer.wrap(Files.readAllBytes(sound))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asShortBuffer();
    }

    private static boolean lastSampleIsSilent() throws IOException {
        ShortBuffer samples = samples();
        return samples.get((samples.limit() & ~1) - 2) == 0;
    }

    private static long loudSamples(int channel) throws IOException {
        ShortBuffer samples = samples();
        return IntStream.range(0, samples.limit() / 2)
                .filter(i -> samples.get(2 * i + channel) > 5000)
                .count();
    }

    private static int plugIn() {
        try (SDL_VirtualJoystickDesc gamepad = SDL_VirtualJoystickDesc.calloc()) {
            gamepad.version(SDL_VirtualJoystickDesc.SIZEOF)
                    .type((short) SDLJoystick.SDL_JOYSTICK_TYPE_GAMEPAD)
                    .naxes((short) SDLGamepad.SDL_GAMEPAD_AXIS_COUNT)
                    .nbuttons((short) SDLGamepad.SDL_GAMEPAD_BUTTON_COUNT);
            // The binding refuses callbacks that are null, though SDL takes them.
            return JNI.invokePI(gamepad.address(), SDLJoystick.Functions.AttachVirtualJoystick);
        }
    }
}
