package dev.mcpswap.splice.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.Problem;
import dev.mcpswap.splice.Document;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs Jackson over one stretch of a text, with offsets and errors that refer to the whole. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record JsonTokens(Format format, byte[] bytes, int start, int end) {

  private static final JsonFactory STRICT = builder(false).build();
  private static final JsonFactory LENIENT = builder(true).build();

  /** Consumes exactly one value. */
  interface Reader<T> {
    T read(JsonParser parser) throws IOException;
  }

  <T> T read(Reader<T> reader) {
    JsonFactory factory =
        format == Format.JSON5 ? Json5.FACTORY : format == Format.JSON ? STRICT : LENIENT;
    try (JsonParser parser = factory.createParser(bytes, start, end - start)) {
      try {
        T result = reader.read(parser);
        if (parser.nextToken() != null) {
          throw errorAt(startOf(parser), "there is more text after the end of the document");
        }
        return result;
      } catch (JsonProcessingException e) {
        byte[] masked =
            String.valueOf(e.getOriginalMessage()).contains("surrogate")
                ? withoutLoneSurrogates()
                : format == Format.JSON5 ? Json5.masked(bytes, start, end) : bytes;
        if (!Arrays.equals(masked, bytes)) {
          return new JsonTokens(format, masked, start, end).read(reader);
        }
        JsonLocation at = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
        throw errorAt(start + (int) at.getByteOffset(), cause(e));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("reading from memory", e);
    }
  }

  int startOf(JsonParser parser) {
    return start + (int) parser.currentTokenLocation().getByteOffset();
  }

  Problem errorAt(int offset, String cause) {
    return Document.syntaxError(bytes, offset, cause);
  }

  /** Jackson rejects a lone surrogate escape in a key, which the agents accept. Keeps offsets. */
  private byte[] withoutLoneSurrogates() {
    // A whole pair, a lone half, or any other escape.
    Matcher escape =
        Pattern.compile("(?i)\\\\(?:ud[89ab]..\\\\ud[c-f]..|u(d[89a-f]..)|.)")
            .matcher(new String(bytes, ISO_8859_1));
    byte[] masked = bytes.clone();
    while (escape.find()) {
      if (escape.group(1) != null) {
        ByteBuffer.wrap(masked).put(escape.start(1), "fffd".getBytes(UTF_8));
      }
    }
    return masked;
  }

  /** Jackson's messages name its own features, and quote the text, which may be a secret. */
  private String cause(JsonProcessingException e) {
    String message = String.valueOf(e.getOriginalMessage());
    if (e instanceof StreamConstraintsException) {
      return "nested more than " + Document.MAX_NESTING + " levels deep";
    } else if (message.contains("end-of-input")) {
      return "the text ends too early";
    } else if (message.contains("ALLOW_COMMENTS")) {
      return "a comment, which strict JSON does not allow";

    } else if (message.contains("expecting comma")) {
      return "expected a comma or a closing bracket";
    } else if (message.contains("expecting a colon")) {
      return "expected a colon";
    } else if (message.contains("double-quote")) {
      return "expected a key in double quotes";
    } else if (message.contains("escape")) {
      return "a bad escape or a raw control character in a string";
    }
    return "not valid JSON";
  }

  static JsonFactoryBuilder builder(boolean lenient) {
    StreamReadConstraints limits =
        StreamReadConstraints.builder()
            .maxNestingDepth(Document.MAX_NESTING)
            .maxStringLength(Integer.MAX_VALUE)
            .maxNameLength(Integer.MAX_VALUE)
            .maxNumberLength(Integer.MAX_VALUE)
            .build();
    return new JsonFactoryBuilder()
        .streamReadConstraints(limits)
        .disable(JsonFactory.Feature.CHARSET_DETECTION)
        .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
        .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
        .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, lenient)
        .configure(JsonReadFeature.ALLOW_TRAILING_COMMA, lenient);
  }
}
