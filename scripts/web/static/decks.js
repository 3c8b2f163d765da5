// Each slide takes the largest text at which it fits, also after a fold opens.
const [LARGEST, SMALLEST] = [32, 16];

function fit() {
  const slide = Reveal.getCurrentSlide();
  if (!slide) return;
  const boxes = [...slide.querySelectorAll(".body, .parts, .about, pre, .output")];
  const overflows = (box) =>
    box.scrollHeight > box.clientHeight + 2 || (box.clientWidth && box.scrollWidth > box.clientWidth + 2);
  const isPicture = slide.querySelector(".picture, .above, .beside");
  for (let size = isPicture ? 26 : LARGEST; size >= SMALLEST; size--) {
    slide.style.fontSize = `${size}px`;
    if (!boxes.some((box) => box.clientWidth && overflows(box))) break;
  }
}

window.MathJax = { startup: { pageReady: () => MathJax.startup.defaultPageReady().then(fit) } };
window.MathJax.chtml = { matchFontHeight: false };

// One guess at a time, and the keys go back to the deck.
for (const fold of document.querySelectorAll("details")) {
  fold.name = `slide ${[...document.querySelectorAll("section")].indexOf(fold.closest("section"))}`;
  fold.addEventListener("toggle", fit);
  fold.addEventListener("click", (event) => event.detail && document.activeElement.blur());
}
addEventListener(
  "keydown",
  (event) => [" ", "PageDown", "PageUp"].includes(event.key) && event.target.type === "range" && event.target.blur(),
  true,
);
for (const sliders of document.querySelectorAll(".pca-sliders")) sliders.dataset.preventSwipe = "";

Reveal.on("ready", fit);
Reveal.on("slidechanged", fit);
Reveal.initialize({
  width: 1280,
  height: Math.round(1280 * Math.min(0.75, Math.max(0.5625, innerHeight / innerWidth))),
  margin: 0.03,
  center: false,
  display: "flex",
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  controlsLayout: "bottom-right",
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});
