// three.js, which the server has built in. It is fetched only when the 3D view is first opened.

/** @type {any} */
export let THREE;

export async function loadThree() {
  if (THREE) return;
  await new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"),
    { src: "three.min.js", onload, onerror: () => onerror(new Error("the server did not give three.js")) })));
  THREE = /** @type {any} */ (globalThis).THREE;
}

/** three.js has y up. @param {number[]} at */
export const vector = ([x, y, z = 0]) => new THREE.Vector3(x, z, y);

/** Frees what the graphics card holds for an object and all within it. @param {any} object */
export function dispose(object) {
  object.traverse((/** @type {any} */ { geometry, material }) => [geometry, material?.map, material].forEach((part) => part?.dispose()));
  object.parent?.remove(object);
}
