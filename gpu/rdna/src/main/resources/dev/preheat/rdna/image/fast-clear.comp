// Decides from a slice's metadata whether it has been cleared, and to what. With MARK it then marks the slice expanded.
layout(local_size_x = 64) in;

layout(push_constant) uniform Slice {
    Words metadata;
    Words decision; // A VkDrawIndirectCommand, and then the texel.
    uint words, knowsRegisters;
    uint registers[2];
    uint colourOnes[4], alphaOnes[4];
};

const uint TEXEL = 4;
const uint Z_MASK = 0xF, STENCIL_MEMORY = 0x300, LARGEST_Z = 0x3FFF;
const uint DCC_SINGLE = 0x10, DCC_REGISTER = 0x20, DCC_ALPHA_ONE = 0x40, DCC_COLOUR_ONE = 0x80;

bool takeRegisters() {
    decision.at[TEXEL] = registers[0];
    decision.at[TEXEL + 1] = registers[1];
    // A texel of 128 bits has one value for its colours, and one for alpha.
    if (alphaOnes[3] != 0) {
        decision.at[TEXEL + 1] = decision.at[TEXEL + 2] = registers[0];
        decision.at[TEXEL + 3] = registers[1];
    }
    return knowsRegisters != 0;
}

#if defined(DCC)
const uint EXPANDED = ~0u;

bool decide(uint first) {
    uint code = first & 0xFF;
    if (code == DCC_SINGLE) {
        return true; // The image's own first texel is there already.
    }
    if (code == DCC_REGISTER) {
        return takeRegisters();
    }
    for (uint word = 0; word < 4; word++) {
        decision.at[TEXEL + word] =
            ((code & DCC_COLOUR_ONE) != 0 ? colourOnes[word] : 0) | ((code & DCC_ALPHA_ONE) != 0 ? alphaOnes[word] : 0);
    }
    return (code & ~(DCC_COLOUR_ONE | DCC_ALPHA_ONE)) == 0;
}
#elif defined(CMASK)
const uint EXPANDED = ~0u;

bool decide(uint first) {
    return takeRegisters() && (first & 0xF) == 0;
}
#elif defined(HTILE_DEPTH)
const uint EXPANDED = Z_MASK;

bool decide(uint first) {
    if (!takeRegisters()) {
        decision.at[TEXEL] = floatBitsToUint(float(first >> 18) / LARGEST_Z);
    }
    return (first & Z_MASK) == 0;
}
#elif defined(HTILE_BOTH)
// In place of a texel come the predicates of three clears, and the bits to mark.
#define EXPANDED decision.at[TEXEL + 3]

bool decide(uint first) {
    bool depth = (first & Z_MASK) == 0, stencil = (first & STENCIL_MEMORY) == 0;
    decision.at[TEXEL] = uint(depth && stencil);
    decision.at[TEXEL + 1] = uint(depth && !stencil);
    decision.at[TEXEL + 2] = uint(stencil && !depth);
    EXPANDED = (depth ? Z_MASK : 0) | (stencil ? STENCIL_MEMORY : 0);
    return depth || stencil;
}
#else
const uint EXPANDED = STENCIL_MEMORY;

bool decide(uint first) {
    takeRegisters();
    return (first & STENCIL_MEMORY) == 0;
}
#endif

void main() {
    uint id = gl_GlobalInvocationID.x;
#ifdef MARK
    if (id < words && decision.at[0] != 0) {
        metadata.at[id] |= EXPANDED;
    }
#else
    if (id == 0) {
        decision.at[0] = decide(metadata.at[0]) ? 3 : 0;
        decision.at[1] = 1;
        decision.at[2] = decision.at[3] = 0;
    }
#endif
}
