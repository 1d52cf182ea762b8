// Filling a part of the page from another page (data-from), or from this one again and again (data-every).
const PATIENCE_SECONDS = 8;
const SILENT = "The dashboard does not answer. See the terminal where kg serve runs.";

async function load(address, signal) {
  const answer = await fetch(address, { signal });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  return { ok: answer.ok, page, fresh: page.querySelector("[data-part]") };
}

// A table that is wider than its box says so, since a phone shows no scroll bar.
const widths = new ResizeObserver((changes) => {
  for (const { target } of changes) target.classList.toggle("cut", target.scrollWidth > target.clientWidth + 1);
});
const watchWidths = (part) => part.querySelectorAll(".scrolls").forEach((box) => widths.observe(box));

async function fill(part) {
  const { fresh } = await load(part.dataset.from).catch(() => ({}));
  // What the address points to must not be pushed away by a part that arrives above it.
  const target = document.querySelector(":target");
  const top = target?.getBoundingClientRect().top;
  part.replaceChildren(fresh ?? Object.assign(document.createElement("p"), { className: "problem", textContent: SILENT }));
  if (top >= 0 && top < innerHeight) scrollBy(0, target.getBoundingClientRect().top - top);
  watchWidths(part);
}

// A refresh that fails or hangs leaves the old figures, marked as old, with their time.
async function refresh(part) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), 1000 * PATIENCE_SECONDS);
  const { ok, page, fresh } = await load(location.href, giveUp.signal).catch(() => ({}));
  clearTimeout(timer);
  const warning = document.querySelector("#stale");
  const problem = ok ? "" : `These figures are out of date. ${fresh?.textContent ?? SILENT}`;
  if (warning.textContent !== problem) warning.textContent = problem;
  warning.hidden = Boolean(ok);
  part.classList.toggle("stale", !ok);
  if (!ok) return;
  document.querySelector("#as-of").replaceWith(page.querySelector("#as-of"));
  // Replacing what has not changed would lose the reader's selection.
  if (fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
}

async function keepFresh(part) {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, 1000 * part.dataset.every));
    if (!document.hidden) await refresh(part);
  }
}

watchWidths(document);
for (const part of document.querySelectorAll("[data-from]")) fill(part);
for (const part of document.querySelectorAll("[data-every]")) keepFresh(part);
