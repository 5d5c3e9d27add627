// What all pages share. The server draws everything; this only saves whole reloads.
//
//   <form data-swap>, <a data-swap>      the answer replaces <main>, and focus and scrolling stay
//   <div id data-poll="URL" data-ms>     replaced by what URL gives, for as long as that has data-poll
//   <details id>, <div id data-scrolls>  stay open, and scrolled, through either
//   <button data-copy>                   copies the <code> beside it
//
// After each replacement, `lab:drawn` bubbles from the new element.

const GONE = "The lab is not running. Start anasim lab again and open the address that it prints: your work is saved.";
const POLL_MS = 500;
const notice = document.querySelector("#notice");
const polled = new WeakSet();

export function tell(message) {
  notice.textContent = message;
  notice.hidden = !message;
}

// The answer as a document, or null after telling what went wrong.
async function ask(url, options) {
  let response, text;
  try {
    response = await fetch(url, options);
    text = await response.text();
  } catch {
    tell(GONE);
    return null;
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  const failure = isPage ? page.querySelector("#failure")?.textContent : text;
  if (failure) tell(failure);
  return failure ? null : { page, response };
}

function replace(old, fresh) {
  const twin = (element) => (element?.id ? fresh.querySelector(`#${CSS.escape(element.id)}`) : null);
  const hadFocus = old.contains(document.activeElement);
  const focused = twin(document.activeElement);
  const scrolled = [...old.querySelectorAll("[data-scrolls]")].map((part) => [twin(part), part.scrollTop]);
  for (const details of old.querySelectorAll("details[open]")) twin(details)?.setAttribute("open", "");
  old.replaceWith(fresh);
  for (const [part, top] of scrolled) if (part) part.scrollTop = top;
  if (hadFocus && !focused?.disabled) focused?.focus({ preventScroll: true });
  fresh.dispatchEvent(new CustomEvent("lab:drawn", { bubbles: true }));
  startPolls();
}

// Show the page at `url` in place. While one is awaited, further clicks are dropped.
export async function swap(url, options = {}) {
  const main = document.querySelector("main");
  if (main.ariaBusy) return;
  main.ariaBusy = "true";
  const answer = await ask(url, options);
  main.ariaBusy = null;
  if (!answer) return;
  tell("");
  const { page, response } = answer;
  if (response.redirected || options.method !== "post") history.replaceState(null, "", response.url);
  document.title = page.title;
  document.querySelector("#top").replaceWith(page.querySelector("#top"));
  const fresh = page.querySelector("main");
  replace(main, fresh);
  const wanted = fresh.querySelector("[aria-invalid]") ?? fresh.querySelector("[data-focus]");
  if (wanted) wanted.focus();
  else if (document.activeElement === document.body) fresh.focus({ preventScroll: true });
}

async function poll(element) {
  const answer = element.isConnected && (await ask(element.dataset.poll));
  if (!(answer && element.isConnected)) return;
  const fresh = answer.page.body.firstElementChild;
  // What has not changed stays, and with it the text that is selected in it.
  // Nor is anything replaced in the middle of a click on it, which would be lost.
  if (fresh.isEqualNode(element) || element.matches(":active")) pollLater(element);
  else replace(element, fresh);
}

function pollLater(element) {
  setTimeout(poll, Number(element.dataset.ms ?? POLL_MS), element);
}

function startPolls() {
  for (const element of document.querySelectorAll("[data-poll]")) {
    if (!polled.has(element)) pollLater(element);
    polled.add(element);
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const data = new FormData(form, submitter);
  const { mostBytes, tooLarge } = document.body.dataset;
  if ([...data.values()].some((value) => value.size > Number(mostBytes))) {
    event.preventDefault();
    tell(tooLarge);
  } else if (form.hasAttribute("data-swap") && !event.defaultPrevented) {
    event.preventDefault();
    const url = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
    if (form.getAttribute("method") === "post") return swap(url, { method: "post", body: data });
    url.search = new URLSearchParams(data);
    swap(url);
  }
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-swap]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    swap(link.href);
  }
  const copier = event.target.closest("[data-copy]");
  if (copier) {
    await navigator.clipboard.writeText(copier.parentElement.querySelector("code").textContent);
    copier.textContent = "Copied";
  }
});

startPolls();
