package paging;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ExamplesTest {
    @Test
    void oneItemOver() {
        assertEquals(3, Pages.count(21, 10));
    }

    @Test
    void lessThanAPage() {
        assertEquals(1, Pages.count(4, 10));
    }
}
