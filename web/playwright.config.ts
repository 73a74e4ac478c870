import { defineConfig } from "@playwright/test";
import { execSync } from "node:child_process";

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();

export default defineConfig({
  testDir: "tests",
  // Only a hang waits this long.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  workers: 1,
  reporter: "list",
  use: { launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] }, locale: "en-GB" },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      testMatch: "parts.spec.ts",
      use: { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
    },
  ],
});
