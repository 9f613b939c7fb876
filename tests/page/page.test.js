import assert from "node:assert/strict";

import axe from "axe-core";

import { isFirefox } from "./browser.js";
import { assertSolved, coloursAfter, DESKTOP, pageTest, paste, PHONE } from "./harness.js";
import { inPaintingOrder, listedMoves, press, SCRAMBLE, sees, settled, shown } from "./harness.js";
import { answerTruthfully, assertInSight, SUPERFLIP, TWISTED } from "./harness.js";

/** Presses a key until the focus is on `selector`. */
async function tabTo(page, selector, key = "Tab") {
  for (let presses = 0; presses < 40; presses += 1) {
    if (await page.locator(`${selector}:focus`).count()) return;
    await page.keyboard.press(key);
  }
  assert.fail(`${key} does not reach ${selector}`);
}

pageTest(
  "a 3x3x3 in the Japanese scheme is painted, solved and followed",
  DESKTOP,
  async (page) => {
    const colours = coloursAfter(SCRAMBLE, { scheme: "WRGBOY" });
    await press(page, "Paint my cube");
    await sees(page, "painted", "48 stickers left");
    await sees(page, "hold", "The green centre faces you, with white on top.");
    for (const face of inPaintingOrder(colours)) {
      for (const colour of new Set(face)) {
        await page.locator(`#palette [data-colour=${colour}]`).click();
        for (const place of [...face.keys()].filter((each) => face[each] === colour)) {
          await page.locator("#canvas button").nth(place).click();
        }
      }
      await press(page, "Next face");
    }
    assert.equal(await shown(page, "solid"), colours);
    assert.deepEqual(
      await page.locator("#palette :visible small").allInnerTexts(),
      Array(6).fill("9/9"),
    );

    await press(page, "Solve it");
    await sees(page, "move-words", /^Turn the \w+ face/);
    assert.equal(await page.locator("#solid .sticker:not(.dimmed)").count(), 21);
    const moves = await listedMoves(page);
    assert.ok(moves.length <= 20);
    assertSolved(coloursAfter(`${SCRAMBLE} ${moves.join(" ")}`));
    for (const move of moves) {
      assert.equal(await page.locator("#move-name").innerText(), move);
      await press(page, "Next");
    }
    await sees(page, "move-words", "Solved!");
    assertSolved(await shown(page, "solid"));
  },
);

const TOUCH = { ...PHONE, skip: isFirefox && "its driver's taps do not reach the stickers" };

pageTest("a 2x2x2 is painted, solved and followed by touch on a phone", TOUCH, async (page) => {
  const colours = coloursAfter("R U F' L2 D B R'", { group: "pocket", scheme: "KRGYPB" });
  await press(page, "2×2×2");
  await press(page, "Paint my cube");
  await page.getByLabel("More colours").check();
  for (const face of inPaintingOrder(colours)) {
    for (const [place, colour] of face.entries()) {
      await page.locator(`#palette [data-colour=${colour}]`).tap();
      await page.locator("#canvas button").nth(place).tap();
    }
    await press(page, "Next face");
  }
  assert.equal(await shown(page), colours);
  await press(page, "Solve it");
  await sees(page, "plan-title", "the fewest possible");
  await assertInSight(page, "#scene", "#transport");
  for (let left = (await listedMoves(page)).length; left > 0; left -= 1) await press(page, "Next");
  assertSolved(await shown(page, "solid"));
});

