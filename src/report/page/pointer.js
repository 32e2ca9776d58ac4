// The mouse and fingers on a pane: pointing, dragging and pinching.

const DRAG_FROM_PIXELS = 4;

/** @param {HTMLCanvasElement} canvas @param {{clientX: number, clientY: number}} at @returns {Point} In the picture. */
function pointOn(canvas, { clientX, clientY }) {
  const { left, top, across, down } = place(canvas, viewer.centre, currentScale());
  const box = canvas.getBoundingClientRect();
  return {
    x: ((clientX - box.left) * devicePixelRatio - left) / across,
    y: ((clientY - box.top) * devicePixelRatio - top) / down,
  };
}

/** @param {Map<number, PointerEvent>} pressed @returns {{clientX: number, clientY: number, spread: number}} */
function gripOf(pressed) {
  const [first, second = first] = pressed.values();
  return {
    clientX: (first.clientX + second.clientX) / 2,
    clientY: (first.clientY + second.clientY) / 2,
    spread: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY),
  };
}

/** @param {HTMLCanvasElement} canvas */
function followPointer(canvas) {
  const pressed = new Map();
  let start = null;
  let dragged = false;
  const takeHold = () => {
    const grip = pressed.size > 0 && gripOf(pressed);
    start = grip && { ...grip, point: pointOn(canvas, grip), scale: currentScale() };
  };
  const drag = () => {
    const grip = gripOf(pressed);
    dragged ||= pressed.size > 1 || Math.hypot(grip.clientX - start.clientX, grip.clientY - start.clientY) >= DRAG_FROM_PIXELS;
    if (!dragged) return;
    if (start.spread > 0) setScale((start.scale * grip.spread) / start.spread, Math.round);
    const point = pointOn(canvas, grip);
    setCentre(viewer.centre.x + start.point.x - point.x, viewer.centre.y + start.point.y - point.y);
  };
  const pointAt = (event) => {
    const { x, y } = pointOn(canvas, event);
    setCursor(x, y);
  };
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    if (pressed.size === 0) dragged = false;
    pressed.set(event.pointerId, event);
    takeHold();
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pressed.delete(event.pointerId);
    takeHold();
  };
  canvas.onpointermove = (event) => {
    if (pressed.has(event.pointerId)) {
      pressed.set(event.pointerId, event);
      drag();
    } else if (!viewer.held) {
      pointAt(event);
    }
    drawViewer();
  };
  canvas.onclick = (event) => {
    if (dragged) return;
    viewer.held = !viewer.held;
    pointAt(event);
    drawViewer();
  };
  canvas.ondblclick = (event) => zoomBy(event.shiftKey ? 1 / 4 : 4, pointOn(canvas, event));
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.25 : 0.8, pointOn(canvas, event));
  };
}

