// Asks for a token, for as long as the server refuses the page.
import { Code } from "../client/index.js";
import { restartWith } from "./address.js";
import { byId, dialog, field } from "./dom.js";

/** @param {import("../client/index.js").Client} client @param {boolean} tried whether it has sent a token */
export function askForToken(client, tried) {
  const login = dialog("login");
  client.on("disconnected", (problem) => {
    if (client.refusal !== Code.UNAUTHORIZED) return;
    byId("login-problem").textContent = tried ? `That token was refused: ${problem.split("refused hello: ").pop()}` : "";
    login.showModal();
  });
  // There is nothing behind the dialog to go back to, and a browser lets a second Esc through.
  login.oncancel = (event) => event.preventDefault();
  login.onclose = () => login.showModal();
  login.onsubmit = (event) => {
    event.preventDefault();
    restartWith(field("token").value.trim());
  };
}
