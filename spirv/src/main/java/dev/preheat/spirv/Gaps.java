package dev.preheat.spirv;

import static dev.preheat.spirv.coding.Hashing.mix;

import dev.preheat.spirv.coding.Alphabet;
import dev.preheat.spirv.coding.View;
import java.util.Arrays;

/**
 * The numbers that a module's ids have left free so far. A plain symbol is odd for so many past the highest number,
 * and even for a free number below it, counting down.
 */
final class Gaps implements Alphabet {
    /** The plain symbol of a number that is neither. */
    static final int FAR = 0;

    private static final int CAPACITY = 1024;
    private static final int LONGEST_JUMP = CAPACITY / 2;

    private final int[] free = new int[CAPACITY];

    /** The role of the id that jumped over each free number. */
    private final int[] makers = new int[CAPACITY];

    private int size;
    private int highest;
    private int last;
    private int role;

    void prepare(int role) {
        this.role = role;
    }

    int highest() {
        return highest;
    }

    int latestMaker() {
        return size == 0 ? 0 : makers[size - 1];
    }

    void take(int number, int maker) {
        last = number;
        if (number <= highest) {
            int index = indexOf(number);
            if (index >= 0) {
                drop(index, 1);
            }
            return;
        }
        int skipped = Math.min(number - highest - 1, LONGEST_JUMP);
        if (size + skipped > CAPACITY) {
            drop(0, LONGEST_JUMP);
        }
        for (; skipped > 0; skipped--) {
            makers[size] = maker;
            free[size++] = number - skipped;
        }
        highest = number;
    }

    @Override
    public int symbol(View view, int number) {
        return switch (view) {
            case MEANING -> number;
            case RELATIVE -> number - last;
            case PLAIN -> {
                if (number > highest) {
                    yield number - highest > LONGEST_JUMP ? FAR : 2 * (number - highest) - 1;
                }
                int index = indexOf(number);
                yield index < 0 ? FAR : 2 * (size - index);
            }
        };
    }

    @Override
    public long value(View view, int symbol) {
        if (view != View.PLAIN) {
            return Integer.toUnsignedLong(view == View.MEANING ? symbol : last + symbol);
        }
        int count = (symbol + 1) >>> 1;
        if ((symbol & 1) != 0) {
            return Integer.toUnsignedLong(highest + count);
        }
        return count == 0 || count > size ? NONE : free[size - count];
    }

    @Override
    public int trait(int which, int number) {
        return switch (which) {
            case 0 -> mix(role, symbol(View.PLAIN, number));
            case 1 -> mix(role, number - last, number > highest ? 1 : 0);
            default -> {
                int index = indexOf(number);
                yield mix(role, index >= 0 ? makers[index] : number > highest ? 1 : 0);
            }
        };
    }

    private int indexOf(int number) {
        return number > highest ? -1 : Arrays.binarySearch(free, 0, size, number);
    }

    private void drop(int index, int count) {
        size -= count;
        System.arraycopy(free, index + count, free, index, size - index);
        System.arraycopy(makers, index + count, makers, index, size - index);
    }
}
