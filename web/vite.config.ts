import { readdirSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Writes the service worker. A change under `assets/`, where names are hashed, replaces the cache of the last build. */
function offline(): Plugin {
  return {
    name: "offline",
    generateBundle(_, bundle) {
      const worker = bundle["offline.js"];
      const files = [
        "./",
        ...readdirSync("public"),
        ...Object.keys(bundle).filter((name) => name.startsWith("assets/")),
      ];
      if (worker?.type === "chunk") worker.code = `const FILES = ${JSON.stringify(files)};\n${worker.code}`;
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [offline()],
  build: {
    rolldownOptions: {
      input: { index: "index.html", offline: "src/offline.ts" },
      output: { entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js") },
    },
  },
});
