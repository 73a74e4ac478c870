// Each of the four parts, at the size of a phone and of a desktop.

import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { GAMES, move, openTab, paste, point, press, status, stones, test } from "./page";

test("a game is played, resumed, resigned, counted and exported", async ({ page }) => {
  await page.goto("");
  await move(page, "h8");
  await expect(stones(page)).toHaveCount(2);
  await press(page, "Hint");
  await expect(status(page)).toContainText(/Hint: [a-o]\d/);
  await move(page, "a1");
  await expect(stones(page)).toHaveCount(4);
  await page.reload();
  await expect(stones(page)).toHaveCount(4);
  await press(page, "Undo");
  await expect(stones(page)).toHaveCount(2);
  await press(page, "Resign");
  await press(page, "Really?");
  await expect(status(page)).toContainText("White has won by resignation");
  await expect(page.locator("tbody td")).toHaveText(["3", "0", "0", "1"]);
  const download = page.waitForEvent("download");
  await press(page, "Export games");
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/RE\[W\+R\][^]*B\[hh\]/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});

test("two players go through Soosorv's steps, and a forbidden point is refused", async ({ page }) => {
  await page.goto("");
  await press(page, "Two players");
  await page.getByLabel(/^Rule/).selectOption("renju");
  await page.getByLabel("Opening rule").selectOption("soosorv-8");
  await press(page, "Start");
  const pick = async (...names: string[]) => {
    await expect(page.getByRole("button", { name: `Confirm 0/${names.length}` })).toBeVisible();
    for (const name of names) await point(page, name).click();
    await press(page, /^Confirm/);
  };
  await pick("h8", "h9", "j10");
  await press(page, "Swap");
  await pick("a1");
  await press(page, "Stay");
  await pick("i8", "b2");
  await pick("i8");
  await expect(status(page)).toContainText("White to move");
  for (const name of ["a3", "j11", "a15"]) await move(page, name);
  await expect(point(page, "j8")).toHaveAccessibleName("j8, is forbidden: double three");
  await move(page, "j8");
  await expect(page.getByRole("alert")).toContainText("j8 is forbidden");
  await expect(stones(page)).toHaveCount(8);
});

test("Connect6 is played a stone at a time, and resumed in mid-turn", async ({ page }) => {
  await page.goto("");
  await page.getByLabel(/^Rule/).selectOption("connect6");
  await press(page, "Start");
  await expect(page.getByRole("gridcell")).toHaveCount(361);
  await move(page, "j10");
  await expect(status(page)).toContainText("Black to place two stones");
  await move(page, "a1");
  await expect(status(page)).toContainText("Black to place one stone");
  await page.reload();
  await move(page, "s19");
  await expect(stones(page)).toHaveCount(7);
  await press(page, "Undo");
  await expect(stones(page)).toHaveCount(3);
});

test("a position is opened by its link, searched, branched, set up and proved", async ({ page }) => {
  await page.goto("#/h8i9?rule=renju&size=19");
  await expect(page.getByRole("gridcell")).toHaveCount(361);
  await press(page, "Search");
  await expect(page.locator(".sign")).toHaveCount(4);
  await press(page, "Stop");
  await press(page, "Back");
  await expect(stones(page)).toHaveCount(1);
  await point(page, "s19").click();
  await expect(page.locator(".variation .variation")).toContainText("s19");
  await expect(page).toHaveURL(/#\/h8s19\?rule=renju&size=19$/);

  await paste(page, "https://www.gomocalc.com/#/h8a1i9b1");
  await expect(stones(page)).toHaveCount(4);
  await press(page, "Black");
  await point(page, "h9").click();
  await expect(page).toHaveURL(/start=h8i9h9\/a1b1\/b$/);
  await page.reload();
  await expect(stones(page)).toHaveCount(5);
  await press(page, "Prove");
  await expect(page.getByText("Black wins against every defence")).toBeVisible();
  await press(page, "Browse");
  await press(page, "Play White");
  await expect(stones(page)).toHaveCount(6);
  await move(page, "o15");
  await expect(stones(page)).toHaveCount(8);
});

test("a review shows the mistake, and accepts a better move", async ({ page }) => {
  await page.goto("#review");
  await paste(page, "h8 a1 i8 a2 j8 a3 k8 a4 o1");
  await press(page, /^9\. Black o1.*missed win/);
  await press(page, "Try again");
  await move(page, "o15");
  await expect(status(page)).toContainText("There is a better one");
  await move(page, "g8");
  await expect(status(page)).toContainText("Well found");
  await page.getByRole("slider").fill("2");
  await expect(stones(page)).toHaveCount(2);
});

test("a puzzle is solved, an opening is played from, and a library is browsed", async ({ page }) => {
  const [puzzle] = JSON.parse(readFileSync("src/learn/puzzles.json", "utf8")) as [{ pv: string[] }];
  await page.goto("#learn");
  await move(page, "a1");
  await expect(status(page)).toContainText("No win was found after a1");
  for (const name of puzzle.pv.filter((_, ply) => ply % 2 === 0)) {
    const before = await stones(page).count();
    await move(page, name);
    await expect(stones(page)).not.toHaveCount(before);
  }
  await expect(status(page)).toContainText("Solved");

  await press(page, "Library");
  await page.getByLabel("Open a file").setInputFiles(`${GAMES}/tree.lib`);
  await press(page, /^h8/);
  await expect(page.locator(".comment")).toContainText("天元");

  await press(page, "Openings");
  await expect(page.locator(".thumbnails button")).toHaveCount(26);
  await press(page, "Hogetsu");
  await press(page, "Play Black");
  await expect(stones(page)).toHaveCount(4);
  await openTab(page, "Learn");
  await press(page, "Puzzles");
  await expect(page.getByText(/^1 of \d+ solved/)).toBeVisible();
});
