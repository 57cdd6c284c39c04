import { defineConfig, type Plugin } from "vite";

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

export default defineConfig({
  plugins: [singleFile("report.html"), dependencyFile("report.html")],
  build: {
    rolldownOptions: { input: "src/report.tsx" },
    cssCodeSplit: false,
    modulePreload: false,
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
  },
});
