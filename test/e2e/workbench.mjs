// What a user does in one VS Code window, by mouse and keyboard. Each step waits for a state and then acts once, so a
// lost click fails its test.
import { setTimeout as pause } from 'node:timers/promises';

export const PATIENCE = 60_000;

/** Polls until `look` gives something truthy, and returns that. It must only look, and never act. */
export async function until(look, what) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(50)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}

const exactly = (text) =>
  text instanceof RegExp ? text : new RegExp(`^${text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}$`);

/** The workbench's own delays, in milliseconds. */
const MENU_IGNORES_CLICKS = 100;
const BRACKET_MATCHING = 50;
const LIGHT_BULB_SEARCH = 250;
const TOOLBAR_REDRAW = 300;
const TOAST_BURST = 800;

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
  /** A page's timers fire in order, so however busy the machine is, this outlasts any as long that began before it. */
  const outlast = (delay) => page.evaluate((time) => new Promise((resolve) => setTimeout(resolve, time)), delay);
  /** The editor draws a change in the frame after it. */
  const nextFrame = () =>
    page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));

  const vs = {
    page,
    editor,
    quickInput,
    explorerRow,
    tab: (name) => named(page.locator('.tabs-container .tab'), name),
    /** The Explorer comes before the extensions' menu items and commands, which an open menu or palette never gains. */
    async ready() {
      await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
      await page.waitForFunction(() => performance.getEntriesByName('code/didLoadExtensions').length > 0);
    },
    async reload() {
      await Promise.all([page.waitForEvent('load'), vs.command('Developer: Reload Window')]);
      await vs.ready();
    },
    screenshot: (path) => page.screenshot({ path }),

    async menu(target, item) {
      await focusReported();
      await target.click({ button: 'right' });
      const entry = page.locator('.monaco-menu .action-label[aria-label]').filter({ hasText: exactly(item) });
      await entry.waitFor();
      await outlast(MENU_IGNORES_CLICKS);
      await entry.click();
      await entry.waitFor({ state: 'hidden' });
    },
    /** The title bar's buttons are drawn again shortly after each change of focus. */
    async titleButton(name) {
      await editorFocused();
      await outlast(TOOLBAR_REDRAW);
      await page.locator('.editor-group-container.active').getByRole('button', { name }).click();
    },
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
    /** Runs a palette entry by its whole title. */
    async command(title) {
      await focusReported();
      await page.locator('.part.statusbar').focus();
      await page.keyboard.press('F1');
      await box.fill(`>${title}`);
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
    /** Rests the mouse on a place in the active editor, and returns the hover, which must come to hold `text`. */
    async hover(line, column, text) {
      await page.mouse.move(0, 0);
      await vs.goTo(line, column);
      // Marking the brackets at the cursor draws their line anew. If that is still due when the mouse arrives, the editor
      // draws at once, finds that the element under the mouse is gone, and takes it that the mouse has left.
      await outlast(BRACKET_MATCHING);
      await nextFrame();
      const cursor = editor.locator('.cursors-layer .cursor').first();
      const { x, y, height } = await cursor.evaluate((element) => element.getBoundingClientRect().toJSON());
      await page.mouse.move(x + 3, y + height / 2);
      const hover = editor.locator('.monaco-hover:visible', { hasText: text }).first();
      await hover.waitFor();
      return hover;
    },
    async quickFix(line, column, title) {
      await vs.goTo(line, column);
      // The light bulb's own search for fixes, if it starts later, cancels one that is slow to be answered.
      await outlast(LIGHT_BULB_SEARCH);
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
    /** Waits for a notification, and returns it. The fourth in a burst would get no toast, so the burst is let end. */
    async notification(text) {
      const item = page.locator('.notification-list-item:visible', { hasText: text }).first();
      await item.waitFor();
      await outlast(TOAST_BURST);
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
