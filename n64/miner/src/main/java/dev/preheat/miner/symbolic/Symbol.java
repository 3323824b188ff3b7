package dev.preheat.miner.symbolic;

/** An unknown in a formula: something that the miner could have chosen differently. */
public sealed interface Symbol {
    int width();

    /** One control during one step of a traced window. */
    record Control(int step, Controls.Field field) implements Symbol {
        @Override
        public int width() {
            return field.width();
        }
    }

    /** A byte of the save, as it is at power-on. */
    record SaveByte(int offset) implements Symbol {
        @Override
        public int width() {
            return Byte.SIZE;
        }
    }

    /** A place in the guest's memory, as it is when a trace starts. */
    record Variable(int address, int width, boolean isFloat) implements Symbol {}

    /** One of the first arguments of a call, counted from 0. */
    record Argument(int function, int index) implements Symbol {
        @Override
        public int width() {
            return Integer.SIZE;
        }
    }

    /** A variable or an argument that the guest set to a constant during a trace, as the code at {@code site} finds it. */
    record Assigned(Symbol target, int site, int frame) implements Symbol {
        @Override
        public int width() {
            return target.width();
        }
    }
}
