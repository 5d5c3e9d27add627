// Drawing the form again when its subjects change, and the page when a question's status does.

import { swap } from "../../static/lab.js";

// A keyboard changes a list faster than pages come, so this goes on until the page has the last choice.
async function redraw(form) {
  const address = () => `${form.action}?${new URLSearchParams(new FormData(form))}`;
  for (let shown; shown !== address(); ) await swap((shown = address()));
}

let redrawing = false;
document.addEventListener("change", async ({ target }) => {
  if (target.type === "file") document.querySelector("#own-log")?.click();
  if (redrawing || !target.form?.dataset.redraw?.split(" ").includes(target.name)) return;
  redrawing = true;
  await redraw(target.form);
  redrawing = false;
});

document.addEventListener("lab:drawn", ({ target }) => {
  if (!target.hasAttribute("data-changed")) return;
  const list = target.closest("[data-again]");
  // The list is drawn alone, so that a form beside it keeps what was typed.
  if (list) Object.assign(list.dataset, { poll: list.dataset.again, ms: 0 });
  else swap(location.href);
});
