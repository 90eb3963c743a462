import { trainedOn } from './model';

/** The report of a fit without validation. */
export function reportOn(text, given) {
  const { model, report } = trainedOn(text, given);
  return { options: model.options, ...report };
}
