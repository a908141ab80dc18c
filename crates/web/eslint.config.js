import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["src"] },
  js.configs.recommended,
  { files: ["tests/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["page/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
