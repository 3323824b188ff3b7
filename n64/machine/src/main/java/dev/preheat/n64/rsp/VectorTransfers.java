package dev.preheat.n64.rsp;

import static dev.preheat.n64.rsp.VectorRegisters.BYTES;
import static dev.preheat.n64.rsp.VectorRegisters.LANES;

import dev.preheat.n64.bus.RspMemory;
import dev.preheat.n64.mips.Mips;

/**
 * The vector unit's loads and stores. The element is the register's first byte to take part. A load stops at the
 * register's end, where a store wraps around. The packed forms rotate within 16 bytes from an 8-byte boundary.
 */
final class VectorTransfers {
    private static final int BYTE = 0;
    static final int SHORT = 1;
    private static final int LONG = 2;
    static final int DOUBLE = 3;
    private static final int QUAD = 4;
    static final int REST = 5;
    static final int PACKED = 6;
    static final int UNSIGNED_PACKED = 7;
    static final int HALVES = 8;
    private static final int FOURTHS = 9;
    private static final int WRAPPED = 10;
    private static final int TRANSPOSED = 11;

    /** The lane at which a store of fourths starts, by element. The other elements store zeros. */
    private static final int[] FIRST_FOURTH = {0, 6, -1, -1, 1, 7, -1, -1, 4, -1, -1, 3, 5, -1, -1, 0};

    private final VectorRegisters registers;
    private final int[] lanes;
    private final RspMemory memory;

    VectorTransfers(VectorRegisters registers, RspMemory memory) {
        this.registers = registers;
        this.lanes = registers.lanes;
        this.memory = memory;
    }

    void load(int word, int base) {
        int form = Mips.rd(word);
        int vt = Mips.rt(word) * LANES;
        int element = element(word);
        int address = base + offset(word);
        int past = address & (BYTES - 1);
        switch (form) {
            case BYTE, SHORT, LONG, DOUBLE -> loadBytes(vt, element, address, 1 << form);
            case QUAD -> loadBytes(vt, element, address, BYTES - past);
            case REST -> loadBytes(vt, element + BYTES - past, address - past, past);
            case PACKED -> loadPacked(vt, element, address, 1, 8);
            case UNSIGNED_PACKED -> loadPacked(vt, element, address, 1, 7);
            case HALVES -> loadPacked(vt, element, address, 2, 7);
            case FOURTHS -> loadFourths(vt, element, address);
            case TRANSPOSED -> loadTransposed(vt, element, address);
            default -> {}
        }
    }

    void store(int word, int base) {
        int form = Mips.rd(word);
        int vt = Mips.rt(word) * LANES;
        int element = element(word);
        int address = base + offset(word);
        int past = address & (BYTES - 1);
        switch (form) {
            case BYTE, SHORT, LONG, DOUBLE -> storeBytes(vt, element, address, 1 << form);
            case QUAD -> storeBytes(vt, element, address, BYTES - past);
            case REST -> storeBytes(vt, element + BYTES - past, address - past, past);
            case PACKED, UNSIGNED_PACKED -> storePacked(vt, element, address, form == PACKED);
            case HALVES -> storeHalves(vt, element, address);
            case FOURTHS -> storeFourths(vt, element, address);
            case WRAPPED -> storeWrapped(vt, element, address);
            case TRANSPOSED -> storeTransposed(vt, element, address);
            default -> {}
        }
    }

    private void loadBytes(int vt, int element, int address, int wanted) {
        int count = Math.min(wanted, BYTES - element);
        if (((element | count) & 1) == 0) {
            for (int i = 0; i < count; i += 2) {
                lanes[vt + ((element + i) >> 1)] = (short) memory.readHalf(address + i);
            }
        } else {
            for (int i = 0; i < count; i++) {
                registers.writeByte(vt, element + i, memory.readByte(address + i));
            }
        }
    }

    private void storeBytes(int vt, int element, int address, int count) {
        if (((element | count) & 1) == 0) {
            for (int i = 0; i < count; i += 2) {
                memory.writeHalf(address + i, lanes[vt + (((element + i) >> 1) & 7)]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                memory.writeByte(address + i, registers.readByte(vt, element + i));
            }
        }
    }

    private void loadPacked(int vt, int element, int address, int stride, int shift) {
        for (int lane = 0; lane < LANES; lane++) {
            lanes[vt + lane] = (short) (memory.readByte(rotated(address, lane * stride - element)) << shift);
        }
    }

    /** Past the eighth lane the signed and unsigned forms trade places. */
    private void storePacked(int vt, int element, int address, boolean signed) {
        for (int i = 0; i < LANES; i++) {
            int lane = element + i;
            memory.writeByte(address + i, lanes[vt + lane % LANES] >> (((lane & LANES) == 0) == signed ? 8 : 7));
        }
    }

    private void storeHalves(int vt, int element, int address) {
        for (int i = 0; i < BYTES; i += 2) {
            int pair = (registers.readByte(vt, element + i) << 8) | registers.readByte(vt, element + i + 1);
            memory.writeByte(rotated(address, i), pair >> 7);
        }
    }

    private void loadFourths(int vt, int element, int address) {
        for (int index = element; index < Math.min(element + 8, BYTES); index++) {
            int lane = index / 2;
            int offset = lane == 0 ? element : 4 * lane + (lane < 4 ? 0 : 8) - element;
            int value = memory.readByte(rotated(address, offset)) << 7;
            registers.writeByte(vt, index, index % 2 == 0 ? value >> 8 : value);
        }
    }

    private void storeFourths(int vt, int element, int address) {
        int first = FIRST_FOURTH[element];
        for (int i = 0; i < 4; i++) {
            int value = first < 0 ? 0 : lanes[vt + ((first & 4) | ((first + i) & 3))] >> 7;
            memory.writeByte(rotated(address, 4 * i), value);
        }
    }

    private void storeWrapped(int vt, int element, int address) {
        for (int i = 0; i < BYTES; i++) {
            memory.writeByte(rotated(address, i), registers.readByte(vt, element + i));
        }
    }

    /** The transposed forms move a diagonal of the matrix that a group of eight registers makes. */
    private void loadTransposed(int vt, int element, int address) {
        for (int i = 0; i < BYTES; i++) {
            int source = rotated(address & ~7, (address & 8) + element + i);
            registers.writeByte(diagonal(vt, element, i), i, memory.readByte(source));
        }
    }

    private void storeTransposed(int vt, int element, int address) {
        for (int i = 0; i < BYTES; i++) {
            memory.writeByte(rotated(address, i), registers.readByte(diagonal(vt, element, i), i));
        }
    }

    private static int diagonal(int vt, int element, int index) {
        return (vt & -(LANES * LANES)) + (element / 2 + index / 2) % LANES * LANES;
    }

    private static int rotated(int address, int offset) {
        return (address & ~7) + (((address & 7) + offset) & (BYTES - 1));
    }

    static int element(int word) {
        return (word >>> 7) & 15;
    }

    /** Seven bits, signed, in units of the form's size. */
    static int offset(int word) {
        return ((word << 25) >> 25) << scale(word);
    }

    /** The logarithm of the form's size. */
    static int scale(int word) {
        int form = Mips.rd(word);
        return form == PACKED || form == UNSIGNED_PACKED ? DOUBLE : Math.min(form, QUAD);
    }
}
