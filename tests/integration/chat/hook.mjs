// Loads the plugin as openclaw does, fires the events on standard input, and prints what the hook returned.
import { readFileSync } from "node:fs";
import plugin from "../../../producers/openclaw/plugin/index.js";

const { config, events } = JSON.parse(readFileSync(0, "utf8"));
const hooks = {};
plugin.register({ pluginConfig: config, on: (name, hook) => (hooks[name] = hook) });
console.log(JSON.stringify(await Promise.all(events.map((event) => hooks.before_dispatch(event, {})))));
