package dev.preheat.miner.search;

import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Plays at random for a minute on end. A real game has thousands of landmarks, and the {@link Explorer}'s short runs from
 * each of them seldom last through a level or a round.
 */
public final class RandomWalker implements MiningJob.Source {
    private static final int FRAMES_PER_WALK = 3600;

    private final SearchState searchState;
    private final InputGenerator generator;
    private final SplittableRandom random;
    private final List<Route> scenes = new ArrayList<>();

    /** Where the walk is, unless a job is taking it further. */
    private @Nullable Route end;

    private int walked;

    public RandomWalker(SearchState searchState, InputGenerator generator, SplittableRandom random, Route powerOn) {
        this.searchState = searchState;
        this.generator = generator;
        this.random = random;
        scenes.add(powerOn);
        end = powerOn;
    }

    /** Later walks may start there. */
    public void addScene(Route route) {
        scenes.add(route);
    }

    @Override
    public Optional<MiningJob> next() {
        Optional<MiningJob> job = Optional.ofNullable(end).map(this::goOn);
        end = null;
        return job;
    }

    private MiningJob goOn(Route start) {
        long[] inputs = generator.play(InputGenerator.Style.MIXED, Walks.FRAMES_PER_JOB, searchState.framesPerTurn());
        return searchState.walk(start, inputs, Long.MAX_VALUE, (recording, reached) -> {
            searchState.learn(recording);
            walked = recording.stuck ? 0 : (walked + Walks.FRAMES_PER_JOB) % FRAMES_PER_WALK;
            end = walked == 0 ? scenes.get(random.nextInt(scenes.size())) : reached;
        });
    }
}
