package dev.mcpswap.core;

/**
 * The lack of a value, which is not the same as JSON's {@code null}. Reached only through {@link
 * Value#ABSENT}, so that two threads cannot initialise the two types in opposite orders.
 */
enum Absent implements Value {
  INSTANCE
}
