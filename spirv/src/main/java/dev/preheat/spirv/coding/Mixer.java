package dev.preheat.spirv.coding;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Codes one bit from the opinions of several counters.
 *
 * <p>A counter is an adaptive probability. Their log odds are summed with weights that are learnt by gradient descent,
 * as in Matt Mahoney's PAQ. The caller picks two sets of weights for each bit, and the two results are averaged.
 */
final class Mixer {
    /** A counter is 22 bits of probability, offset so that 0 is one half, above 10 bits that count its uses. */
    private static final int USES_BITS = 10;

    private static final int USES_MASK = (1 << USES_BITS) - 1;
    private static final int MOST_USES = 255;
    private static final int[] STEP = IntStream.rangeClosed(0, MOST_USES)
            .map(uses -> 2 * Logistic.CERTAIN / (2 * uses + 3))
            .toArray();

    private static final int WEIGHT_BITS = 16;
    private static final int FIRST_WEIGHT = 10000;
    private static final int BIAS = 256;

    /** A set of weights learns quickly at first, and then settles. */
    private static final int SETTLED_RATE = 12;

    private static final int EXTRA_RATE = 48;
    private static final int SETTLING_BITS = 256;

    /** Weights stay as they are after an error below this, which saves most of the time on predictable data. */
    private static final int NEGLIGIBLE_ERROR = 32;

    private final BitCoder coder;
    private final int[] counters;
    private final int width;
    private final int[] weights;
    private final int[] lessons;
    private final int[] asked;
    private final int[] lanes;
    private final int[] opinions;
    private int count;

    Mixer(BitCoder coder, int counters, int lanes, int weightSets) {
        this.coder = coder;
        this.counters = new int[counters];
        this.width = lanes + 1;
        this.weights = new int[weightSets * width];
        this.lessons = new int[weightSets];
        this.asked = new int[lanes];
        this.lanes = new int[lanes];
        this.opinions = new int[lanes];
        Arrays.setAll(weights, i -> i % width == lanes ? 0 : FIRST_WEIGHT);
    }

    /** Asks a counter about the next bit. The lane says which weight its opinion gets. */
    void ask(int lane, int counter) {
        asked[count] = counter;
        lanes[count] = lane;
        opinions[count++] = Logistic.stretch((counters[counter] ^ Integer.MIN_VALUE) >>> Logistic.PROBABILITY_BITS);
    }

    boolean code(boolean bit, int firstSet, int secondSet) {
        int first = weigh(firstSet);
        int second = weigh(secondSet);
        int p = Logistic.squash((first + second) >> 1);
        boolean set = coder.code(bit, p);
        int outcome = set ? Logistic.CERTAIN : 0;
        train(firstSet, outcome - Logistic.squash(first));
        train(secondSet, outcome - Logistic.squash(second));
        for (int i = 0; i < count; i++) {
            counters[asked[i]] = adapted(counters[asked[i]], set);
        }
        count = 0;
        return set;
    }

    private int weigh(int set) {
        int base = set * width;
        long sum = (long) weights[base + width - 1] * BIAS;
        for (int i = 0; i < count; i++) {
            sum += (long) weights[base + lanes[i]] * opinions[i];
        }
        return Logistic.clamp((int) (sum >> WEIGHT_BITS));
    }

    private void train(int set, int error) {
        if (Math.abs(error) < NEGLIGIBLE_ERROR) {
            return;
        }
        int rate = SETTLED_RATE + EXTRA_RATE * SETTLING_BITS / (SETTLING_BITS + lessons[set]++);
        int step = (error * rate) >> 4;
        int base = set * width;
        int half = 1 << (WEIGHT_BITS - 1);
        for (int i = 0; i < count; i++) {
            weights[base + lanes[i]] += (opinions[i] * step + half) >> WEIGHT_BITS;
        }
        weights[base + width - 1] += (BIAS * step + half) >> WEIGHT_BITS;
    }

    private static int adapted(int counter, boolean bit) {
        int uses = counter & USES_MASK;
        int probability = counter >> USES_BITS;
        int target = (bit ? Integer.MAX_VALUE : Integer.MIN_VALUE) >> USES_BITS;
        probability += (int) (((long) (target - probability) * STEP[uses]) >> Logistic.PROBABILITY_BITS);
        return probability << USES_BITS | Math.min(uses + 1, MOST_USES);
    }
}
