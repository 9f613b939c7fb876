// The page must not mislead: by a guess, by a control that moves, or by what it drops or hides.

import assert from "node:assert/strict";

import { answerTruthfully, assertInSight, assertSolved, coloursAfter, DESKTOP } from "./harness.js";
import { listedMoves, openLink, pageTest, paste, PHONE, press, SCRAMBLE, sees } from "./harness.js";
import { settled, shown, SUPERFLIP, TWISTED } from "./harness.js";

/** R2 and R4 are swapped, and a swap of U6 and R8 would explain it too. */
const MISPAINTED = "BWBBWWYWWRYOBRYYOGRGGRGOOGOWOBBYBGRORRBROGYYGWOWGBWYYR";
const REAL = "BWBBWWYWWRBOYRYYOGRGGRGOOGOWOBBYBGRORRBROGYYGWOWGBWYYR";

const facelets = (page, selector) =>
  page
    .locator(selector)
    .evaluateAll((all) => all.map((each) => Number(each.dataset.facelet)).sort((a, b) => a - b));

async function run(page, program) {
  await page.getByLabel("A statement").fill(program);
  await press(page, "Run");
  await page.locator("#running").waitFor({ state: "hidden" });
}

/** Two clicks on one spot, with just time between them for the page to change. */
async function clickTwice(page, selector, changed) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  // The page reads the time from its events. Here it stands still, however slow the machine is.
  await page.evaluate(() =>
    Object.defineProperty(MouseEvent.prototype, "timeStamp", { value: 0, configurable: true }),
  );
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.locator(changed).waitFor({ state: "attached" });
  await settled(page);
  await page.evaluate(() => document.addEventListener("click", () => (window.wasClicked = true)));
  await page.mouse.click(x + width / 2, y + height / 2);
  assert.equal(await page.evaluate(() => window.wasClicked), undefined, `after ${selector}`);
  await page.reload();
  await settled(page);
}

pageTest("where several repairs fit, the real cube decides", PHONE, async (page) => {
  await openLink(page, `cube=${MISPAINTED}&tab=paint`);
  await page.reload();
  await sees(page, "finding", /^What colour is the .* sticker of the \w+ face on your real cube\?/);
  assert.doesNotMatch(
    await page.locator("#fault").innerText(),
    /\b[URFDLB]{1,3}\d|\b[URFDLB]{2,3}\b|Repair/,
  );
  await assertInSight(page, "#fault .asked", "#fault .suspect", "#finding", "#answers");
  assert.ok((await answerTruthfully(page, REAL)) <= 3);
  await sees(page, "finding", "top middle sticker of the right face is blue, not yellow");
  assert.deepEqual(await facelets(page, "#fault .suspect"), [28, 30]);
  await press(page, "Repair");
  assert.equal(await shown(page), REAL);
});

pageTest("a corner that really is twisted is told from a slip", DESKTOP, async (page) => {
  await paste(page, TWISTED);
  assert.ok(await page.locator("#solve").isDisabled());
  const painted = await shown(page);
  await answerTruthfully(page, coloursAfter("R4"));
  await sees(page, "finding", "a slip in painting");
  await press(page, "Ask again");
  await answerTruthfully(page, painted);
  await sees(page, "finding", /Any one repair will do.*Twist the top front right corner/);
  await press(page, "Ask again");
  await page.locator("#sure").press("Enter");
  await sees(page, "finding", "the cube itself is wrong");
  assert.deepEqual(await facelets(page, "#net .suspect"), [8, 20, 27]);
  await page.locator("#repair").press("Enter");
  assertSolved(await shown(page));
});

pageTest(
  "what no cube can do, and too many moves to step through, are refused",
  DESKTOP,
  async (page) => {
    await paste(page, "(1,3,9,7)");
    await sees(page, "text-result", "No cube can do this");
    await paste(page, "(R U)251", "Step through");
    await sees(page, "text-result", "too many moves");
    assertSolved(await shown(page));
    await press(page, "Console", "tab");
    await run(page, "cube = (1,3,9,7)");
    await sees(page, "log", "No cube can do this");
  },
);

pageTest("a double click reaches one control", PHONE, async (page) => {
  await paste(page, MISPAINTED);
  await answerTruthfully(page, REAL);
  await clickTwice(page, "#repair", "#fault[hidden]");
  await clickTwice(page, "#solve", "#player:not([hidden])");
  await sees(page, "move-count", "Move 1 of");
  await clickTwice(page, "#close-player", "#player[hidden]");
  assert.equal(await shown(page), REAL);
});

pageTest("after a cross comes a whole solution", DESKTOP, async (page) => {
  await paste(page, SCRAMBLE);
  await page.locator("#cross").check();
  await press(page, "Solve");
  await sees(page, "plan-title", "cross");
  await page.locator("#moves button").last().click();
  await press(page, "Next");
  await sees(page, "move-hint", "Solve again for the rest");
  await press(page, "Solve");
  await sees(page, "plan-title", /^Solution: \d\d moves/);

  await page.locator("#cross").check();
  await press(page, "Paint", "tab");
  await paste(page, REAL);
  await press(page, "Solve it");
  await sees(page, "plan-title", /^Solution: \d\d moves/);
});

pageTest("neither a search nor turns vanish in silence", DESKTOP, async (page) => {
  await paste(page, SUPERFLIP);
  await paste(page, "R U", "Step through");
  await page.getByLabel("Optimal").check();
  await press(page, "Solve");
  await page.locator("#working .spinner").waitFor();
  await press(page, "Next");
  await sees(page, "notice", /search.*stopped/);

  await press(page, "Reset");
  await press(page, "Console", "tab");
  await page
    .getByLabel("A statement")
    .fill("cube = F; order(sym(9)); len(subgroup_classes(sym(9)))");
  await press(page, "Run");
  await press(page, /^U:/);
  await press(page, "Stop");
  await sees(page, "notice", "Undo brings them back");
  await press(page, "Undo");
  assert.equal(await shown(page), coloursAfter("U"));
});

