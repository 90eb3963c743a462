import { chromium } from 'playwright-core';
import { findProgram } from './project.mjs';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

/** Headless Chromium that can reach nothing but loopback. */
export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? findProgram(...NAMES);
  if (!executablePath) {
    throw new Error(
      'The editor tests need Chromium or Chrome. Install one (apt install chromium), or set CHROMIUM to its path.',
    );
  }
  const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  return chromium.launch({ executablePath, args });
}
