// Follows GitHub's rules: a run restores its own branch's entry, else the default branch's, and saves only after a miss.
const { execFileSync } = require("child_process");
const crypto = require("crypto");
const fs = require("fs");

const { CACHED, CACHE_STORE, GITHUB_REF_NAME, GITHUB_STATE, STATE_entry } = process.env;
if (STATE_entry) {
  if (!fs.existsSync(STATE_entry)) execFileSync("tar", ["-cf", STATE_entry, "-C", CACHED, "."]);
} else {
  // The real keys name the runner's image, which the default branch shares with the arm today alone.
  const key = crypto.createHash("sha256").update(/(main|today)$/.test(GITHUB_REF_NAME) ? "today" : "other");
  for (const file of process.env["INPUT_CACHE-DEPENDENCY-PATH"].split("\n").filter(fs.existsSync)) {
    key.update(fs.readFileSync(file));
  }
  const name = key.digest("hex");
  const entries = [GITHUB_REF_NAME, "main"].map((branch) => `${CACHE_STORE}/${encodeURIComponent(branch)}-${name}.tar`);
  const hit = entries.find(fs.existsSync);
  fs.rmSync(CACHED, { recursive: true, force: true });
  fs.mkdirSync(CACHED, { recursive: true });
  if (hit) execFileSync("tar", ["-xf", hit, "-C", CACHED]);
  fs.appendFileSync(GITHUB_STATE, `entry=${hit ?? entries[0]}\n`);
}
