package dev.preheat.n64;

/**
 * The state of the RSP's vector unit: 32 registers of eight 16-bit lanes, a 48-bit accumulator for each lane, and five
 * flags for each lane. A register is named by the index of its first lane in {@link #lanes}.
 */
final class VectorRegisters implements Registers.Holder {
    static final int LANES = 8;
    static final int BYTES = 16;

    /** Each is a 16-bit value, sign-extended. */
    final int[] lanes = new int[32 * LANES];

    /** The second operand of the current instruction, after its lanes were chosen. */
    final int[] operand = new int[LANES];

    /** Bits 16 to 47 of each accumulator. */
    final int[] upper = new int[LANES];

    /** Bits 0 to 15 of each accumulator, unsigned. Most instructions touch only these. */
    final int[] lower = new int[LANES];

    // The flags have a bit for each lane. Programs read them in pairs as VCO and VCC, and the last as VCE.
    int carry;
    int notEqual;
    int compare;
    int clip;
    int extension;

    /** Fills {@link #operand}. An element of 2 or more repeats one lane of each pair, each half or all eight. */
    void selectOperand(int register, int element) {
        int repeated = element < 2 ? 0 : Integer.highestOneBit(element) - 1;
        int first = register + (element & repeated);
        for (int lane = 0; lane < LANES; lane++) {
            operand[lane] = lanes[first + (lane & ~repeated)];
        }
    }

    /** Sets a lane of the destination and the lower accumulator alike, as most instructions do. */
    void setResult(int register, int lane, int value) {
        lanes[register + lane] = (short) value;
        lower[lane] = value & 0xFFFF;
    }

    /** Byte {@code index} of a register, counted from the most significant and wrapping around. */
    int readByte(int register, int index) {
        return (lanes[register + ((index & 15) >> 1)] >> ((index & 1) == 0 ? 8 : 0)) & 0xFF;
    }

    void writeByte(int register, int index, int value) {
        int at = register + (index >> 1);
        lanes[at] = (index & 1) == 0 ? ((byte) value << 8) | (lanes[at] & 0xFF) : (lanes[at] & ~0xFF) | (value & 0xFF);
    }

    static int bit(int flags, int lane) {
        return (flags >> lane) & 1;
    }

    static int saturate(int value) {
        return Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, value));
    }

    @Override
    public void carry(Registers registers) {
        registers.carry(lanes);
        registers.carry(upper);
        registers.carry(lower);
        carry = registers.carry(carry);
        notEqual = registers.carry(notEqual);
        compare = registers.carry(compare);
        clip = registers.carry(clip);
        extension = registers.carry(extension);
    }
}
