package dev.mcpswap.config.store.disk;

import dev.mcpswap.host.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.DosFileAttributeView;
import java.nio.file.attribute.DosFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;

/** What a file is to its owner besides its bytes, which differs between Windows and the others. */
public final class FileIdentity {
  private FileIdentity() {}

  /** Root may write anything, but a file without any write permission was meant to stay. */
  public static boolean isReadOnly(Path file) throws IOException {
    return !Files.isWritable(file)
        || (PrivateFiles.hasModes(file)
            ? !PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).contains("w")
            : flags(file).filter(DosFileAttributes::isReadOnly).isPresent());
  }

  /**
   * Whether a new file in its place would be another: because it has further names, or on Windows
   * because it has an ACL or flags that a new file beside it does not get.
   */
  public static boolean mustStay(Path file, Disk disk) throws IOException {
    if (PrivateFiles.hasModes(file)) {
      return (int) Files.getAttribute(file, "unix:nlink") > 1;
    }
    // An empty draft, so that the text is never in a file that more people can read.
    try (AtomicFileWrite trial = new AtomicFileWrite(disk, file)) {
      return !trial.write(new byte[0], true);
    }
  }

  /** On Windows. A copied ACL would no longer follow its folder's, so none is copied. */
  static boolean isAlike(Path old, Path draft) throws IOException {
    return access(old).equals(access(draft))
        && flags(old).filter(all -> all.isHidden() || all.isSystem()).isEmpty();
  }

  private static List<Object> access(Path file) throws IOException {
    AclFileAttributeView view = Files.getFileAttributeView(file, AclFileAttributeView.class);
    return view == null ? List.of() : List.of(view.getOwner(), view.getAcl());
  }

  private static Optional<DosFileAttributes> flags(Path file) throws IOException {
    DosFileAttributeView view = Files.getFileAttributeView(file, DosFileAttributeView.class);
    return view == null ? Optional.empty() : Optional.of(view.readAttributes());
  }
}
