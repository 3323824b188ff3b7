package dev.preheat.rdna.shader.ir;

/** What must be in order. */
public enum Barrier {
    /** The whole group arrives, with its stores to shared memory. */
    GROUP,
    /** The subgroup arrives, with all its stores. */
    SUBGROUP,
    /** This invocation's accesses to buffers and images. */
    MEMORY
}
