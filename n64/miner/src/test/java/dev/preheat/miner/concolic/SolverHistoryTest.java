package dev.preheat.miner.concolic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preheat.miner.execution.Coverage;
import dev.preheat.miner.solver.BranchNegator;
import dev.preheat.miner.solver.Z3Session;
import dev.preheat.miner.symbolic.Decision;
import dev.preheat.miner.symbolic.Expr;
import dev.preheat.miner.symbolic.ExprOp;
import dev.preheat.miner.symbolic.Formulas;
import dev.preheat.miner.symbolic.Symbol;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SolverHistoryTest {
    private static final int SITE = 0x8000_0400;
    private static final int EDGE = 9;

    private final Coverage coverage = new Coverage();
    private final SolverHistory history = new SolverHistory(coverage, new SplittableRandom(1));
    private final Expr condition = Formulas.binary(ExprOp.EQUAL, Expr.symbol(new Symbol.SaveByte(0), 1, 0), 1);
    private final Decision decision = new Decision(Decision.Kind.BRANCH, condition, SITE, EDGE, SITE + 8, 0, 0);

    private long admittedOfAThousand() {
        return IntStream.range(0, 1000).filter(_ -> history.admitToZ3(decision)).count();
    }

    private void record(Z3Session.Verdict verdict, long work) {
        history.record(decision, new BranchNegator.Result(verdict, List.of(), List.of()), work);
    }

    @Test
    void edgeThatWastesEffort_isAskedLess_untilItPays() {
        assertThat(admittedOfAThousand()).isEqualTo(1000);
        record(Z3Session.Verdict.TOO_HARD, 16_000_000);
        assertThat(admittedOfAThousand()).isBetween(20L, 100L);
        history.paidOff(decision);
        assertThat(admittedOfAThousand()).isEqualTo(1000);
    }

    @Test
    void impossibleEdge_isNotAskedAgain_andIsReportedUntilPlayTakesIt() {
        record(Z3Session.Verdict.IMPOSSIBLE, 0);
        assertThat(admittedOfAThousand()).isZero();
        assertThat(history.unresolved())
                .containsExactly(new SolverHistory.Unresolved(SITE, SolverHistory.Reason.IMPOSSIBLE));
        coverage.add(EDGE);
        assertThat(history.unresolved()).isEmpty();
    }

    @Test
    void conditionAroundAnOpenBranch_isPassedAgainAndAgain_untilThatBranchIsTaken() {
        int wrongWay = 20;
        int rightWay = 21;
        Decision passed = new Decision(Decision.Kind.BRANCH, condition, SITE - 8, wrongWay, SITE + 16, 0, 0);
        Decision failed = new Decision(Decision.Kind.BRANCH, condition, SITE - 8, rightWay, SITE, 0, 0);
        coverage.add(wrongWay);
        coverage.add(rightWay);
        history.noteGuards(List.of(passed, decision));
        assertThat(history.isWanted(failed)).as("before a solution is known").isFalse();

        List<Map<Symbol, Long>> solutions = List.of(Map.of(new Symbol.SaveByte(0), 2L));
        history.record(decision, new BranchNegator.Result(Z3Session.Verdict.IMPOSSIBLE, solutions, List.of(2L)), 0);

        assertThat(history.isWanted(passed)).isFalse();
        assertThat(IntStream.range(0, 1000)
                        .filter(_ -> history.admitPastGuard(failed))
                        .count())
                .isBetween(40L, 120L);
        coverage.add(EDGE);
        assertThat(history.isWanted(failed)).isFalse();
    }

    @Test
    void effortWastedOnFewSymbols_doesNotCountAgainstMore() {
        record(Z3Session.Verdict.IMPOSSIBLE, 16_000_000);
        Expr wider = Formulas.binary(
                ExprOp.EQUAL, Expr.symbol(new Symbol.SaveByte(0), 1, 0), Expr.symbol(new Symbol.SaveByte(1), 1, 1));

        assertThat(history.backoff(new Decision(Decision.Kind.BRANCH, wider, SITE, EDGE, SITE + 8, 1, 0)))
                .isOne()
                .isLessThan(history.backoff(decision));
    }
}
