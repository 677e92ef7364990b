/** Measures the time from a Backspace on a closer to its repair, in a file of 10,000 lines: `npm run bench`. */

import { setTimeout as sleep } from "node:timers/promises";
import { Editor } from "./editor.ts";

const WARM_UP_COUNT = 10;
const SAMPLE_COUNT = 100;
const createFunction = (index: number) =>
  `int f${index}(int a) {\n  if (a > ${index}) {\n    return g("text", a);\n  }\n}\n`;

const editor = await Editor.start();
try {
  const functions = Array.from({ length: 2000 }, (_, index) => createFunction(index));
  await editor.open("c", functions.join(""));
  await editor.page.evaluate(() =>
    addEventListener("keydown", () => Object.assign(globalThis, { keyTime: Date.now() }), true),
  );
  // The deletion's own change event shows how much of the time is the editor's.
  const samples = { deletion: [] as number[], repair: [] as number[] };
  for (let index = 0; index < WARM_UP_COUNT + SAMPLE_COUNT; index++) {
    await editor.evaluate(
      (vscode, line) => {
        const active = vscode.window.activeTextEditor;
        if (!active) return;
        const { end } = active.document.lineAt(line).range;
        active.selection = new vscode.Selection(end, end);
        active.revealRange(active.selection);
        // The change event of the repair reaches the extension host after the window has applied it.
        const { promise, resolve } = Promise.withResolvers<[number, number]>();
        let deletionTime = 0;
        const listener = vscode.workspace.onDidChangeTextDocument(({ contentChanges }) => {
          deletionTime ||= Date.now();
          if (!contentChanges[0]?.text) return;
          listener.dispose();
          resolve([deletionTime, Date.now()]);
        });
        Object.assign(globalThis, { changeTimes: promise });
      },
      index * 90 + 3,
    );
    await editor.waitForServer();
    await sleep(300);
    await editor.press("Backspace");
    const [deletionTime, repairTime] = await editor.evaluate(() => Reflect.get(globalThis, "changeTimes"));
    const keyTime = await editor.page.evaluate<number>("keyTime");
    samples.deletion.push(deletionTime - keyTime);
    samples.repair.push(repairTime - keyTime);
  }
  for (const [name, durations] of Object.entries(samples)) {
    const sorted = durations.slice(WARM_UP_COUNT).sort((first, second) => first - second);
    console.log(
      `${name}: median ${sorted[SAMPLE_COUNT / 2]} ms, 95th percentile ${sorted[SAMPLE_COUNT * 0.95 - 1]} ms`,
    );
  }
} finally {
  await editor.stop();
}
