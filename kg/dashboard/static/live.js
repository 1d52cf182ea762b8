// Filling a part of the page from another page (data-from), or from this one again and again (data-every).
async function fill(part, address) {
  try {
    const html = await (await fetch(address)).text();
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-part]");
    // Replacing what has not changed would lose the reader's selection.
    if (!fresh.isEqualNode(part.firstChild)) part.replaceChildren(fresh);
  } catch {
    part.replaceChildren(Object.assign(document.createElement("p"), {
      className: "problem",
      textContent: "The dashboard does not answer. See the terminal where kg serve runs.",
    }));
  }
}

async function keepFresh(part) {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, 1000 * part.dataset.every));
    if (!document.hidden) await fill(part, location.href);
  }
}

for (const part of document.querySelectorAll("[data-from]")) fill(part, part.dataset.from);
for (const part of document.querySelectorAll("[data-every]")) keepFresh(part);
