package com.example.lending.catalogue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogueTest {
    private final Book island = new Book(Isbn.parse("9780000000002"), "Treasure Island", "Stevenson", 1883);
    private final Book machine = new Book(Isbn.parse("9780000000019"), "The Time Machine", "Wells", 1895);
    private final Catalogue catalogue = new Catalogue();

    @BeforeEach
    void listTheBooks() {
        catalogue.add(island);
        catalogue.add(machine);
    }

    @Test
    void findsABookByItsNumber() {
        assertEquals(Optional.of(machine), catalogue.find(machine.isbn()));
    }

    @Test
    void refusesADuplicate() {
        assertFalse(catalogue.add(island));
    }

    @ParameterizedTest
    @ValueSource(strings = {"island", "TRESURE", "stevenson"})
    void searchesTitlesAndAuthors(String query) {
        assertEquals(List.of(island), catalogue.search(query));
    }

    @Test
    void filtersByYear() {
        assertEquals(List.of(machine), catalogue.publishedBetween(1890, 1900));
    }

    @Test
    void shelvesATitleUnderItsFirstRealWord() {
        assertEquals("Time Machine, The", machine.shelfTitle());
    }
}
