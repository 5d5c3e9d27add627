// The table's keys, and a guard against moves by accident. The server decides what every click does.
//
//   data-key="Escape"       that key clicks this element
//   data-working="TEXT"     what a button says while its slow answer is awaited
//   <div data-redraw="URL"> a change inside draws its form again from URL

const { swap } = await import(document.querySelector("script[src$='/lab.js']").src);

// The second half of a double click would land on whatever the next position has in that place.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("#game button:not(#undo), [form=keeping]")) return event.preventDefault();
    const slow = event.target.closest("[data-working]");
    if (!slow || document.querySelector("main").ariaBusy) return;
    const text = slow.textContent;
    slow.textContent = slow.dataset.working;
    const timer = setInterval(() => {
      if (document.querySelector("main").ariaBusy) return;
      slow.textContent = text;
      clearInterval(timer);
    }, 200);
  },
  true,
);

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("#game")) return event.preventDefault();
  if (event.altKey || event.shiftKey || event.target.closest("input, select")) return;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key;
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  if (!control) return;
  event.preventDefault();
  control.click();
});

// Advice opens low on the page, so all of it is brought into sight, but only when it first comes.
let hadAdvice = false;
function showAdvice() {
  const advice = document.querySelector(".advice");
  if (!hadAdvice) advice?.scrollIntoView({ block: "nearest" });
  hadAdvice = Boolean(advice);
}
document.addEventListener("lab:drawn", showAdvice);
showAdvice();

document.addEventListener("change", ({ target }) => {
  const url = target.closest("[data-redraw]")?.dataset.redraw;
  if (url) swap(`${url}?${new URLSearchParams(new FormData(target.form))}`);
});
