package dev.preheat.rdna.queue;

import static java.util.Objects.requireNonNull;

import dev.preheat.engine.GuestFault;
import dev.preheat.rdna.draw.DrawSegment;
import dev.preheat.rdna.draw.ProcessorContext;
import dev.preheat.rdna.pm4.BitField;
import dev.preheat.rdna.pm4.Command;
import dev.preheat.rdna.pm4.CommandBuffer;
import dev.preheat.rdna.pm4.Packet;
import dev.preheat.rdna.pm4.RegisterFile;
import dev.preheat.rdna.pm4.UnsupportedFeature;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one guest queue's packets in order, on the driving thread. It only keeps the registers and cuts the draws and
 * dispatches into segments; the work of translating them is the recorder's, on any thread.
 */
public final class CommandQueue {
    // The names under which the engine's diagnostics count work.
    public static final String DRAWS = "draws";
    public static final String DISPATCHES = "dispatches";

    /** Long enough to pay for a command buffer, short enough to share a pass among threads. */
    private static final int MAX_IN_SEGMENT = 512;

    private static final int MAX_NESTED = 4;
    /** Buffers that call each other many times could otherwise go on for years. */
    private static final long MAX_WORDS_IN_SUBMISSION = 1L << 28;

    private static final BitField BUFFER_WORDS = BitField.range(19, 0);
    private static final BitField CHAINS = BitField.bit(20);
    static final BitField EVENT = BitField.range(5, 0);
    private static final int PIPELINE_STATISTICS_START = 0x19;
    private static final int PIPELINE_STATISTICS_STOP = 0x1A;
    private static final int VGT_FLUSH = 0x24;
    private static final int SQ_NON_EVENT = 0x26;
    private static final Set<Integer> EVENTS_THAT_ORDER_NOTHING =
            Set.of(PIPELINE_STATISTICS_START, PIPELINE_STATISTICS_STOP, VGT_FLUSH, SQ_NON_EVENT);

    private static final int NONE = -1;

    /** Where the queue was when it read a buffer ahead of earlier work. */
    private record RewindPoint(List<CommandBuffer> calls, RegisterFile registers, int started, long wordsLeft) {}

    final RegisterFile registers = new RegisterFile();

    private final ProcessorContext context;
    private final boolean isAsync;
    private final TransferPackets transfers;
    private final SyncPackets waits;
    private final QueryPackets queries;
    private final List<CommandBuffer> submitted = new ArrayList<>();
    private final Deque<CommandBuffer> calls = new ArrayDeque<>();

    /** Set once earlier work is found to have changed a buffer. All that was read since is void, and has no effect. */
    private @Nullable RewindPoint rewindTo;

    private int started;
    private long wordsLeft;
    private RegisterFile segmentRegisters = registers;
    private int segmentStart = NONE;
    private int segmentEnd;
    private int draws;
    private int dispatches;

    /** @param isAsync whether its dispatches go to the host's second queue */
    public CommandQueue(ProcessorContext context, boolean isAsync) {
        this.isAsync = isAsync;
        this.context = context;
        transfers = new TransferPackets(context, this);
        waits = new SyncPackets(context, this);
        queries = new QueryPackets(context, this, transfers);
    }

    public void submit(long address, int words) {
        submitted.add(CommandBuffer.called(address, words));
    }

    /** Is present if the queue has stopped at a wait. */
    public Optional<GuestFault> stall() {
        return Optional.ofNullable(calls.peek())
                .map(buffer -> new GuestFault(
                        "a wait that can never end: " + waits.describeLast() + ", in " + waits.lastPacket(),
                        buffer.addressOf(buffer.position)));
    }

    /** Goes on until it has nothing left or stops at a wait, and returns whether it got anywhere. */
    public boolean run() {
        long before = wordsLeft;
        boolean hadNew = started < submitted.size() && calls.isEmpty();
        calls.forEach(CommandBuffer::forget);
        while (!readAll()) {
            context.diagnostics().count("command buffers read again");
        }
        submitted.subList(0, started).clear();
        started = 0;
        return hadNew || wordsLeft != before;
    }

