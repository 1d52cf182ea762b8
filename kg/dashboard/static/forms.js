// On Back, a browser restores what was typed last, and not what the page was made from.
addEventListener("pageshow", (event) => {
  if (event.persisted) for (const form of document.querySelectorAll("form[autocomplete=off]")) form.reset();
});

// On a phone, the filters would push the list off the screen.
if (matchMedia("(max-width: 900px)").matches) {
  for (const details of document.querySelectorAll("[data-folds]")) details.open = false;
}

// An analyst gives their name once.
for (const field of document.querySelectorAll("[name=who]")) {
  field.value ||= localStorage.getItem("who") ?? "";
  field.form.addEventListener("submit", () => localStorage.setItem("who", field.value));
}
