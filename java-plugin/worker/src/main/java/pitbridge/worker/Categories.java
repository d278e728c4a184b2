package pitbridge.worker;

import java.util.ArrayList;
import java.util.List;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;

/** JUnit 4's categories, where the build tool lends no filter for them. */
final class Categories {
  private final List<String> included;
  private final List<String> excluded;

  Categories(List<String> included, List<String> excluded) {
    this.included = included;
    this.excluded = excluded;
  }

  boolean isEmpty() {
    return included.isEmpty() && excluded.isEmpty();
  }

  boolean allow(Description test) {
    List<String> own = new ArrayList<>();
    add(test.getAnnotation(Category.class), own);
    for (Class<?> type = test.getTestClass(); type != null; type = type.getSuperclass()) {
      add(type.getAnnotation(Category.class), own);
    }
    return (included.isEmpty() || included.stream().anyMatch(own::contains))
        && excluded.stream().noneMatch(own::contains);
  }

  private static void add(Category annotation, List<String> names) {
    for (Class<?> category : annotation == null ? new Class<?>[0] : annotation.value()) {
      addWithSupertypes(category, names);
    }
  }

  private static void addWithSupertypes(Class<?> category, List<String> names) {
    if (category != null) {
      names.add(category.getName());
      addWithSupertypes(category.getSuperclass(), names);
      for (Class<?> each : category.getInterfaces()) {
        addWithSupertypes(each, names);
      }
    }
  }
}
