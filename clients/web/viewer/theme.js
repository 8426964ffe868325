// The colours and fonts of what is drawn on canvases. page.css has those of the rest.

export const INK = {
  void: "#0a0d12", panel: "#12161d", line: "#2a3240", text: "#dfe6f0", quiet: "#909db0",
  accent: "#ffb454", good: "#6fdc9b", bad: "#ff6b5e", cool: "#6cc7ff", violet: "#c9a2ff", wood: "#c79a62",
};

export const FACTION_COLOURS = ["#ff7a6b", "#9be07c", "#c9a2ff", "#ffd166", "#ff9ad5", "#5fe0cf", "#ffa45c", "#a9b8ff"];

const FAMILY = 'Inter, "Segoe UI", -apple-system, Roboto, "Liberation Sans", sans-serif';

/** @param {number} size in pixels */
export const font = (size, weight = 400) => `${weight} ${size}px ${FAMILY}`;

/** @param {string} colour as #rrggbb @param {number} opacity */
export function fade(colour, opacity) {
  return colour + Math.round(255 * Math.min(1, Math.max(0, opacity))).toString(16).padStart(2, "0");
}

/** A steady muted colour for a name. @param {string} name */
export function tint(name) {
  let hash = 7;
  for (const letter of name) hash = (hash * 131 + letter.charCodeAt(0)) % 3593;
  return `hsl(${(hash * 47) % 360} 36% 34%)`;
}
