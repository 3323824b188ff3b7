package dev.preheat.engine.pages;

/** A set of page numbers. Unlike {@link BitSet}, a search stops at the end of the range that was asked about. */
public final class PageSet {
    private static final int WORD_SHIFT = 6;

    private final long[] words;

    public PageSet(int pages) {
        words = new long[(pages >>> WORD_SHIFT) + 1];
    }

    public boolean contains(int page) {
        return (words[page >>> WORD_SHIFT] & (1L << page)) != 0;
    }

    public void add(int page) {
        words[page >>> WORD_SHIFT] |= 1L << page;
    }

    /** Adds the pages of {@code [from, end)}. */
    public void add(int from, int end) {
        for (int page = nextAbsent(from, end); page < end; page = nextAbsent(page + 1, end)) {
            add(page);
        }
    }

    public void remove(int page) {
        words[page >>> WORD_SHIFT] &= ~(1L << page);
    }

    /** The first member in {@code [from, end)}, or {@code end}. */
    public int next(int from, int end) {
        return search(from, end, 0);
    }

    /** The first page in {@code [from, end)} that is no member, or {@code end}. */
    public int nextAbsent(int from, int end) {
        return search(from, end, -1);
    }

    private int search(int from, int end, long invert) {
        for (int page = from; page < end; page = (page | (Long.SIZE - 1)) + 1) {
            long rest = (words[page >>> WORD_SHIFT] ^ invert) >>> page;
            if (rest != 0) {
                return Math.min(end, page + Long.numberOfTrailingZeros(rest));
            }
        }
        return end;
    }
}
