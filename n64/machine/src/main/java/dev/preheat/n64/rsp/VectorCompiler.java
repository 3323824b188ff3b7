package dev.preheat.n64.rsp;

import static dev.preheat.n64.jit.X86.Avx.*;
import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;
import static dev.preheat.n64.rsp.RspContext.*;
import static dev.preheat.n64.rsp.VectorUnit.*;

import dev.preheat.n64.jit.Assembler;
import dev.preheat.n64.jit.Assembler.Label;
import dev.preheat.n64.jit.X86.Avx;
import dev.preheat.n64.jit.X86.Shift;
import dev.preheat.n64.jit.X86Operand;
import dev.preheat.n64.jit.X86Operand.Vector;
import java.util.stream.IntStream;

/** Compiles an instruction of the vector unit to AVX2. {@link VectorUnit} defines what each one does. */
final class VectorCompiler {
    // The operands. Most instructions leave their result in S.
    private static final Vector S = V0;
    private static final Vector T = V1;

    private final RspCode code;
    private final Assembler out;
    private final int word;
    private final int function;
    private final Label leave;

    VectorCompiler(RspCode code, int word, Label leave) {
        this.code = code;
        this.out = code.out;
        this.word = word;
        this.function = function(word);
        this.leave = leave;
    }

    void emit() {
        if (!computes(word)) {
            new LaneCompiler(code, word, leave).move();
        } else if (function >= VRCP && function <= VRSQH) {
            select(T);
            new LaneCompiler(code, word, leave).compute(T);
        } else if (function != VNOP && function != VNULL) {
            out.ymm(LOAD, S, vector(rd(word)));
            select(T);
            compute();
            out.ymm(STORE, vector(sa(word)), S);
        }
    }

    /** An element of 2 or more repeats one lane of each pair, each half or all eight. */
    private void select(Vector to) {
        int element = element(word);
        if (element < 2) {
            out.ymm(LOAD, to, vector(rt(word)));
        } else if (element < VectorRegisters.LANES) {
            out.ymm(VPSHUFD, to, vector(rt(word)));
            out.immediate(IntStream.range(0, 4)
                    .map(lane -> VectorRegisters.sourceLane(element, lane) << (2 * lane))
                    .sum());
        } else {
            out.ymm(VPBROADCASTD, to, vector(rt(word)).plus(element % VectorRegisters.LANES * Integer.BYTES));
        }
    }

    private void compute() {
        switch (function) {
            case VMULF, VMACF, VMULU, VMACU -> fractions();
            case VMUDL, VMADL -> multiply(false, false);
            case VMUDM, VMADM -> multiply(true, false);
            case VMUDN, VMADN -> multiply(false, true);
            case VMUDH, VMADH -> multiply(true, true);
            case VADD, VSUB -> {
                out.ymm(VPSUBD, T, T, CARRY);
                out.ymm(function == VADD ? VPADDD : VPSUBD, S, S, T);
                setLowerAndSaturate();
                code.clear(CARRY, UNEQUAL);
            }
            case VADDC, VSUBC -> addCarrying();
            case VABS -> {
                out.ymm(VPSIGND, S, T, S);
                setLowerAndSaturate();
            }
            case VSAR -> readAccumulator();
            case VAND, VNAND -> combineBits(VPAND);
            case VOR, VNOR -> combineBits(VPOR);
            case VXOR, VNXOR -> combineBits(VPXOR);
            case VLT, VEQ, VNE, VGE -> compare();
            case VMRG -> merge();
            case VCH, VCR -> clipHigh();
            case VCL -> clipLow();
            default -> out.jump(leave);
        }
    }

    private void fractions() {
        startProduct(function <= VMULU ? code.inEachLane(0x8000) : ZERO);
        out.ymm(VPMULLD, S, S, T);
        out.ymm(VPADDD, T, S, S);
        unsigned(T, T);
        out.shiftLanes(Shift.SAR, S, S, Short.SIZE - 1);
        out.ymm(VPADDD, ACCUMULATOR, ACCUMULATOR, S);
        addToLower(T);
        if (function == VMULU || function == VMACU) {
            out.ymm(VPMAXSD, S, ACCUMULATOR, ZERO);
            out.ymm(VPCMPGTD, T, ACCUMULATOR, code.inEachLane(Short.MAX_VALUE));
            out.ymm(VPOR, S, S, T);
        } else {
            saturate(S, ACCUMULATOR);
        }
    }

    /** Each operand is the high or the low half of a 16.16 number, and so is signed or not. */
    private void multiply(boolean sIsHigh, boolean tIsHigh) {
        startProduct(ZERO);
        if (!sIsHigh) {
            unsigned(S, S);
        }
        if (!tIsHigh) {
            unsigned(T, T);
        }
        out.ymm(VPMULLD, S, S, T);
        if (!sIsHigh && !tIsHigh) {
            out.shiftLanes(Shift.SHR, S, S, Short.SIZE);
        }
        if (sIsHigh && tIsHigh) {
            out.ymm(VPADDD, ACCUMULATOR, ACCUMULATOR, S);
        } else {
            addToLower(S);
        }
        saturate(S, ACCUMULATOR);
        if (!sIsHigh) { // The low half of the result goes to its limit when the high half does.
            out.ymm(VPCMPEQD, V2, S, ACCUMULATOR);
            out.ymm(VPCMPGTD, S, ACCUMULATOR, ZERO);
            signed(T, LOWER);
            out.blend(S, S, T, V2);
        }
    }

    private void startProduct(X86Operand lower) {
        if (function < VMACF) {
            code.clear(ACCUMULATOR);
            out.ymm(LOAD, LOWER, lower);
        }
    }

