// Copying, sorting and filtering. The page reads in full without them.
"use strict";

const toast = document.getElementById("toast");
let toastTimer = 0;

/** @param {HTMLButtonElement} button */
async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.rle);
  } catch {
    const text = document.querySelector("dialog textarea");
    text.value = button.dataset.rle;
    document.querySelector("dialog").showModal();
    text.select();
    return;
  }
  toast.textContent = `Copied ${button.textContent} as RLE`;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 2000);
}

/**
 * Numbers may be too long for a double, so they are compared as text. Empty cells go last either way.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const opposite = { ascending: "descending", descending: "ascending" };
  const order = opposite[heading.getAttribute("aria-sort")] ?? heading.dataset.order;
  for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  const { compare } = new Intl.Collator("en", { numeric: true });
  const sign = order === "ascending" ? 1 : -1;
  const rows = [...table.tBodies[0].rows].map((row) => ({ row, key: row.cells[heading.cellIndex].dataset.key }));
  rows.sort((a, b) => Number(!a.key) - Number(!b.key) || sign * compare(a.key, b.key));
  table.tBodies[0].append(...rows.map(({ row }) => row));
}

/** @param {HTMLTableElement} table */
function filter(table) {
  const words = document.getElementById("search").value.toLowerCase().split(/\s+/);
  const kind = document.getElementById("kind").value;
  const rows = [...table.tBodies[0].rows];
  for (const row of rows) {
    const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = (kind !== "" && row.dataset.kind !== kind) || !words.every((word) => text.includes(word));
  }
  document.getElementById("shown").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-rle]")) copy(target);
  if (target.matches("th button")) sortBy(target.closest("table"), target.parentElement);
});

for (const controls of document.querySelectorAll(".controls")) {
  const table = document.querySelector("table");
  controls.hidden = false;
  controls.addEventListener("input", () => filter(table));
  filter(table);
}
