package dev.preheat.n64.devices;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.preheat.n64.bus.BusDevice;
import dev.preheat.n64.bus.EventScheduler;
import dev.preheat.n64.bus.Hooks;
import dev.preheat.n64.bus.PagedRam;
import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.rom.N64Rom;
import java.nio.ByteBuffer;

/**
 * The cartridge's bus: the ROM, SRAM or FlashRAM, and the ISViewer's port for debugging text.
 *
 * <p>A header does not say which save chip a game has, and the two share their address. The cartridge is SRAM until the
 * game writes to FlashRAM's command register.
 */
public final class Cartridge implements BusDevice {
    public static final int ROM = 0x1000_0000;

    private static final int SAVE_CHIP = 0x0800_0000;
    private static final int FLASH_COMMAND = SAVE_CHIP + 0x1_0000;

    /** SRAM comes in banks of 32 KiB, chosen by these address bits. */
    private static final int SRAM_BANK_SHIFT = 18;

    private static final int SRAM_BANK_BYTES = 0x8000;

    private static final int VIEWER = 0x13FF_0000;
    private static final int VIEWER_BYTES = 0x1_0000;
    private static final int VIEWER_LENGTH = VIEWER + 0x14;
    private static final int VIEWER_TEXT = 0x20;

    private static final int TICKS_PER_WRITE = 100;
    private static final int MAX_REDIRECTIONS = 2;

    public final PagedRam viewer = new PagedRam(VIEWER_BYTES);

    private final EventScheduler clock;
    private final Hooks hooks;
    private final ByteBuffer rom;
    private final PagedRam save;
    private final FlashRam flash;

    private boolean isFlash;

    /** A store takes a while, and until it is done a load gives its value back. */
    private long writingUntil;

    private int written;

    // Ranges of the ROM that read as the bytes some way off.
    private final int[] redirectedStarts = new int[MAX_REDIRECTIONS];
    private final int[] redirectedEnds = new int[MAX_REDIRECTIONS];
    private final int[] redirectedBy = new int[MAX_REDIRECTIONS];
    private int redirections;

    public Cartridge(EventScheduler clock, Hooks hooks, N64Rom rom, PagedRam save) {
        this.clock = clock;
        this.hooks = hooks;
        this.rom = rom.bytes();
        this.save = save;
        this.flash = new FlashRam(save);
    }

    /** Makes one range of the ROM read as the bytes at another offset. There is room for two. */
    public void redirect(int offset, int length, int other) {
        redirectedStarts[redirections] = offset;
        redirectedEnds[redirections] = offset + length;
        redirectedBy[redirections++] = other - offset;
    }

    private int redirected(int offset) {
        for (int i = 0; i < redirections; i++) {
            if (offset >= redirectedStarts[i] && offset < redirectedEnds[i]) {
                return offset + redirectedBy[i];
            }
        }
        return offset;
    }

    boolean isWriting() {
        if (clock.now >= writingUntil) {
            return false;
        }
        clock.readChangesAt(writingUntil);
        return true;
    }

    /** The bus is 16 bits wide, so a word starts at any even address. */
    @Override
    public int read(int address) {
        if (isWriting()) {
            writingUntil = 0;
            return written;
        }
        if (isFlash && isSaveChip(address)) {
            return flash.status();
        } else if (isUpperSramBank(address)) {
            return (address & 0xFFFE) * 0x1_0001;
        }
        int word = 0;
        for (int i = 0; i < Integer.BYTES; i++) {
            word = (word << 8) | dmaRead(address & ~1, i);
        }
        return word;
    }

    @Override
    public void write(int address, int value) {
        if (isViewer(address)) {
            writeViewer(address, value);
        } else if (address == FLASH_COMMAND) {
            isFlash = true;
            flash.command(value);
        } else if (isSaveChip(address) && !isFlash && !isUpperSramBank(address)) {
            save.writeWord(sramOffset(address), value, -1);
        } else if (!isSaveChip(address) && !isWriting()) {
            written = value;
            writingUntil = clock.now + TICKS_PER_WRITE;
        }
    }

    /** Byte {@code index} of a transfer from {@code start}. Where nothing answers, the address stays on the bus. */
    int dmaRead(int start, int index) {
        int address = start + index;
        int offset = redirected(address - ROM);
        if (address >= ROM && offset < rom.limit()) {
            return Byte.toUnsignedInt(rom.get(offset));
        }
        if (isSaveChip(start)) {
            return isFlash ? flash.read(start, index) : save.readByte(sramOffset(address));
        }
        if (isViewer(address)) {
            return viewer.readByte(address - VIEWER);
        }
        return (index % 2 == 0 ? start >> 8 : start) & 0xFF;
    }

    void dmaWrite(int address, int value) {
        if (isSaveChip(address) && isFlash) {
            flash.write(address, value);
        } else if (isSaveChip(address)) {
            save.writeByte(sramOffset(address), value);
        } else if (isViewer(address)) {
            viewer.writeByte(address - VIEWER, value);
        }
    }

    /** The address by which a tracer knows the start of a transfer. */
    public int tracedAddress(int address) {
        if (isSaveChip(address) && !isFlash) {
            return Hooks.TRACED_SAVE + sramOffset(address);
        }
        return isSaveChip(address) && flash.isReading() ? Hooks.TRACED_SAVE + FlashRam.offset(address, 0) : address;
    }

    private void writeViewer(int address, int value) {
        if (address != VIEWER_LENGTH) {
            viewer.writeWord(address - VIEWER, value, -1);
        } else if (hooks.debugText != null) {
            byte[] text = new byte[Math.clamp(value, 0, VIEWER_BYTES - VIEWER_TEXT)];
            viewer.copyOut(VIEWER_TEXT, ByteBuffer.wrap(text));
            hooks.debugText.accept(new String(text, UTF_8));
        }
    }

    private static int sramOffset(int address) {
        int bank = ((address >>> SRAM_BANK_SHIFT) & 3) * SRAM_BANK_BYTES;
        return SaveChip.SRAM.offset + bank + (address & (SRAM_BANK_BYTES - 1));
    }

    /** Only DMA reaches these. Homebrew loads from there to look for an EverDrive, and must find nothing. */
    private static boolean isUpperSramBank(int address) {
        return isSaveChip(address) && sramOffset(address) >= SaveChip.SRAM.offset + SRAM_BANK_BYTES;
    }

    private static boolean isSaveChip(int address) {
        return address >= SAVE_CHIP && address < ROM;
    }

    private static boolean isViewer(int address) {
        return (address & -VIEWER_BYTES) == VIEWER;
    }

    @Override
    public void serialize(StateSerializer state) {
        isFlash = state.serialize(isFlash);
        writingUntil = state.serialize(writingUntil);
        written = state.serialize(written);
        state.serialize(redirectedStarts);
        state.serialize(redirectedEnds);
        state.serialize(redirectedBy);
        redirections = state.serialize(redirections);
        flash.serialize(state);
    }
}
