package dev.preheat.engine.pages;

import java.util.Arrays;

/** A rising number for each page, under two levels of maxima, so that a search skips what has not changed. */
public final class PageGenerations {
    private static final int GROUP_SHIFT = 6;
    private static final int REGION_SHIFT = 12;

    private final long[] pages;
    private final long[] groups;
    private final long[] regions;

    public PageGenerations(int count) {
        pages = new long[count];
        groups = new long[(count >>> GROUP_SHIFT) + 1];
        regions = new long[(count >>> REGION_SHIFT) + 1];
    }

    public long of(int page) {
        return pages[page];
    }

    public void set(int page, long generation) {
        pages[page] = generation;
        groups[page >>> GROUP_SHIFT] = Math.max(groups[page >>> GROUP_SHIFT], generation);
        regions[page >>> REGION_SHIFT] = Math.max(regions[page >>> REGION_SHIFT], generation);
    }

    /** The same for the pages of {@code [from, end)}. */
    public void set(int from, int end, long generation) {
        Arrays.fill(pages, from, end, generation);
        for (int page = from; page < end; page = ((page >>> GROUP_SHIFT) + 1) << GROUP_SHIFT) {
            set(page, generation);
        }
    }

    /** The first page in {@code [from, end)} that is later than {@code generation}, or {@code end}. */
    public int nextAfter(int from, int end, long generation) {
        int page = from;
        while (page < end) {
            if (regions[page >>> REGION_SHIFT] <= generation) {
                page = ((page >>> REGION_SHIFT) + 1) << REGION_SHIFT;
            } else if (groups[page >>> GROUP_SHIFT] <= generation) {
                page = ((page >>> GROUP_SHIFT) + 1) << GROUP_SHIFT;
            } else if (pages[page] <= generation) {
                page++;
            } else {
                return page;
            }
        }
        return end;
    }
}
