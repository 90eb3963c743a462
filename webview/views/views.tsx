import { useEffect } from 'preact/hooks';
import { Tabs, useOpenTab } from '../controls/tabs';
import { useRemembered } from '../host';
import { Coefficients } from './coefficients/coefficients';
import { Collinearity } from './collinearity';
import { Evaluation } from './evaluation/evaluation';
import { PathView, useLastPath } from './path';
import { axisColumns, Boundary } from './predictions/boundary';
import { Rows } from './predictions/rows';
import { WhatIf } from './predictions/what-if';
import { Runs } from './runs/runs';
import { Training } from './training';
import type { ViewProps } from './analysis';

/** Each judgement on a test file opens Evaluation once, and not again after a reload. */
function useOpenOnJudgement(judgedAt: number | undefined): void {
  const [, open] = useOpenTab('views');
  const [seen, setSeen] = useRemembered<number | null>('judged at', null);
  useEffect(() => {
    if (judgedAt === undefined || judgedAt === seen) return;
    setSeen(judgedAt);
    open('evaluation');
  }, [judgedAt]);
}

export function Views(props: ViewProps) {
  const { state, model } = props;
  useOpenOnJudgement(state.test?.judgedAt);
  const data = state.source === 'data';
  const path = useLastPath(props);
  // Searched terms have seen every row, so the held-out losses along their path would flatter them.
  const hasPath = model.lambda !== null && !model.options.derived.some(({ searched }) => searched);
  const numbers = axisColumns(model.inputs);
  const predictions = [
    { id: 'rows', label: 'Rows', content: data && <Rows {...props} /> },
    { id: 'what-if', label: 'What if', content: <WhatIf {...props} /> },
    {
      id: 'boundary',
      label: 'Boundary',
      content: data && numbers.length > 1 && <Boundary {...props} numbers={numbers} />,
    },
  ];
  return (
    <Tabs
      id="views"
      label="Views"
      tabs={[
        { id: 'coefficients', label: 'Coefficients', content: <Coefficients {...props} /> },
        { id: 'training', label: 'Training', content: data && <Training {...props} /> },
        { id: 'path', label: 'Path', content: data && hasPath && <PathView {...props} known={path} /> },
        { id: 'evaluation', label: 'Evaluation', content: <Evaluation {...props} /> },
        {
          id: 'predictions',
          label: 'Predictions',
          content: <Tabs id="predictions" label="Kinds of prediction" minor tabs={predictions} />,
        },
        { id: 'collinearity', label: 'Collinearity', content: data && <Collinearity {...props} /> },
        { id: 'runs', label: 'Runs', content: data && <Runs state={state} /> },
      ]}
    />
  );
}
