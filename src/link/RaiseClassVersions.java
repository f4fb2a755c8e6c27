import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Rewrites a jar's classes for Java 5 as classes for Java 8. The runtime's class-data archive holds
 * none that old, and to load picocli's from the image adds a tenth to a swap. Needs JDK 25, and the
 * jar's own classes on the class path.
 */
final class RaiseClassVersions {
  private RaiseClassVersions() {}

  /** Takes the jar to change. */
  public static void main(String[] args) throws IOException {
    ClassFile files =
        ClassFile.of(
            ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofResourceParsing(ClassLoader.getSystemClassLoader())));
    ClassFileVersion raised = ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0);
    ClassTransform raise =
        (builder, part) -> builder.with(part instanceof ClassFileVersion ? raised : part);
    // Passing the code through is what makes the stack maps that the newer version needs.
    ClassTransform all =
        raise.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path entry : entries.filter(each -> each.toString().endsWith(".class")).toList()) {
        ClassModel old = files.parse(Files.readAllBytes(entry));
        if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
          Files.write(entry, files.transformClass(old, all));
        }
      }
    }
  }
}
