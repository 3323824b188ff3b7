package dev.preheat.miner.n64;

import dev.preheat.miner.execution.Guest.GameFile;

/**
 * A file that one of a game's own tables lists.
 *
 * @param startWord where in the ROM the word lies that tells the game the file's start
 * @param extentWord the same for its length or its end
 */
record TableEntry(GameFile file, int startWord, int extentWord) {
    /** Tables with more files than this are cut short. */
    static final int MAX_PER_ROM = 16_384;
}
