package dev.preheat.n64.bus;

/** The RSP's 4 KiB for data and 4 KiB for code. Its own accesses reach only the data, at any alignment, and wrap. */
public final class RspMemory {
    public static final int BANK_BYTES = 0x1000;
    static final int BYTES = 2 * BANK_BYTES;

    private static final int OFFSET_MASK = BANK_BYTES - 1;

    public final int[] words = new int[BYTES / Integer.BYTES];

    /** Whoever writes to the code bank adds one. */
    public long codeVersion;

    public int instruction(int address) {
        return words[(BANK_BYTES + (address & OFFSET_MASK)) >>> 2];
    }

    public int readByte(int address) {
        return (words[index(address)] >>> PagedRam.byteShift(address)) & 0xFF;
    }

    public int readHalf(int address) {
        return (address & 1) == 0
                ? (words[index(address)] >>> PagedRam.byteShift(address + 1)) & 0xFFFF
                : (readByte(address) << 8) | readByte(address + 1);
    }

    public int readWord(int address) {
        return (address & 3) == 0 ? words[index(address)] : (readHalf(address) << 16) | readHalf(address + 2);
    }

    public void writeByte(int address, int value) {
        merge(address, value, 0xFF, PagedRam.byteShift(address));
    }

    public void writeHalf(int address, int value) {
        if ((address & 1) == 0) {
            merge(address, value, 0xFFFF, PagedRam.byteShift(address + 1));
        } else {
            writeByte(address, value >> 8);
            writeByte(address + 1, value);
        }
    }

    public void writeWord(int address, int value) {
        if ((address & 3) == 0) {
            words[index(address)] = value;
        } else {
            writeHalf(address, value >> 16);
            writeHalf(address + 2, value);
        }
    }

    private void merge(int address, int value, int mask, int shift) {
        words[index(address)] = (words[index(address)] & ~(mask << shift)) | ((value & mask) << shift);
    }

    private static int index(int address) {
        return (address & OFFSET_MASK) >>> 2;
    }
}
