// Loaded into every openclaw process of the rig: swaps WhatsApp's socket for ours, and keeps all else on loopback.
import { appendFileSync } from "node:fs";
import { registerHooks } from "node:module";
import net from "node:net";

const replacement = new URL("./baileys.mjs", import.meta.url).href;
let original;

registerHooks({
  resolve(specifier, context, next) {
    if (specifier !== "baileys") return next(specifier, context);
    if (context.parentURL === replacement) return original;
    original = { ...next(specifier, context), shortCircuit: true };
    return { url: replacement, format: "module", shortCircuit: true };
  },
});

const connect = net.Socket.prototype.connect;
net.Socket.prototype.connect = function (...given) {
  const [first, second] = given.flat();
  const host = typeof first === "object" ? first.host : typeof second === "string" ? second : undefined;
  if (!host || ["127.0.0.1", "::1", "localhost"].includes(host)) return connect.apply(this, given);
  appendFileSync(process.env.RIG_BLOCKED_LOG, `${host}\n`);
  process.nextTick(() => this.destroy(new Error(`the rig allows only loopback, not ${host}`)));
  return this;
};
