# Recipes act on the folder that just was called from, and pass their arguments on intact.
set positional-arguments

scripts := quote(justfile_directory() / "scripts")

# List the recipes
default:
    @just --justfile {{ quote(justfile()) }} --list

# Point the agents at this checkout, or at a pull request
[no-cd]
use-local *args:
    @{{ scripts }}/mcpswap use-local "$@"

# Show what each agent will run
[no-cd]
status *args:
    @{{ scripts }}/mcpswap status "$@"

# Put back what was there before
[no-cd]
revert *args:
    @{{ scripts }}/mcpswap revert "$@"

# Look for what would keep a server from running
[no-cd]
doctor *args:
    @{{ scripts }}/mcpswap doctor "$@"

# Compare what the registered server and this checkout offer
[no-cd]
diff *args:
    @{{ scripts }}/mcpswap diff "$@"

# List the tools of this checkout, with their inputs
[no-cd]
tools *args:
    @{{ scripts }}/mcpswap tools "$@"

# Call one tool of this checkout, and print its result
[no-cd]
call *args:
    @{{ scripts }}/mcpswap call "$@"

# Show the calls, stderr and builds of watched servers
[no-cd]
logs *args:
    @{{ scripts }}/mcpswap logs "$@"

# List the agent CLIs and their config files
[no-cd]
detect *args:
    @{{ scripts }}/mcpswap detect "$@"

# Show a swap, the edit loop and a revert in a throwaway home
demo:
    @{{ scripts }}/demo

# Install into ~/.local, or --prefix DIR
[no-cd]
install *args:
    @{{ scripts }}/install "$@"

# Build the archives and npm packages for this system into target/release
release:
    @{{ scripts }}/release

# Run all tests and checks
test *args:
    mvn verify "$@"

# Test against real toolchains, servers and agent CLIs
test-real *args:
    @{{ scripts }}/test-real "$@"

# Run the property tests for longer, with a new seed or the one given
fuzz tries="2500" seed=`date +%s`:
    mvn test -Dtest='Generated*' {{ quote("-Djqwik.tries.default=" + tries) }} {{ quote("-DfuzzSeed=" + seed) }}

# Check the tests of splice, plan and store by mutation
mutate *args:
    mvn -Dquick test-compile org.pitest:pitest-maven:mutationCoverage "$@"

# Time whole runs, most of them in turn with release 0.2.0
bench *args:
    @{{ scripts }}/bench "$@"

# Rewrite the manual's outputs and its table of agents from real runs
docs:
    mvn -q -Dquick -DupdateManual -Dtest='ExamplesTest,PagesTest' test

# Format the Java sources
fmt:
    mvn -q spotless:apply
