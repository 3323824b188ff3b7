/**
 * An x86-64 assembler and executable memory, for the CPU's and the RSP's recompilers. It uses no other package.
 */
@NullMarked
@API(status = INTERNAL)
package dev.preheat.n64.jit;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