pageTest(
  "the console takes the keys, pasted lines and a link, and has room",
  DESKTOP,
  async (page) => {
    await openLink(
      page,
      `cube=${coloursAfter("R4")}&program=${encodeURIComponent("a = R U R’ U′\n\norder(a) * 111")}`,
    );
    await press(page, "Run");
    await sees(page, "log", "666");
    await page.keyboard.type("ru");
    await press(page, "cayley_graph(sym(3))");
    await page.keyboard.type("f");
    assert.equal(await page.getByLabel("A statement").inputValue(), "ruf");
    assertSolved(await shown(page));

    await page.locator("#log svg").waitFor();
    await run(page, "explain(order(rubik))");
    const room = await page
      .locator("#log")
      .evaluate((log) => [
        log.scrollWidth - log.clientWidth,
        ...[...log.children].map((entry) => Math.max(0, entry.offsetHeight - log.clientHeight)),
      ]);
    assert.deepEqual(room.slice(0, 3), [0, 0, 0]);

    await press(page, "2×2×2");
    await run(page, "order(a) * 7; order(R U) * 101");
    await sees(page, "log", /42\s*1,515/);
  },
);

pageTest(
  "Back says how to undo, and Play then goes on from there",
  { reducedMotion: "no-preference" },
  async (page) => {
    await paste(page, "R U F", "Step through");
    await page.locator("#moves button").last().click();
    await press(page, "Next");
    await press(page, "Back");
    await sees(page, "move", /F'\s*To undo move 3 of 3\s*Turn the front face anticlockwise/);
    await press(page, "Next");
    const counts = await page.evaluate(async () => {
      const [count, seen] = [document.getElementById("move-count"), []];
      const finished = new Promise((resume) => {
        const record = () =>
          seen.push(count.textContent) && count.textContent === "Finished" && resume();
        new MutationObserver(record).observe(count, { childList: true });
      });
      for (const id of ["back", "play"]) document.getElementById(id).click();
      await finished;
      return seen;
    });
    assert.deepEqual(counts, ["To undo move 3 of 3", "Finished"]);
  },
);

pageTest(
  "on a phone, errors, notices and cycles are in sight and in one piece",
  PHONE,
  async (page) => {
    await paste(page, `${SCRAMBLE} ${SCRAMBLE} Q ${SCRAMBLE}`);
    await assertInSight(page, "#text-result mark");
    const [mark, caret] = await Promise.all(
      ["mark", "mark span"].map((part) => page.locator(`#text-result ${part}`).boundingBox()),
    );
    assert.equal(await page.locator("#text-result mark").textContent(), "^Q");
    assert.ok(
      Math.abs(caret.x - mark.x) < 1 && caret.y > mark.y && caret.y < mark.y + 1.5 * mark.height,
    );

    await openLink(page, `cube=${REAL}&moves=Q`);
    await assertInSight(page, "#notice .error");

    await press(page, "Group", "tab");
    await page.locator("#cycles button").last().click();
    await assertInSight(page, "#element .near .lit");
    await press(page, "Console", "tab");
    await run(page, "cycles(cube)");
    await sees(page, "log", /\d\d/);
    for (const [tab, id] of [
      ["Console", "log"],
      ["Group", "cycles"],
    ]) {
      await press(page, tab, "tab");
      const lines = await page.locator(`#${id}`).evaluate((element) => {
        const [walker, counts] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
        while (walker.nextNode()) {
          for (const { index } of walker.currentNode.data.matchAll(/\d\d/g)) {
            const range = new Range();
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + 2);
            counts.push(new Set([...range.getClientRects()].map(({ y }) => y)).size);
          }
        }
        return counts;
      });
      assert.deepEqual(new Set(lines), new Set([1]));
    }
  },
);

pageTest(
  "a turned cube is explained, and a 2x2x2 shows its painted neighbours",
  DESKTOP,
  async (page) => {
    await press(page, "Group", "tab");
    await paste(page, "y");
    await sees(page, "order", "4");
    await sees(page, "regripped", "even a solved cube need not be the identity");

    await press(page, "2×2×2");
    await paste(page, "R U");
    await press(page, "Paint", "tab");
    const rim = await page
      .locator("#easel .rim i")
      .evaluateAll((all) => all.map((each) => each.dataset.colour));
    const colours = await shown(page);
    assert.deepEqual(
      rim,
      [2, 3, 4, 6, 12, 13, 17, 19].map((place) => colours[place]),
    );
  },
);

pageTest("a reload keeps the settings, and a link can be undone", DESKTOP, async (page) => {
  await paste(page, "R U", "Step through");
  await page.getByLabel("Speed").fill("0");
  await page.getByLabel("Minkwitz").first().check();
  await page.getByText("Keyboard").click();
  await page.getByLabel("Letter keys turn the cube").uncheck();
  await page.reload();
  await settled(page);
  assert.equal(await page.getByLabel("Speed").inputValue(), "0");
  assert.ok(await page.getByLabel("Minkwitz").first().isChecked());
  assert.ok(!(await page.locator("#letter-keys").isChecked()));

  await press(page, "Next");
  await openLink(page, `cube=${REAL}`);
  await press(page, "Undo");
  assert.equal(await shown(page), coloursAfter("R"));
  assert.deepEqual(await listedMoves(page), ["R", "U"]);
});
