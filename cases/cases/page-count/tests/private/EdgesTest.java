package paging;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class EdgesTest {
    @Test
    void fullPages() {
        assertEquals(2, Pages.count(20, 10));
    }

    @Test
    void emptyList() {
        assertEquals(0, Pages.count(0, 10));
    }

    @Test
    void pageWithNoRoom() {
        assertThrows(IllegalArgumentException.class, () -> Pages.count(5, 0));
    }
}
