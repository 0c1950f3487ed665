import preact from "@astrojs/preact";
import { defineConfig, envField } from "astro/config";

export default defineConfig({
  integrations: [preact()],
  // Keeps the space where a line of prose breaks before a link.
  compressHTML: true,
  // The policy in public/_headers allows no inline script, style or data: address.
  build: { inlineStylesheets: "never" },
  vite: { build: { assetsInlineLimit: 0 } },
  env: {
    schema: { HB_SITE_BOARD: envField.string({ context: "server", access: "secret", optional: true, url: true }) },
  },
});
