// Sliders over a picture. The model has `sliders`, the `wanted` places and the latest `frame`.
// In JupyterLab the kernel answers with each frame. On the site, they are drawn in advance.

const PATIENCE = 3000; // milliseconds before we say that no picture has come
const WAITING = "No new picture has come. If nothing is running, run this cell again.";
const STYLE = `
  .pca-live label { display: flex; align-items: center; gap: 0.6em; max-width: 36em; }
  .pca-live label > span { flex: 0 0 6.5em; text-align: right; }
  .pca-live input { flex: 1; min-width: 4em; height: 1.9em; cursor: pointer; }
  .pca-live output { flex: 0 0 4em; text-align: left; }
  .pca-live [role=status] { margin: 0; font-weight: bold; }
  .jp-OutputArea:has(.pca-live) .pca-still,
  body:not(:has(.jp-OutputArea)):has(.pca-live) .pca-still { display: none; }`;

function render({ model, el, waiting = WAITING }) {
  const add = (parent, tag, properties) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));
  const panel = add(el, "div", { className: "pca-live" });
  add(panel, "style", { textContent: STYLE });
  const controls = add(panel, "div", { className: "pca-sliders" });
  const status = add(panel, "p", { role: "status" });
  const picture = add(panel, "div", { className: "pca-picture" });
  const same = (a, b) => String(a) === String(b);
  let timer;
  let moved = false; // here, and not in another view of the same notebook

  const inputs = model.get("sliders").map(({ name, labels }) => {
    const row = add(controls, "label");
    add(row, "span", { textContent: name });
    const input = add(row, "input", { type: "range", max: labels.length - 1, ariaLabel: name });
    add(row, "output", { ariaHidden: "true" });
    input.onkeydown = (event) => {
      if (/^(Arrow|Home|End)/.test(event.key)) event.stopPropagation(); // these keys are ours
    };
    input.oninput = () => {
      moved = true;
      update();
    };
    return input;
  });

  function update() {
    const places = inputs.map((input) => Number(input.value));
    inputs.forEach((input, i) => {
      input.ariaValueText = model.get("sliders")[i].labels[places[i]];
      input.nextSibling.value = input.ariaValueText;
    });
    const drawn = model.get("frame").places;
    clearTimeout(timer);
    if (same(places, drawn)) {
      moved = false;
      status.textContent = picture.style.visibility = "";
      return;
    }
    timer = setTimeout(() => {
      picture.style.visibility = "hidden";
      status.textContent = waiting;
    }, PATIENCE);
    if (same(model.get("wanted"), drawn)) {
      model.set("wanted", places); // ask for one picture at a time, so that none queue up
      model.save_changes();
    }
  }

  function showFrame() {
    const { places, html } = model.get("frame");
    picture.innerHTML = html;
    if (!moved) inputs.forEach((input, i) => (input.value = places[i]));
    update();
  }

  model.on("change:frame", showFrame);
  showFrame();
}

export default { render };
