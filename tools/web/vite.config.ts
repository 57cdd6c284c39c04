import { defineConfig } from "vite";

import { singleFile } from "./single_file.ts";

export default defineConfig({
  plugins: [singleFile("report.html")],
  build: {
    rolldownOptions: { input: "src/report.tsx" },
    cssCodeSplit: false,
    modulePreload: false,
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
  },
});
