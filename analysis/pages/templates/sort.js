// A click on a heading sorts its table, and another click reverses it. Missing numbers stay last.
document.addEventListener("click", (event) => {
  const heading = event.target.closest("th");
  if (!heading) return;
  const numeric = heading.classList.contains("number");
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : numeric;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const body = heading.closest("table").tBodies[0];
  const direction = descending ? -1 : 1;
  const compare = (first, second) => {
    const a = first.cells[heading.cellIndex], b = second.cells[heading.cellIndex];
    if (!numeric) return direction * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    if (!a.dataset.n || !b.dataset.n) return !a.dataset.n - !b.dataset.n;
    return direction * (a.dataset.n - b.dataset.n);
  };
  body.append(...[...body.rows].sort(compare));
});
