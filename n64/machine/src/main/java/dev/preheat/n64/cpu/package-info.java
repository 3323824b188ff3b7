/**
 * The VR4300: its interpreter, coprocessors, recompiler to x86-64 and idle-loop detection.
 *
 * <p>It may use {@code bus}, {@code jit} and {@code mips}. {@code RegionCacheTest} holds compiled code to the interpreter.
 */
@NullMarked
@API(status = INTERNAL)
package dev.preheat.n64.cpu;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
