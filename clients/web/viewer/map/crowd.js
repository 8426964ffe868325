// Thousands of creatures as small arrowheads. They are stamped into one picture by hand, because a
// canvas call for each would cost more than all the rest of a frame.
import { fill, line, toward } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */

const SIDE = 10; // of a stamp, in CSS pixels
const TURNS = 24;
const OUTLINE = [[0, 4.5], [140, 3.6], [180, 1], [220, 3.6]]; // degrees and pixels from the centre
const FADED = "#56637a";

/** A pen on a canvas of its own. @param {number} width @param {number} height */
function sparePen(width, height) {
  return /** @type {Pen} */ (Object.assign(document.createElement("canvas"), { width, height }).getContext("2d"));
}

/** For each facing, pairs of a pixel's offset and its opacity. @param {number} ratio @param {number} stride the picture's width */
function makeStamps(ratio, stride) {
  const side = Math.ceil(SIDE * ratio);
  const pen = sparePen(side, TURNS * side);
  for (let turn = 0; turn < TURNS; turn++) {
    line(pen, ...OUTLINE.map(([angle, reach]) => toward([side / 2, (turn + 0.5) * side], turn * 360 / TURNS + angle, reach * ratio)));
  }
  fill(pen, "#ffffff");
  const { data } = pen.getImageData(0, 0, side, TURNS * side);
  return Array.from({ length: TURNS }, (_, turn) => {
    const pairs = [];
    for (let i = 0; i < side * side; i++) {
      const opacity = data[4 * (turn * side * side + i) + 3];
      if (opacity) pairs.push(Math.floor(i / side) * stride + i % side, opacity);
    }
    return Int32Array.from(pairs);
  });
}

class Picture {
  /** @param {number} width @param {number} height @param {number} ratio device pixels to a CSS pixel */
  constructor(width, height, ratio) {
    this.ratio = ratio;
    this.side = Math.ceil(SIDE * ratio);
    // A margin of one stamp all round, so that none is clipped.
    this.image = new ImageData(width + 2 * this.side, height + 2 * this.side);
    this.pen = sparePen(width, height);
    this.stamps = makeStamps(ratio, this.image.width);
  }

  /** @param {number} x @param {number} y in CSS pixels @param {number} facing @param {number} rgb */
  stamp(x, y, facing, rgb) {
    const { side, image: { data, width, height } } = this;
    const left = Math.round(x * this.ratio + side / 2), top = Math.round(y * this.ratio + side / 2);
    if (left < 0 || top < 0 || left + side > width || top + side > height) return;
    const pairs = this.stamps[Math.round(facing * TURNS / 360) % TURNS];
    for (let i = 0; i < pairs.length; i += 2) {
      const at = 4 * (top * width + left + pairs[i]);
      if (pairs[i + 1] < data[at + 3]) continue;
      data[at] = rgb >> 16;
      data[at + 1] = (rgb >> 8) & 0xff;
      data[at + 2] = rgb & 0xff;
      data[at + 3] = pairs[i + 1];
    }
  }
}

/** @type {Picture | undefined} */
let picture;

/** @param {Pen} pen @param {import("./scene.js").Scene} scene */
export function drawCrowd(pen, scene) {
  const { width, height } = pen.canvas, { camera } = scene;
  if (picture?.ratio !== devicePixelRatio || picture.pen.canvas.width !== width || picture.pen.canvas.height !== height) {
    picture = new Picture(width, height, devicePixelRatio);
  }
  picture.image.data.fill(0);
  /** @type {Record<string, number>} */
  const numbers = {};
  for (const { at, facing, kind, agent } of scene.creatures) {
    const colour = agent.alive && scene.inBand(at) ? kind.colour : FADED;
    picture.stamp(camera.screenX(at[0]), camera.screenY(at[1]), facing, numbers[colour] ??= parseInt(colour.slice(1), 16));
  }
  picture.pen.putImageData(picture.image, -picture.side, -picture.side);
  pen.drawImage(picture.pen.canvas, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
}
