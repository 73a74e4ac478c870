// The size, the node count, the keyboard and the language.

import { expect } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { point, status, stones, test } from "./page";

test("all of it is under 2 MB compressed", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map((file) => gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2_000_000);
});

test("the engine visits the nodes of the native bench", async ({ page }) => {
  const nodes = /NODES: &str = "(\d+)"/.exec(readFileSync("../tests/bench.rs", "utf8"))?.[1];
  await page.goto("#bench");
  await expect(status(page)).toContainText("nps");
  await expect(status(page)).toContainText(`${nodes} nodes`);
});

test("a move is made by keyboard, and named for a screen reader", async ({ page }) => {
  await page.goto("");
  await expect(status(page)).toContainText("Black to move");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Tab", "ArrowUp", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  await expect(stones(page)).toHaveCount(2);
  await expect(point(page, "i9")).toHaveAccessibleName("i9, Black");
  await expect(status(page)).toContainText(/tengen: [a-o]\d/);
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });
  test("it speaks Chinese", async ({ page }) => {
    await page.goto("");
    await expect(status(page)).toContainText("黑方走棋");
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  });
});
