package dev.mcpswap.checkout.fetch;

import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.Git;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds commits in the user's repository and on its remotes, and checks them out elsewhere. */
public final class Repository {
  private final Path root;
  private final Git git;
  private final Remotes remotes;
  private final Fetcher fetcher;

  public Repository(Path folder, Host host, @Nullable Duration limit, KnownSecrets secrets) {
    Git plain = Git.on(host, limit, secrets);
    List<String> names =
        plain.output("this needs a git repository, and " + folder + " is none", folder, "remote");
    this.root = GitLayout.root(folder).orElse(folder);
    List<Git.Setting> settings = plain.settings(root);
    String ssh =
        Git.Setting.valuesOf("core.sshcommand", settings)
            .reduce("ssh -o BatchMode=yes", (lower, higher) -> higher);
    boolean sshIsChosen = host.isSet("GIT_SSH") || host.isSet("GIT_SSH_COMMAND");
    this.git = sshIsChosen ? plain : plain.withVariables(Map.of("GIT_SSH_COMMAND", ssh));
    this.remotes = Remotes.of(names, git, root, settings);
    this.fetcher = new Fetcher(git, root, settings);
  }

  /**
   * The remote that is asked for, else the one that gh would take.
   *
   * @param webPage of the repository that it has to lead to, if the user gave a link
   */
  public Remote remote(@Nullable String asked, @Nullable String webPage) {
    return webPage == null ? remotes.choose(asked) : remotes.leadingTo(webPage, asked);
  }

  /** Where the pull request's head is now. */
  public Commit pullRequest(int number, Remote remote) {
    String[] refs = {"refs/pull/" + number + "/head", "refs/merge-requests/" + number + "/head"};
    String missing = "no such pull request: the remote " + remote + " has no #" + number;
    return firstOn(remote, refs)
        .orElseThrow(() -> new Problem(missing + "; if it is on another, name that with --remote"));
  }

  /**
   * A branch, tag or commit: on the remote if one is named, else here, else on the usual remote.
   */
  public Commit ref(String name, @Nullable String remote) {
    return (remote == null ? here(name) : Optional.<Commit>empty())
        .or(() -> onRemote(name, remote))
        .orElseThrow(() -> noSuchRef(name, remote, remote == null));
  }

  /** The same, but the remote's comes first: the user's copy of a branch may be far behind. */
  public Commit newestRef(String name, String remote) {
    Optional<Commit> local = here(name);
    // These mean the same everywhere, or have a meaning only here.
    boolean isFixed = name.matches("(HEAD|[0-9a-f]{7,64})([~^].*)?");
    return local
        .filter(any -> isFixed)
        .or(() -> onRemote(name, remote))
        .or(() -> local)
        .orElseThrow(() -> noSuchRef(name, remote, true));
  }

  public Commit head() {
    return here("HEAD").orElseThrow(() -> new Problem(root + " has no commit yet"));
  }

  public String defaultBranch(Remote remote) {
    return listOn(remote, List.of("HEAD")).stream()
        .filter(line -> line.matches("ref: refs/heads/.*\tHEAD"))
        .map(line -> line.replaceAll("^ref: refs/heads/|\tHEAD$", ""))
        .findFirst()
        .orElseThrow(
            () -> new Problem("the remote " + remote + " has no default branch; give --base REF"));
  }

  /**
   * Where {@code head} left the line of {@code tip}; empty if they have no commit in common.
   *
   * @param notes those of the checkout of {@code head}, which spare the next command a fetch
   */
  public Optional<Commit> mergeBase(Commit tip, Commit head, Optional<CheckoutNotes> notes) {
    String note = "base-" + tip.id();
    Optional<String> base =
        notes.map(known -> known.read(note)).filter(id -> id.length() == head.id().length());
    if (base.isEmpty()) {
      try (History history = new History(fetcher)) {
        base = history.mergeBase(tip, head, remotes);
      }
      base.ifPresent(id -> notes.ifPresent(known -> known.write(note, id)));
    }
    return base.map(id -> hereOrOn(tip.remote() == null ? head.remote() : tip.remote(), id));
  }

