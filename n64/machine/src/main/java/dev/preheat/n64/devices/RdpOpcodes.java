package dev.preheat.n64.devices;

/** The numbers of the RDP's commands, which are bits 61 to 56 of their first words. */
public final class RdpOpcodes {
    public static final int FIRST_TRIANGLE = 0x08;
    public static final int LAST_TRIANGLE = 0x0F;
    public static final int TEXTURE_RECTANGLE = 0x24;
    public static final int FLIPPED_TEXTURE_RECTANGLE = 0x25;
    public static final int FULL_SYNC = 0x29;
    public static final int SET_KEY_GREEN_BLUE = 0x2A;
    public static final int SET_KEY_RED = 0x2B;
    public static final int SET_CONVERT = 0x2C;
    public static final int SET_SCISSOR = 0x2D;
    public static final int SET_PRIMITIVE_DEPTH = 0x2E;
    public static final int SET_OTHER_MODES = 0x2F;
    public static final int LOAD_PALETTE = 0x30;
    public static final int SET_TILE_SIZE = 0x32;
    public static final int LOAD_BLOCK = 0x33;
    public static final int LOAD_TILE = 0x34;
    public static final int SET_TILE = 0x35;
    public static final int FILL_RECTANGLE = 0x36;
    public static final int SET_FILL_COLOR = 0x37;
    public static final int SET_FOG_COLOR = 0x38;
    public static final int SET_BLEND_COLOR = 0x39;
    public static final int SET_PRIMITIVE_COLOR = 0x3A;
    public static final int SET_ENVIRONMENT_COLOR = 0x3B;
    public static final int SET_COMBINE = 0x3C;
    public static final int SET_TEXTURE_IMAGE = 0x3D;
    public static final int SET_DEPTH_IMAGE = 0x3E;
    public static final int SET_COLOR_IMAGE = 0x3F;

    private RdpOpcodes() {}
}
