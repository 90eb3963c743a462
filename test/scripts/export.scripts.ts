// Runs the R and Python scripts. docs/scripts.md says what to install.
import { describe } from 'vitest';
import { testScripts } from './run';

describe('R', () => testScripts('r'));
describe('Python', () => testScripts('python'));
