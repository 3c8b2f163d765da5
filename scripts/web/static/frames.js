// Stands in for the kernel: answers each move of a slider with a frame that was drawn in advance.

window.pcaFrames = {};
const framesByKey = {};

// A script loads from file://, where fetch does not.
function loadFrames(key) {
  framesByKey[key] ??= new Promise((resolve) => {
    pcaFrames[key] = resolve;
    document.head.append(Object.assign(document.createElement("script"), { src: `frames/${key}.js` }));
  });
  return framesByKey[key];
}

async function loadPicture(html) {
  const picture = new Image();
  picture.src = html.match(/ src="(.*?)"/)?.[1] ?? "";
  await picture.decode().catch(() => {});
}

for (const el of document.querySelectorAll(".pca-explorer")) {
  const { key, sliders, start } = JSON.parse(el.dataset.about);
  const state = { sliders, wanted: start, frame: { places: start, html: el.innerHTML } };
  let showFrame;
  const model = {
    get: (name) => state[name],
    set: (name, value) => (state[name] = value),
    on: (_, listener) => (showFrame = listener),
    async save_changes() {
      const places = state.wanted;
      const html = (await loadFrames(key))[places.join("-")];
      await loadPicture(html);
      state.frame = { places, html };
      showFrame();
    },
  };
  el.replaceChildren();
  pcaSliders.render({ model, el, waiting: "The picture is still loading." });
}
