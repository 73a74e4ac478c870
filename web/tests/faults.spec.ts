// Bad links, files and stores, and a network that is gone.

import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { GAMES, move, openTab, press, status, stones, test, upload } from "./page";

test("it opens, plays and searches without a network", async ({ page, server, context }) => {
  await page.goto("");
  await page.evaluate(() => navigator.serviceWorker.ready);
  server.close().closeAllConnections();
  await context.setOffline(true);
  await page.reload();
  await move(page, "h8");
  await expect(stones(page)).toHaveCount(2);
  await press(page, "Analyse");
  await press(page, "Search");
  await expect(page.locator(".sign.best")).toBeVisible();
});

test("a bad link or a damaged file gets a message, and the game stays", async ({ page }) => {
  await page.goto("");
  await move(page, "h8");
  await expect(stones(page)).toHaveCount(2);
  for (const [link, cause] of [
    ["h8h8", "h8 is already taken"],
    ["h8?rule=go", "'go'"],
    ["h8?size=99", "'99'"],
  ] as const) {
    await page.goto(`#/${link}`);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await openTab(page, "Review");
  await upload(page, "cut.db", readFileSync(`${GAMES}/bare.db`).subarray(0, 50));
  await expect(page.getByRole("alert")).toContainText("cut off");
  await page.goto("");
  await expect(stones(page)).toHaveCount(2);
});

test("names and comments from a file stay text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const sgf = `(;SZ[15]PB[${markup}]C[${markup}]LB[hh:<b>];B[hh];W[hg])`;
  await page.goto("#review");
  await upload(page, "a.sgf", sgf);
  await expect(page.getByText(`${markup} – ?`)).toBeVisible();
  await openTab(page, "Learn");
  await press(page, "Library");
  await upload(page, "a.sgf", sgf);
  await expect(page.locator(".comment")).toHaveText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a full or damaged store gets a message, and nothing in it is lost", async ({ page }) => {
  await page.goto("");
  await move(page, "h8");
  await expect(stones(page)).toHaveCount(2);
  const foreign = { "tengen.setup": '{"version":2,"value":7}', "tengen.game.1": "{" };
  await page.evaluate((foreign) => Object.assign(localStorage, foreign), foreign);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("left as it is");
  await expect(stones(page)).toHaveCount(2);
  await page.evaluate(() => {
    for (let [size, count] = [1 << 22, 0]; size > 0; count++) {
      try {
        localStorage.setItem(`${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await press(page, "Start");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.reload();
  await expect(stones(page)).toHaveCount(2);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(foreign);
});

test("an engine that does not load is reported", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto("");
  await expect(page.getByText("The engine could not be loaded")).toBeVisible();
  await expect(status(page)).toHaveCount(0);
});
