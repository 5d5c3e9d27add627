// Drawing the form again when its subjects change, and the page when a question's status does.

import { swap } from "../../static/lab.js";

const addressOf = (form) => `${form.action}?${new URLSearchParams(new FormData(form))}`;

// A keyboard changes a list faster than pages come, so choices made meanwhile are carried over.
async function redraw(form) {
  const asked = addressOf(form);
  await swap(asked);
  const fresh = document.querySelector("form[data-redraw]");
  if (!fresh || addressOf(form) === asked) return;
  for (const { id, value, checked } of form.querySelectorAll("select, input[id]")) {
    Object.assign(fresh.querySelector(`#${id}`) ?? {}, { value, checked });
  }
  await redraw(fresh);
}

let redrawing = null;
document.addEventListener("change", async ({ target }) => {
  if (target.type === "file") document.querySelector("#own-log")?.click();
  // As the command does by itself: other edits hardly even the seats.
  if (target.id === "even-seats" && target.checked) document.querySelector("#allow-seats").checked = true;
  if (redrawing || !target.form?.dataset.redraw?.split(" ").includes(target.name)) return;
  redrawing = redraw(target.form);
  await redrawing;
  redrawing = null;
});

// Ahead of lab.js, which would drop a click on Ask while the form is drawn again.
document.addEventListener("submit", (event) => {
  if (!redrawing || event.target.id !== "ask") return;
  event.preventDefault();
  redrawing.then(() => document.querySelector("#ask").requestSubmit());
}, { capture: true });

document.addEventListener("lab:drawn", ({ target }) => {
  if (!target.hasAttribute("data-changed")) return;
  const list = target.closest("[data-again]");
  // The list is drawn alone, so that a form beside it keeps what was typed.
  if (list) Object.assign(list.dataset, { poll: list.dataset.again, ms: 0 });
  else swap(location.href);
});
