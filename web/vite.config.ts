import react from "@vitejs/plugin-react";
import { compression } from "vite-plugin-compression2";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [react(), compression({ algorithms: ["gzip"] })],
  resolve: { tsconfigPaths: true },
  build: {
    emptyOutDir: true,
    // The Content-Security-Policy allows no font from a data: address.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1200,
    license: { fileName: "licences.txt" },
  },
  server: { proxy: { "/api": { target: process.env.EMOSWEEP_URL, changeOrigin: false } } },
  test: { include: ["src/**/*.test.ts"], isolate: false, testTimeout: 60_000 },
});