    /** Returns false if it had to go back. */
    private boolean readAll() {
        RuntimeException fault = null;
        try {
            readSubmitted();
        } catch (RuntimeException e) {
            fault = e;
        }
        segmentStart = NONE;
        // What goes wrong in earlier work takes the place of a later fault, as it would on one thread.
        if (!drain()) {
            rewind();
            return false;
        }
        if (fault != null) {
            throw fault;
        }
        return true;
    }

    private void readSubmitted() {
        boolean goesOn = true;
        while (goesOn && rewindTo == null && (!calls.isEmpty() || started < submitted.size())) {
            if (calls.isEmpty()) {
                calls.push(submitted.get(started++).unfetched());
                wordsLeft = MAX_WORDS_IN_SUBMISSION;
            }
            goesOn = read(calls.element());
        }
    }

    private void rewind() {
        RewindPoint point = requireNonNull(rewindTo);
        rewindTo = null;
        calls.clear();
        calls.addAll(point.calls());
        registers.restore(point.registers());
        started = point.started();
        wordsLeft = point.wordsLeft();
        waits.forgetRelease();
    }

    public void abandon() {
        calls.clear();
        submitted.clear();
        rewindTo = null;
        started = 0;
    }

    /** Waiting for the recorder here would leave its threads idle at each buffer, so the words are checked later. */
    private void fetch(CommandBuffer buffer) {
        long generation = context.engine().memory().generation();
        buffer.fetch(context.space());
        if (!context.recorder().isDrained()) {
            RewindPoint here = new RewindPoint(
                    calls.stream().map(CommandBuffer::unfetched).toList(), registers.copy(), started, wordsLeft);
            int[] words = buffer.words;
            context.recorder().continueIf(() -> validate(buffer, words, generation, here));
        }
    }

    /** Whether a buffer still has the words that were read ahead. If not, the queue is to go back to {@code point}. */
    private boolean validate(CommandBuffer buffer, int[] words, long generation, RewindPoint point) {
        if (!buffer.stillHolds(words, context.space(), generation)) {
            rewindTo = point;
        }
        return rewindTo == null;
    }

    /** Reads until the buffer ends, is left or must be fetched again. Returns false at a wait that does not pass. */
    private boolean read(CommandBuffer buffer) {
        if (!buffer.isFetched()) {
            fetch(buffer);
        }
        int[] words = buffer.words;
        while (buffer.position < words.length) {
            int at = buffer.position;
            Packet packet = check(buffer, words[at]);
            int end = at + Packet.length(words[at]);
            buffer.position = end;
            try {
                if (registers.skips(words[at]) || executeInline(packet, buffer, at)) {
                    wordsLeft -= end - at;
                    continue;
                }
                if (!execute(new Command(packet, words, at + 1, end, buffer.addressOf(at)))) {
                    buffer.position = at;
                    return false;
                }
            } catch (UnsupportedFeature e) {
                throw new GuestFault(e, packet.name(), buffer.addressOf(at));
            }
            wordsLeft -= end - at;
            if (calls.peek() != buffer || !buffer.isFetched()) {
                return true;
            }
        }
        endSegment();
        calls.pop();
        return true;
    }

    private static Packet check(CommandBuffer buffer, int header) {
        Packet packet = Packet.of(header);
        int length = Packet.length(header);
        if (packet == null) {
            throw new GuestFault(Packet.describeUnknown(header), buffer.addressOf(buffer.position));
        }
        if (length <= packet.minBody || buffer.position + length > buffer.length) {
            throw new GuestFault("a " + packet + " that is cut short", buffer.addressOf(buffer.position));
        }
        return packet;
    }

    /** Deals with the packets that come with each draw, and returns false for the rest. It limits how far threads help. */
    private boolean executeInline(Packet packet, CommandBuffer buffer, int at) {
        switch (packet) {
            case SET_SH_REG -> registers.setShader(buffer.words, at + 1, buffer.position);
            case DRAW_INDEX_2,
                    DRAW_INDEX_AUTO,
                    DRAW_INDEX_OFFSET_2,
                    DRAW_INDIRECT,
                    DRAW_INDEX_INDIRECT,
                    DRAW_INDIRECT_MULTI,
                    DRAW_INDEX_INDIRECT_MULTI -> {
                addToSegment(buffer, at);
                draws++;
            }
            case DISPATCH_DIRECT, DISPATCH_INDIRECT -> {
                addToSegment(buffer, at);
                dispatches++;
            }
            case DMA_DATA -> {
                return TransferPackets.movesNothing(buffer.words, at + 1);
            }
            default -> {
                return registers.apply(packet, buffer.words, at + 1, buffer.position);
            }
        }
        return true;
    }

