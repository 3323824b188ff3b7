/**
 * The Reality Signal Processor: its scalar and vector units, its DMA and its recompiler to x86-64.
 *
 * <p>It may use {@code bus}, {@code jit}, {@code mips}, and {@code devices} for interrupts and the RDP's registers.
 */
@NullMarked
@API(status = INTERNAL)
package dev.preheat.n64.rsp;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
