package dev.preheat.n64.rsp;

import static dev.preheat.n64.rsp.VectorRegisters.LANES;
import static dev.preheat.n64.rsp.VectorRegisters.bit;
import static dev.preheat.n64.rsp.VectorRegisters.saturate;

import dev.preheat.n64.bus.StateSerializer;
import dev.preheat.n64.mips.Mips;
import java.util.stream.IntStream;

/** Decodes the RSP's vector instructions, and does those that add, move and combine bits. */
final class VectorUnit implements StateSerializer.Stateful {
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
    static final int HIGH_THIRD = 8;
    static final int LOW_THIRD = 10;

    private interface Operation {
        void apply(int vd, int vs, int vt, int word);
    }

    final VectorRegisters registers = new VectorRegisters();

    private final int[] lanes = registers.lanes;
    private final VectorMultiplier multiplier = new VectorMultiplier(registers);
    private final VectorSelector selector = new VectorSelector(registers);
    final VectorDivider divider = new VectorDivider(registers);
    private final Operation[] operations =
            IntStream.rangeClosed(0, VNULL).mapToObj(this::operation).toArray(Operation[]::new);

    static boolean computes(int word) {
        return (Mips.rs(word) & COMPUTES) != 0;
    }

    /** The register that a multiplication adds its product to. Fractions that do not accumulate are rounded. */
    private static int baseOfProduct(int function) {
        if (function >= VMACF) {
            return VectorRegisters.ACCUMULATOR;
        }
        return function <= VMULU ? VectorRegisters.ONE_HALF : VectorRegisters.ZERO;
    }

    static int element(int word) {
        return Mips.rs(word) - COMPUTES;
    }

    void compute(int word) {
        int vt = registers.selectOperand(Mips.rt(word) * LANES, element(word));
        operations[Mips.function(word)].apply(Mips.sa(word) * LANES, Mips.rd(word) * LANES, vt, word);
    }

    private Operation operation(int function) {
        int base = baseOfProduct(function);
        return switch (function) {
            case VMULF, VMACF -> (vd, vs, vt, _) -> multiplier.fractions(vd, vs, vt, base, false);
            case VMULU, VMACU -> (vd, vs, vt, _) -> multiplier.fractions(vd, vs, vt, base, true);
            case VMUDL, VMADL -> (vd, vs, vt, _) -> multiplier.lowByLow(vd, vs, vt, base);
            case VMUDM, VMADM -> (vd, vs, vt, _) -> multiplier.highByLow(vd, vs, vt, base);
            case VMUDN, VMADN -> (vd, vs, vt, _) -> multiplier.lowByHigh(vd, vs, vt, base);
            case VMUDH, VMADH -> (vd, vs, vt, _) -> multiplier.highByHigh(vd, vs, vt, base);
            case VRNDP, VRNDN ->
                (vd, _, vt, word) -> multiplier.round(vd, vt, (Mips.rd(word) & 1) != 0, function == VRNDN);
            case VMULQ -> (vd, vs, vt, _) -> multiplier.quantise(vd, vs, vt);
            case VMACQ -> (vd, _, _, _) -> multiplier.makeOdd(vd);
            case VADD, VSUB -> (vd, vs, vt, _) -> addSaturating(vd, vs, vt, function == VADD ? 1 : -1);
            case VADDC, VSUBC -> (vd, vs, vt, _) -> addCarrying(vd, vs, vt, function == VADDC ? 1 : -1);
            case VABS -> (vd, vs, vt, _) -> applySign(vd, vs, vt);
            case VSAR -> (vd, _, _, word) -> readAccumulator(vd, element(word));
            case VLT, VEQ, VNE, VGE -> (vd, vs, vt, _) -> selector.compare(function, vd, vs, vt);
            case VCL -> (vd, vs, vt, _) -> selector.clipLow(vd, vs, vt);
            case VCH, VCR -> (vd, vs, vt, _) -> selector.clipHigh(vd, vs, vt, function == VCR);
            case VMRG -> (vd, vs, vt, _) -> selector.merge(vd, vs, vt);
            case VAND, VNAND, VOR, VNOR, VXOR, VNXOR -> (vd, vs, vt, _) -> combineBits(function, vd, vs, vt);
            case VRCP, VRCPL, VRCPH, VMOV, VRSQ, VRSQL, VRSQH ->
                (vd, _, vt, word) -> divider.execute(
                        function, vd, vt, Mips.rd(word) % LANES, lanes[Mips.rt(word) * LANES + Mips.rs(word) % LANES]);
            case VNOP, VNULL -> (_, _, _, _) -> {};
            default -> (vd, vs, vt, _) -> reserved(vd, vs, vt);
        };
    }

    void move(int word, int[] gpr) {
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

    private void addSaturating(int vd, int vs, int vt, int sign) {
        int carry = registers.carry;
        for (int lane = 0; lane < LANES; lane++) {
            int sum = lanes[vs + lane] + sign * (lanes[vt + lane] + bit(carry, lane));
            registers.setLower(lane, sum);
            lanes[vd + lane] = saturate(sum);
        }
        registers.carry = 0;
        registers.notEqual = 0;
    }

    private void addCarrying(int vd, int vs, int vt, int sign) {
        int carry = 0;
        int notZero = 0;
        for (int lane = 0; lane < LANES; lane++) {
            int sum = (lanes[vs + lane] & 0xFFFF) + sign * (lanes[vt + lane] & 0xFFFF);
            carry |= bit(sum, 16) << lane;
            notZero |= ((sum | -sum) >>> 31) << lane;
            registers.setResult(vd, lane, sum);
        }
        registers.carry = carry;
        registers.notEqual = sign < 0 ? notZero : 0;
    }

    private void applySign(int vd, int vs, int vt) {
        for (int lane = 0; lane < LANES; lane++) {
            int product = Integer.signum(lanes[vs + lane]) * lanes[vt + lane];
            registers.setLower(lane, product);
            lanes[vd + lane] = saturate(product);
        }
    }

    private void readAccumulator(int vd, int element) {
        boolean exists = element >= HIGH_THIRD && element <= LOW_THIRD;
        for (int lane = 0; lane < LANES; lane++) {
            lanes[vd + lane] = exists
                    ? (short)
                            (registers.wide(VectorRegisters.ACCUMULATOR, lane) >> (Short.SIZE * (LOW_THIRD - element)))
                    : 0;
        }
    }

    /** Each odd function is the negation of the even one before it. */
    private void combineBits(int function, int vd, int vs, int vt) {
        int negate = -(function & 1);
        int operation = function & ~1;
        for (int lane = 0; lane < LANES; lane++) {
            int s = lanes[vs + lane];
            int t = lanes[vt + lane];
            registers.setResult(vd, lane, (operation == VAND ? s & t : operation == VOR ? s | t : s ^ t) ^ negate);
        }
    }

    /** The undocumented functions all leave a sum in the accumulator and clear their destination. */
    private void reserved(int vd, int vs, int vt) {
        for (int lane = 0; lane < LANES; lane++) {
            registers.setLower(lane, lanes[vs + lane] + lanes[vt + lane]);
            lanes[vd + lane] = 0;
        }
    }

    @Override
    public void serialize(StateSerializer state) {
        registers.serialize(state);
        divider.serialize(state);
    }
}
