import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import test from "node:test";
import { chromium } from "playwright-core";
import { serve } from "./server.js";

/** With SCREENSHOTS set to a folder, `shot` saves the page there. Any script error or foreign request fails the test. */
async function open(t, url, options) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const [page, faults] = [await browser.newPage({ viewport: { width: 1100, height: 900 }, ...options }), []];
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 180_000));
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  page.on("request", (request) => request.url().includes(new URL(url).host) || faults.push(request.url()));
  t.after(() => browser.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(url);
  const press = (name) => page.getByRole("button", { name, exact: true }).last().click();
  return {
    page,
    press,
    see: (text) => page.getByText(text).first().waitFor(),
    go: (name) => page.getByRole("link", { name, exact: true }).click(),
    shot: (name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` }),
    async ask(question) {
      await page.getByLabel("Question").fill(question);
      await page.keyboard.press("Enter");
    },
    async run(sql) {
      await press("Edit the SQL");
      await page.getByLabel("SQL", { exact: true }).fill(sql);
      await press("Run");
      await page.locator("pre.sql", { hasText: sql }).waitFor();
    },
  };
}

test("a newcomer goes from no database to a chart and a saved correction", async (t) => {
  const link = await serve(t, "To connect");
  const { page, press, see, go, shot, ask, run } = await open(t, link);
  await page.getByLabel("Address").fill("none.db");
  await press("Test the connection");
  await see("There is no database file");
  await page.getByLabel("Address").fill("pets.db");
  await page.keyboard.press("Enter");
  await see("Reached pets on SQLite, with 1 table.");
  await shot("set-up");
  await page.keyboard.press("Enter");
  await press("How many pets are there?");
  await see("The number of pets is 3.");
  await see("Understood as: Number of pets");

  await ask("Show the name and age of all pets.");
  await page.getByRole("img", { name: "bar chart of age by name" }).waitFor();
  await press("age");
  assert.deepEqual(await page.locator("table.result td:first-child").allTextContents(), ["Kit", "Rex", "Tom"]);
  for (const [sql, kind] of [
    ["SELECT '202' || id || '-01' AS month, age FROM pets", "line"],
    ["SELECT age * 1.5 AS weight, age FROM pets", "scatter"],
  ]) {
    await run(sql);
    await page.getByRole("img", { name: `${kind} chart` }).waitFor();
  }
  const many = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 150)";
  await run(`${many} SELECT '<img src=x onerror=alert(1)>' AS a, '=1+1' AS b, 2033735037361704962 AS c FROM n`);
  await see("Only the first 100 rows");
  assert.deepEqual(await page.locator("table.result tr:first-child td").allTextContents(), [
    "<img src=x onerror=alert(1)>",
    "=1+1",
    "2033735037361704962",
  ]);
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download CSV")]);
  const lines = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n");
  assert.deepEqual([lines.length, lines[1]], [151, "<img src=x onerror=alert(1)>,'=1+1,2033735037361704962"]);

  await press("Edit the SQL");
  await page.getByLabel("SQL", { exact: true }).fill("DELETE FROM pets");
  await press("Run");
  await see("Only read-only queries can run");
  await page.getByLabel("SQL", { exact: true }).fill("SELECT name, age FROM pets ORDER BY age");
  await press("Save as the right query");
  await see("Correction saved");
  await go("Memory");
  await page.locator(".example", { hasText: "ORDER BY age" }).waitFor();
  await shot("memory");
  await go("Activity");
  await page.getByText("How many pets are there?").click();
  await see("Writing SQL");
  await shot("activity");
  await go("Ask");
  await page.getByLabel("Show the SQL before it runs").check();
  await ask("What is the maximum age of the pets?");
  await see("Not run yet");
  await press("Approve and run");
  await page.locator(".figure", { hasText: "9" }).waitFor();
  await page.getByLabel("Effort").selectOption("thorough");
  await ask("Which pets are older than the average pet?");
  await press("Stop");
  await see("Stopped.");
});

test("only the owner connects a server, picks its schemas, and never gets the password back", async (t) => {
  const home = `${process.env.ROWCALL_HOME}-2`;
  const link = await serve(t, "To connect", { ROWCALL_HOME: home });
  const [{ page, press, see, go }, replies] = [await open(t, new URL(link).origin), []];
  page.on("response", (response) => replies.push(response.text().catch(() => "")));
  await page.getByLabel("Address").fill(process.env.POSTGRES);
  await page.getByLabel("paste the link").fill("a guess");
  await press("Test the connection");
  await see("printed in your terminal.");
  await page.getByLabel("paste the link").fill(link);
  await press("Test the connection");
  await page.getByLabel("private (1)").uncheck();
  await press("Use this database");
  await go("Schema");
  await see("1 table in PostgreSQL");
  assert(!(await Promise.all(replies)).join().includes("s3cr"));
  assert.equal(statSync(`${home}/connections.json`).mode & 0o077, 0);
  const again = new URL(await serve(t, "To connect", { ROWCALL_HOME: home })).origin;
  assert.equal((await (await fetch(`${again}/schema`)).json()).tables[0].name, "shop.items");
});

test("the demo works on a dark phone, behind a key", async (t) => {
  const link = await serve(t, "To connect", {
    ROWCALL_HOME: `${process.env.ROWCALL_HOME}-3`,
    ROWCALL_API_KEY: "a key/+",
  });
  const { page, press, see, go, shot, ask } = await open(t, new URL(link).origin, {
    viewport: { width: 375, height: 740 },
    colorScheme: "dark",
  });
  const fits = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await page.getByLabel("API key").fill("a key/+");
  await page.keyboard.press("Enter");
  await press("Open the demo");
  await see("How many customers are there?");
  await shot("phone-welcome");
  await ask("How many customers are there for each segment?");
  await page.getByText("How this was worked out").click();
  await see("Choosing tables");
  await fits();
  await page.evaluate(() => scrollTo(0, 0));
  await shot("phone-answer");
  await go("Schema");
  await page.getByLabel("Search tables").fill("payment method");
  await see("found");
  await page.getByText("pymt_txn").click();
  await see("The mappings");
  await fits();
  await shot("phone-schema");
});

test("a key that only asks is offered nothing that changes memory", async (t) => {
  const env = { ROWCALL_HOME: `${process.env.ROWCALL_HOME}-5`, ROWCALL_API_KEYS: "bo:ask:key-1" };
  const { page, see, go, ask } = await open(t, await serve(t, "Listening", env, "--demo"));
  await page.getByLabel("API key").fill("key-1");
  await page.keyboard.press("Enter");
  await ask("How many customers are there?");
  await see("Download CSV");
  assert.equal(await page.getByRole("button", { name: /^(Right|Wrong)$/ }).count(), 0);
  await go("Activity");
  await see("· bo");
});

test("an unclear question is settled with one click", async (t) => {
  writeFileSync("terms.yaml", "glossary: {least span: MIN of pets.age, greatest span: MAX of pets.age}");
  const { press, see, ask } = await open(t, await serve(t, "Ready", {}, "--db", "pets.db", "--mappings", "terms.yaml"));
  await ask("What is the span of the pets?");
  await press("span is greatest span: MAX of pets.age");
  await see("Edit the SQL");
});
