import { defineConfig, type Plugin, type UserConfig } from "vite";

import { singleFile } from "./single_file.ts";

/** Tells the CMake build which sources went into `target`, as a compiler's -MD does. */
function dependencyFile(target: string): Plugin {
  return {
    name: "dependency-file",
    generateBundle({ dir = "." }) {
      const escape = (path: string) => path.replaceAll(" ", "\\ ");
      const sources = Array.from(this.getModuleIds()).filter((id) =>
        id.startsWith(`${import.meta.dirname}/src/`),
      );
      const source = `${escape(`${dir}/${target}`)}: ${sources.map(escape).join(" ")}\n`;
      this.emitFile({ type: "asset", fileName: `${target}.d`, source });
    },
  };
}

const shared = {
  cssCodeSplit: false,
  modulePreload: false,
  emptyOutDir: true,
  reportCompressedSize: false,
  license: { fileName: "licenses.md" },
};

const report: UserConfig = {
  plugins: [singleFile("report.html"), dependencyFile("report.html")],
  build: { ...shared, rolldownOptions: { input: "src/report.tsx" } },
};

// The names are fixed and flat, because CMake lists the files that it embeds.
const app: UserConfig = {
  base: "./",
  plugins: [dependencyFile("index.html")],
  build: {
    ...shared,
    assetsInlineLimit: 0,
    rolldownOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
  },
};

export default defineConfig(({ mode }) => (mode === "app" ? app : report));
