// A Vite plugin that puts the script and the styles into one HTML file, under a content policy
// that allows those two and nothing else.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

import type { Plugin } from "vite";

function contentPolicy(script: string, style: string): string {
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return [
    "default-src 'none'",
    `script-src ${hash(script)}`,
    `style-src ${hash(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "trusted-types 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
}

export function singleFile(template: string): Plugin {
  return {
    name: "single-file",
    enforce: "post",
    generateBundle(_options, bundle) {
      let script = "";
      let style = "";
      for (const output of Object.values(bundle)) {
        if (output.type === "chunk") script += output.code;
        else if (output.fileName.endsWith(".css")) style += output.source.toString();
      }
      if (/<\/script|<\/style|<!--/i.test(script + style)) {
        this.error("the bundle holds markup that would end its own element");
      }
      const policy = contentPolicy(script, style);
      // Functions, because a replacement string would give "$&" in the script a meaning.
      const source = readFileSync(template, "utf8")
        .replace(
          "<!--policy-->",
          () => `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
        )
        .replace("<!--style-->", () => `<style>${style}</style>`)
        .replace("<!--script-->", () => `<script type="module">${script}</script>`);
      this.emitFile({ type: "asset", fileName: template, source });
    },
  };
}
