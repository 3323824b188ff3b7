package dev.preheat.miner.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.miner.concolic.ExpectedPath;
import dev.preheat.miner.symbolic.Controls;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Expr;
import dev.preheat.miner.symbolic.ExprOp;
import dev.preheat.miner.symbolic.ExprSlice;
import dev.preheat.miner.symbolic.Formulas;
import dev.preheat.miner.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FormulasTest {
    private static final List<ExprOp> INTEGER_OPS = List.copyOf(EnumSet.range(ExprOp.ADD, ExprOp.LESS_UNSIGNED));
    private static final List<ExprOp> FLOAT_OPS =
            List.of(ExprOp.FLOAT_ADD, ExprOp.FLOAT_MULTIPLY, ExprOp.FLOAT_DIVIDE, ExprOp.FLOAT_LESS);

    private static Expr saveByte(int offset, long value) {
        return Expr.symbol(new Symbol.SaveByte(offset), value, offset);
    }

    private static Expr word(Expr part) {
        return Formulas.extend(part, Integer.SIZE, false);
    }

    private static Decision branch(Expr condition) {
        return new Decision(
                Decision.Kind.BRANCH, condition.value == 1 ? condition : Formulas.not(condition), 0, 0, 0, 0, 0);
    }

    private static long valueOf(Expr formula, Map<Symbol, Long> changes) {
        ExprSlice slice = new ExprSlice(List.of(formula), -1);
        return slice.evaluate(changes)[slice.placeOf(formula)];
    }

    private static BranchNegator.Result flip(List<Decision> earlier, Decision decision) {
        try (Z3Session solver = new Z3Session()) {
            return new BranchNegator(solver, earlier, decision, List.of(), true).flip();
        }
    }

    /** The same formula for the same seed, whatever the leaves. */
    private static Expr randomFormula(long seed, Expr x, Expr y) {
        Random random = new Random(seed);
        List<Expr> words = new ArrayList<>(
                List.of(word(x), Formulas.extend(y, Integer.SIZE, true), Expr.constant(random.nextInt(40), 32)));
        for (int i = 0; i < 8; i++) {
            Expr a = words.get(random.nextInt(words.size()));
            Expr b = words.get(random.nextInt(words.size()));
            Expr next =
                    switch (random.nextInt(6)) {
                        case 0 -> Formulas.extract(a, random.nextInt(24), 8);
                        case 1 -> Formulas.replace(a, 8 * random.nextInt(4), Formulas.extract(b, 8, 8));
                        case 2 -> lookUp(random.longs(13).toArray(), word(Formulas.extract(a, 0, 4)));
                        case 3 -> floats(FLOAT_OPS.get(random.nextInt(FLOAT_OPS.size())), a, b, random.nextInt(4));
                        default -> Formulas.binary(INTEGER_OPS.get(random.nextInt(INTEGER_OPS.size())), a, b);
                    };
            words.add(Formulas.extend(next, Integer.SIZE, random.nextBoolean()));
        }
        return words.stream()
                .reduce((a, b) -> Formulas.binary(ExprOp.ADD, a, b))
                .orElseThrow();
    }

    private static Expr lookUp(long[] table, Expr index) {
        Expr entry =
                Expr.lookUp(Arrays.stream(table).map(value -> value & 0xFFFF).toArray(), Short.SIZE, index);
        return entry.isConstant() ? Expr.constant(entry.value, entry.width) : entry;
    }

    /** Small operands that are not zero keep the result within an integer's range. */
    private static Expr floats(ExprOp op, Expr a, Expr b, int rounding) {
        Expr result = Formulas.binary(op, smallFloat(a), smallFloat(b));
        return op.isComparison() ? result : Expr.of(ExprOp.FLOAT_TO_INTEGER, Integer.SIZE, rounding, result);
    }

    private static Expr smallFloat(Expr integer) {
        Expr odd = Formulas.binary(ExprOp.OR, Formulas.extract(integer, 0, Byte.SIZE), 1);
        return Expr.of(ExprOp.INTEGER_TO_FLOAT, Float.SIZE, 0, Formulas.extend(odd, Integer.SIZE, true));
    }

    @Property(tries = 300, seed = "1")
    void simplifiedFormula_evaluatesAsConstantsFold(@ForAll long seed, @ForAll byte x, @ForAll byte y) {
        Expr formula = randomFormula(seed, saveByte(0, 1), saveByte(1, 2));
        Map<Symbol, Long> changes = Map.of(new Symbol.SaveByte(0), x & 0xFFL, new Symbol.SaveByte(1), y & 0xFFL);
        assertThat(valueOf(formula, changes))
                .isEqualTo(randomFormula(seed, Expr.constant(x, 8), Expr.constant(y, 8)).value);
    }

    @Property(tries = 60, seed = "2")
    void z3_agreesWithTheEvaluator(@ForAll long seed, @ForAll byte x, @ForAll byte y) {
        Expr first = saveByte(0, x);
        Expr second = saveByte(1, y);
        List<Expr> agrees = Stream.of(first, second, randomFormula(seed, first, second))
                .map(node -> Formulas.binary(ExprOp.EQUAL, node, node.value))
                .toList();
        try (Z3Session solver = new Z3Session()) {
            Z3Session.Answer answer =
                    solver.solve(new ExprSlice(agrees, -1), agrees, Set.of(first.symbol, second.symbol));
            Assume.that(answer.verdict() != Z3Session.Verdict.TOO_HARD);
            assertThat(answer.isSolved()).isTrue();
        }
    }

    /** Whether the last byte is the sum of the others. */
    private static Expr addsUp(List<Expr> bytes) {
        Expr sum = bytes.stream()
                .limit(bytes.size() - 1)
                .map(FormulasTest::word)
                .reduce((a, b) -> Formulas.binary(ExprOp.ADD, a, b))
                .orElseThrow();
        return Formulas.binary(ExprOp.EQUAL, sum, word(bytes.getLast()));
    }

    @Test
    void flipOfAControl_keepsASumThatCameBefore() {
        Controls.Field buttons = new Controls.Field(Controls.Kind.BUTTONS, 0, Byte.SIZE);
        List<Expr> steps = IntStream.range(0, 12)
                .mapToObj(step -> Expr.symbol(new Symbol.Control(step, buttons), 0, step))
                .toList();
        Expr valid = addsUp(steps);
        Expr key = Formulas.binary(ExprOp.EQUAL, steps.get(4), 7);

        Map<Symbol, Long> solution =
                flip(List.of(branch(valid)), branch(key)).solutions().getFirst();

        assertThat(List.of(valueOf(valid, solution), valueOf(key, solution))).containsOnly(1L);
    }

    @Test
    void flipOfASavedByte_keepsItInRange_andLeavesTheChecksumToBeMended() {
        List<Expr> bytes =
                IntStream.range(0, 12).mapToObj(offset -> saveByte(offset, 0)).toList();
        Expr level = bytes.get(4);
        List<Decision> checks =
                List.of(branch(addsUp(bytes)), branch(Formulas.binary(ExprOp.LESS_UNSIGNED, level, 20)));

        BranchNegator.Result result = flip(checks, branch(Formulas.binary(ExprOp.LESS_UNSIGNED, level, 19)));

        assertThat(result.solutions()).containsExactly(Map.of(level.symbol, 19L));
        assertThat(result.verdict()).isEqualTo(Z3Session.Verdict.IMPOSSIBLE);
    }

    @Test
    void flip_mendsALongChecksumByItsStoredSumAlone() {
        Expr hash = Expr.constant(0, Integer.SIZE);
        for (int offset = 1; offset < 20_000; offset++) {
            hash = Formulas.binary(
                    ExprOp.ADD, Formulas.binary(ExprOp.MULTIPLY, hash, 31), word(saveByte(offset, offset)));
        }
        Expr valid = Formulas.binary(ExprOp.EQUAL, Formulas.extract(hash, 3, 8), saveByte(0, ~(hash.value >>> 3)));

        assertThat(flip(List.of(), branch(valid)).solutions())
                .containsExactly(Map.of(new Symbol.SaveByte(0), (hash.value >>> 3) & 0xFF));
    }

    @Test
    void flip_listsEveryOtherEntryOfAJumpTable() {
        Expr index = word(Formulas.binary(ExprOp.AND, saveByte(0, 0), 7));
        Expr target = Expr.lookUp(new long[] {100, 200, 200, 300, 400, 100, 100, 500}, Integer.SIZE, index);

        BranchNegator.Result result = flip(List.of(), new Decision(Decision.Kind.VALUE, target, 0, 0, 0, 0, 0));

        assertThat(result.solutions())
                .map(solution -> valueOf(target, solution))
                .containsExactlyInAnyOrder(200L, 300L, 400L, 500L);
        assertThat(result.verdict()).isEqualTo(Z3Session.Verdict.IMPOSSIBLE);
    }

    @Test
    void flip_findsTheOnePairOfBytesThatAFloatTestAccepts() {
        Expr x = Expr.of(ExprOp.INTEGER_TO_FLOAT, Float.SIZE, 0, word(saveByte(0, 0)));
        Expr y = Expr.of(ExprOp.INTEGER_TO_FLOAT, Float.SIZE, 0, word(saveByte(1, 0)));
        Expr mixed = Formulas.binary(
                ExprOp.FLOAT_ADD,
                Formulas.binary(ExprOp.FLOAT_MULTIPLY, x, Expr.constant(Float.floatToIntBits(256.5f), Float.SIZE)),
                y);
        Expr whole = Expr.of(ExprOp.FLOAT_TO_INTEGER, Integer.SIZE, 0, mixed);

        assertThat(flip(List.of(), branch(Formulas.binary(ExprOp.EQUAL, whole, 51_377)))
                        .solutions())
                .containsExactly(Map.of(new Symbol.SaveByte(0), 200L, new Symbol.SaveByte(1), 77L));
        assertThat(flip(List.of(), branch(Formulas.binary(ExprOp.EQUAL, whole, 70_000)))
                        .verdict())
                .isEqualTo(Z3Session.Verdict.IMPOSSIBLE);
    }

    @Test
    void course_isLeftOnlyByAWayThatAKnownBranchNeverWent() {
        Expr any = Formulas.binary(ExprOp.EQUAL, saveByte(0, 0), 0);
        ExpectedPath course = ExpectedPath.of(List.of(new Decision(Decision.Kind.BRANCH, any, 1, 10, 0, 0, 0)));

        assertThat(course.isLeftBy(new Decision(Decision.Kind.BRANCH, any, 1, 11, 0, 0, 0)))
                .isTrue();
        assertThat(course.isLeftBy(new Decision(Decision.Kind.BRANCH, any, 1, 10, 0, 0, 0)))
                .isFalse();
        assertThat(course.isLeftBy(new Decision(Decision.Kind.BRANCH, any, 2, 20, 0, 0, 0)))
                .isFalse();
    }

    @Test
    void flip_ofAnImpossibleBranch_saysSo() {

        Expr x = saveByte(1, 3);
        Expr never = Formulas.binary(
                ExprOp.EQUAL, Formulas.binary(ExprOp.AND, Formulas.binary(ExprOp.MULTIPLY, x, x), 3), 2);

        assertThat(flip(List.of(), branch(never)).verdict()).isEqualTo(Z3Session.Verdict.IMPOSSIBLE);
    }
}
