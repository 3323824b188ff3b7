package dev.preheat.spirv;

import static dev.preheat.spirv.coding.Hashing.mix;

import dev.preheat.spirv.coding.Guesser;
import dev.preheat.spirv.coding.View;

/** What predicts a field: the instructions before it, its own instruction so far, and the ids that wait to be used. */
final class Contexts {
    private static final int HISTORY = 16;

    private final Scope scope;
    private final Instruction now;
    private final int[] history = new int[HISTORY];
    private int count;
    private int module;
    private int generator;

    // The instructions before, as plain symbols.
    private int lastOne;
    private int lastTwo;
    private int lastThree;
    private int lastSix;

    // The same, by opcode alone and by meaning.
    private int lastOpcode;
    private int lastTwoOpcodes;
    private int lastThreeOpcodes;
    private int lastMeaning;
    private int lastTwoMeanings;

    Contexts(Scope scope, Instruction now) {
        this.scope = scope;
        this.now = now;
    }

    void startModule(int generator) {
        this.generator = generator;
        module++;
    }

    void endInstruction() {
        history[count++ % HISTORY] = now.symbols;
        lastSix = 0;
        for (int back = 1; back <= 6; back++) {
            lastSix = mix(lastSix, history[Math.floorMod(count - back, HISTORY)]);
        }
        lastThree = mix(lastTwo, now.symbols);
        lastTwo = mix(lastOne, now.symbols);
        lastOne = now.symbols;
        lastThreeOpcodes = mix(lastTwoOpcodes, now.head);
        lastTwoOpcodes = mix(lastOpcode, now.head);
        lastOpcode = now.head;
        lastTwoMeanings = mix(lastMeaning, now.meanings);
        lastMeaning = now.meanings;
    }

    int lastOpcode() {
        return mix(lastOpcode, generator);
    }

    int lastTwo() {
        return lastTwo;
    }

    /** The types of the two latest results that nothing has used yet. */
    int stackTypes() {
        return mix(scope.freshValues.at(0).type.outline, scope.freshValues.at(1).type.outline);
    }

    void tell(Guesser guesser) {
        int field = now.field;
        int symbols = mix(field, now.symbols);
        int meanings = mix(field, now.meanings);
        Id top = scope.freshValues.at(0);
        guesser.context(mix(field, lastOpcode, generator));
        guesser.context(mix(field, now.outlines, stackTypes(), lastOpcode));
        guesser.context(View.RELATIVE, mix(field, now.outlines));
        guesser.context(View.RELATIVE, mix(field, lastThreeOpcodes, module));
        guesser.context(View.MEANING, mix(meanings, now.description));
        guesser.context(View.MEANING, mix(symbols, module, lastOpcode));
        if (scope.inFunction()) {
            guesser.context(mix(symbols, scope.freshGlobals.at(0).meaning, top.outline));
            guesser.context(mix(symbols, scope.freshVariables.at(0).meaning, top.outline));
            guesser.context(mix(symbols, top.meaning, scope.freshValues.at(1).outline));
        } else {
            guesser.context(mix(symbols, scope.decorated.at(0).meaning, lastOne));
            guesser.context(mix(symbols, scope.named.at(0).meaning, lastOpcode));
            guesser.context(
                    mix(symbols, scope.freshTypes.at(1).meaning, scope.freshGlobals.at(1).meaning, now.description));
        }
        guesser.context(mix(field, now.outlines, lastThreeOpcodes));
        guesser.context(mix(symbols, lastOne));
        guesser.context(View.MEANING, mix(meanings, lastMeaning));
        guesser.context(mix(symbols, lastTwo));
        guesser.context(View.MEANING, mix(meanings, lastTwoMeanings));
        guesser.context(mix(symbols, lastThree));
        guesser.context(mix(symbols, lastSix));
    }
}