  /** What is recorded of a pull request, with the place of its checkout. */
  public Origin.PullRequest asPullRequest(int number, Commit head, Remote remote) {
    Path checkout = cache().checkout(remote.repositoryName(), "pr" + number, head.id());
    return new Origin.PullRequest(number, remote.name(), head.ref(), head.id(), checkout);
  }

  /** The same for a ref. */
  public Origin.Ref asRef(String name, Commit commit) {
    String repository =
        remotes.preferred().map(Remote::repositoryName).orElse(String.valueOf(root.getFileName()));
    Path checkout = cache().checkout(repository, "ref", commit.id());
    return new Origin.Ref(name, commit.remoteName(), commit.id(), checkout);
  }

  /** Creates {@code checkout}. Messages call the commit by {@code name}. */
  public void checkOut(String name, Commit commit, Path checkout) {
    new Checkouts(fetcher, remotes).create(name, commit, checkout);
  }

  private CheckoutCache cache() {
    return new CheckoutCache(git.host());
  }

  private Optional<Commit> here(String name) {
    return git.commit(root, name).map(Commit::local);
  }

  private Commit hereOrOn(@Nullable Remote remote, String id) {
    return here(id)
        .orElseGet(() -> new Commit(id, id, remote == null ? remotes.choose(null) : remote));
  }

  private Optional<Commit> onRemote(String name, @Nullable String asked) {
    if (asked == null && remotes.all().isEmpty()) {
      return Optional.empty();
    }
    Optional<Remote> named = remotes.namedIn(name);
    Remote remote = named.orElseGet(() -> remotes.choose(asked));
    String ref = named.isPresent() ? name.substring(remote.name().length() + 1) : name;
    Optional<Commit> found =
        ref.matches("refs/(tags|heads)/.*")
            ? firstOn(remote, ref)
            : firstOn(remote, "refs/tags/" + ref, "refs/heads/" + ref);
    if (found.isPresent() || !ref.matches("[0-9a-f]{7,64}|.*[~^].*")) {
      return found;
    }
    try (History history = new History(fetcher)) {
      return history.commitOn(remote, ref).map(id -> new Commit(id, id, remote));
    }
  }

  private Optional<Commit> firstOn(Remote remote, String... refs) {
    List<String> names = new ArrayList<>();
    for (String ref : refs) {
      // An annotated tag is listed twice, and the line with this ending has its commit.
      names.addAll(List.of(ref + "^{}", ref));
    }
    List<String> lines = listOn(remote, names);
    for (String name : names) {
      for (String line : lines) {
        if (line.matches("[0-9a-f]+\t.*") && line.endsWith("\t" + name)) {
          String id = line.substring(0, line.indexOf('\t'));
          return Optional.of(new Commit(id, name.replace("^{}", ""), remote));
        }
      }
    }
    return Optional.empty();
  }

  private List<String> listOn(Remote remote, List<String> patterns) {
    List<String> words = new ArrayList<>(List.of("ls-remote", "--symref", "--"));
    words.add(remote.isConfigured() ? remote.name() : remote.written());
    words.addAll(patterns);
    String failure = "the remote " + remote + " is unreachable; check the network and your access";
    return git.output(failure, root, words.toArray(String[]::new));
  }

  private Problem noSuchRef(String name, @Nullable String asked, boolean lookedHere) {
    List<String> places = new ArrayList<>(lookedHere ? List.of("in " + root) : List.of());
    if (!remotes.all().isEmpty()) {
      places.add("on the remote " + remotes.namedIn(name).orElseGet(() -> remotes.choose(asked)));
    }
    String missing =
        "there is no branch, tag or commit " + name + " " + String.join(" or ", places);
    return new Problem(missing + "; --remote names another remote, and --pr takes a pull request");
  }
}