pageTest("the keyboard alone paints, solves and follows a cube", DESKTOP, async (page) => {
  await tabTo(page, "#start-painting");
  await page.keyboard.press("Enter");
  await tabTo(page, "#canvas button");
  await page.keyboard.type(inPaintingOrder(coloursAfter("R U2 F'")).flat().join("").toLowerCase());
  assert.equal(await shown(page), coloursAfter("R U2 F'"));
  await tabTo(page, "#solve-painted");
  await page.keyboard.press("Enter");
  await page.locator("#next:focus").waitFor();
  for (const key of ["Enter", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await shown(page), coloursAfter("R U2"));
  await tabTo(page, "#play", "Shift+Tab");
  await page.keyboard.press("Space");
  await sees(page, "verdict", "Solved");
});

pageTest("a search leaves the page alive, and can be cancelled", DESKTOP, async (page) => {
  await paste(page, SUPERFLIP);
  await page.getByLabel("Optimal").check();
  await press(page, "Solve");
  await page.locator("#working .spinner").waitFor();
  await press(page, "Console", "tab");
  await press(page, "order(cube)");
  await sees(page, "log", /order\(cube\)\s*2/);
  await press(page, "Cancel");
  await page.getByText("Cancelled.").waitFor();
  assert.ok(await page.locator("#working").isHidden());
  assert.ok(await page.locator("#player").isHidden());
  assert.equal(await shown(page), coloursAfter(SUPERFLIP));

  await press(page, "Solve", "tab");
  await press(page, "Solve");
  await press(page, /^R:/);
  await page.locator("#working").waitFor({ state: "hidden" });
  await page.getByLabel("Minkwitz", { exact: false }).first().check();
  await press(page, "Solve");
  await sees(page, "plan-title", "Solution");
  assertSolved(coloursAfter(`${SUPERFLIP} R ${(await listedMoves(page)).join(" ")}`));
});

pageTest("turns, undo and the address", { reducedMotion: "no-preference" }, async (page) => {
  await press(page, /^R:/);
  for (const key of ["Shift+U", "m", "y"]) await page.keyboard.press(key);
  assert.equal(await shown(page, "solid"), coloursAfter("R U' M y"));
  for (const key of ["Control+z", "Control+z", "Control+Shift+z"]) await page.keyboard.press(key);
  await press(page, "Letters");
  await paste(page, "F’ D2 B", "Step through");
  await press(page, "Next");
  await page.reload();
  assert.equal(await shown(page), coloursAfter("R U' M F'"));
  await sees(page, "move-count", "Move 2 of 3");
  assert.equal(await page.locator("#net [data-facelet='4']").innerText(), "B");

  await press(page, "Scramble");
  assert.equal(await shown(page), coloursAfter(await page.locator("#notice code").innerText()));
  await press(page, "Reset");
  assertSolved(await shown(page));
  await paste(page, "F D 2");
  await sees(page, "text-result", "^");
  await page.goto(`${page.url().split("#")[0]}#cube=<b>`);
  await sees(page, "notice", "The link cannot be read");
});

pageTest(
  "the cube is dragged round, and a turn carries stickers to their places",
  DESKTOP,
  async (page) => {
    const centre = (facelet) =>
      page.locator(`#solid [data-facelet='${facelet}']`).evaluate((sticker) => {
        const { x, y, width, height } = sticker.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      });
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const [x, y] = await centre(22);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 60, y, { steps: 3 });
    await page.mouse.up();
    assert.ok((await centre(22))[0] > x + 20);

    // Holds each animation at its end, where the stickers must lie on those that they replace.
    await page.evaluate(() => {
      window.matchMedia = () => ({ matches: false });
      const { animate } = Element.prototype;
      Element.prototype.animate = function (frames) {
        return animate.call(this, { rotate: Array(2).fill(frames.rotate[1]) }, 1e9);
      };
    });
    for (const [key, from, to] of [
      ["r", 20, 2],
      ["u", 18, 9],
      ["Shift+F", 6, 17],
    ]) {
      const target = await centre(to);
      await page.keyboard.press(key);
      await page.locator("#solid").evaluate(async (solid) => {
        while (!solid.getAnimations({ subtree: true }).length)
          await new Promise(requestAnimationFrame);
      });
      assert.ok(distance(await centre(from), target) < 1, key);
      await page.evaluate(() => document.getAnimations().forEach((each) => each.finish()));
      await settled(page);
    }
  },
);

pageTest("the group view, the levels, the cross and the console", DESKTOP, async (page) => {
  await press(page, "Group", "tab");
  await press(page, /^U:/);
  await sees(page, "cycles", "(1,3,9,7)(2,6,8,4)(10,37,28,19)");
  await sees(page, "parity", "odd");
  await paste(page, "R");
  await sees(page, "order", "105");

  await press(page, "Solve level by level");
  await sees(page, "moves", "Level 1");
  await page.getByLabel("Speed").fill("4");
  const fixed = page.locator("#net .fixed");
  const before = await fixed.count();
  await press(page, "Play this level");
  await fixed.nth(before).waitFor();
  const labels = await fixed.evaluateAll((all) => all.map((s) => s.innerText - s.dataset.facelet));
  assert.deepEqual(new Set(labels), new Set([1]), "each fixed sticker is at home");

  await press(page, "Console", "tab");
  await page.getByLabel("A statement").fill('cube = F R; "<i>text</i>"; load("a")');
  await page.keyboard.press("Enter");
  await sees(page, "log", "cannot read or write files");
  assert.equal(await page.locator("#log i").count(), 0);
  assert.equal(await shown(page), coloursAfter("F R"));

  await press(page, "Solve", "tab");
  await page.getByLabel("Colour of the cross").selectOption("yellow");
  await press(page, "Solve");
  await sees(page, "plan-title", "Yellow cross: 2 moves");
  await page.reload();
  await sees(page, "plan-title", "Yellow cross: 2 moves");
});

