package dev.preheat.n64.cpu;

import static dev.preheat.n64.jit.X86.Condition.*;
import static dev.preheat.n64.jit.X86.Size.*;
import static dev.preheat.n64.jit.X86Operand.Register.*;
import static dev.preheat.n64.jit.X86Operand.Vector.*;
import static dev.preheat.n64.mips.Mips.*;

import dev.preheat.n64.bus.Bus;
import dev.preheat.n64.bus.EventScheduler;
import dev.preheat.n64.bus.Hooks;
import dev.preheat.n64.bus.PagedRam;
import dev.preheat.n64.cpu.CpuContext.Field;
import dev.preheat.n64.jit.CodeBuffer;
import java.lang.foreign.MemorySegment;

/** Runs the CPU in compiled code, which goes from region to region until it needs Java or runs out of ticks. */
final class CompiledCpu {
    private final Cpu cpu;
    private final EventScheduler clock;
    private final Cop0 cop0;
    private final Hooks hooks;
    private final int[] rdram;
    private final long[] context = new long[CpuContext.LENGTH];
    private final MemorySegment[] arrays;
    private final RegionCache regions;

    CompiledCpu(Cpu cpu, EventScheduler clock, Cop0 cop0, PagedRam ram, Hooks hooks) {
        this.cpu = cpu;
        this.clock = clock;
        this.cop0 = cop0;
        this.hooks = hooks;
        this.rdram = ram.words;
        this.regions = new RegionCache(ram, cop0, context);
        this.arrays = new MemorySegment[] {
            MemorySegment.ofArray(cpu.gpr),
            MemorySegment.ofArray(cpu.fpu.registers),
            MemorySegment.ofArray(cop0.registers),
            MemorySegment.ofArray(ram.words),
            MemorySegment.ofArray(ram.traps),
            MemorySegment.ofArray(context)
        };
    }

    /** Runs from an address in cached RDRAM, if that is hot. Returns whether the interpreter has to go on. */
    boolean run(int address) {
        CpuCode code = regions.prepare(address, hooks.branches != null);
        if (code == null) {
            return true;
        }
        long ticks = Math.min(clock.endOfSlice - clock.now, CpuContext.MAX_BRANCHES);
        FloatStatus status = cpu.fpu.status;
        set(Field.PROGRAM_COUNTER, address);
        set(Field.TICKS_LEFT, ticks);
        set(Field.LAST_COUNT, cop0.count() + ticks);
        set(Field.TIMER_WAS_READ, 0);
        set(Field.LAST_WRITTEN_TO_COP0, cop0.lastWritten);
        set(Field.FLOAT_MODE, cop0.floatMode());
        set(Field.FLOAT_STATUS, status.bits);
        set(Field.FLOAT_WORD, 0);

        int reason = CodeBuffer.call(code.entry, arrays);

        int next = (int) get(Field.PROGRAM_COUNTER);
        cpu.jumpTo(next);
        clock.now += ticks - get(Field.TICKS_LEFT);
        clock.timerWasRead |= get(Field.TIMER_WAS_READ) != 0;
        cop0.lastWritten = get(Field.LAST_WRITTEN_TO_COP0);
        status.bits = (int) get(Field.FLOAT_STATUS);
        if (get(Field.FLOAT_WORD) != 0) {
            cpu.fpu.compute((int) get(Field.FLOAT_WORD), get(Field.FLOAT_LEFT), get(Field.FLOAT_RIGHT));
        }
        reportBranches((int) get(Field.BRANCHES_TAKEN));
        return reason == CpuContext.NEEDS_INTERPRETER;
    }

    private void reportBranches(int count) {
        for (int i = 0; i < count; i++) {
            long branch = context[CpuContext.FIRST_BRANCH + i];
            int address = (int) branch;
            hooks.branched(address, rdram[(address & (Bus.RDRAM_BYTES - 1)) >>> 2], (int) (branch >>> Integer.SIZE));
        }
    }

    private long get(Field field) {
        return context[field.index()];
    }

    private void set(Field field, long value) {
        context[field.index()] = value;
    }
}
