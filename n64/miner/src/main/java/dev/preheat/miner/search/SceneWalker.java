package dev.preheat.miner.search;

import dev.preheat.miner.execution.MiningJob;
import dev.preheat.miner.execution.RunLog;
import java.util.Optional;

/**
 * Plays on from each place where the game has loaded files that it never had. One level often runs the same code as another,
 * and shows what is its own only some way in, so the {@link Explorer} has no reason to stay in it.
 */
public final class SceneWalker implements MiningJob.Source {
    private static final int MAX_DRY_JOBS = 8;

    private final SearchState searchState;
    private final InputGenerator generator;
    private final Walks walks = new Walks(_ -> MAX_DRY_JOBS);

    public SceneWalker(SearchState searchState, InputGenerator generator) {
        this.searchState = searchState;
        this.generator = generator;
    }

    public void learn(SearchState.Gain gain, RunLog recording) {
        if (!gain.loads().isEmpty()) {
            walks.start(
                    recording.routeThrough(gain.loads().getLast().frame()),
                    gain.loads().size());
        }
    }

    @Override
    public Optional<MiningJob> next() {
        return walks.take().map(this::goOn);
    }

    private MiningJob goOn(Walks.Walk walk) {
        long[] inputs = walk.inputs(generator, searchState.framesPerTurn());
        return searchState.walk(walk.end(), inputs, Long.MAX_VALUE, (recording, reached) -> {
            int gained = searchState.learn(recording).scenes().size();
            if (!recording.stuck) {
                walks.resume(walk, reached, gained);
            }
        });
    }
}
