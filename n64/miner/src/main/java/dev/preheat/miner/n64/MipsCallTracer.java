package dev.preheat.miner.n64;

import static dev.preheat.n64.mips.Mips.J;
import static dev.preheat.n64.mips.Mips.JAL;
import static dev.preheat.n64.mips.Mips.JALR;
import static dev.preheat.n64.mips.Mips.JR;
import static dev.preheat.n64.mips.Mips.RETURN_ADDRESS;
import static dev.preheat.n64.mips.Mips.SPECIAL;
import static dev.preheat.n64.mips.Mips.function;
import static dev.preheat.n64.mips.Mips.jumpTarget;
import static dev.preheat.n64.mips.Mips.opcode;
import static dev.preheat.n64.mips.Mips.rs;

import dev.preheat.miner.symbolic.Symbol;
import dev.preheat.miner.symbolic.SymbolicTrace;
import dev.preheat.n64.Inspector;

/** Gives symbols to the small constants that a function is called with, for a trace that wants what is {@link Symbol.Assigned}. */
final class MipsCallTracer {
    /** The same in every calling convention of the N64. */
    static final int FIRST_ARGUMENT_REGISTER = 4;

    private static final int ARGUMENTS = 4;
    private static final int NO_CALL = -1;

    private final Inspector inspector;
    private final SymbolicTrace trace;
    private final ShadowRegisters registers;

    /** Where the last call goes, once its delay slot has run. */
    private int callee = NO_CALL;

    MipsCallTracer(Inspector inspector, SymbolicTrace trace, ShadowRegisters registers) {
        this.inspector = inspector;
        this.trace = trace;
        this.registers = registers;
    }

    void beforeInstruction(int address, int word) {
        if (address == callee) {
            callee = NO_CALL;
            if (trace.visit(address)) {
                enter(address);
            }
        }
        // A plain jump may be a tail call.
        if (opcode(word) == JAL || opcode(word) == J) {
            callee = jumpTarget(address, word);
        } else if (opcode(word) == SPECIAL
                && (function(word) == JALR || function(word) == JR)
                && rs(word) != RETURN_ADDRESS) {
            callee = (int) inspector.register(rs(word));
        }
    }

    private void enter(int function) {
        for (int index = 0; index < ARGUMENTS; index++) {
            int register = FIRST_ARGUMENT_REGISTER + index;
            long value = inspector.register(register);
            if (!registers.isSymbolic(register) && value >= 0 && value <= Byte.MAX_VALUE) {
                registers.set(register, trace.assigned(new Symbol.Argument(function, index), function, value));
            }
        }
    }
}