    /** The addend has 32 bits, with room for the lower accumulator to be added. */
    private void addToLower(Vector addend) {
        out.ymm(VPADDD, LOWER, LOWER, addend);
        out.shiftLanes(Shift.SAR, V2, LOWER, Short.SIZE);
        out.ymm(VPADDD, ACCUMULATOR, ACCUMULATOR, V2);
        unsigned(LOWER, LOWER);
    }

    private void addCarrying() {
        unsigned(S, S);
        unsigned(T, T);
        out.ymm(function == VADDC ? VPADDD : VPSUBD, S, S, T);
        out.shiftLanes(Shift.SHL, CARRY, S, Short.SIZE - 1);
        sign(CARRY, CARRY);
        if (function == VADDC) {
            code.clear(UNEQUAL);
        } else {
            out.ymm(VPCMPEQD, UNEQUAL, S, ZERO);
            not(UNEQUAL);
        }
        setLowerAndWrap();
    }

    private void readAccumulator() {
        int element = element(word);
        if (element == HIGH_THIRD) {
            out.shiftLanes(Shift.SAR, S, ACCUMULATOR, Short.SIZE);
        } else {
            signed(S, element == LOW_THIRD ? LOWER : element == LOW_THIRD - 1 ? ACCUMULATOR : ZERO);
        }
    }

    private void combineBits(Avx operation) {
        out.ymm(operation, S, S, T);
        if (function % 2 != 0) {
            not(S);
        }
        unsigned(LOWER, S);
    }

    /** The flags that VSUBC left from the low halves break ties. */
    private void compare() {
        out.ymm(VPCMPEQD, COMPARE, S, T);
        if (function == VEQ || function == VNE) {
            out.ymm(VPANDN, COMPARE, UNEQUAL, COMPARE);
        } else {
            out.ymm(VPAND, COMPARE, COMPARE, CARRY);
            out.ymm(VPAND, COMPARE, COMPARE, UNEQUAL);
            out.ymm(VPCMPGTD, V2, T, S);
            out.ymm(VPOR, COMPARE, COMPARE, V2);
        }
        if (function == VNE || function == VGE) {
            not(COMPARE);
        }
        code.clear(CLIP);
        merge();
    }

    private void merge() {
        out.blend(S, T, S, COMPARE);
        unsigned(LOWER, S);
        code.clear(CARRY, UNEQUAL);
    }

    /** CARRY says where the signs differ. There the limit is the negative of T, and S is kept above it. */
    private void clipHigh() {
        Vector negative = V2;
        out.ymm(VPXOR, CARRY, S, T);
        sign(CARRY, CARRY);
        sign(negative, T);
        out.ymm(VPXOR, T, T, CARRY);
        if (function == VCH) {
            out.ymm(VPSUBD, T, T, CARRY);
        }
        atMost(V3, S, T);
        out.blend(COMPARE, negative, V3, CARRY);
        atMost(V3, T, S);
        out.blend(CLIP, V3, negative, CARRY);
        out.ymm(VPSUBD, V3, S, T);
        out.ymm(VPCMPEQD, EXTENSION, V3, code.inEachLane(-1));
        out.ymm(VPAND, EXTENSION, EXTENSION, CARRY);
        out.ymm(VPCMPEQD, UNEQUAL, V3, ZERO);
        out.ymm(VPOR, UNEQUAL, UNEQUAL, EXTENSION);
        not(UNEQUAL);
        out.ymm(VPMAXSD, V3, S, T);
        out.ymm(VPMINSD, S, S, T);
        out.blend(S, S, V3, CARRY);
        setLowerAndWrap();
        if (function == VCR) {
            code.clear(CARRY, UNEQUAL, EXTENSION);
        }
    }

    /** It decides the lanes in which the high halves were equal. */
    private void clipLow() {
        unsigned(S, S);
        unsigned(T, T);
        out.ymm(VPADDD, V2, S, T);
        out.ymm(VPAND, V3, EXTENSION, code.inEachLane(0x1_0000));
        atMost(V2, V2, V3);
        out.ymm(VPANDN, V3, UNEQUAL, CARRY);
        out.blend(COMPARE, COMPARE, V2, V3);
        atMost(V2, T, S);
        out.ymm(VPOR, V3, UNEQUAL, CARRY);
        out.blend(CLIP, V2, CLIP, V3);
        out.blend(V2, CLIP, COMPARE, CARRY);
        out.ymm(VPXOR, T, T, CARRY);
        out.ymm(VPSUBD, T, T, CARRY);
        out.blend(S, S, T, V2);
        setLowerAndWrap();
        code.clear(CARRY, UNEQUAL, EXTENSION);
    }

    private void setLowerAndSaturate() {
        unsigned(LOWER, S);
        saturate(S, S);
    }

    private void setLowerAndWrap() {
        unsigned(LOWER, S);
        signed(S, S);
    }

    private void saturate(Vector to, Vector from) {
        out.ymm(VPMAXSD, to, from, code.inEachLane(Short.MIN_VALUE));
        out.ymm(VPMINSD, to, to, code.inEachLane(Short.MAX_VALUE));
    }

    private void unsigned(Vector to, Vector from) {
        out.ymm(VPAND, to, from, code.inEachLane(0xFFFF));
    }

    private void signed(Vector to, Vector from) {
        out.shiftLanes(Shift.SHL, to, from, Short.SIZE);
        out.shiftLanes(Shift.SAR, to, to, Short.SIZE);
    }

    private void sign(Vector to, Vector from) {
        out.shiftLanes(Shift.SAR, to, from, Integer.SIZE - 1);
    }

    private void atMost(Vector to, Vector left, Vector right) {
        out.ymm(VPCMPGTD, to, left, right);
        not(to);
    }

    private void not(Vector value) {
        out.ymm(VPXOR, value, value, code.inEachLane(-1));
    }
}
