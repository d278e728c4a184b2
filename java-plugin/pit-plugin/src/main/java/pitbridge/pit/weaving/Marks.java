package pitbridge.pit.weaving;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The other code that a class can set off by naming it in an annotation. */
final class Marks {
  private final List<String> names = new ArrayList<>();

  private Marks() {}

  static List<String> of(ClassNode tree) {
    Marks marks = new Marks();
    marks.addValue(tree.visibleAnnotations);
    tree.fields.forEach(field -> marks.addValue(field.visibleAnnotations));
    for (MethodNode method : tree.methods) {
      marks.addValue(method.visibleAnnotations);
      if (method.visibleParameterAnnotations != null) {
        for (List<AnnotationNode> ofParameter : method.visibleParameterAnnotations) {
          marks.addValue(ofParameter);
        }
      }
    }
    return marks.names;
  }

  private void addValue(Object value) {
    if (value instanceof List) {
      ((List<?>) value).forEach(this::addValue);
    } else if (value instanceof AnnotationNode) {
      addValue(Type.getType(((AnnotationNode) value).desc));
      addValue(((AnnotationNode) value).values);
    } else if (value instanceof Type) {
      names.add(((Type) value).getClassName());
    }
  }
}
