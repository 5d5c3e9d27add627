// The bench: narrows the cards as one searches, and has the server check a form as one types.

const PAUSE_MS = 400;
const FILTER = "bench-filter";
const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Without letter case, accents and punctuation.
const plain = (text) => ` ${text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;

function narrow() {
  const filter = Object.fromEntries(new FormData(one("#find")));
  sessionStorage.setItem(FILTER, JSON.stringify(filter));
  // Each word must start a word of the card. A number goes with the word after it: "3 water".
  const wanted = plain(filter.search).match(/ \d+ \D\S*| \S+/g) ?? [];
  const cards = all("[data-words]");
  for (const card of cards) {
    card.searched ??= plain(`${card.textContent} ${card.dataset.words}`);
    const isKind = !filter.group || card.dataset.group === filter.group;
    const isFound = wanted.every((word) => card.searched.includes(word));
    card.hidden = !(isKind && isFound && (!filter.changed || card.classList.contains("is-changed")));
  }
  for (const group of all(".bench-group")) group.hidden = !group.querySelector("[data-words]:not([hidden])");
  const count = cards.filter((card) => !card.hidden).length;
  one("#narrowed").hidden = count === cards.length;
  one("#found").textContent = count ? `${count} of ${cards.length} cards.` : "No card fits.";
}

// The search outlasts a visit to a card, unless it would hide the card that one comes back from.
function restoreFilter() {
  const form = one("#find");
  if (!form) return;
  const { search = "", group = "", changed } = JSON.parse(sessionStorage.getItem(FILTER) ?? "{}");
  form.search.value = search;
  form.group.value = group;
  if (form.changed) form.changed.checked = Boolean(changed);
  narrow();
  if (one("[data-words][hidden] [autofocus]")) form.reset();
}

let timer = null;
let checking = null;

function show(form, { mistakes, idle, preview }) {
  one("#preview").innerHTML = preview;
  one("#f--mistake").textContent = mistakes[""] ?? "";
  for (const field of all("[data-key]", form)) {
    const mistake = mistakes[field.dataset.key];
    field.hidden = idle.includes(field.dataset.key);
    field.querySelector(".mistake").textContent = mistake ?? "";
    field.querySelector("[name]").ariaInvalid = mistake ? "true" : null;
    if (mistake) field.closest("details")?.setAttribute("open", "");
  }
}

// One at a time, so that the server keeps the latest text. If it does not answer, Save will say why.
function check() {
  const form = one("#edit");
  const body = new FormData(form);
  const ask = async () => {
    const answer = await (await fetch(form.dataset.check, { method: "post", body, keepalive: true })).json();
    if (form.isConnected && !timer) show(form, answer);
  };
  clearTimeout(timer);
  timer = null;
  const turn = (checking ? checking.then(ask) : ask()).catch(() => {}).then(() => checking === turn && (checking = null));
  checking = turn;
}

document.addEventListener("input", ({ target }) => {
  if (target.closest("#find")) {
    narrow();
    if (one("#find").getBoundingClientRect().top <= 0) scrollTo(0, 0);
  }
  if (target.closest("#edit [data-key]")) {
    one("#said")?.style.setProperty("visibility", "hidden");
    one("#discard").disabled = false;
    clearTimeout(timer);
    timer = setTimeout(check, target.tagName === "SELECT" ? 0 : PAUSE_MS);
  }
});

document.addEventListener("change", ({ target }) => target.matches("[data-submits]") && target.form.requestSubmit());
document.addEventListener("reset", () => setTimeout(narrow));
window.addEventListener("pagehide", () => timer && check());

// Ahead of lab.js. A check that came after the save would bring the typed text back as unsaved.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id === "find") {
    event.preventDefault();
    return one("[data-words]:not([hidden]) a")?.focus();
  }
  if (timer && form.id !== "edit") check();
  clearTimeout(timer);
  timer = null;
  if (checking) {
    event.preventDefault();
    checking.then(() => setTimeout(() => form.requestSubmit(submitter)));
  }
}, { capture: true });

document.addEventListener("focusin", ({ target }) => {
  const help = target.closest("[data-help]")?.dataset.help;
  if (help !== undefined) one("#help").textContent = help;
});

for (const kind of ["click", "focusin", "keydown"]) {
  document.addEventListener(kind, ({ target, key }) => {
    for (const menu of all(".bench-menu[open]")) {
      if (key === "Escape") menu.querySelector("summary").focus();
      if (key === "Escape" || !menu.contains(target)) menu.open = false;
    }
  });
}

// After a save the field is drawn anew, and typing goes on at its end.
document.addEventListener("lab:drawn", ({ target }) => {
  if (target.tagName !== "MAIN") return;
  restoreFilter();
  const field = document.activeElement;
  if (field.matches("#edit input")) field.setSelectionRange(field.value.length, field.value.length);
});
restoreFilter();
