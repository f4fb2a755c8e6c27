package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.core.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** The few facts of a {@code pom.xml} that a launch depends on. */
record Pom(Element project) {
  static final String FILE = "pom.xml";

  static Pom in(Path folder) {
    Path file = folder.resolve(FILE);
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      // Without a DOCTYPE there are no entities, so a pull request's pom cannot read other files.
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return new Pom(
          builder.parse(new ByteArrayInputStream(Files.readAllBytes(file))).getDocumentElement());
    } catch (SAXParseException e) {
      String position = "line " + e.getLineNumber() + ", column " + e.getColumnNumber();
      throw new Problem(file + ": " + position + ": " + e.getMessage(), e);
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new Problem("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** The project's own; the first in the file is often its parent's. */
  Optional<String> artifactId() {
    return elements("artifactId")
        .filter(id -> project.equals(id.getParentNode()))
        .map(Pom::text)
        .findFirst();
  }

  List<String> modules() {
    return texts("module").toList();
  }

  /** Whether the build packs the dependencies into a runnable jar. */
  boolean bundles() {
    return texts("artifactId").anyMatch(id -> id.matches("(spring-boot|quarkus)-maven-plugin"));
  }

  /** The main classes that plugins and properties name. */
  List<String> mainClasses() {
    return Stream.of("mainClass", "Main-Class", "start-class", "exec.mainClass")
        .flatMap(this::texts)
        .flatMap(
            name -> name.startsWith("${") ? texts(name.replaceAll("[${}]", "")) : Stream.of(name))
        .filter(name -> name.matches("[\\w.$]+"))
        .distinct()
        .toList();
  }

  private Stream<String> texts(String tag) {
    return elements(tag).map(Pom::text);
  }

  private Stream<Element> elements(String tag) {
    NodeList found = project.getElementsByTagName(tag);
    return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i));
  }

  private static String text(Element element) {
    return element.getTextContent().strip();
  }
}
