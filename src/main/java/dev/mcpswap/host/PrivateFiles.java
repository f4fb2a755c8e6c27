package dev.mcpswap.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.EnumSet;
import java.util.List;

/**
 * Makes files and folders that only their owner can open: by their mode, or on Windows by an ACL on
 * the folder, which all in it inherits.
 */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Whether the file system has POSIX modes, as all but those of Windows do. */
  public static boolean hasModes(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** The attributes to create {@code file} with. */
  public static FileAttribute<?>[] attributes(Path file) {
    return hasModes(file) ? mode("rw-------") : new FileAttribute<?>[0];
  }

  /** Creates the folder and its parents. One that exists stays as it is. */
  public static void createFolder(Path folder) throws IOException {
    if (hasModes(folder)) {
      Files.createDirectories(folder, mode("rwx------"));
    } else if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
      restrict(folder);
    }
  }

  private static void restrict(Path folder) throws IOException {
    AclFileAttributeView acl = Files.getFileAttributeView(folder, AclFileAttributeView.class);
    if (acl == null) {
      return;
    }
    List<AclEntry> inherited = acl.getAcl();
    try {
      UserPrincipalLookupService accounts = folder.getFileSystem().getUserPrincipalLookupService();
      // Not the folder's owner: in an elevated shell, that is the group of administrators.
      AclEntry forUser =
          AclEntry.newBuilder()
              .setType(AclEntryType.ALLOW)
              .setPrincipal(accounts.lookupPrincipalByName(System.getProperty("user.name")))
              .setPermissions(EnumSet.allOf(AclEntryPermission.class))
              .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
              .build();
      acl.setAcl(List.of(forUser));
      // The name may also be that of another account, or of the computer.
      Files.delete(Files.createTempFile(folder, "", ""));
    } catch (IOException unknownOrOtherAccount) {
      // In a profile, what it has inherited shuts out other users too.
      if (!acl.getAcl().equals(inherited)) {
        acl.setAcl(inherited);
      }
    }
  }

  private static FileAttribute<?>[] mode(String permissions) {
    return new FileAttribute<?>[] {
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
    };
  }
}
