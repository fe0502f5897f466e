package furlong.github;

/** What a token must be allowed for a call to work. */
enum Permission {
  READ_CONTENTS("\"Contents: read\""),
  WRITE_CONTENTS("\"Contents: write\""),
  WRITE_WORKFLOWS("\"Contents: write\" and \"Workflows: write\""),
  READ_ACTIONS("\"Actions: read\""),
  WRITE_ACTIONS("\"Actions: write\"");

  private final String fineGrained;

  Permission(String fineGrained) {
    this.fineGrained = fineGrained;
  }

  String remedy() {
    return "the token needs "
        + (this == WRITE_WORKFLOWS ? "the scopes \"repo\" and \"workflow\"" : "the scope \"repo\"")
        + " if it is a classic one, or "
        + fineGrained
        + " on this repository if it is fine-grained";
  }
}
