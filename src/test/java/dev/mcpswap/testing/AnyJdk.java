package dev.mcpswap.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * Marks slow tests of mcpswap's own decisions, which a newer JDK cannot change. The run on that JDK
 * leaves them out, and other tests take the same code there through files, processes and sockets.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Tag("any-jdk")
public @interface AnyJdk {}
