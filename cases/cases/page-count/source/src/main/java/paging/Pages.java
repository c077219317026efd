package paging;

public final class Pages {
    private Pages() {}

    /** How many pages hold this many items. An empty list has none. */
    public static int count(int items, int perPage) {
        if (items < 0 || perPage < 1) {
            throw new IllegalArgumentException(items + " items, " + perPage + " to a page");
        }
        return items / perPage;
    }
}
