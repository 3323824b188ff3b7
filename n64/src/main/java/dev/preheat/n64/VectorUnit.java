package dev.preheat.n64;

import static dev.preheat.n64.VectorRegisters.LANES;
import static dev.preheat.n64.VectorRegisters.bit;
import static dev.preheat.n64.VectorRegisters.saturate;

/** Decodes the RSP's vector instructions, and does those that add, move and combine bits. */
final class VectorUnit implements Registers.Holder {
    static final int VMULF = 0x00;
    static final int VMULU = 0x01;
    static final int VRNDP = 0x02;
    static final int VMULQ = 0x03;
    static final int VMUDL = 0x04;
    static final int VMUDM = 0x05;
    static final int VMUDN = 0x06;
    static final int VMUDH = 0x07;
    static final int VMACF = 0x08;
    static final int VMACU = 0x09;
    static final int VRNDN = 0x0A;
    static final int VMACQ = 0x0B;
    static final int VMADL = 0x0C;
    static final int VMADM = 0x0D;
    static final int VMADN = 0x0E;
    static final int VMADH = 0x0F;
    static final int VADD = 0x10;
    static final int VSUB = 0x11;
    static final int VABS = 0x13;
    static final int VADDC = 0x14;
    static final int VSUBC = 0x15;
    static final int VSAR = 0x1D;
    static final int VLT = 0x20;
    static final int VEQ = 0x21;
    static final int VNE = 0x22;
    static final int VGE = 0x23;
    static final int VCL = 0x24;
    static final int VCH = 0x25;
    static final int VCR = 0x26;
    static final int VMRG = 0x27;
    static final int VAND = 0x28;
    static final int VNAND = 0x29;
    static final int VOR = 0x2A;
    static final int VNOR = 0x2B;
    static final int VXOR = 0x2C;
    static final int VNXOR = 0x2D;
    static final int VRCP = 0x30;
    static final int VRCPL = 0x31;
    static final int VRCPH = 0x32;
    static final int VMOV = 0x33;
    static final int VRSQ = 0x34;
    static final int VRSQL = 0x35;
    static final int VRSQH = 0x36;
    static final int VNOP = 0x37;
    static final int VNULL = 0x3F;

    /** Set in the rs field of computing instructions, whose other four bits are the element. */
    private static final int COMPUTES = 0x10;

    // The elements by which VSAR names the accumulator's thirds.
    private static final int HIGH_THIRD = 8;
    private static final int MIDDLE_THIRD = 9;
    private static final int LOW_THIRD = 10;

    final VectorRegisters registers = new VectorRegisters();

    private final int[] lanes = registers.lanes;
    private final int[] operand = registers.operand;
    private final VectorMultiplier multiplier = new VectorMultiplier(registers);
    private final VectorSelector selector = new VectorSelector(registers);
    private final VectorDivider divider = new VectorDivider(registers);

    void execute(int word, int[] gpr) {
        if ((Mips.rs(word) & COMPUTES) == 0) {
            move(word, gpr);
            return;
        }
        int element = Mips.rs(word) - COMPUTES;
        int vt = Mips.rt(word) * LANES;
        int vs = Mips.rd(word) * LANES;
        int vd = Mips.sa(word) * LANES;
        int function = Mips.function(word);
        registers.selectOperand(vt, element);
        switch (function) {
            case VMULF, VMULU -> multiplier.fractions(vd, vs, false, function == VMULU);
            case VMACF, VMACU -> multiplier.fractions(vd, vs, true, function == VMACU);
            case VMUDL, VMADL -> multiplier.lowByLow(vd, vs, function == VMADL);
            case VMUDM, VMADM -> multiplier.highByLow(vd, vs, function == VMADM);
            case VMUDN, VMADN -> multiplier.lowByHigh(vd, vs, function == VMADN);
            case VMUDH, VMADH -> multiplier.highByHigh(vd, vs, function == VMADH);
            case VRNDP, VRNDN -> multiplier.round(vd, (Mips.rd(word) & 1) != 0, function == VRNDN);
            case VMULQ -> multiplier.quantise(vd, vs);
            case VMACQ -> multiplier.makeOdd(vd);
            case VADD, VSUB -> addSaturating(vd, vs, function == VADD ? 1 : -1);
            case VADDC, VSUBC -> addCarrying(vd, vs, function == VADDC ? 1 : -1);
            case VABS -> applySign(vd, vs);
            case VSAR -> readAccumulator(vd, element);
            case VLT, VEQ, VNE, VGE -> selector.compare(function, vd, vs);
            case VCL -> selector.clipLow(vd, vs);
            case VCH, VCR -> selector.clipHigh(vd, vs, function == VCR);
            case VMRG -> selector.merge(vd, vs);
            case VAND, VNAND, VOR, VNOR, VXOR, VNXOR -> combineBits(function, vd, vs);
            case VRCP, VRCPL, VRCPH, VMOV, VRSQ, VRSQL, VRSQH ->
                divider.execute(function, vd, Mips.rd(word) % LANES, lanes[vt + element % LANES]);
            case VNOP, VNULL -> {}
            default -> reserved(vd, vs);
        }
    }

