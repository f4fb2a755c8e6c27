package dev.mcpswap.core.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.testing.AnyJdk;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What is hidden and what stays readable, one case a line. Each secret holds FAKE. A bar divides
 * the words of a command line, and {@code =>} a variable from what a server then prints.
 */
@AnyJdk
class SecretTablesTest {
  static Stream<String> secretArguments() {
    return """
    --headers|X-Api-Key|FAKE1
    --headers|X-Thing|FAKE1|--headers|Tenant|FAKE2
    --headers|X-One|FAKE1|X-Two|FAKE2
    --headers|One: FAKE1|Two: FAKE2
    -H|Authorization|Bearer FAKE1
    -H|X-Thing: FAKE1
    --header=X-Thing: FAKE1
    --header|Authorization:Bearer FAKE1
    -HX-Thing: FAKE1
    --header|Cookie: theme=dark; sid=FAKE1
    mcp-proxy|-e|API_KEY|FAKE1
    postgresql://admin@srv:FAKE1@host/db
    postgresql://admin:p@ss/FAKE1@host/db
    https://me@example.com:FAKE1@host/mcp
    redis://:FAKE1@host:6379
    https://FAKE1a8b7c6d5e4f3a2b1c0d9e8f:@host/a
    https://host/mcp?profile=FAKE1
    https://host/mcp#access_token=FAKE1
    https://host/s/FAKE1a8b7c6d5e4f3a2b1c0d9e8f7/mcp
    user/FAKE1@host:1521/x
    user/p@FAKE1@db.example.com/x
    --db=user/FAKE1@//host/x
    jdbc:oracle:thin:user/FAKE1@alias
    jdbc:sqlserver://host;user=sa;password=FAKE1
    user:FAKE1@host:5432/db
    user:FAKE1@tcp(host)/db
    -u|user:FAKE1
    --config|{\\"apiKey\\":\\"FAKE1\\"}
    --config|"{\\"a\\":\\"{\\\\\\"token\\\\\\":\\\\\\"FAKE1\\\\\\"}\\"}"
    --config|{"password":"a\\"FAKE1"}
    --config|{"password" : "a FAKE1"}
    --config|{"headers":{"X-Thing":"FAKE1"}}
    --config|{"env":{"A":"${B}","C":"FAKE1"}}
    --config|{"apiKeys":["FAKE1","FAKE2"]}
    --config|{apiKey: FAKE1}
    sh|-c|curl -H 'X-Thing: FAKE1' host
    sh|-c|curl -H "X-Thing: a FAKE1" host
    sh|-c|proxy --headers X-Api-Key FAKE1
    sh|-c|cd /srv && PLAIN=FAKE1 exec srv
    sh|-c|export PLAIN='a FAKE1'; srv
    sh|-c|srv FAKE1a8b7c6d5e4f3a2b1c0d9e8f
    sh|-c|ssh host "curl -H 'Thing: FAKE1'"
    srv --token FAKE1
    docker|run|-e|PLAIN=a FAKE1|image
    --accessToken|FAKE1
    --token|-FAKE1
    --secret|/FAKE1MDENG/bPxRfiCYwJalrXUtnFEMIK7zQpLs
    -Dapp.password=FAKE1
    sk-ant-api03-FAKE1a8b7c6d5e4f
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource
  void secretArguments(String row) {
    KnownSecrets secrets = new KnownSecrets();
    assertThat(Redactor.maskWords(words(row)).toString()).doesNotContain("FAKE");
    secrets.rememberWords(words(row));
    assertThat(secrets.scrub(String.join(" ", words(row)))).doesNotContain("FAKE");
    Value entry = Value.table().with("args", Value.strings(words(row)));
    assertThat(Redactor.maskEntry(entry).get("args").stringItems())
        .isEqualTo(Redactor.maskWords(words(row)));
  }

  static Stream<String> secretsInOutput() {
    return """
    cannot reach postgresql://admin@srv:FAKE1@host/db
    ORA-01017 for user/FAKE1@host:1521/x
    + curl -H 'X-Thing: FAKE1' host
    {"body":"{\\"apiKey\\":\\"FAKE1\\"}"}
    {'client_secret': 'FAKE1'}
    { password: 'a FAKE1' }
    password = "FAKE1"
    password: FAKE1
    Authorization: Bearer FAKE1
    Authorization: Token FAKE1
    x-api-key:FAKE1
    sent Bearer FAKE1.a.b
    sent Basic dXNlcjpwYXFAKEFh
    Cookie: theme=dark; sid=FAKE1
    Driver=x;UID=sa;PWD=FAKE1;
    MYSQL_PWD=FAKE1
    PGPASSWORD=FAKE1
    NO_REPLY_PASSWORD=FAKE1
    SECRET_KEY_BASE=FAKE1
    //registry.example.com/:_authToken=FAKE1
    GET https://host/a?lang=en&api_key=FAKE1
    GET https://host/a?sv=1&sig=FAKE1%2B
    GET https://host/a?x=FAKE1a8b7c6d5e4f3a2b1c0d9e8f
    POST https://hooks.example.com/T1/B1/FAKE1a8b7c6d5e4f3a2b1c0d
    bad credentials ghp_FAKE1a8b7c6d5e4f
    srv --token FAKE1 was not found
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource
  void secretsInOutput(String line) {
    assertThat(new KnownSecrets().scrub(line)).doesNotContain("FAKE");
  }

  static Stream<String> echoedParts() {
    return """
    Cookie=theme=dark; sid=FAKE1; b=FAKE2 => no session FAKE1 or FAKE2
    Cookie=sid="FAKE1" => no session FAKE1
    Authorization=Token FAKE1 => refused FAKE1
    HEADERS={"X-Thing":"FAKE1"} => refused FAKE1
    ACCOUNTS=FAKE1,FAKE2 => refused FAKE2
    LOGIN=user:FAKE1 => refused FAKE1
    DB=user/FAKE1@host:1521/x => refused FAKE1
    AWS_SECRET=/FAKE1MDENG/bPxRfiCYwJalrXUtnFEMIK7zQpLs => /FAKE1MDENG/bPxRfiCYwJalrXUtnFEMIK7zQpLs
    PASSWORD=/FAKE1 => refused /FAKE1
    HOOK=https://host/FAKE1 => posting to https://host/FAKE1
    ROOT=/srv/FAKE1 => ROOT=/srv/FAKE1
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource
  void echoedParts(String row) {
    KnownSecrets secrets = new KnownSecrets();
    secrets.rememberValues(variable(row));
    assertThat(secrets.scrub(printed(row))).doesNotContain("FAKE");
  }

  static Stream<String> readableOutput() {
    return """
    Performs basic arithmetic
    Basic CRUD operations on basic JavaScript objects, in basic ISO8601 form
    Returns the bearer of the card
    Needs a Bearer token, or bearer authentication.
    Send Authorization: Bearer <token>
    Authorization: required for private repositories
    api_key: Your API key
    token: JSON Web Token to check
    password: the user's password
    Pass --token to sign in, or use the --api-key option
    usage: srv [--token <token>] [--max-tokens 4096]
    Set API_KEY=YOUR_API_KEY or TOKEN=$TOKEN
    Filters are key=value pairs
    Issue key: PROJ-123
    Missing API key: OPENAI_API_KEY
    max_tokens=4096, total_tokens: 12, auth=true, token=None
    monkey=banana hotkey=F5 bypass=cache author=ann keyword=mcp
    {"token":{"type":"string"},"key":"name","token_type":"bearer"}
    See https://docs.example.com/search?q=tools&lang=en
    See https://learn.example.com/cli/ad?view=azure-cli-latest#sign-in
    See https://example.com/watch?v=dQw4w9WgXcQ&utm_source=readme
    See https://example.com/blog/how-to-set-up-oauth2-for-your-mcp-server-in-2025
    See https://example.com/Getting-Started-0a1b2c3d4e5f60718293a4b5c6d7e8f9
    See https://example.com/a/b/commit/0a1b2c3d4e5f60718293a4b5c6d7e8f901234567
    See https://example.com/specification/2025-06-18/basic/authorization#token-handling
    See https://example.com:8443/@ann/post or mailto:ann@example.com
    {"url":"redis://localhost:6379","owner":"ann@example.com"}
    at verify (/srv/app/auth/token.js:12:5)
    at file:///srv/node_modules/@scope/sdk/dist/auth.js:2:1
    at async node:internal/modules/esm/loader:336:24
    File "/srv/app/secrets.py", line 3, in get_token
    token = os.environ["TOKEN"]
    client = Client(api_key=api_key, token=self.token)
    KeyError: 'GITHUB_TOKEN'
    SyntaxError: Unexpected token: '}'
    src/auth.ts: TS2304 in auth::token::verify
    example.com/x/jwt@v5.2.1/token.go:41 +0x1d
    cannot resolve com.auth0:java-jwt:4.4.0
    npm_config_registry is unset; hf_hub_download failed on pk_customer_orders
    PWD=/srv/app OLDPWD=/srv SSH_AUTH_SOCK=/tmp/ssh-Xk3/agent.1
    credentials: /home/ann/.config/app.json
    token_url=https://example.com/oauth/token
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource
  void readableOutput(String line) {
    assertThat(new KnownSecrets().scrub(line)).isEqualTo(line);
  }

  static Stream<String> readableArguments() {
    return """
    npx|-y|@scope/auth-server@1.2.3|owner/repo@main|npm:demo@latest
    docker|run|-e|GITHUB_TOKEN|example.com/mcp-auth:latest
    docker|run|--user|1000:1000|mcp/demo@sha256:0123
    docker|run|--mount|type=bind,src=/home/ann,dst=/projects|image
    git+ssh://git@host:owner/repo.git@v1
    --no-auth|/srv|--disable-auth|stdio
    --key|/etc/ssl/key.pem|--credentials=~/.config/app.json
    --token-file|token.txt|--auth-mode|device
    --max-tokens|4096|--hotkey|F5
    --model|claude-3-5-sonnet-20241022
    --about|Performs basic arithmetic
    https://example.com/how-to-set-up-oauth2-for-your-server-in-2025
    sh|-c|cd /srv/auth && exec node server.js --port 80
    /home/ann/My Keys/server.js
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource
  void readableArguments(String row) {
    assertThat(Redactor.maskWords(words(row))).isEqualTo(words(row));
  }

  static Stream<String> inheritedVariables() {
    return """
    PWD=/srv/app => at /srv/app/server.js:2
    PWD=/work => at /work/server.js:2
    OLDPWD=/work => OLDPWD=/work
    SSH_AUTH_SOCK=/tmp/agent.1 => cannot open /tmp/agent.1
    XAUTHORITY=/home/ann/.Xauthority => cannot open /home/ann/.Xauthority
    GNOME_KEYRING_CONTROL=/run/user/1000 => at /run/user/1000/a.js
    PASSWORD_STORE_DIR=/home/ann => at /home/ann/server.js:2
    GOOGLE_APPLICATION_CREDENTIALS=/home/ann/a.json => no file /home/ann/a.json
    KEYBOARD=/usr/share => at /usr/share/a.js
    KEYMAP=default => the default value
    GIT_AUTHOR_NAME=Ann Lee => by Ann Lee
    TOKENIZERS_PARALLELISM=false => readOnlyHint: false
    USE_AUTH=true => readOnlyHint: true
    GOPRIVATE=example.com/team => example.com/team/srv/main.go:2
    AUTH_URL=https://example.com => see https://example.com/docs
    HOMEPAGE=https://example.com/?tab=readme => see the readme
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource
  void inheritedVariables(String row) {
    KnownSecrets secrets = new KnownSecrets();
    secrets.rememberInherited(variable(row));
    assertThat(secrets.scrub(printed(row))).isEqualTo(printed(row));
  }

  static Stream<String> harmlessEnvOfAnEntry() {
    return """
    PYTHONPATH=/srv/app => File "/srv/app/main.py", line 2
    ROOT=/work => at /work/server.js:2
    PATH=/usr/bin:/opt/My Tools => /usr/bin/env: no node in /opt/My Tools
    KEY_FILE=./keys/a.pem => no file ./keys/a.pem
    DATA=C:\\Users\\ann => at C:\\Users\\ann\\a.js
    BASE_URL=https://example.com => see https://example.com/docs
    NODE_ENV=production => not for production use
    GREETING=Good morning, everyone => lists everyone
    Cookie=theme=dark; sid=a1b2c3 => a dark theme
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource
  void harmlessEnvOfAnEntry(String row) {
    KnownSecrets secrets = new KnownSecrets();
    Map.Entry<String, String> only = variable(row).entrySet().iterator().next();
    Value entry = Value.table().with("env", Value.table().with(only.getKey(), only.getValue()));
    assertThat(Redactor.maskEntry(entry).get("env").get(only.getKey()).string()).contains("***");
    secrets.rememberEntry(entry);
    assertThat(secrets.scrub(printed(row))).isEqualTo(printed(row));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SSH_AUTH_SOCK=/tmp/agent.1",
        "XAUTHORITY=/home/ann/.Xauthority",
        "GNOME_KEYRING_CONTROL=/run/keyring",
        "GOOGLE_APPLICATION_CREDENTIALS=/home/ann/a.json",
        "AWS_WEB_IDENTITY_TOKEN_FILE=/run/token",
        "MYSQL_PWD=x",
        "JAVA_OPTS=-Dssl.key=/etc/a.pem",
        "TOOL_OPTS=--credentials /etc/a.json",
        "HEADER=Bearer word",
        "SERVICE=https://host/?k=x",
        "DB=user/x@host:1521/x"
      })
  void whatGrantsAccessIsKeptFromUntrustedCode(String row) {
    assertThat(variable(row))
        .allSatisfy((name, value) -> assertThat(Redactor.isSecret(name, value)).isTrue());
  }

  @ParameterizedTest
  @ValueSource(strings = {"PWD=/srv/auth", "OLDPWD=/srv", "PATH=/bin", "MAKEFLAGS=-j2 V=1"})
  void untrustedCodeGetsOrdinaryVariables(String row) {
    assertThat(variable(row))
        .allSatisfy((name, value) -> assertThat(Redactor.isSecret(name, value)).isFalse());
  }

  @ParameterizedTest
  @ValueSource(strings = {"a1-", "\\", "a://b:", "a/b@", "token=\"", "token:{"})
  void aMegabyteOfOnePatternDoesNotHideTheSecretAfterIt(String pattern) {
    String line = pattern.repeat((1 << 20) / pattern.length()) + " ghp_FAKE1a8b7c6d5e4f";
    assertThat(new KnownSecrets().scrub(line).contains("FAKE")).isFalse();
    assertThat(Redactor.maskWords(List.of(line)).get(0).contains("FAKE")).isFalse();
  }

  private static List<String> words(String row) {
    return List.of(row.split("\\|"));
  }

  private static Map<String, String> variable(String row) {
    String[] parts = row.split(" => ", 2)[0].split("=", 2);
    return Map.of(parts[0], parts[1]);
  }

  private static String printed(String row) {
    return row.split(" => ", 2)[1];
  }
}