    private boolean execute(Command command) {
        switch (command.packet) {
            case NOP, CONTEXT_CONTROL -> {}
            case ACQUIRE_MEM, PFP_SYNC_ME -> synchronise();
            case EVENT_WRITE -> {
                if (command.length() > 1) {
                    queries.write(command);
                } else if (!EVENTS_THAT_ORDER_NOTHING.contains(EVENT.of(command.word(1)))) {
                    synchronise();
                }
            }
            case SET_PREDICATION -> queries.setPredicate(command);
            case COND_EXEC -> {
                CommandBuffer buffer = calls.element();
                buffer.position = Math.min(buffer.length, buffer.position + queries.wordsToSkip(command));
            }
            case INDIRECT_BUFFER -> call(command);
            case RELEASE_MEM -> waits.release(command);
            case WAIT_REG_MEM, WAIT_REG_MEM64 -> {
                return waits.await(command);
            }
            default -> transfers.execute(command);
        }
        return true;
    }

    private void call(Command command) {
        endSegment();
        boolean chains = CHAINS.in(command.word(3));
        if ((!chains && calls.size() == MAX_NESTED) || wordsLeft < 0) {
            throw new GuestFault(
                    "a command buffer that loops, or nests without end, in INDIRECT_BUFFER", command.address);
        }
        long address = command.addressAt(1);
        int length = BUFFER_WORDS.of(command.word(3));
        command.withFaultContext(() -> {
            if (length > 0) {
                context.space().resolve(address, (long) length * Integer.BYTES);
            }
            calls.push(chains ? calls.pop().chainTo(address, length) : CommandBuffer.called(address, length));
        });
    }

    private void addToSegment(CommandBuffer buffer, int at) {
        // Two shapes of one target in one segment would be two host copies that are both being written.
        if (registers.takeChange(RegisterFile.TARGETS) || draws + dispatches == MAX_IN_SEGMENT) {
            endSegment();
        }
        if (segmentStart == NONE) {
            segmentStart = at;
            segmentRegisters = registers.copy();
            waits.forgetRelease();
        }
        segmentEnd = buffer.position;
    }

    private void endSegment() {
        if (segmentStart != NONE) {
            CommandBuffer buffer = calls.element();
            DrawSegment segment = new DrawSegment(
                    context,
                    segmentRegisters,
                    buffer.words,
                    segmentStart,
                    segmentEnd,
                    buffer.address,
                    isAsync && draws == 0);
            segmentStart = NONE;
            if (rewindTo == null) {
                context.recorder().add(segment);
            }
            count(DRAWS, draws);
            count(DISPATCHES, dispatches);
        }
        draws = 0;
        dispatches = 0;
    }

    /** Counts something once it is certain to have happened. */
    void count(String name, int amount) {
        if (amount > 0) {
            inOrder(() -> context.diagnostics().add(name, amount));
        }
    }

    /** Orders what follows after what went before. Each segment begins with a barrier, so ending one is enough. */
    void synchronise() {
        endSegment();
    }

    /**
     * The same, and then guest memory shows all earlier work. It waits for the recorder, not for the GPU.
     *
     * @return false if that work changed a buffer that was read ahead, so that the current packet is void
     */
    boolean drain() {
        endSegment();
        context.recorder().drain();
        return rewindTo == null;
    }

    private void inOrder(Runnable action) {
        if (rewindTo == null) {
            context.recorder().then(action);
        }
    }

    /** Runs {@code action}, which writes some guest bytes, in its place among the segments. */
    void write(Command command, long address, long bytes, Runnable action) {
        synchronise();
        waits.forgetRelease();
        if (isAsync && command.packet != Packet.RELEASE_MEM) {
            inOrder(context.engine()::joinAsync); // Transfers run on the first host queue.
        }
        inOrder(() -> command.withFaultContext(action));
        for (CommandBuffer buffer : calls) {
            if (buffer.liesAhead(address, bytes)) {
                buffer.forget();
            }
        }
    }
}
