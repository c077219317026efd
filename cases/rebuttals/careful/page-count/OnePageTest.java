package paging;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class OnePageTest {
    @Test
    void everythingOnOnePage() {
        assertEquals(1, Pages.count(7, Integer.MAX_VALUE));
    }
}
