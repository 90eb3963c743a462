export { escapeMarkdown } from './markdown';
