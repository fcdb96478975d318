/**
 * Gives the page a camera that films a canvas. It runs in the page, where `showFace(colors)` then
 * holds a face in front of it, a little askew and never quite still, and returns that as a PNG.
 */
export function installCamera() {
  const { document, navigator } = globalThis;
  const FILLS = {
    white: "#e6e4da",
    red: "#b8232a",
    green: "#1f9a4c",
    yellow: "#e3d029",
    orange: "#ee7420",
    blue: "#1a4fb4",
  };
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
  const pen = canvas.getContext("2d");
  let [face, frames] = [[], 0];
  function draw() {
    pen.resetTransform();
    pen.fillStyle = "#8d8272";
    pen.fillRect(0, 0, 640, 480);
    if (!face.length) return;
    const size = Math.sqrt(face.length);
    pen.translate(320 + 3 * Math.sin(frames++), 240);
    pen.rotate(0.12);
    pen.scale(290 / size, 290 / size);
    pen.translate(-size / 2, -size / 2);
    pen.fillStyle = "#121212";
    pen.fillRect(-0.05, -0.05, size + 0.1, size + 0.1);
    face.forEach((name, at) => {
      pen.fillStyle = FILLS[name] ?? name;
      pen.fillRect((at % size) + 0.08, Math.floor(at / size) + 0.08, 0.84, 0.84);
    });
  }
  globalThis.showFace = (colors) => {
    face = colors;
    draw();
    return canvas.toDataURL();
  };
  // A new tab's blank page has none.
  if (!navigator.mediaDevices) return;
  navigator.mediaDevices.getUserMedia = async () => {
    setInterval(draw, 1000 / 30);
    return (globalThis.filmed = canvas.captureStream());
  };
}
