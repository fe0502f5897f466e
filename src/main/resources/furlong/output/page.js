// The buttons are made here, so a page without scripts shows none that would do nothing.
for (const table of document.querySelectorAll("table")) {
  const headers = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator("en", { numeric: true });
  headers.forEach((header, column) => {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    header.append(button);
    button.addEventListener("click", () => {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headers.forEach((other) => other.removeAttribute("aria-sort"));
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const rows = [...table.tBodies[0].rows].sort((first, second) => {
        const [a, b] = [first.cells[column], second.cells[column]];
        if ("n" in a.dataset && "n" in b.dataset) {
          return sign * (a.dataset.n - b.dataset.n);
        }
        // What has no figure stays last in either direction.
        return ("n" in b.dataset) - ("n" in a.dataset) || sign * collator.compare(a.textContent, b.textContent);
      });
      table.tBodies[0].append(...rows);
    });
  });
}
for (const command of document.querySelectorAll(".command")) {
  const lines = [...command.querySelectorAll("code")];
  const button = document.createElement("button");
  button.textContent = "Copy";
  button.setAttribute("aria-live", "polite");
  command.append(button);
  button.addEventListener("click", async () => {
    getSelection().setBaseAndExtent(lines[0], 0, lines.at(-1), lines.at(-1).childNodes.length);
    try {
      await navigator.clipboard.writeText(lines.map((line) => line.textContent).join("\n"));
      button.textContent = "Copied";
    } catch {
      // A page that is served without TLS has no clipboard, and the selection is there for the keyboard.
      button.textContent = "Selected";
    }
  });
}
