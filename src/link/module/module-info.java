/** What scripts/release adds to the jar, to link it into a runtime that has only these modules. */
module dev.mcpswap {
  requires java.net.http;
  requires java.xml;
  requires jdk.httpserver;
}
