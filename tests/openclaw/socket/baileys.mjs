// The real Baileys library, except that its socket talks to the rig's WhatsApp stand-in.
import { EventEmitter } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";

export * from "baileys";

// The real one looks this up on the internet.
export async function fetchLatestBaileysVersion() {
  return { version: [2, 3000, 0], isLatest: true };
}

function call(path, document = {}, signal = undefined) {
  return new Promise((resolve, reject) => {
    const request = http.request(process.env.RIG_WHATSAPP_URL + path, { method: "POST", agent: false, signal });
    request.on("response", (reply) => resolve(json(reply))).on("error", reject);
    request.end(JSON.stringify(document));
  });
}

export function makeWASocket({ auth }) {
  const ev = new EventEmitter();
  const ws = new EventEmitter();
  const closing = new AbortController();
  ws.isOpen = true;
  ws.close = () => {
    closing.abort();
    Object.assign(ws, { isOpen: false, isClosed: true }).emit("close");
  };

  async function listen() {
    await call("/connect");
    ev.emit("connection.update", { connection: "open" });
    while (ws.isOpen) {
      const listening = ev.listenerCount("messages.upsert") > 0;
      const messages = await call("/inbox", { listening }, closing.signal);
      ws.emit("frame", {});
      if (messages.length > 0) ev.emit("messages.upsert", { type: "notify", messages });
    }
  }
  setTimeout(() => listen().catch(ws.close), 200);

  return {
    ev,
    ws,
    user: auth.creds.me,
    end: ws.close,
    async sendMessage(jid, content) {
      const text = content.text ?? content.caption ?? "";
      const file = (content.image ?? content.document)?.toString("base64");
      const { id } = await call("/send", { jid, text, file, name: content.fileName, mentions: content.mentions });
      return { key: { id, remoteJid: jid, fromMe: true }, message: { conversation: text } };
    },
    groupMetadata: (id) => call("/group", { id }),
    groupFetchAllParticipating: async () => ({}),
    fetchAccountReachoutTimelock: async () => ({ isActive: false }),
    readMessages: async () => {},
    sendPresenceUpdate: async () => {},
  };
}
