// Hands each message of the configured chat and the owner's direct chat to `pm-cli chat`, which decides the rest.
import { execFile } from "node:child_process";

const TIMEOUT_MS = 25_000; // longer than pm-cli allows Schwab for a login
const FAILURE = "No pude atender este mensaje ahora. I could not answer this message now. (pm-cli doctor)";
const SIGNATURE = "— pm-cli";

// The hook's conversationId is the linked number itself, and a direct chat's session key may name nobody.
function chatOf(event) {
  return /:group:([^:]+)/.exec(event.sessionKey ?? "")?.[1] ?? (event.isGroup ? undefined : event.senderId);
}

function handOff({ command: [program, ...rest], home, timeoutMs = TIMEOUT_MS }, message) {
  return new Promise((resolve, reject) => {
    const options = { env: { ...process.env, PM_HOME: home }, timeout: timeoutMs, killSignal: "SIGKILL" };
    const child = execFile(program, [...rest, "chat"], options, (error, out) => (error ? reject(error) : resolve(out)));
    child.stdin.on("error", reject).end(JSON.stringify(message));
  });
}

export default {
  id: "pm",
  name: "pm-cli",
  register(api) {
    const config = api.pluginConfig;
    let previous = Promise.resolve();
    api.on("before_dispatch", async (event) => {
      const chat = chatOf(event);
      if (event.channel !== "whatsapp" || !chat || ![config.chat, config.owner].includes(chat)) return undefined;
      if (event.content?.includes(FAILURE)) return { handled: true }; // our own line, echoed: answering it would loop
      const message = {
        text: event.content,
        sender: event.senderId,
        message_id: event.messageId,
        reply_to_id: event.replyToId,
        reply_to_body: event.replyToBody,
        chat,
        // With nothing typed, `content` is openclaw's own envelope, and only `body` shows it.
        media: /^(?:$|\[Audio transcript|\[whatsapp attachment)/.test(event.body ?? event.content ?? ""),
      };
      // One at a time, so that a reply and its "undo" are stored in the order they were sent.
      const turn = previous.then(() => handOff(config, message));
      previous = turn.catch(() => {});
      try {
        const { handled } = JSON.parse(await turn);
        if (typeof handled !== "boolean") throw new Error("pm-cli printed no verdict");
        return { handled };
      } catch (error) {
        // A hook that throws lets openclaw's model answer.
        api.logger?.warn(`pm-cli chat failed: ${error.message}`);
        return { handled: true, text: `${FAILURE}\n${SIGNATURE}` };
      }
    });
  },
};