for (const [name, options] of Object.entries({
  desktop: DESKTOP,
  "a dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  pageTest(
    `every tab fits ${name} and passes axe's checks of accessibility`,
    options,
    async (page) => {
      await page.evaluate(axe.source);
      const audit = async () => {
        // Its preloading of style sheets goes against the page's Content-Security-Policy.
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        assert.deepEqual(
          violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html}`)),
          [],
        );
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          await page.evaluate(() => document.documentElement.clientWidth),
        );
        assert.equal(await page.evaluate(() => innerWidth), options.viewport.width);
      };
      await paste(page, SCRAMBLE, "Step through");
      await press(page, "Next");
      for (const tab of ["Solve", "Group", "Console", "Paint"]) {
        await press(page, tab, "tab");
        if (tab === "Paint") await paste(page, TWISTED);
        await audit();
      }
    },
  );
}

pageTest("a beginner is led through the layers, piece by piece", PHONE, async (page) => {
  await paste(page, coloursAfter(SCRAMBLE, { scheme: "YOGWRB" }));
  await page.getByLabel("Beginner").check();
  await press(page, "Solve");
  await sees(page, "lesson-title", /^1\. The white cross: the white-\w+ edge/);
  await assertInSight(page, "#next", "#lesson");
  const marked = () =>
    page.locator("#net .followed").evaluateAll((all) =>
      all
        .map((each) => each.dataset.colour)
        .sort()
        .join(""),
    );
  for (const step of await page.locator("#moves div").all()) {
    await step.locator("button").first().click();
    await settled(page);
    const colours = (await page.locator("#lesson-title").innerText()).match(
      /: the (\S+) (edge|corner)$/,
    )?.[1];
    if (colours)
      assert.equal(
        await marked(),
        colours
          .split("-")
          .map((name) => name[0].toUpperCase())
          .sort()
          .join(""),
      );
  }
  await page.reload();
  await sees(page, "lesson-states", "States left after this stage: 1,");
  await page.getByLabel("Speed").fill("4");
  await press(page, "Play this step");
  await sees(page, "move-words", "Solved!");
});

for (const size of [4, 5]) {
  pageTest(
    `a cube of ${size} layers is painted, with a slip, and solved`,
    DESKTOP,
    async (page) => {
      const [scramble, group] = ["Rw U2 Fw' L Dw2 B' Uw R2 Lw F Bw2 D' Rw2 U Fw", `cube${size}`];
      const colours = coloursAfter(scramble, { group });
      await press(page, `${size}×${size}×${size}`);
      await press(page, "Paint my cube");
      await page.locator("#canvas button").first().focus();
      const typed = inPaintingOrder(colours).flat();
      typed[1] = typed[1] === "R" ? "O" : "R";
      await page.keyboard.type(typed.join(""));
      await answerTruthfully(page, colours);
      await press(page, "Repair");
      assert.equal(await shown(page), colours);
      await press(page, "Solve it");
      await sees(page, "plan-title", "Solution");
      assertSolved(coloursAfter(`${scramble} ${(await listedMoves(page)).join(" ")}`, { group }));
      await page.locator("#moves button").last().click();
      await press(page, "Next");
      await sees(page, "move-words", "Solved!");
    },
  );
}

pageTest(
  "the algorithms of a case are listed, whatever its blank stickers are",
  DESKTOP,
  async (page) => {
    await paste(page, "R U R' U R U2 R'");
    await press(page, "Paint", "tab");
    await page.getByText("Algorithms for this case").click();
    await press(page, "Rub out");
    for (const facelet of [9, 10, 11, 18, 19, 20, 27, 28, 29, 36, 37, 38, 0, 2, 6, 8]) {
      await page
        .locator(`#net [data-facelet='${facelet}']:not([data-colour=W])`)
        .evaluateAll((all) => all[0]?.click());
    }
    await page.getByLabel("The moves to use").fill("R U");
    await press(page, "Find");
    await sees(page, "case-status", "12 algorithms");
    await press(page, /^R U2 R' U' R U' R'\s*7$/);
    await page.locator("#moves button").last().click();
    await press(page, "Next");
    assert.match(await shown(page), /^W{9}___R{6}___G{6}Y{9}___O{6}___B{6}$/);
  },
);
