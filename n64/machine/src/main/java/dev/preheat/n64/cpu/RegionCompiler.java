package dev.preheat.n64.cpu;

import static dev.preheat.n64.cpu.CpuContext.*;
import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;

import dev.preheat.n64.jit.Assembler;
import dev.preheat.n64.jit.Assembler.Label;
import dev.preheat.n64.jit.X86.Alu;
import dev.preheat.n64.jit.X86.Condition;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a region: the instructions from an entry point to the first call or jump that nothing branches past. This
 * class does the branches and counts the ticks; {@link InstructionCompiler} does the rest.
 *
 * <p>Compiled code never traps and never touches a device. Where it would, it leaves before that instruction, or before
 * the branch if that is in a delay slot, and the interpreter takes over. So a run is the same, tick for tick, whether
 * or not it was compiled.
 */
final class RegionCompiler {
    static final int MAX_INSTRUCTIONS = 96;

    private final CpuCode code;
    private final Assembler out;
    private final int start;
    private final int[] words;
    private final boolean hasWideFloats;

    /** Where each run of instructions that is always entered at its top begins. */
    private final @Nullable Label[] blocks;

    /** @param hasWideFloats the layout of the FPU's registers. In the other, the code leaves at each use of them */
    RegionCompiler(CpuCode code, int start, int[] words, boolean hasWideFloats) {
        this.code = code;
        this.out = code.out;
        this.start = start;
        this.words = words;
        this.hasWideFloats = hasWideFloats;
        this.blocks = new Label[words.length];
    }

    /** The part of {@code following} that the region at {@code address} consists of. */
    static int[] extent(int address, int[] following) {
        int reach = 0;
        for (int index = 0; index + 1 < following.length; index++) {
            int word = following[index];
            if (isBranch(word)) {
                int target = (branchTarget(address + 4 * index, word) - address) / 4;
                reach = target < following.length ? Math.max(reach, target) : reach;
            } else if (isJump(word) && reach <= index + 1) {
                return Arrays.copyOf(following, index + 2);
            }
        }
        return following;
    }

    /** Returns the code's offset. */
    int compile() {
        findBlocks();
        int endOfBlock = 0;
        boolean isReachable = true;
        for (int index = 0; index < words.length; index++) {
            Label block = blocks[index];
            if (block != null) {
                isReachable = true;
                endOfBlock = endOfBlock(index);
                out.bind(block);
                out.alu(Alu.SUB, DWORD, TICKS, endOfBlock - index);
                out.jump(LESS, code.exit(addressOf(index), endOfBlock - index));
            }
            Label leave = code.exit(addressOf(index), endOfBlock - index);
            if (isReachable && transfersControl(words[index])) {
                transferControl(index, leave);
                isReachable = false;
            } else if (isReachable) {
                instruction(index, leave, endOfBlock - index - 1);
            }
        }
        if (isReachable) {
            code.goTo(addressOf(words.length));
        }
        return code.buffer.commit();
    }

    /** A delay slot begins a block only if a branch goes straight to it. That is a second copy of it. */
    private void findBlocks() {
        addBlock(0);
        for (int index = 0; index < words.length; index++) {
            int word = words[index];
            if (isBranch(word)) {
                addBlock(index + 2);
                addBlock((branchTarget(addressOf(index), word) - start) / 4);
            } else if (opcode(word) == J) {
                addBlock((jumpTarget(addressOf(index), word) - start) / 4);
            }
        }
    }

    private void addBlock(int first) {
        if (first >= 0 && first < words.length && blocks[first] == null) {
            blocks[first] = new Label();
        }
    }

    /** A block that ends in a branch is charged for the delay slot too. */
    private int endOfBlock(int first) {
        int end = first + 1;
        while (end < words.length && blocks[end] == null && !transfersControl(words[end - 1])) {
            end++;
        }
        return transfersControl(words[end - 1]) ? end + 1 : end;
    }

    private void instruction(int index, Label leave, int paidAhead) {
        new InstructionCompiler(code, words[index], leave, hasWideFloats).emit(paidAhead);
    }

