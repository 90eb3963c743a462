// What a user does in one VS Code window, by mouse and keyboard.
import { setTimeout as pause } from 'node:timers/promises';

export const PATIENCE = 60_000;

/** Polls until `look` gives something truthy, and returns that. */
export async function until(look, what) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(50)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}

const exactly = (text) =>
  text instanceof RegExp ? text : new RegExp(`^${text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}$`);

const appears = (locator, timeout) =>
  locator.waitFor({ timeout }).then(
    () => true,
    () => false,
  );

export function workbench(page) {
  const named = (rows, name) => rows.filter({ has: page.locator('.label-name', { hasText: exactly(name) }) }).first();
  const quickInput = page.locator('.quick-input-widget');
  const box = quickInput.locator('.quick-input-box input');
  const quickRows = quickInput.locator('.quick-input-list .monaco-list-row');
  const editor = page.locator('.editor-group-container.active .editor-instance .monaco-editor').first();
  const explorerRow = (name) => named(page.locator('.explorer-folders-view .monaco-list-row'), name);

  /** An editor takes the focus a moment after its tab or file is clicked, which closes any prompt opened meanwhile. */
  const editorFocused = () => editor.locator(':focus').waitFor({ state: 'attached' });
  /** A webview reports its focus by a poll every 250 ms. A late report would undo the next click on another group. */
  const focusReported = () =>
    page.waitForFunction(
      () =>
        !document.activeElement?.matches('iframe.webview') ||
        !document.querySelector('.editor-group-container.active .editor-instance .monaco-editor'),
    );

  const vs = {
    page,
    editor,
    quickInput,
    explorerRow,
    tab: (name) => named(page.locator('.tabs-container .tab'), name),
    ready: () => page.locator('.explorer-folders-view .monaco-list-row').first().waitFor(),
    async reload() {
      await Promise.all([page.waitForEvent('load'), vs.command('Developer: Reload Window')]);
      await vs.ready();
    },
    screenshot: (path) => page.screenshot({ path }),

    /** An open menu never gains items, so it is opened again until the extension's are there. */
    async menu(target, item) {
      await focusReported();
      const entry = page.locator('.monaco-menu .action-label[aria-label]').filter({ hasText: exactly(item) });
      await until(async () => {
        await target.click({ button: 'right' });
        if (await appears(entry, 3000)) return true;
        return page.keyboard.press('Escape');
      }, `the menu item ${item}`);
      // Menus ignore a mouse-up in their first 100 ms.
      await until(async () => {
        await entry.click({ delay: 200, timeout: 3000 }).catch(() => {});
        return !(await entry.isVisible());
      }, 'the menu to close');
    },
    /** The title bar's buttons are replaced at each change of focus, which can lose a click, so `outcome` must appear. */
    titleButton: (name, outcome) =>
      until(async () => {
        await page.locator('.editor-group-container.active').getByRole('button', { name }).click();
        if (await appears(outcome, 5000)) return true;
        console.warn(`A click on ${name} was lost.`);
        return page.keyboard.press('Escape');
      }, `the button ${name}`),
    explorerMenu: (name, item) => vs.menu(explorerRow(name), item),

    /** Waits for the prompt with this in its title. */
    prompt: (title) => quickInput.locator('.quick-input-title:visible', { hasText: title }).waitFor(),
    async pickItems() {
      await quickRows.first().waitFor();
      return quickRows.allInnerTexts();
    },
    /** Long lists draw only their visible rows, so `filter` is typed first. */
    async pick(label, filter = typeof label === 'string' ? label : '') {
      await box.fill(filter);
      await named(quickRows, label).click();
    },
    async input(text) {
      await box.fill(text);
      await page.keyboard.press('Enter');
    },
    /** Runs a palette entry by its whole title. Like a menu, an open palette never gains the extension's entries. */
    async command(title) {
      await focusReported();
      await until(async () => {
        await page.locator('.part.statusbar').focus();
        await page.keyboard.press('F1');
        await box.fill(`>${title}`);
        return (await appears(named(quickRows, title), 3000)) || page.keyboard.press('Escape');
      }, `the command ${title}`);
      await named(quickRows, title).click({ noWaitAfter: true });
    },
    /** Answers the save dialog: with the name that it offers, or with another in the same folder. */
    async saveAs(title, name) {
      await vs.prompt(title);
      const offered = await until(async () => /^\/.*\.\w+$/.exec(await box.inputValue())?.[0], 'a file name');
      await quickRows.first().waitFor();
      if (name) await box.fill(offered.replace(/[^/]*$/, () => name));
      await quickInput.getByRole('button', { name: 'OK', exact: true }).click();
    },

    /** Brings an open file to the front. */
    async showFile(name) {
      await focusReported();
      await vs.tab(name).click();
      await editorFocused();
    },
    async openFile(name) {
      await focusReported();
      await explorerRow(name).dblclick();
      await named(page.locator('.editor-group-container.active .tab.active'), name).waitFor();
      await editor.locator('.view-line').first().waitFor();
      await editorFocused();
    },
    /** Moves the cursor of the active editor. Lines and columns count from 1. */
    async goTo(line, column = 1) {
      await editorFocused();
      await page.keyboard.press('Control+g');
      await box.fill(`:${line}:${column}`);
      await quickRows.filter({ hasText: `line ${line}` }).click();
      await quickInput.waitFor({ state: 'hidden' });
      await page.locator('[id="status.editor.selection"]', { hasText: `Ln ${line}, Col ${column}` }).waitFor();
      await editorFocused();
    },
    /** Rests the mouse on a place in the active editor until its hover holds `text`, and returns the hover. */
    async hover(line, column, text) {
      await vs.goTo(line, column);
      const hover = editor.locator('.monaco-hover:visible', { hasText: text }).first();
      await until(async () => {
        const cursor = editor.locator('.cursors-layer .cursor').first();
        const { x, y, height } = await cursor.evaluate((element) => element.getBoundingClientRect().toJSON());
        await page.mouse.move(0, 0);
        await page.mouse.move(x + 3, y + height / 2, { steps: 3 });
        return appears(hover, 5000);
      }, `a hover with ${text}`);
      return hover;
    },
    async quickFix(line, column, title) {
      await vs.goTo(line, column);
      await page.keyboard.press('ControlOrMeta+.');
      const row = page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
      // An overlay blocks the pointer until the mouse moves.
      await row.hover({ force: true });
      await row.click();
    },
    /** The labels of the rows on view in Problems, which is opened if need be. */
    async problems() {
      const view = page.locator('.markers-panel');
      if (!(await view.isVisible())) await page.locator('[id="status.problems"]').click();
      await view.waitFor();
      return view.locator('.monaco-list-row').evaluateAll((rows) => rows.map((row) => row.ariaLabel));
    },
    /** Waits for a notification, and returns it. In a burst of them, the later ones get no toast and go to the centre. */
    async notification(text) {
      const item = page.locator('.notification-list-item:visible', { hasText: text }).first();
      await until(async () => {
        if (await appears(item, 5000)) return true;
        console.warn(`No toast with ${text} yet.`);
        await page.locator('[id="status.notifications"]').click();
        return appears(item, 1000);
      }, `a notification with ${text}`);
      return item;
    },

    /** The frame of the webview on view that holds `selector`. */
    webview: (selector = '#root *') =>
      until(async () => {
        for (const frame of page.frames().filter((candidate) => candidate.parentFrame()?.parentFrame())) {
          const holds = async () =>
            (await (await frame.frameElement()).getAttribute('id')) === 'active-frame' &&
            (await (await frame.parentFrame().frameElement()).isVisible()) &&
            (await frame.locator(selector).count()) > 0;
          // A frame may be replaced while it is looked at.
          if (await holds().catch(() => false)) return frame;
        }
        return undefined;
      }, `a webview with ${selector}`),

    /** Trains from the Explorer, and returns the panel's frame once the run has ended. */
    async train(name, target) {
      await vs.explorerMenu(name, 'Train Logistic Regression');
      await vs.prompt(`Train on ${name}`);
      await (target === undefined ? page.keyboard.press('Enter') : vs.pick(target));
      return vs.webview(`body:has-text(${JSON.stringify(name)}) main:not([aria-busy="true"])`);
    },
  };
  return vs;
}
