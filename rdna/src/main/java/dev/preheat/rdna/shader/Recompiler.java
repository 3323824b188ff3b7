package dev.preheat.rdna.shader;

/** Translates RDNA2 shaders to SPIR-V. Any thread may call it. */
public final class Recompiler {
    /** Changes whenever the same key would give other SPIR-V. */
    public static final int VERSION = 1;

    private Recompiler() {}

    /** @throws ShaderException at an instruction that cannot be translated */
    public static Program translate(ShaderKey key, Host host) {
        throw new ShaderException("no translator for " + host, key.code().address());
    }
}
