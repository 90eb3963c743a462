// Runs the R and Python scripts. docs/export.md says what to install.
import { describe } from 'vitest';
import { testScripts } from './run';

describe('R', () => testScripts('r'));
describe('Python', () => testScripts('python'));
