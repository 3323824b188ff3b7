/** Reads, validates, compiles and codes SPIR-V. */
@NullMarked
package dev.preheat.spirv;

import org.jspecify.annotations.NullMarked;