    private void move(int word, int[] gpr) {
        int rt = Mips.rt(word);
        int register = Mips.rd(word) * LANES;
        int index = (word >>> 7) & 15;
        switch (Mips.rs(word)) {
            case Mips.MOVE_FROM ->
                gpr[rt] =
                        (short) ((registers.readByte(register, index) << 8) | registers.readByte(register, index + 1));
            case Mips.MOVE_TO -> {
                registers.writeByte(register, index, gpr[rt] >> 8);
                if (index + 1 < VectorRegisters.BYTES) {
                    registers.writeByte(register, index + 1, gpr[rt]);
                }
            }
            case Mips.CONTROL_FROM -> gpr[rt] = readFlags(Mips.rd(word) & 3);
            case Mips.CONTROL_TO -> writeFlags(Mips.rd(word) & 3, gpr[rt] & 0xFF, (gpr[rt] >> 8) & 0xFF);
            default -> {}
        }
    }

    private int readFlags(int pair) {
        return switch (pair) {
            case 0 -> (short) ((registers.notEqual << 8) | registers.carry);
            case 1 -> (short) ((registers.clip << 8) | registers.compare);
            default -> registers.extension;
        };
    }

    private void writeFlags(int pair, int low, int high) {
        switch (pair) {
            case 0 -> {
                registers.carry = low;
                registers.notEqual = high;
            }
            case 1 -> {
                registers.compare = low;
                registers.clip = high;
            }
            default -> registers.extension = low;
        }
    }

    private void addSaturating(int vd, int vs, int sign) {
        int carry = registers.carry;
        for (int lane = 0; lane < LANES; lane++) {
            int sum = lanes[vs + lane] + sign * (operand[lane] + bit(carry, lane));
            registers.lower[lane] = sum & 0xFFFF;
            lanes[vd + lane] = saturate(sum);
        }
        registers.carry = 0;
        registers.notEqual = 0;
    }

    private void addCarrying(int vd, int vs, int sign) {
        int carry = 0;
        int notZero = 0;
        for (int lane = 0; lane < LANES; lane++) {
            int sum = (lanes[vs + lane] & 0xFFFF) + sign * (operand[lane] & 0xFFFF);
            carry |= bit(sum, 16) << lane;
            notZero |= ((sum | -sum) >>> 31) << lane;
            registers.setResult(vd, lane, sum);
        }
        registers.carry = carry;
        registers.notEqual = sign < 0 ? notZero : 0;
    }

    private void applySign(int vd, int vs) {
        for (int lane = 0; lane < LANES; lane++) {
            int product = Integer.signum(lanes[vs + lane]) * operand[lane];
            registers.lower[lane] = product & 0xFFFF;
            lanes[vd + lane] = saturate(product);
        }
    }

    private void readAccumulator(int vd, int element) {
        for (int lane = 0; lane < LANES; lane++) {
            lanes[vd + lane] = switch (element) {
                case HIGH_THIRD -> registers.upper[lane] >> 16;
                case MIDDLE_THIRD -> (short) registers.upper[lane];
                case LOW_THIRD -> (short) registers.lower[lane];
                default -> 0;
            };
        }
    }

    /** Each odd function is the negation of the even one before it. */
    private void combineBits(int function, int vd, int vs) {
        int negate = -(function & 1);
        int operation = function & ~1;
        for (int lane = 0; lane < LANES; lane++) {
            int s = lanes[vs + lane];
            int t = operand[lane];
            registers.setResult(vd, lane, (operation == VAND ? s & t : operation == VOR ? s | t : s ^ t) ^ negate);
        }
    }

    /** The undocumented functions all leave a sum in the accumulator and clear their destination. */
    private void reserved(int vd, int vs) {
        for (int lane = 0; lane < LANES; lane++) {
            registers.lower[lane] = (lanes[vs + lane] + operand[lane]) & 0xFFFF;
            lanes[vd + lane] = 0;
        }
    }

    @Override
    public void carry(Registers saved) {
        registers.carry(saved);
        divider.carry(saved);
    }
}
