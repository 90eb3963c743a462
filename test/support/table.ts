import { parseOptions } from '../../src/core/parse-options';
import { readTable } from '../../src/engine/read';
import { team } from './team';

let version = 0;

/** A source that holds this text, or these bytes. */
export function sourceOf(content, name = 'data.csv') {
  return { name, bytes: Buffer.from(content), version: String(version++) };
}

export function readingOf(content, options = {}, request = {}) {
  return readTable(team, sourceOf(content), parseOptions(options), request);
}

export function tableOf(content, options = {}) {
  return readingOf(content, options).table;
}
