// The built page under a sub-path of a plain file server, and the ways in which a player uses it.

import { test as base, expect, type Page } from "@playwright/test";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

export const GAMES = "../tests/games";

export const test = base.extend<{ server: Server }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = createServer(sirv(".", { dev: true }));
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    await use(server);
    server.close().closeAllConnections();
  },
  baseURL: ({ server }, use) => use(`http://127.0.0.1:${(server.address() as AddressInfo).port}/dist/`),
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const point = (page: Page, name: string) => page.locator(`[data-point="${name}"]`);
export const stones = (page: Page) => page.locator(".board .stone");
export const status = (page: Page) => page.locator(".status");
export const press = (page: Page, name: string | RegExp) =>
  page.locator("main").getByRole("button", { name, exact: true }).click();
export const openTab = (page: Page, name: string) => page.getByRole("navigation").getByRole("button", { name }).click();

/** On a touch screen it aims first, which must play nothing. */
export async function move(page: Page, name: string) {
  await expect(point(page, name)).toHaveClass("open");
  if (!test.info().project.use.hasTouch) return point(page, name).click();
  const before = await stones(page).count();
  await point(page, name).tap();
  await expect(page.getByRole("button", { name: `Confirm ${name}` })).toBeVisible();
  await expect(stones(page)).toHaveCount(before);
  await press(page, `Confirm ${name}`);
}

export async function paste(page: Page, text: string) {
  await page.getByRole("textbox").fill(text);
  await press(page, "Open");
}

export const upload = (page: Page, name: string, text: string | Buffer) =>
  page.getByLabel("Open a file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