    private void transferControl(int index, Label leave) {
        int word = words[index];
        int address = addressOf(index);
        // Linking to the register that is read could not be done again after leaving from the delay slot.
        boolean unusual = opcode(word) == REGIMM
                ? (rt(word) & REGIMM_LINK) != 0
                : opcode(word) == SPECIAL && rd(word) == rs(word);
        if (unusual || index + 1 == words.length) {
            out.jump(leave);
        } else if (isBranch(word)) {
            Label taken = new Label();
            out.jump(test(word, leave), taken);
            finishBranch(index, address + 8, !isLikely(word), leave);
            out.bind(taken);
            finishBranch(index, branchTarget(address, word), true, leave);
        } else if (opcode(word) == SPECIAL) {
            out.extend(TARGET, DWORD, gpr(rs(word)), true);
            out.alu(Alu.CMP, QWORD, TARGET, gpr(rs(word)));
            out.jump(NOT_EQUAL, leave); // Regions know only 32-bit addresses.
            link(function(word) == JALR ? rd(word) : 0, index, leave);
            if (code.reportsBranches && rs(word) != RETURN_ADDRESS) {
                code.reportBranch(address);
            }
            code.goToTarget();
        } else {
            link(opcode(word) == JAL ? RETURN_ADDRESS : 0, index, leave);
            goTo(jumpTarget(address, word));
        }
    }

    private void link(int register, int index, Label leave) {
        code.set(register, addressOf(index + 2));
        instruction(index + 1, leave, 0);
    }

    private void finishBranch(int index, int target, boolean runsDelaySlot, Label leave) {
        if (runsDelaySlot) {
            instruction(index + 1, leave, 0);
        } else {
            out.alu(Alu.ADD, DWORD, TICKS, 1);
        }
        if (code.reportsBranches) {
            out.move(DWORD, TARGET, target);
            code.reportBranch(addressOf(index));
        }
        goTo(target);
    }

    /** Sets the flags, and returns the condition under which the branch is taken. */
    private Condition test(int word, Label leave) {
        boolean wanted = (rt(word) & REGIMM_IF_NOT_NEGATIVE) != 0;
        if (opcode(word) == COP1) {
            new FloatCompiler(code, word, leave, hasWideFloats).testCondition();
            return wanted ? NOT_EQUAL : EQUAL;
        }
        Condition relation =
                switch (opcode(word)) {
                    case BEQ, BEQL -> EQUAL;
                    case BNE, BNEL -> NOT_EQUAL;
                    case BLEZ, BLEZL -> LESS_OR_EQUAL;
                    case BGTZ, BGTZL -> GREATER;
                    default -> wanted ? GREATER_OR_EQUAL : LESS;
                };
        out.move(QWORD, RAX, gpr(rs(word)));
        out.alu(Alu.CMP, QWORD, RAX, gpr(relation == EQUAL || relation == NOT_EQUAL ? rt(word) : 0));
        return relation;
    }

    private void goTo(int target) {
        int index = (target - start) / 4;
        Label block = index >= 0 && index < words.length ? blocks[index] : null;
        if (block == null) {
            code.goTo(target);
        } else {
            out.jump(block);
        }
    }

    private static boolean transfersControl(int word) {
        return isBranch(word) || isJump(word);
    }

    private int addressOf(int index) {
        return start + 4 * index;
    }

    private static boolean isBranch(int word) {
        return switch (opcode(word)) {
            case BEQ, BNE, BLEZ, BGTZ, BEQL, BNEL, BLEZL, BGTZL -> true;
            case REGIMM -> (rt(word) & ~(REGIMM_IF_NOT_NEGATIVE | REGIMM_LIKELY | REGIMM_LINK)) == 0;
            case COP1 -> rs(word) == BRANCH_ON_CONDITION;
            default -> false;
        };
    }

    private static boolean isLikely(int word) {
        boolean hasOptions = opcode(word) == REGIMM || opcode(word) == COP1;
        return hasOptions ? (rt(word) & REGIMM_LIKELY) != 0 : opcode(word) >= BEQL;
    }

    private static boolean isJump(int word) {
        return opcode(word) == J
                || opcode(word) == JAL
                || (opcode(word) == SPECIAL && (function(word) == JR || function(word) == JALR));
    }
}
