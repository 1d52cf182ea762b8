// Zooming and dragging a map, by changing its viewBox.
const LARGEST_MARK_PIXELS = 24;

for (const map of document.querySelectorAll(".map")) {
  const svg = map.querySelector("svg");
  const controls = map.querySelector(".zoom");
  const view = svg.viewBox.baseVal;
  const start = svg.getAttribute("viewBox");
  const under = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

  // Marks grow with the map only up to a size. Shrinking them can never make two overlap.
  function sizeMarks() {
    const pixels = svg.dataset.diameter * svg.getScreenCTM().a;
    svg.style.setProperty("--shrink", Math.min(1, LARGEST_MARK_PIXELS / pixels));
  }
  new ResizeObserver(sizeMarks).observe(map);

  function zoom(factor, around = { x: view.x + view.width / 2, y: view.y + view.height / 2 }) {
    const side = Math.max(view.width, view.height) * factor;
    if (factor < 1 ? side < 50 : side > 40000) return;
    view.x = around.x + (view.x - around.x) * factor;
    view.y = around.y + (view.y - around.y) * factor;
    view.width *= factor;
    view.height *= factor;
    sizeMarks();
  }

  controls.hidden = false;
  for (const button of controls.children) {
    button.addEventListener("click", () => {
      if (button.value) return zoom(+button.value);
      svg.setAttribute("viewBox", start);
      sizeMarks();
    });
  }
  svg.addEventListener("dblclick", (event) => zoom(0.5, under(event)));
  // A plain wheel scrolls the page. A touchpad's pinch arrives as a wheel with Ctrl.
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(event.deltaY > 0 ? 1.2 : 1 / 1.2, under(event));
  });

  let held;
  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || event.target.closest("a")) return;
    held = under(event);
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!svg.hasPointerCapture(event.pointerId)) return;
    const now = under(event);
    view.x += held.x - now.x;
    view.y += held.y - now.y;
  });
}
